"""This module finds the connected stretch of a map that a battle can be fought on."""

from collections.abc import Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from game.grid.footing import standable_cells, stopping_cells
from game.grid.pathfinding import Mobility, distance_field
from game.grid.terrain import Mask, Terrain
from rules.caches import bounded_cache

ON_FOOT = Mobility()
MAX_REGIONS = 24
"""This many stretches of ground are measured, in looking for the one to fight on."""
INDOOR_CELLS, CAVE_SHARE = 30, 0.12
"""Ground is indoors if it has this many cells and a door, or is this walled-in share of a picture."""


@bounded_cache(64)
def playable_ground(terrain: Terrain, mobility: Mobility) -> Mask:
    """Return the stretch of ground to fight on, within which something can get anywhere.

    It is usually the largest. But the rock round an imported dungeon is open ground too, and larger.
    """
    walkable = None if mobility == ON_FOOT else playable_ground(terrain, ON_FOOT)
    regions = _connected_regions(terrain, mobility)
    if walkable is not None:
        return max(regions, key=lambda each: (each & walkable).sum(), default=np.zeros_like(walkable))
    drawn, doors = (np.zeros((terrain.height, terrain.width), np.bool_) for _ in "ab")
    for x, y, width, height in terrain.map.zones:
        drawn[y : y + height, x : x + width] = True
    for x, y in terrain.doors:
        doors[y, x] = True

    def preference(ground: Mask) -> tuple[int, bool, bool, int]:
        cells = int(ground.sum())
        walled_in = not (ground[[0, -1]].any() or ground[:, [0, -1]].any())
        cave = bool(terrain.map.picture) and walled_in and cells >= CAVE_SHARE * ground.size
        return (
            int((ground & drawn).sum()),
            cells >= INDOOR_CELLS and bool((ground & doors).any()),
            cave,
            cells,
        )

    return max(regions, key=preference, default=np.zeros_like(drawn))


def _connected_regions(terrain: Terrain, mobility: Mobility) -> Iterator[Mask]:
    """Yield each connected stretch of ground, the most open first."""
    free = stopping_cells(terrain, mobility.size, mobility.tread)
    left, openness = free.copy(), counts_by_square(np.pad(free, 3), 7)
    for _ in range(MAX_REGIONS):
        if not left.any():
            return
        y, x = divmod(int((openness * left).argmax()), terrain.width)
        found = free & np.isfinite(distance_field(terrain, [(x, y)], mobility))
        left &= ~found
        yield found


def starting_cells(terrain: Terrain, mobility: Mobility) -> Mask:
    """Return the cells where something can start, with nothing crushed beneath it."""
    return playable_ground(terrain, mobility) & standable_cells(terrain, mobility.size)


def counts_by_square(mask: Mask, span: int) -> NDArray[np.int64]:
    """Count the set cells in each square of `span`, by its top left cell."""
    across = sliding_window_view(mask, span, axis=1).sum(axis=2)
    return np.asarray(sliding_window_view(across, span, axis=0).sum(axis=2))
