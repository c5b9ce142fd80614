"""The Corroder closes to a fair range, and sprays wherever most are unsealed (SRD §19)."""

import numpy as np

from game.aegis.bots.chimera.difficulty_numbers import CORRODER_ATTACKS, CORRODER_PAUSE
from game.aegis.bots.chimera.script_helpers import ap_spent, can_get_to, close_and_attack, trail, way_to_place
from game.aegis.bots.navigation import (
    Field,
    best_move,
    closeness_cost,
    metres_from,
    prey,
    watchers_by_cell,
)
from game.aegis.commands import Spray
from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.engine.bots.bot import Memory, first_legal
from game.engine.commands import Command
from game.engine.match_config import Difficulty
from game.grid.cells import distance
from rules.aegis.health import contamination
from rules.terms import Pace

SPRAYS_FROM = 20
KEEPS_OFF = 6
PROWL_AP = 2


def corrode(view: AegisView, memory: Memory, difficulty: Difficulty) -> Command | None:
    unit, victims = view.actor, prey(view)
    acid = view.book.contaminants[contamination.ACID]
    unsealed = [victim for victim in victims if not contamination.immunity(victim.state, acid)]
    if unit.state.turn.sprayed:
        memory.struck_in_round[unit.id] = view.round
    ready = view.round - memory.struck_in_round.get(unit.id, -1) > CORRODER_PAUSE[difficulty]
    if ready and (spray := _spray(view, unsealed)):
        return spray
    if bite := close_and_attack(
        view,
        victims,
        CORRODER_ATTACKS[difficulty],
        0 if unsealed and not unit.state.turn.sprayed else PROWL_AP,
    ):
        return bite
    if unit.state.turn.attacks:
        return None
    places = [victim.footprint for victim in unsealed if can_get_to(view, victim.footprint)]
    if places:
        way = way_to_place(view, places) + closeness_cost(view, KEEPS_OFF)
    elif unsealed and not unit.state.turn.sprayed:
        way = _way_into_range(view, unsealed)
    else:
        way = trail(view, memory)
    return best_move(view, Pace.RUN, PROWL_AP - ap_spent(view), way)


def _way_into_range(view: AegisView, victims: list[AegisUnit]) -> Field:
    """Return a cost that is least near victims whom it can't get to, and in sight of them."""
    gaps = metres_from(view, victims[0].footprint, view.actor.footprint.size)
    return np.asarray(gaps.clip(min=KEEPS_OFF) + SPRAYS_FROM * (watchers_by_cell(view) == 0))


def _spray(view: AegisView, unsealed: list[AegisUnit]) -> Command | None:
    here, radius = view.actor.footprint, view.book.core.cards.spray.core

    def victims_near(victim: AegisUnit) -> int:
        return sum(distance(victim.footprint, other.footprint) <= radius for other in unsealed)

    near = [victim for victim in unsealed if distance(here, victim.footprint) <= SPRAYS_FROM]
    return first_legal(
        view, *(Spray(victim.footprint.cell) for victim in sorted(near, key=victims_near, reverse=True))
    )
