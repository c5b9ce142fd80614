"""The Burrower tunnels under its prey, undermines it, bursts out, and goes down again (SRD §19)."""

import numpy as np

from game.aegis.bots.chimera.difficulty_numbers import BURROWER_ATTACKS, BURROWER_CLOSING_AP
from game.aegis.bots.chimera.script_helpers import close_and_attack
from game.aegis.bots.navigation import (
    Field,
    best_move,
    enemy_cells,
    metres_from,
    place_to_search,
    prey,
    way_to,
)
from game.aegis.commands import Burrow, Emerge, Undermine
from game.aegis.view import AegisView
from game.engine.bots.bot import Memory, first_legal
from game.engine.commands import Command
from game.engine.match_config import Difficulty
from game.grid.cells import distance
from game.grid.footing import occupancy, standable_cells
from rules.terms import Pace

STRIKES_WITHIN = 4
"""It is worth coming up within this many metres of its prey."""
BESIDE, LOSES_INTEREST = 2, 12
EXTRA_VICTIM_METRES = 1.5
"""It would come up this many metres off the mark, to catch one more in the Surge."""


def tunnel(view: AegisView, memory: Memory, difficulty: Difficulty) -> Command | None:
    unit, victims = view.actor, prey(view)
    nearest = min((distance(unit.footprint, victim.footprint) for victim in victims), default=np.inf)
    if not unit.burrowed:
        if bite := close_and_attack(
            view, victims, BURROWER_ATTACKS[difficulty], BURROWER_CLOSING_AP[difficulty]
        ):
            return bite
        if difficulty == Difficulty.HARD and nearest <= LOSES_INTEREST:
            chase = best_move(view, Pace.RUN, unit.state.turn.ap, _way_to_prey(view, memory))
            return chase if nearest >= BESIDE else None
        if unit.state.turn.attacks:
            return None
        return first_legal(view, Burrow()) or best_move(view, Pace.RUN, 2, _way_to_prey(view, memory))
    if unit.state.turn.undermined:
        return None
    if unit.state.stance.undermining and nearest <= LOSES_INTEREST:
        return first_legal(view, Emerge())
    spare = unit.state.turn.ap - view.book.core.rulings.burrow_ap
    if victims and spare >= 0:
        move = best_move(view, Pace.BURROW, spare, _surfacing_cost(view))
        there = unit.footprint.at(move.to) if move else unit.footprint
        near = any(distance(there, victim.footprint) <= STRIKES_WITHIN for victim in victims)
        if near and (dig := move or first_legal(view, Undermine())):
            return dig
    onward = best_move(view, Pace.BURROW, unit.state.turn.ap, _way_to_prey(view, memory))
    return onward or (first_legal(view, Undermine()) if nearest <= LOSES_INTEREST else None)


def _way_to_prey(view: AegisView, memory: Memory) -> Field:
    """Return the way to the prey; or, if rock or water guards it, the way as the crow flies."""
    goals, here = enemy_cells(view) or [place_to_search(view, memory)], view.actor.footprint
    way = way_to(view, goals)
    return way if np.isfinite(way[here.y, here.x]) or not prey(view) else _surfacing_cost(view)


def _surfacing_cost(view: AegisView) -> Field:
    """Return a cost that is least where it would come up under someone, with others near."""
    terrain, size = view.terrain, view.actor.footprint.size
    gaps = np.array([metres_from(view, victim.footprint, size) for victim in prey(view)])
    badness = gaps.min(axis=0) - EXTRA_VICTIM_METRES * (gaps <= view.book.core.cards.surge.core).sum(axis=0)
    others = [ally.footprint for ally in view.allies if ally.id != view.active]
    free = standable_cells(terrain.with_open_doors(frozenset()), size) & ~occupancy(terrain, others, size)
    return np.where(free, badness, np.inf)
