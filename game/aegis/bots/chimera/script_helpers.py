"""This module holds what the Chimera's scripts share."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from game.aegis.bots.navigation import (
    Field,
    best_move,
    cells_beside,
    metres_from,
    moves_into_reach,
    place_to_search,
    prey,
    way_to,
)
from game.aegis.plans.attack_plans import within_reach
from game.aegis.plans.move_plans import mobility
from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.engine.bots.bot import Memory, first_legal
from game.engine.commands import Attack, Command, EndTurn
from game.engine.components import ThingKind
from game.engine.routes import EFFORT_TOLL
from game.grid.cells import Footprint, distance
from game.grid.line_of_sight import viewshed
from game.grid.pathfinding import distance_field
from rules.terms import Pace

IGNORES_LURES_WITHIN = 10
"""Within this many metres of its prey, a Chimera ignores every lure."""
IGNORES_LAID_LURES_WITHIN = 25
LURED_AP = 3
WARY_ROUNDS = 2
"""It keeps out of sight of a place for this many rounds after it saw an enemy there."""
LONGEST_SEARCH = 200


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
    """Go to the nearest lure before anything else, past any prey that isn't close.

    The scenario's lures draw a Chimera once between them, and each that a director lays draws it once more.
    """
    unit = view.actor
    here = unit.footprint
    lures = [thing for thing in view.things if thing.kind is ThingKind.LURE and thing.side == view.side]
    if unit.home or not lures or not view.reach.gaits or unit.state.stance.undermining:
        return None
    written = {lure.at for lure in view.scenario.side(unit.side).lures}
    laid = [
        each for each in lures if each.cell not in written and (unit.id, each.cell) not in memory.led_to_exits
    ]
    lures = laid or [each for each in lures if each.cell in written and unit.id not in memory.lured]
    if reached := [lure for lure in lures if distance(here, Footprint(*lure.cell)) <= lure.radius]:
        if laid:
            memory.led_to_exits.append((unit.id, reached[0].cell))
        else:
            memory.lured.append(unit.id)
        return None
    close = IGNORES_LAID_LURES_WITHIN if laid else IGNORES_LURES_WITHIN
    if not lures or any(distance(here, enemy.footprint) <= close for enemy in prey(view)):
        return None
    pace = Pace.WALK if unit.hidden else Pace.RUN
    move = best_move(view, pace, LURED_AP - ap_spent(view), way_to(view, [lure.cell for lure in lures]))
    return move or (EndTurn() if ap_spent(view) else None)


def can_get_to(view: AegisView, place: Footprint) -> bool:
    """Return whether the actor could ever bring a place within its reach, going by the ground alone."""
    unit = view.actor
    here, beside = unit.footprint, cells_beside(view, place)
    if unit.home:
        way, home = way_to(view, [here.cell]), unit.home.circle
        return any(home.holds(here.at(cell)) and way[cell[1], cell[0]] < math.inf for cell in beside)
    if way_to(view, [place.cell])[here.y, here.x] < math.inf:
        return True
    way = way_to(view, [here.cell])
    return any(way[y, x] < math.inf for x, y in beside)


def way_to_place(view: AegisView, places: Sequence[Footprint]) -> Field:
    """Return the way to the nearest of some places, or to within reach of them if it can't stand there."""
    here, way = view.actor.footprint, way_to(view, [place.cell for place in places])
    if way[here.y, here.x] < math.inf:
        return way
    return way_to(view, [cell for each in places for cell in cells_beside(view, each)])


def trail(view: AegisView, memory: Memory) -> Field:
    """Return the way to prey that it can get to. If there is none, return the way out of the prey's sight."""
    in_sight = [victim.footprint for victim in prey(view)]
    remembered = [each.footprint for each in view.last_seen if not each.burrowed]
    for places in (in_sight, remembered):
        if open_places := [place for place in places if can_get_to(view, place)]:
            return way_to_place(view, open_places)
    search = way_to(view, [place_to_search(view, memory)])
    if not watching_places(view):
        return search
    return way_out_of_sight(view) + np.minimum(search, LONGEST_SEARCH) / LONGEST_SEARCH


def watching_places(view: AegisView) -> list[Footprint]:
    """Return where enemies are in sight, or lately were."""
    lately = (each for each in view.last_seen if view.round - each.round <= WARY_ROUNDS)
    return [each.footprint for each in view.enemies] + [each.footprint for each in lately]


def way_out_of_sight(view: AegisView) -> Field:
    """Return the metres to the nearest cell that no enemy can see. With no such cell, farther off is less."""
    unit, watchers = view.actor, watching_places(view)
    size = unit.footprint.size
    watched = np.logical_or.reduce([viewshed(view.terrain, place) for place in watchers])
    for _ in range(size - 1):
        watched[:-1] |= watched[1:]
        watched[:, :-1] |= watched[:, 1:]
    sheltered = ~watched & np.isfinite(way_to(view, [unit.footprint.cell]))
    if unit.home:
        sheltered &= unit.home.circle.cells(view.terrain, size)
    rows, columns = np.nonzero(sheltered)
    if not len(rows):
        return np.asarray(-np.min([metres_from(view, place, size) for place in watchers], axis=0))
    cells = zip(columns.tolist(), rows.tolist(), strict=True)
    return distance_field(view.terrain.without_smoke, cells, mobility(view.book, unit), toll=EFFORT_TOLL)
