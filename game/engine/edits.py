"""What an organiser can do to a battle from outside the rules."""

from msgspec import Struct

from game.grid.cells import Cell


class _Edit(Struct, frozen=True, tag_field="command", tag=str.lower):
    pass


class Relocate(_Edit, frozen=True):
    unit: int
    to: Cell


class Enlist(_Edit, frozen=True):
    """Adds a ready-made unit, or one of the scenario's. A machine comes with someone at its controls."""

    side: str
    unit: str
    at: Cell


class Heal(_Edit, frozen=True):
    unit: int


class Withdraw(_Edit, frozen=True):
    """Takes a unit off the field, with all aboard it."""

    unit: int


class CallTime(_Edit, frozen=True):
    """Ends the battle in favour of the side that is furthest on with its objectives."""


Edit = Relocate | Enlist | Heal | Withdraw | CallTime
