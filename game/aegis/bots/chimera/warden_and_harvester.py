"""The Warden and the Harvester keep to their ground (SRD §19)."""

from game.aegis.bots.chimera.difficulty_numbers import HARVESTER_LASHES, WARDEN_CHARGE_AP, WARDEN_STRIKES
from game.aegis.bots.chimera.script_helpers import close_and_attack
from game.aegis.bots.navigation import best_move, prey, watchers_by_cell, way_to
from game.aegis.plans.attack_plans import within_reach
from game.aegis.view import AegisView
from game.engine.bots.bot import Memory
from game.engine.commands import Command
from game.engine.match_config import Difficulty
from rules.terms import Pace

LASHING_AP = 1
SHUNS_SIGHT = 20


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
    trail = [victim.footprint for victim in intruders]
    trail = trail or [
        each.footprint for each in view.last_known if each.able and circle.holds(each.footprint)
    ]
    if trail:
        return best_move(
            view, Pace.RUN, WARDEN_CHARGE_AP[difficulty], way_to(view, [place.cell for place in trail])
        )
    lair = way_to(view, [(int(circle.x), int(circle.y))])
    return best_move(view, Pace.RUN, turn.ap, lair + SHUNS_SIGHT * watchers_by_cell(view).clip(max=1))


def harvest(view: AegisView, memory: Memory, difficulty: Difficulty) -> Command | None:
    """Lash at what comes close, and otherwise stay put."""
    return close_and_attack(view, prey(view), HARVESTER_LASHES[difficulty], LASHING_AP)
