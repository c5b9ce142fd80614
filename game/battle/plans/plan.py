"""Previews. The systems resolve the very plan that was shown."""

from dataclasses import dataclass
from functools import cached_property

from game.battle.components import Thing
from game.battle.unit import Unit
from game.grid.areas import Cone
from game.grid.cells import Cell
from rules.aegis.attack import Attack, Situation
from rules.aegis.book import Book
from rules.aegis.checks import Check, Contest
from rules.aegis.combatant import Combatant
from rules.aegis.gear import Item
from rules.aegis.resolution import Odds, odds
from rules.aegis.terms import Pace


@dataclass(frozen=True, kw_only=True)
class Plan:
    after: Combatant | None = None
    """The actor once it has paid."""
    ap: int = 0


@dataclass(frozen=True, kw_only=True)
class DeedPlan(Plan):
    """An action that changes only the actor."""

    after: Combatant
    deed: str


@dataclass(frozen=True, kw_only=True)
class TakePlan(DeedPlan):
    item: Item
    source: Thing | Unit


@dataclass(frozen=True, kw_only=True)
class MovePlan(Plan):
    after: Combatant
    path: tuple[Cell, ...]
    pace: Pace
    metres: float
    efforts: int


@dataclass(frozen=True, kw_only=True)
class AttackPlan(Plan):
    after: Combatant
    book: Book
    target: Unit
    attack: Attack
    situation: Situation
    friend: int | None
    """Who a double 1 would hit."""

    @cached_property
    def odds(self) -> Odds:
        return odds(self.book, self.attack, self.target.state.body)


@dataclass(frozen=True, kw_only=True)
class CheckPlan(Plan):
    after: Combatant
    check: Check | None
    """None if it can't fail."""


@dataclass(frozen=True, kw_only=True)
class CarePlan(CheckPlan):
    target: Unit
    cared_for: Combatant
    """The target if it works."""
    deed: str


@dataclass(frozen=True, kw_only=True)
class SmashPlan(CheckPlan):
    thing: Thing


@dataclass(frozen=True, kw_only=True)
class ConePlan(Plan):
    after: Combatant
    cone: Cone
    checks: tuple[tuple[Unit, Check], ...]
    """What each enemy known to be inside must pass."""


@dataclass(frozen=True, kw_only=True)
class ContestPlan(Plan):
    after: Combatant
    target: Unit
    contest: Contest
