"""This module defines what one side of an Aetherfall battle knows."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, overload

from msgspec.structs import replace

from game.aetherfall.commands import Cast, TakeAim
from game.aetherfall.plans.move_plans import Reach
from game.aetherfall.plans.plan_types import AetherfallPlan, AttackPlan, CastPlan, MovePlan, in_counts
from game.aetherfall.unit import AetherfallUnit
from game.engine.commands import Attack, Command, Move
from game.engine.plans import Plan
from game.engine.view import ReachRing, View
from rules.aetherfall.book import Book
from rules.cached_property import once
from rules.terms import Pace


@dataclass(frozen=True, eq=False)
class AetherfallView(View[AetherfallUnit]):
    FREE: ClassVar[Plan] = AetherfallPlan()

    book: Book
    count: int = 0
    balance: int = 0

    @property
    def turn(self) -> tuple[int, int | None]:
        return self.count, self.active

    @once
    def reach(self) -> Reach:
        """Return where the actor can go."""
        return Reach(self.book, self.terrain, self.actor, list(self.units.values()))

    @property
    def paces(self) -> list[Pace]:
        return [] if self.actor.prone else [Pace.WALK, Pace.SPRINT]

    def moves(self) -> list[Move]:
        return [Move(cell) for cell in self.reach.cells()] if self.paces else []

    def rings(self, pace: Pace | None) -> list[ReachRing]:
        delay = self.actor.state.stance.delay
        return [
            ReachRing(each, metres, in_counts(counts + delay), self.reach.within(metres))
            for each, counts, metres in (self.reach.strides(pace) if self.paces else ())
        ]

    def _having_paid(self, plan: AetherfallPlan) -> AetherfallUnit:
        return replace(self.actor, state=plan.after or self.actor.state)

    if TYPE_CHECKING:

        @overload
        def preview(self, command: Move) -> MovePlan: ...
        @overload
        def preview(self, command: Attack | TakeAim) -> AttackPlan: ...
        @overload
        def preview(self, command: Cast) -> CastPlan: ...
        @overload
        def preview(self, command: Command) -> AetherfallPlan: ...
        def preview(self, command: Command) -> AetherfallPlan: ...
