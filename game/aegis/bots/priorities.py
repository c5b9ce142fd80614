"""What comes before fighting, for any bot that leads people and machines."""

import numpy as np

from game.aegis.bots.attack_value import lay_smoke
from game.aegis.bots.crews import man_frame, ride
from game.aegis.bots.navigation import DEADLY, peril, place_to_search, quarry, stride, way_to
from game.aegis.bots.objectives import breach, convoy, destination, is_bearer, lurkers, pick_up
from game.aegis.bots.piloting import attune, leap_clear, shortcut
from game.aegis.bots.recovery import is_dry, patients, rearm
from game.aegis.commands import Urge
from game.aegis.surroundings import amid
from game.aegis.view import AegisView
from game.engine.bots.bot import Memory, first_legal
from game.engine.commands import Command, Extract
from game.engine.components import CloudKind
from rules.terms import Pace


def pressing(view: AegisView, memory: Memory, planned: bool = False) -> Command | None:
    """A bot that has `planned` its turn finds its own way, and picks its own time for smoke."""
    return (
        (first_legal(view, Extract()) if _has_way_out(view) else None)
        or (None if planned and not view.actor.aboard else _step_clear(view))
        or man_frame(view)
        or attune(view)
        or leap_clear(view)
        or (ride(view, memory) if _hauls(view) else None)
        or (None if planned else lay_smoke(view))
        or pick_up(view)
        or (advance(view, memory) if is_bearer(view) and not planned else None)
        or (rearm(view) if is_dry(view) else None)
    )


def advance(view: AegisView, memory: Memory) -> Command | None:
    state = view.actor.state
    if state.ride:
        return ride(view, memory)
    melee, bearer = state.loadout.in_hand.weapon.melee, is_bearer(view)
    if view.charges or (state.turn.attacks and view.enemies and not melee and not bearer):
        return None
    if bearer:
        errand = destination(view)
    elif melee and view.enemies:
        errand = patients(view) or quarry(view)
    else:
        errand = patients(view) or lurkers(view) or destination(view)
    way = way_to(view, errand or quarry(view) or [place_to_search(view, memory)])
    hurries = melee or (not view.enemies and bool(state.frame or convoy(view)))
    return breach(view, way) or shortcut(view, way) or stride(view, Pace.RUN if hurries else Pace.WALK, way)


def _has_way_out(view: AegisView) -> bool:
    return any(row.objective.terms.leaving for row in view.objectives)


def _hauls(view: AegisView) -> bool:
    return any(vehicle.id == view.actor.mover for vehicle in convoy(view))


def _step_clear(view: AegisView) -> Command | None:
    """Of a fire, trembling ground, a Behemoth, or its own charge."""
    here, danger = view.actor.footprint, peril(view)
    if danger[here.y, here.x] < DEADLY:
        return None
    return stride(view, Pace.WALK, np.zeros_like(danger))


def warn(view: AegisView) -> Command | None:
    """Voice of Command, for someone who has had their turn and stands where they shouldn't."""
    menaced = (
        ally for ally in view.allies if amid(view.clouds, ally.footprint, CloudKind.TREMOR, CloudKind.FIRE)
    )
    return first_legal(view, *(Urge(ally.id) for ally in menaced))
