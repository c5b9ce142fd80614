"""This module says how standing orders are carried out in Aetherfall."""

from collections.abc import Sequence
from dataclasses import replace

from game.aetherfall.events import SpellLoosed
from game.aetherfall.plans.move_plans import mobility
from game.aetherfall.plans.plan_types import MovePlan
from game.aetherfall.view import AetherfallView
from game.engine.commands import Move
from game.engine.events import Attacked, Event
from game.engine.order_rules import OrderRules
from game.grid.cells import Cell
from rules.terms import Pace


def _moves_to(view: AetherfallView, to: Cell, paces: Sequence[Pace]) -> list[tuple[Move, ...]]:
    return [(Move(to, None if Pace.SPRINT in paces else Pace.WALK),)]


def _total(plans: Sequence[MovePlan], joined: MovePlan) -> MovePlan:
    return replace(joined, counts=sum(plan.counts for plan in plans))


def _attacker(event: Event) -> int | None:
    return event.unit if isinstance(event, Attacked | SpellLoosed) else None


ORDER_RULES = OrderRules(
    travel_pace=Pace.SPRINT,
    moves_per_turn=1,
    mobility=lambda view: mobility(view.book),
    moves_to=_moves_to,
    total=_total,
    attacker=_attacker,
)
