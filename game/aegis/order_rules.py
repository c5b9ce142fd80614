"""This module says how standing orders are carried out in Ash & Aegis."""

import math
from collections.abc import Sequence
from dataclasses import replace

from game.aegis.actions.frame_actions import NEARBY_METRES
from game.aegis.bots.navigation import hazard_cost
from game.aegis.commands import Overwatch
from game.aegis.events import Sprayed, Suppressed, Swept, Threw
from game.aegis.plans.mixed_paces import moves_to
from game.aegis.plans.move_plans import mobility
from game.aegis.plans.plan_types import MovePlan
from game.aegis.view import AegisView
from game.engine.commands import Command, TakeCover
from game.engine.components import CloudKind, ThingKind
from game.engine.events import Attacked, Event
from game.engine.order_rules import OrderRules
from game.grid.areas import cells_within
from game.grid.cells import Footprint, distance
from game.grid.footing import occupancy
from game.grid.terrain import Mask
from rules.aegis.health import contamination
from rules.terms import Pace


def _hazards(view: AegisView) -> Mask:
    """Return the cells that a bot would avoid, and any that contaminate or set off a trigger or a Warden."""
    unit, terrain = view.actor, view.terrain
    cells = [cell for cloud in view.clouds if cloud.kind is CloudKind.CRACKS for cell in cloud.cells]
    for thing in view.things:
        if thing.kind is ThingKind.TRIGGER and thing.side != unit.side:
            cells += cells_within(terrain, Footprint(*thing.cell), thing.radius)
    for zone in view.scenario.hazards:
        if not contamination.immunity(unit.state, view.book.contaminants[zone.source]):
            cells += cells_within(terrain, Footprint(*zone.at), zone.radius)
    size = unit.footprint.size
    hazards = occupancy(terrain, (Footprint(*cell) for cell in cells), size)
    hazards |= hazard_cost(view) > 0
    for home in view.homes:
        warden = view.units.get(home.unit)
        if home.territory and not (warden and warden.side == unit.side):
            hazards |= home.circle.cells(terrain, size)
    return hazards


def _total(plans: Sequence[MovePlan], joined: MovePlan) -> MovePlan:
    return replace(joined, ap=sum(plan.ap for plan in plans))


def _attacker(event: Event) -> int | None:
    return event.unit if isinstance(event, Attacked | Threw | Sprayed | Suppressed | Swept) else None


def _guard(view: AegisView) -> tuple[Command, ...]:
    turn = view.actor.state.turn
    taken = {TakeCover(): turn.taking_cover, Overwatch(): turn.overwatch}
    return tuple(command for command in taken if taken[command])


def _frame_to_mount(view: AegisView, id: int) -> str | None:
    pilot = view.units[id]
    if pilot.machine or pilot.aboard or not pilot.state.loadout.laced:
        return None
    empty = (unit for unit in view.units.values() if unit.state.frame and unit.derelict and unit.able)
    near = (frame for frame in empty if distance(frame.footprint, pilot.footprint) <= NEARBY_METRES)
    return next((frame.name for frame in near if frame.side == pilot.side), None)


ORDER_RULES = OrderRules(
    travel_pace=Pace.RUN,
    moves_per_turn=math.inf,
    mobility=lambda view: mobility(view.book, view.actor),
    moves_to=moves_to,
    total=_total,
    attacker=_attacker,
    hazards=_hazards,
    guard=_guard,
    machine_to_mount=_frame_to_mount,
)
