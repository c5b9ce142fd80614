"""Previews. The systems resolve the very plan that was shown."""

from dataclasses import dataclass

from game.battle.components import Aboard, Thing
from game.battle.unit import Unit
from game.grid.areas import Cone
from game.grid.cells import Cell
from rules.aegis.attack import Attack, Situation
from rules.aegis.book import Book
from rules.aegis.checks import Check, Contest
from rules.aegis.combatant import Combatant
from rules.aegis.gear import Item
from rules.aegis.impact import impact, impact_odds
from rules.aegis.resolution import Odds, odds
from rules.aegis.tables import Weapon
from rules.aegis.terms import Pace, RigSystem
from rules.once import once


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

    @once
    def odds(self) -> Odds:
        return odds(self.book, self.attack, self.target.state)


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


@dataclass(frozen=True, kw_only=True)
class SeatPlan(Plan):
    """Getting into a machine or out of it, or being lifted or set down."""

    after: Combatant
    deed: str
    rider: int
    aboard: Aboard | None
    to: Cell | None = None


@dataclass(frozen=True, kw_only=True)
class RepairPlan(CheckPlan):
    """Of the actor's Frame, or of the vehicle that it drives."""

    machine: int
    system: RigSystem | None


@dataclass(frozen=True, kw_only=True)
class OverclockPlan(CheckPlan):
    """Its check is the pilot's, for going past the limit."""


@dataclass(frozen=True, kw_only=True)
class ImpactPlan(Plan):
    after: Combatant
    book: Book
    weapon: Weapon
    attacker: Combatant
    victims: tuple[Unit, ...]
    """Those in sight."""
    path: tuple[Cell, ...] = ()
    cone: Cone | None = None

    @once
    def odds(self) -> list[tuple[Unit, Odds]]:
        blows = ((unit, impact(self.book, self.attacker, self.weapon, unit.state)) for unit in self.victims)
        return [(unit, impact_odds(self.book, blow, unit.state)) for unit, blow in blows]
