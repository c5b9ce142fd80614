"""A recipe is what a generated map is made from."""

import secrets
from enum import StrEnum

from msgspec import Struct

from game.grid.maps import MAX_SIDE

MIN_LENGTH, MIN_BREADTH = 48, 32
SIZES = f"{MIN_LENGTH}×{MIN_BREADTH} (either way round) to {MAX_SIDE}×{MAX_SIDE}"
DEFAULT_SIZE = 80, 60


class BadSize(ValueError):
    """A map is too large or too small. The message gives the range."""


class Landscape(StrEnum):
    BADLANDS = "badlands"
    WARD = "ward"
    INDUSTRIAL = "industrial"
    CRADLE = "cradle"


class MapRecipe(Struct, frozen=True):
    """Equal recipes give equal maps. Making one whose size is out of range raises BadSize."""

    landscape: Landscape = Landscape.BADLANDS
    width: int = DEFAULT_SIZE[0]
    height: int = DEFAULT_SIZE[1]
    seed: int = 0
    mirror: bool = False
    """With this, the map is the same when turned 180°."""

    def __post_init__(self) -> None:
        breadth, length = sorted((self.width, self.height))
        if breadth < MIN_BREADTH or not MIN_LENGTH <= length <= MAX_SIDE:
            fault = "large" if length > MAX_SIDE else "small"
            raise BadSize(f"{self.width}×{self.height} is too {fault}: sizes run from {SIZES}")


def fresh_seed() -> int:
    """Return a random seed that is short enough to note down."""
    return secrets.randbelow(1_000_000)
