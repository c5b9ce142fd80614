"""The Stalker hides, picks whoever is most alone, strikes, and withdraws (SRD §19)."""

import math

from game.aegis.bots.chimera.difficulty_numbers import STALKER_LIES_LOW, STALKER_STRIKES
from game.aegis.bots.chimera.script_helpers import can_get_to, close_and_attack, trail, way_to_place
from game.aegis.bots.navigation import (
    best_move,
    closeness_cost,
    metres_from,
    prey,
    watchers_by_cell,
)
from game.aegis.commands import Hide, Rend
from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.engine.bots.bot import Memory, first_legal
from game.engine.commands import Attack, Command
from game.engine.match_config import Difficulty
from game.grid.cells import distance
from rules.terms import Pace

ALONE = 10
"""A victim this many metres from their nearest friend is worth holding on to."""
STRIKING_AP = 2
"""It spends at most this closing in, to leave some for getting away."""
WITHDRAW_AP = 2
KEEPS_OFF = 5
WITHDRAWS_TO = 9
SHUNS_SIGHT = 10


def stalk(view: AegisView, memory: Memory, difficulty: Difficulty) -> Command | None:
    unit = view.actor
    victim = next((other for other in view.enemies if other.held_by == unit.id), None)
    if victim and _isolation(view, victim) >= ALONE:
        return None
    if unit.state.turn.attacks:
        memory.struck_in_round[unit.id] = view.round
    since = view.round - memory.struck_in_round.get(unit.id, -math.inf)
    resting = 0 < since <= STALKER_LIES_LOW[difficulty] and (unit.hidden or not view.enemies)
    if not resting and (strike := _strike(view, STALKER_STRIKES[difficulty])):
        return strike
    if since == 0:
        return _withdraw(view)
    return first_legal(view, Hide()) or (None if resting else _creep(view, memory))


def _isolation(view: AegisView, mark: AegisUnit) -> float:
    friends = [other.footprint for other in view.enemies if other.id != mark.id]
    return min((distance(mark.footprint, friend) for friend in friends), default=math.inf)


def _by_isolation(view: AegisView) -> list[AegisUnit]:
    here = view.actor.footprint
    marks = (mark for mark in prey(view) if can_get_to(view, mark.footprint))
    return sorted(marks, key=lambda mark: (-_isolation(view, mark), distance(here, mark.footprint)))


def _strike(view: AegisView, strikes: int) -> Command | None:
    """Attack only the most isolated victim while hidden, and once found, whoever is in reach."""
    unit, ranked = view.actor, _by_isolation(view)
    marks = ranked[:1] if unit.hidden else ranked
    strike = close_and_attack(view, marks, strikes, STRIKING_AP)
    if isinstance(strike, Attack) and _isolation(view, view.units[strike.target]) >= ALONE:
        return first_legal(view, Rend(strike.target), strike)
    return strike


def _withdraw(view: AegisView) -> Command | None:
    unit = view.actor
    if not view.enemies:
        return None
    nearest = min(view.enemies, key=lambda enemy: distance(unit.footprint, enemy.footprint))
    badness = SHUNS_SIGHT * watchers_by_cell(view) - metres_from(view, nearest.footprint).clip(
        max=WITHDRAWS_TO
    )
    return best_move(view, Pace.RUN, WITHDRAW_AP, badness)


def _creep(view: AegisView, memory: Memory) -> Command | None:
    """Walk, which keeps it hidden, to just outside the prey's notice."""
    unit, ranked = view.actor, _by_isolation(view)
    if not unit.hidden and view.enemies:
        return _withdraw(view)
    way = way_to_place(view, [ranked[0].footprint]) if ranked else trail(view, memory)
    badness = way + watchers_by_cell(view) + closeness_cost(view, KEEPS_OFF)
    return best_move(view, Pace.WALK, unit.state.turn.ap, badness)
