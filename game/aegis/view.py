"""This module defines what one side of an Ash & Aegis battle knows."""

from dataclasses import dataclass
from types import MappingProxyType
from typing import TYPE_CHECKING, ClassVar, Self, overload

from msgspec import structs

from game.aegis.commands import Launch, Plant, Ram, Spray, Steer, Suppress, Swipe, Throw, Tread
from game.aegis.components import Charge
from game.aegis.light_and_hazards import light_at
from game.aegis.plans.grenade_landing_and_risk import BlastPlan
from game.aegis.plans.move_plans import Reach
from game.aegis.plans.plan_types import AegisPlan, AttackPlan, ConePlan, ImpactPlan, MovePlan
from game.aegis.unit import AegisUnit
from game.engine.commands import Attack, Command, Move
from game.engine.plans import Plan
from game.engine.view import ReachRing, View
from game.grid.cells import Footprint
from rules.aegis.actions import initiative_and_ap
from rules.aegis.book import Book
from rules.aegis.movement.movement import Gait
from rules.aegis.terms import BIPED, Location
from rules.cached_property import once
from rules.terms import Light, Pace


@dataclass(frozen=True, eq=False)
class AegisView(View[AegisUnit]):
    FREE: ClassVar[Plan] = AegisPlan()

    book: Book
    charges: tuple[Charge, ...] = ()

    def light(self, place: Footprint) -> Light:
        return light_at(self.book, self.scenario, self.terrain.map, self.clouds, place)

    @once
    def reach(self) -> Reach:
        """Return where the actor can go."""
        return Reach(self.book, self.terrain, self.actor, list(self.units.values()))

    @property
    def paces(self) -> list[Pace]:
        return [gait.pace for gait in self.reach.gaits]

    def moves(self) -> list[Move]:
        return self.reach.moves()

    def rings(self, pace: Pace | None) -> list[ReachRing]:
        ap = self.actor.state.turn.ap
        strides: dict[int, tuple[Gait, int]] = {}
        for gait in self.reach.paces if pace else self.reach.gaits:
            first = min(gait.ap + gait.limp_ap, ap)
            last = first if pace is None and gait.pace is not Pace.DRIVE else ap
            for budget in range(first, last + 1) if pace in (None, gait.pace) else ():
                if (metres := gait.reach(budget)) >= 1:
                    strides.setdefault(round(metres), (gait, int(gait.cost(metres - 0.01))))
        return [self._ring(*stride) for stride in strides.values()]

    def _ring(self, gait: Gait, ap: int) -> ReachRing:
        metres = gait.reach(ap)
        label = f"{gait.pace} {int(metres)} m · {ap} AP" if ap else f"{int(metres)} m free"
        return ReachRing(gait.pace, metres, label, self.reach.within(gait, ap))

    @property
    def aimable(self) -> list[Location]:
        return list(Location if any(enemy.state.body.quad for enemy in self.enemies) else BIPED)

    def _having_paid(self, plan: AegisPlan) -> AegisUnit:
        return structs.replace(self.actor, state=plan.after or self.actor.state)

    def next_turn(self) -> Self:
        state = initiative_and_ap.start_turn(self.book, self.actor.state)
        unit = structs.replace(self.actor, state=state, cone=None)
        return self.changed(units=MappingProxyType({**self.units, unit.id: unit}))

    if TYPE_CHECKING:

        @overload
        def preview(self, command: Move) -> MovePlan: ...
        @overload
        def preview(self, command: Attack) -> AttackPlan: ...
        @overload
        def preview(self, command: Throw | Launch | Plant | Spray) -> BlastPlan: ...
        @overload
        def preview(self, command: Suppress) -> ConePlan: ...
        @overload
        def preview(self, command: Ram | Tread | Swipe | Steer) -> ImpactPlan: ...
        @overload
        def preview(self, command: Command) -> AegisPlan: ...
        def preview(self, command: Command) -> AegisPlan: ...
