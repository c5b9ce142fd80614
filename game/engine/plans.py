"""This module defines the plans that preview a command. Each ruleset's own say much more."""

from dataclasses import dataclass

from game.grid.cells import Cell
from rules.terms import Pace

OTHER_UNIT = "{other}"
"""This stands in a description for the name of a second unit, which each side may know by a different one."""


@dataclass(frozen=True, kw_only=True)
class Plan:
    @property
    def price(self) -> str:
        """Return the cost, in its game's own currency."""
        return "free"

    @property
    def final(self) -> bool:
        """Say whether ending a turn by it gives up whatever was left to do."""
        return True

    @property
    def chance_to_hurt_friends(self) -> float:
        """Return the greatest chance that any of the actor's own side has of being caught and hurt by it."""
        return 0


@dataclass(frozen=True, kw_only=True)
class Route(Plan):
    path: tuple[Cell, ...]
    pace: Pace
    metres: float
    efforts: int


@dataclass(frozen=True, kw_only=True)
class TargetedPlan(Plan):
    """This is something aimed at a unit, which may fail."""

    @property
    def chance(self) -> float:
        raise NotImplementedError

    @property
    def verb(self) -> str:
        """Return the verb that says what the chance is of."""
        return "hit"

    @property
    def cover(self) -> str:
        """Return the target's cover in words, or nothing if it has none."""
        return ""
