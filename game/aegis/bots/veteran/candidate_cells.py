"""This module picks the cells that are worth weighing, out of all those in reach."""

import numpy as np
from numpy.typing import NDArray

from game.aegis.bots.navigation import Field, hazard_cost
from game.aegis.view import AegisView
from game.grid.cells import Footprint
from game.grid.terrain import GROUND, LEAN, TOP, Mask, Terrain
from rules.caches import bounded_cache

Cells = NDArray[np.int64]
"""Each row is an x and a y. The first is where the actor stands."""
Scores = NDArray[np.float64]
"""There is one score for each cell."""

FAR, HAZARD_WEIGHT = 999, 10
MAX_CELLS, MAX_CELLS_IF_LARGE = 260, 110
"""Anything larger than a person gets fewer, as its lines take longer to trace."""


def candidate_cells(view: AegisView, way: Field) -> Cells:
    """Return the near cells, those by cover or an enemy, a scatter of others, and the best for the goal."""
    unit, reach = view.actor, view.reach
    here, ap = unit.footprint, unit.state.turn.ap
    if unit.aboard or not reach.paces:
        return np.array([here.cell])
    masks = [reach.within(gait, ap) for gait in reach.paces]
    ys, xs = np.nonzero(np.logical_or.reduce(masks) & reach.stops)
    cells = np.stack([xs, ys], axis=1)
    if not len(cells):
        return np.array([here.cell])
    # The scatter is fixed to the map, so that the same places come up again after a step.
    rank = (
        metres(cells, here, here.size)
        * (1 + (xs * 7 + ys * 13) % 11)
        / (1 + 3 * _by_cover(view.terrain)[ys, xs])
    )
    for enemy in view.enemies:
        if here.size > 1 or unit.state.loadout.in_hand.weapon.melee:
            rank[(metres(cells, enemy.footprint, here.size) < 2) & ((xs + ys) % 2 == 0)] = 0
    rank[way[ys, xs] == 0] /= 8
    onward = np.minimum(way[ys, xs], FAR) + HAZARD_WEIGHT * hazard_cost(view)[ys, xs]
    for gait in reach.paces:
        costs = reach.costs_at(gait, cells)
        for spent in range(ap + 1):
            if (affordable := np.flatnonzero(costs == spent)).size:
                rank[affordable[onward[affordable].argmin()]] = 0
    chosen = np.sort(np.argsort(rank, kind="stable")[: MAX_CELLS if here.size == 1 else MAX_CELLS_IF_LARGE])
    return np.concatenate([[here.cell], cells[chosen]])


def metres(cells: Cells, place: Footprint, size: int) -> Scores:
    """Return the metres to a place from a footprint of `size` at each cell."""
    xs, ys = cells[:, 0], cells[:, 1]
    across = np.maximum(np.maximum(xs - (place.x + place.size - 1), (place.x - size + 1) - xs), 0)
    down = np.maximum(np.maximum(ys - (place.y + place.size - 1), (place.y - size + 1) - ys), 0)
    return np.asarray(np.hypot(across, down))


def by_cover(terrain: Terrain, cells: Cells) -> Mask:
    return np.asarray(_by_cover(terrain)[cells[:, 1], cells[:, 0]])


@bounded_cache(8)
def _by_cover(terrain: Terrain) -> Mask:
    layers = terrain.layers
    raised = np.pad(layers[..., TOP] > layers[..., GROUND], 1)
    beside = raised[:-2, 1:-1] | raised[2:, 1:-1] | raised[1:-1, :-2] | raised[1:-1, 2:]
    return np.asarray(beside | (layers[..., LEAN] != 0))
