"""Pack Hunters mob one victim, turn on the wounded, and come from several sides (SRD §19)."""

import math
from functools import partial

from game.aegis.bots.chimera.difficulty_numbers import HUNTER_BITES, HUNTER_CHARGE_AP
from game.aegis.bots.chimera.script_helpers import can_get_to, trail, way_to_place
from game.aegis.bots.navigation import (
    Field,
    best_move,
    closeness_cost,
    metres_from,
    moves_into_reach,
    prey,
)
from game.aegis.plans.attack_plans import suppressed, within_reach
from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.engine.bots.bot import Memory, first_legal
from game.engine.commands import Attack, Command, Move
from game.engine.match_config import Difficulty
from game.grid.cells import Footprint, distance
from rules.aegis.chimera import form_abilities
from rules.aegis.terms import Instinct
from rules.terms import Pace

PROWL_AP = 3
GATHERS_AT = 8
"""It comes this many metres near, in a turn in which it can't bite."""
SHUNS_FIRE = 5
FALLS_BACK_TO = 30
"""Suppressing fire drives it this many metres from its prey."""
SWING = 12
"""A flanker aims this many metres to the side of its prey."""


def hunt(view: AegisView, memory: Memory, difficulty: Difficulty) -> Command | None:
    turn, bites = view.actor.state.turn, HUNTER_BITES[difficulty]
    if turn.attacks >= bites:
        return None
    spent = turn.full_ap - turn.ap
    charge = min(HUNTER_CHARGE_AP[difficulty] - spent, turn.ap - view.book.core.ap.attack)
    if memory.driven_off == (view.round, view.actor.id) or (not turn.moved and suppressed(view, view.actor)):
        return _under_fire(view, memory, spent)
    ranked = sorted(prey(view), key=lambda victim: _victim_rank(view, victim), reverse=True)
    for victim in ranked:
        if within_reach(view.book, view.terrain, view.actor, victim):
            return first_legal(view, Attack(victim.id))
        if moves := moves_into_reach(view, victim, charge):
            mates = _packmates_beside(view, victim) if len(moves) > 1 else []
            return max(moves, key=lambda option: _move_rank(view, mates, option[0], option[1], bites))[0]
    if turn.attacks or spent >= PROWL_AP:
        return None
    chosen = next((victim for victim in ranked if can_get_to(view, victim.footprint)), None)
    way = _approach(view, chosen) if chosen else trail(view, memory)
    return best_move(view, Pace.RUN, PROWL_AP - spent, way)


def _under_fire(view: AegisView, memory: Memory, spent: int) -> Command | None:
    """Suppression breaks the mob (SRD §19): bite once if prey is in reach, and fall back."""
    unit = view.actor
    memory.driven_off = view.round, unit.id
    near = [victim for victim in prey(view) if within_reach(view.book, view.terrain, unit, victim)]
    if near and not unit.state.turn.attacks:
        return first_legal(view, Attack(max(near, key=partial(_victim_rank, view)).id))
    swept = sum(
        each.cone.cells(view.terrain) for each in view.units.values() if each.cone and each.side != unit.side
    )
    return best_move(
        view, Pace.RUN, PROWL_AP - spent, SHUNS_FIRE * swept + closeness_cost(view, FALLS_BACK_TO)
    )


def _victim_rank(view: AegisView, victim: AegisUnit) -> tuple[bool, int, float]:
    """Rank a victim: Fixate first, then the mob's victim, then the nearest."""
    near = -distance(view.actor.footprint, victim.footprint)
    fixated = Instinct.FIXATE in view.actor.state.character.instincts and form_abilities.draws_fixation(
        victim.state
    )
    return fixated, len(victim.state.stance.mobbed_by), near


def _packmates_beside(view: AegisView, victim: AegisUnit) -> list[Footprint]:
    near, place = view.book.core.rulings.large_reach, victim.footprint
    mates = [
        ally for ally in view.allies if distance(ally.footprint, place) <= near and ally.id != view.active
    ]
    return [ally.footprint for ally in mates if within_reach(view.book, view.terrain, ally, victim)]


def _move_rank(
    view: AegisView, mates: list[Footprint], move: Move, ap: int, bites: int
) -> tuple[int, int, float, int]:
    """Rank a move: most bites, then least running, then the side that its packmates are not on."""
    place = view.actor.footprint.at(move.to)
    apart = min((distance(place, mate) for mate in mates), default=0)
    affordable = (view.actor.state.turn.ap - ap) // view.book.core.ap.attack
    return min(bites, affordable), -ap * (move.pace is Pace.RUN), apart, -ap


def _wing(view: AegisView, prey: Footprint) -> int:
    """Return -1, 0 or 1, for the third of its pack that a Hunter is in, from side to side."""
    here = view.actor.footprint
    pack = [
        (
            (ally.footprint.y - here.y) * (prey.x - here.x) - (ally.footprint.x - here.x) * (prey.y - here.y),
            ally.id,
        )
        for ally in view.allies
        if Instinct.MOB_STRIKE in ally.state.character.instincts
        and distance(ally.footprint, prey) <= distance(here, prey) + SWING
    ]
    place = sorted(pack).index((0, view.actor.id))
    return int(3 * (place + 0.5) / len(pack)) - 1


def _approach(view: AegisView, victim: AegisUnit) -> Field:
    """Return the cost of each cell. The middle of a pack comes straight on, and its wings swing wide."""
    here, there = view.actor.footprint, victim.footprint
    wing = _wing(view, there)
    across = wing * SWING / max(SWING, math.dist(here.cell, there.cell))
    x, y = there.x - (there.y - here.y) * across, there.y + (there.x - here.x) * across
    mark = Footprint(
        min(max(round(x), 0), view.terrain.width - 1), min(max(round(y), 0), view.terrain.height - 1)
    )
    badness = abs(way_to_place(view, [there]) - GATHERS_AT) + abs(wing) * metres_from(view, mark) / 2
    return badness + closeness_cost(view, GATHERS_AT)
