"""This module defines the plans that preview an action.

When a token comes up, the systems resolve the plan that holds then.
"""

from dataclasses import dataclass

from game.aetherfall.unit import AetherfallUnit
from game.engine.plans import Plan, Route, TargetedPlan
from game.grid.cells import Cell
from rules.aetherfall import casting
from rules.aetherfall.attack import Attack, Odds, Situation, odds
from rules.aetherfall.book import Book
from rules.aetherfall.d100 import PercentileCheck
from rules.aetherfall.figure import Figure
from rules.aetherfall.tables import Spell
from rules.aetherfall.terms import Cover
from rules.cached_property import once


def in_counts(counts: int) -> str:
    return "1 count" if counts == 1 else f"{counts} counts"


@dataclass(frozen=True, kw_only=True)
class AetherfallPlan(Plan):
    counts: int = 0
    """With 0 it is done at once, and the unit has still to declare."""
    label: str = ""
    """This is shown on its token."""
    after: Figure | None = None

    @property
    def price(self) -> str:
        return in_counts(self.counts) if self.counts else "free"

    @property
    def final(self) -> bool:
        return False


@dataclass(frozen=True, kw_only=True)
class SimpleActionPlan(AetherfallPlan):
    """This is an action that rolls nothing."""

    after: Figure
    deed: str
    robbed: AetherfallUnit | None = None
    """This says whom it takes an item from, as they would then be."""


@dataclass(frozen=True, kw_only=True)
class MovePlan(AetherfallPlan, Route):
    after: Figure


@dataclass(frozen=True, kw_only=True)
class TreatPlan(AetherfallPlan):
    target: AetherfallUnit
    check: PercentileCheck


@dataclass(frozen=True, kw_only=True)
class AttackPlan(AetherfallPlan, TargetedPlan):
    book: Book
    target: AetherfallUnit
    attack: Attack
    situation: Situation
    index: int
    """This is the weapon's index."""
    thrown: bool
    step: tuple[Cell, ...]
    """This is the path that brings a melee attack within reach."""
    friend: int | None
    """This says who a fumble would hit."""

    @once
    def odds(self) -> Odds:
        return odds(self.book, self.attack, self.target.state)

    @property
    def chance(self) -> float:
        return self.odds.hit

    @property
    def cover(self) -> str:
        return f"{self.situation.cover} cover" if self.situation.cover is not Cover.NONE else ""


@dataclass(frozen=True, kw_only=True)
class CastPlan(AetherfallPlan, TargetedPlan):
    book: Book
    target: AetherfallUnit
    spell: Spell
    check: PercentileCheck
    wild: bool

    @once
    def odds(self) -> casting.Odds:
        return casting.odds(self.book, self.spell, self.check.target, self.wild)

    @property
    def chance(self) -> float:
        return 1 - self.odds.misfire

    @property
    def verb(self) -> str:
        return "cast"
