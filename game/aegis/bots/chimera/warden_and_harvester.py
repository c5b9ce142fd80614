"""The Warden and the Harvester keep to their ground (SRD §19)."""

from game.aegis.bots.chimera.difficulty_numbers import HARVESTER_LASHES, WARDEN_CHARGE_AP, WARDEN_STRIKES
from game.aegis.bots.chimera.script_helpers import (
    LONGEST_SEARCH,
    WARY_ROUNDS,
    can_get_to,
    close_and_attack,
    watching_places,
    way_out_of_sight,
    way_to_place,
)
from game.aegis.bots.navigation import best_move, prey, way_to
from game.aegis.plans.attack_plans import within_reach
from game.aegis.view import AegisView
from game.engine.bots.bot import Memory
from game.engine.commands import Command
from game.engine.match_config import Difficulty
from rules.terms import Pace

LASHING_AP = 1


def guard(view: AegisView, memory: Memory, difficulty: Difficulty) -> Command | None:
    """Attack any intruder. Withdraw when shot at from beyond the boundary, and return when left alone."""
    unit = view.actor
    assert unit.home is not None
    circle, turn = unit.home.circle, unit.state.turn
    intruders = [
        victim
        for victim in prey(view)
        if circle.holds(victim.footprint) or within_reach(view.book, view.terrain, unit, victim)
    ]
    if strike := close_and_attack(view, intruders, WARDEN_STRIKES[difficulty], WARDEN_CHARGE_AP[difficulty]):
        return strike
    if turn.attacks or turn.run_ap:
        return None
    lately = (each for each in view.last_seen if view.round - each.round <= WARY_ROUNDS)
    places = [each.footprint for each in intruders] or [each.footprint for each in lately]
    if places := [each for each in places if circle.holds(each) and can_get_to(view, each)]:
        return best_move(view, Pace.RUN, WARDEN_CHARGE_AP[difficulty], way_to_place(view, places))
    return _shelter_or_return(view, Pace.RUN)


def harvest(view: AegisView, memory: Memory, difficulty: Difficulty) -> Command | None:
    """Lash at what comes close. Once hurt, put what shelter its site has between it and the guns."""
    unit = view.actor
    lash = close_and_attack(view, prey(view), HARVESTER_LASHES[difficulty], LASHING_AP)
    if lash or not unit.wounded or unit.state.turn.attacks or unit.state.turn.moved:
        return lash
    return _shelter_or_return(view, Pace.WALK)


def _shelter_or_return(view: AegisView, pace: Pace) -> Command | None:
    unit = view.actor
    assert unit.home is not None
    circle = unit.home.circle
    way = way_to(view, [(int(circle.x), int(circle.y))])
    if watching_places(view):
        way = way_out_of_sight(view) + way.clip(max=LONGEST_SEARCH) / LONGEST_SEARCH
    return best_move(view, pace, unit.state.turn.ap, way)
