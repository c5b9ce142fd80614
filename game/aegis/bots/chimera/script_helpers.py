"""This module holds what the Chimera's scripts share."""

from collections.abc import Iterable

from game.aegis.bots.navigation import best_move, moves_into_reach, prey, way_to
from game.aegis.plans.attack_plans import within_reach
from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.engine.bots.bot import Memory, first_legal
from game.engine.commands import Attack, Command, EndTurn
from game.engine.components import ThingKind
from game.grid.cells import Footprint, distance
from rules.terms import Pace

IGNORES_LURES_WITHIN = 10
"""Within this many metres of its prey, a Chimera ignores every lure."""
LURED_AP = 3


def ap_spent(view: AegisView) -> int:
    turn = view.actor.state.turn
    return max(0, turn.full_ap - turn.ap)


def close_and_attack(
    view: AegisView, victims: Iterable[AegisUnit], attacks: int, closing_ap: int
) -> Command | None:
    """Attack the first victim that the actor can get to, up to so many times a turn.

    It moves on at most `closing_ap` in the whole turn, however often it halts.
    """
    unit = view.actor
    if unit.state.turn.attacks >= attacks:
        return None
    cost = view.book.core.ap.attack
    moved = max(0, ap_spent(view) - cost * unit.state.turn.attacks)
    spare = min(closing_ap - moved, unit.state.turn.ap - cost)
    for victim in victims:
        if within_reach(view.book, view.terrain, unit, victim):
            return first_legal(view, Attack(victim.id))
        if moves := moves_into_reach(view, victim, spare):
            return min(moves, key=lambda option: (option[0].pace is Pace.RUN, option[1]))[0]
    return None


def follow_lure(view: AegisView, memory: Memory) -> Command | None:
    """Go to the nearest lure before anything else, past any prey that isn't close."""
    unit = view.actor
    here = unit.footprint
    lures = [thing for thing in view.things if thing.kind is ThingKind.LURE and thing.side == view.side]
    if (
        unit.home
        or not lures
        or not view.reach.gaits
        or unit.state.stance.undermining
        or unit.id in memory.lured
    ):
        return None
    if any(distance(here, Footprint(*lure.cell)) <= lure.radius for lure in lures):
        memory.lured.append(unit.id)
        return None
    if any(distance(here, enemy.footprint) <= IGNORES_LURES_WITHIN for enemy in prey(view)):
        return None
    pace = Pace.WALK if unit.hidden else Pace.RUN
    move = best_move(view, pace, LURED_AP - ap_spent(view), way_to(view, [lure.cell for lure in lures]))
    return move or (EndTurn() if ap_spent(view) else None)
