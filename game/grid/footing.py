"""Where a footprint can stand."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from game.grid.cells import Footprint
from game.grid.terrain import GROUND, PASSAGE, STEP, Mask, Terrain
from game.grid.tiles import Passage


def fits(terrain: Terrain, footprint: Footprint) -> bool:
    return footprint.cell in terrain and bool(room(terrain, footprint.size)[footprint.y, footprint.x])


@lru_cache(16)
def room(terrain: Terrain, size: int) -> Mask:
    """The cells in which a footprint of `size` can stand."""
    return np.asarray(footing(terrain, size) <= Passage.DIFFICULT)


@lru_cache(16)
def tunnels(terrain: Terrain, size: int) -> Mask:
    """The cells under which a footprint of `size` can burrow."""
    padded = np.pad(terrain.diggable, ((0, size - 1), (0, size - 1)))
    return np.asarray(sliding_window_view(padded, (size, size)).all(axis=(2, 3)))


def occupancy(terrain: Terrain, footprints: Iterable[Footprint], size: int = 1) -> Mask:
    """The cells where a footprint of `size` would overlap one of `footprints`."""
    mask = np.zeros((terrain.height, terrain.width), np.bool_)
    for x, y, other, _ in footprints:
        mask[max(0, y - size + 1) : y + other, max(0, x - size + 1) : x + other] = True
    return mask


@lru_cache(16)
def footing(terrain: Terrain, size: int) -> NDArray[np.int16]:
    """The hardest passage under a footprint at each cell. Only the smallest vault or open doors."""
    if size == 1:
        return terrain.layers[..., PASSAGE]
    padded = np.pad(terrain.layers, ((0, size - 1), (0, size - 1), (0, 0)), constant_values=Passage.BLOCKED)
    under = sliding_window_view(padded, (size, size), axis=(0, 1))
    worst = under[:, :, PASSAGE].max(axis=(2, 3))
    uneven = np.ptp(under[:, :, GROUND], axis=(2, 3)) > STEP * (size - 1)
    return np.where((worst > Passage.DIFFICULT) | uneven, Passage.BLOCKED, worst).astype(np.int16)
