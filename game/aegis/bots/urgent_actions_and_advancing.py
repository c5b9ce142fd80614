"""This module says what comes before fighting, for any bot that leads people and machines."""

import numpy as np

from game.aegis.bots.driving_and_boarding import board_empty_frame, ride
from game.aegis.bots.healing_and_rearming import needs_rearming, patients, rearm
from game.aegis.bots.navigation import (
    DEADLY,
    enemy_cells,
    hazard_cost,
    place_to_search,
    shortest_useful_move,
    way_to,
)
from game.aegis.bots.objective_tasks import (
    breach,
    convoy,
    destination,
    is_bearer,
    pick_up,
    unseen_intruders,
    waiting_convoy,
)
from game.aegis.bots.piloting import adjust_link, jump_shortcut, leap_clear
from game.aegis.bots.smoke_screens import lay_smoke
from game.aegis.commands import Urge
from game.aegis.light_and_hazards import is_in_cloud
from game.aegis.view import AegisView
from game.engine.bots.bot import Memory, first_legal
from game.engine.commands import Command, Extract
from game.engine.components import CloudKind
from rules.terms import Pace


def urgent_command(view: AegisView, memory: Memory, planned: bool = False) -> Command | None:
    """Return what comes before any attack.

    A bot that has `planned` its turn finds its own way, and picks its own time for smoke.
    """
    return (
        (first_legal(view, Extract()) if _has_way_out(view) else None)
        or (None if planned and not view.actor.aboard else _step_clear(view))
        or board_empty_frame(view)
        or adjust_link(view)
        or leap_clear(view)
        or (ride(view, memory) if _is_in_convoy(view) else None)
        or (None if planned else lay_smoke(view))
        or pick_up(view)
        or (advance(view, memory) if is_bearer(view) and not planned else None)
        or (rearm(view) if needs_rearming(view) else None)
    )


def advance(view: AegisView, memory: Memory) -> Command | None:
    state = view.actor.state
    if state.ride:
        return ride(view, memory)
    melee, bearer = state.loadout.in_hand.weapon.melee, is_bearer(view)
    if view.charges or (state.turn.attacks and view.enemies and not melee and not bearer):
        return None
    if bearer:
        goals = destination(view)
    elif melee and view.enemies:
        goals = patients(view) or enemy_cells(view)
    else:
        goals = patients(view) or unseen_intruders(view) or destination(view)
    way = way_to(view, goals or enemy_cells(view) or [place_to_search(view, memory)])
    hurries = melee or (not view.enemies and bool(state.frame or convoy(view)))
    return (
        breach(view, way)
        or jump_shortcut(view, way)
        or shortest_useful_move(view, Pace.RUN if hurries else Pace.WALK, way)
    )


def _has_way_out(view: AegisView) -> bool:
    return any(row.objective.terms.leaving for row in view.objectives)


def _is_in_convoy(view: AegisView) -> bool:
    return any(vehicle.id == view.actor.mover for vehicle in (*convoy(view), *waiting_convoy(view)))


def _step_clear(view: AegisView) -> Command | None:
    """Step clear of a fire, trembling ground, a Behemoth, or the actor's own charge."""
    here, danger = view.actor.footprint, hazard_cost(view)
    if danger[here.y, here.x] < DEADLY:
        return None
    return shortest_useful_move(view, Pace.WALK, np.zeros_like(danger))


def urge_out_of_danger(view: AegisView) -> Command | None:
    """Use Voice of Command on someone who has had their turn and stands where they shouldn't."""
    endangered = (
        ally
        for ally in view.allies
        if is_in_cloud(view.clouds, ally.footprint, CloudKind.TREMOR, CloudKind.FIRE)
    )
    return first_legal(view, *(Urge(ally.id) for ally in endangered))
