"""This module finds how the actor could get to a friend who is Dying."""

from typing import NamedTuple

from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.engine.commands import Move
from game.grid.areas import NEXT_CELL, cells_within
from game.grid.cells import adjacent, distance
from rules.aegis.health.medicine import trauma_supply
from rules.aegis.units.body import Life
from rules.caches import bounded_cache


class Approach(NamedTuple):
    patient: AegisUnit
    move: Move | None
    """It is None if the actor is already beside them."""
    ap: int = 0


def is_dying(unit: AegisUnit) -> bool:
    return unit.state.body.life is Life.DYING


def dying_friends(view: AegisView) -> list[AegisUnit]:
    """Return the side's Dying, with whoever has least time left first."""
    dying = [unit for unit in view.units.values() if unit.side == view.side and is_dying(unit)]
    return sorted(dying, key=lambda unit: unit.state.body.clock)


def nearest_with_kit(view: AegisView, patient: AegisUnit) -> AegisUnit | None:
    carriers = (unit for unit in view.allies if unit.acts and trauma_supply(unit.state))
    return min(carriers, key=lambda unit: distance(unit.footprint, patient.footprint), default=None)


@bounded_cache(4)
def most_urgent_approach(view: AegisView) -> Approach | None:
    """Return the cheapest way to whoever has least time left, of the Dying that the actor can get to."""
    if not view.my_turn or view.decision or view.actor.machine or view.actor.aboard:
        return None
    approaches = filter(None, (_approach(view, unit) for unit in dying_friends(view)))
    return min(approaches, key=lambda each: (each.patient.state.body.clock, each.ap), default=None)


def _approach(view: AegisView, patient: AegisUnit) -> Approach | None:
    if adjacent(view.actor.footprint, patient.footprint):
        return Approach(patient, None)
    moves = map(Move, cells_within(view.terrain, patient.footprint, NEXT_CELL))
    plans = {move: view.preview(move) for move in moves if not view.objection(move)}
    move = min(plans, key=lambda move: (plans[move].ap, len(plans[move].path)), default=None)
    return Approach(patient, move, plans[move].ap) if move else None
