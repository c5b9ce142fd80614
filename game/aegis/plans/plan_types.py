"""This module defines the plans that preview a command. The systems resolve the very plan that was shown."""

from dataclasses import dataclass

from game.aegis.plans.warden_hold import holds_position
from game.aegis.unit import AegisUnit
from game.engine.components import Aboard, Thing
from game.engine.plans import Plan, Route, TargetedPlan
from game.grid.areas import Cone
from game.grid.cells import Cell, Footprint
from rules.aegis.actions.checks import Check, Contest
from rules.aegis.actions.item_use import Item
from rules.aegis.book import Book
from rules.aegis.combat.attack import Attack
from rules.aegis.combat.odds import Odds, odds
from rules.aegis.combat.to_hit_modifiers import Situation, cover_of
from rules.aegis.movement.rams_and_treads import Impact, impact, impact_odds
from rules.aegis.schema.tables import Weapon
from rules.aegis.terms import Cover, RigSystem
from rules.aegis.units.combatant import Combatant
from rules.cached_property import once


@dataclass(frozen=True, kw_only=True)
class AegisPlan(Plan):
    after: Combatant | None = None
    """This is the actor once it has paid."""
    ap: int = 0

    @property
    def price(self) -> str:
        return f"+{-self.ap} AP" if self.ap < 0 else f"{self.ap} AP"


@dataclass(frozen=True, kw_only=True)
class SimpleActionPlan(AegisPlan):
    """This is an action that changes only the actor."""

    after: Combatant
    deed: str


@dataclass(frozen=True, kw_only=True)
class TakePlan(SimpleActionPlan):
    item: Item
    source: Thing | AegisUnit


@dataclass(frozen=True, kw_only=True)
class MovePlan(AegisPlan, Route):
    after: Combatant


@dataclass(frozen=True, kw_only=True)
class AttackPlan(AegisPlan, TargetedPlan):
    after: Combatant
    book: Book
    target: AegisUnit
    attack: Attack
    situation: Situation
    friend: int | None
    """This says who a double 1 would hit."""

    @once
    def odds(self) -> Odds:
        return odds(self.book, self.attack, self.target.state)

    @property
    def chance(self) -> float:
        return self.attack.check.chance

    @property
    def cover(self) -> str:
        cover = cover_of(self.target.state, self.situation.cover)
        return f"{cover} cover {self.book.core.cover[cover]:+}" if cover is not Cover.NONE else ""


@dataclass(frozen=True, kw_only=True)
class CheckPlan(AegisPlan):
    after: Combatant
    check: Check | None
    """This is None if it can't fail."""


@dataclass(frozen=True, kw_only=True)
class CarePlan(CheckPlan):
    target: AegisUnit
    cared_for: Combatant
    """This is the target as it will be if the treatment works."""
    deed: str


@dataclass(frozen=True, kw_only=True)
class SmashPlan(CheckPlan):
    thing: Thing


@dataclass(frozen=True, kw_only=True)
class ConePlan(AegisPlan):
    after: Combatant
    cone: Cone
    checks: tuple[tuple[AegisUnit, Check], ...]
    """This says what each enemy known to be inside must pass."""


@dataclass(frozen=True, kw_only=True)
class ContestPlan(AegisPlan, TargetedPlan):
    after: Combatant
    target: AegisUnit
    contest: Contest

    @property
    def chance(self) -> float:
        return self.contest.chance


@dataclass(frozen=True, kw_only=True)
class SeatPlan(AegisPlan):
    """This plans getting into a machine or out of it, or being lifted or set down."""

    after: Combatant
    deed: str
    rider: int
    aboard: Aboard | None
    to: Cell | None = None


@dataclass(frozen=True, kw_only=True)
class RepairPlan(CheckPlan):
    """This plans a repair of the actor's Frame, or of the vehicle that it drives."""

    machine: int
    system: RigSystem | None


@dataclass(frozen=True, kw_only=True)
class OverclockPlan(CheckPlan):
    """Its check is the pilot's, for going past the limit."""


@dataclass(frozen=True, kw_only=True)
class ImpactPlan(AegisPlan):
    after: Combatant
    book: Book
    weapon: Weapon
    attacker: Combatant
    origin: Footprint
    victims: tuple[AegisUnit, ...]
    """These are the victims that are in sight."""
    path: tuple[Cell, ...] = ()
    cone: Cone | None = None

    @once
    def odds(self) -> list[tuple[AegisUnit, Odds]]:
        return [(unit, impact_odds(self.book, self.blow(unit), unit.state)) for unit in self.victims]

    def blow(self, victim: AegisUnit) -> Impact:
        return impact(
            self.book, self.attacker, self.weapon, victim.state, holds_position(victim, self.origin)
        )
