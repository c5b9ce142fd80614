"""The Pack Hunter's script (SRD §19): mob one victim, turn on the wounded, and come from several sides."""

import math

from game.battle.commands import Attack, Command, Move
from game.battle.plans.attack import within_reach
from game.battle.unit import Unit
from game.battle.view import View
from game.bots.bot import Difficulty, Memory
from game.bots.greedy import first_legal
from game.bots.navigation import best_move, metres_from, place_to_search, pounces, quarry, watched, way_to
from game.grid.cells import Footprint, distance
from rules.aegis import chimera
from rules.aegis.terms import Pace

BITES = {Difficulty.EASY: 1, Difficulty.NORMAL: 2, Difficulty.HARD: 3}
PROWL_AP = 3
SWING = 12
"""How far to the side of its prey a flanker aims, in metres."""
SHUNS_SIGHT = 4
"""The ground, in metres, that it will give up to end a turn out of one enemy's sight."""


def hunt(view: View, memory: Memory, difficulty: Difficulty) -> Command | None:
    turn = view.actor.state.turn
    if turn.attacks >= BITES[difficulty]:
        return None
    ranked = sorted(view.enemies, key=lambda prey: _appeal(view, prey), reverse=True)
    for prey in ranked:
        if within_reach(view.book, view.terrain, view.actor, prey):
            return first_legal(view, Attack(prey.id))
        if moves := pounces(view, prey, turn.ap - view.book.core.ap.attack):
            return max(moves, key=lambda option: (-option[1], _angle(view, prey, option[0])))[0]
    if turn.attacks:
        return None
    if ranked:
        return _close_in(view, ranked[0])
    trail = quarry(view) or [place_to_search(view, memory)]
    allowance = PROWL_AP - (turn.full_ap - turn.ap)
    return best_move(view, Pace.RUN, allowance, way_to(view, trail)) if allowance > 0 else None


def _appeal(view: View, prey: Unit) -> tuple[bool, int, float]:
    """Fixate first, then the mob's victim, then the nearest."""
    near = -distance(view.actor.footprint, prey.footprint)
    return chimera.draws_fixation(prey.state), len(prey.state.stance.mobbed_by), near


def _angle(view: View, prey: Unit, move: Move) -> float:
    """How far a cell is from the nearest packmate already on this prey."""
    place = view.actor.footprint.at(move.to)
    mates = [ally for ally in view.allies if ally.id != view.active]
    engaged = [ally.footprint for ally in mates if within_reach(view.book, view.terrain, ally, prey)]
    return min((distance(place, mate) for mate in engaged), default=-distance(place, view.actor.footprint))


def _close_in(view: View, prey: Unit) -> Move | None:
    """One in three comes straight on; the others swing wide, left and right."""
    here, there = view.actor.footprint, prey.footprint
    wing = (view.actor.identity.number + 1) % 3 - 1
    across = wing * SWING / max(SWING, math.dist(here.cell, there.cell))
    mark = Footprint(
        round(there.x - (there.y - here.y) * across), round(there.y + (there.x - here.x) * across)
    )
    badness = (
        way_to(view, [there.cell]) + SHUNS_SIGHT * watched(view) + 2 * abs(wing) * metres_from(view, mark)
    )
    return best_move(view, Pace.RUN, view.actor.state.turn.ap, badness)
