"""What reading files asks of a ruleset."""

from pathlib import Path
from typing import ClassVar, NamedTuple

from game.battle.scenario import Force, Setup
from game.grid.terrain import Terrain
from rules.names import Catalogue
from rules.options import Option
from rules.overlay import Overlay
from rules.rulebook import Listing, Rulebook


class Appraisal(NamedTuple):
    listing: Listing
    price: str
    figures: dict[str, object]
    """For `check --json`."""
    breaches: list[str]


class Librarian:
    TITLE: ClassVar[str]
    OPTIONS: ClassVar[Catalogue[Option]]
    FOREIGN: ClassVar[tuple[str, ...]]
    """The keys of a scenario, a side or a force that mean nothing in this game."""
    book: Rulebook

    def __init__(self, rules: Overlay) -> None:
        raise NotImplementedError

    def load(self, name: str, beside: Path = Path()) -> Listing:
        """A ready-made unit or a unit file. Raises BadInput, or UnknownName for an id that doesn't ship."""
        raise NotImplementedError

    def appraise(self, name: str) -> Appraisal:
        """By the rules for making a unit. Raises BadInput."""
        raise NotImplementedError

    def check_force(self, path: Path, place: str, force: Force, terrain: Terrain) -> None:
        """One whose units are known to load. Raises BadInput."""
        raise NotImplementedError

    def item(self, name: str, setup: Setup) -> str:
        """The proper spelling of what an objective wants. Raises UnknownName."""
        raise NotImplementedError

    def hazard(self, source: str) -> str:
        """The same, in a game that has hazards."""
        raise NotImplementedError
