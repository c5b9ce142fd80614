"""This module defines what an organiser can do to a battle from outside the rules."""

from msgspec import Struct

from game.grid.cells import Cell


class _Edit(Struct, frozen=True, tag_field="command"):
    pass


class Relocate(_Edit, frozen=True, tag="relocate"):
    unit: int
    to: Cell


class Enlist(_Edit, frozen=True, tag="enlist"):
    """This command adds a ready-made unit, or one of the scenario's.

    A machine comes with someone at its controls.
    """

    side: str
    unit: str
    at: Cell


class Heal(_Edit, frozen=True, tag="heal"):
    unit: int


class Withdraw(_Edit, frozen=True, tag="withdraw"):
    """This command takes a unit off the field, with all aboard it."""

    unit: int


class CallTime(_Edit, frozen=True, tag="calltime"):
    """This command ends the battle in favour of the side that is furthest on with its objectives."""


Edit = Relocate | Enlist | Heal | Withdraw | CallTime
