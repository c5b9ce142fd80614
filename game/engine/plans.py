"""Previews, as the board knows them. Each ruleset's own say much more."""

from dataclasses import dataclass

from game.grid.cells import Cell
from rules.terms import Pace

OTHER = "{other}"
"""Stands in a deed for the name of a second unit, which each side may know by a different one."""


@dataclass(frozen=True, kw_only=True)
class Plan:
    @property
    def price(self) -> str:
        """In its game's own currency."""
        return "free"

    @property
    def final(self) -> bool:
        """Whether ending a turn by it gives up whatever was left to do."""
        return True


@dataclass(frozen=True, kw_only=True)
class Route(Plan):
    path: tuple[Cell, ...]
    pace: Pace
    metres: float
    efforts: int


@dataclass(frozen=True, kw_only=True)
class TargetedPlan(Plan):
    """Something aimed at a unit, which may fail."""

    @property
    def chance(self) -> float:
        raise NotImplementedError

    @property
    def verb(self) -> str:
        """What the chance is of."""
        return "hit"

    @property
    def cover(self) -> str:
        """The target's, if it has any."""
        return ""
