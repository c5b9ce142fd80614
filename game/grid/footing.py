"""This module finds where a footprint can stand."""

from collections.abc import Iterable
from enum import StrEnum, auto

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from game.grid.cells import Cell, Footprint
from game.grid.terrain import GROUND, PASSAGE, STEP, Mask, Terrain
from game.grid.tiles import CRUSHABLE, LOW_OBSTACLES, Passage, TileKind
from rules.caches import bounded_cache


class Locomotion(StrEnum):
    """This says how something moves over the ground."""

    FEET = auto()
    CRUSHES = auto()
    WHEELS = auto()
    HOVERS = auto()
    FLATTENS = auto()


def fits(terrain: Terrain, footprint: Footprint) -> bool:
    return footprint.cell in terrain and bool(
        standable_cells(terrain, footprint.size)[footprint.y, footprint.x]
    )


@bounded_cache(16)
def standable_cells(terrain: Terrain, size: int) -> Mask:
    """Return the cells in which a footprint of `size` can stand."""
    return np.asarray(passage_under(terrain, size) <= Passage.DIFFICULT)


@bounded_cache(16)
def burrowable_cells(terrain: Terrain, size: int) -> Mask:
    """Return the cells under which a footprint of `size` can burrow."""
    padded = np.pad(terrain.diggable, ((0, size - 1), (0, size - 1)))
    return np.asarray(sliding_window_view(padded, (size, size)).all(axis=(2, 3)))


def occupancy(terrain: Terrain, footprints: Iterable[Footprint], size: int = 1) -> Mask:
    """Return the cells where a footprint of `size` would overlap one of `footprints`."""
    width, height = terrain.width, terrain.height
    mask = np.zeros((height, width), np.bool_)
    for x, y, other, _ in footprints:
        if size == other == 1 and 0 <= x < width and 0 <= y < height:
            mask[y, x] = True  # This is several times as quick as a slice.
        else:
            mask[max(0, y - size + 1) : y + other, max(0, x - size + 1) : x + other] = True
    return mask


@bounded_cache(32)
def passage_under(terrain: Terrain, size: int, tread: Locomotion = Locomotion.FEET) -> NDArray[np.int16]:
    """Return the hardest passage under a footprint at each cell. Only the smallest vault or open doors."""
    passage = _passage(terrain, tread)
    if size == 1:
        return passage
    worst, ground = _greatest(passage, size, Passage.BLOCKED), terrain.layers[..., GROUND]
    uneven = _greatest(ground, size, 0) + _greatest(-ground, size, 0) > STEP * (size - 1)
    blocked = (worst > Passage.DIFFICULT) | (uneven & (tread is not Locomotion.FLATTENS))
    return np.where(blocked, Passage.BLOCKED, worst).astype(np.int16)


@bounded_cache(32)
def stopping_cells(terrain: Terrain, size: int, tread: Locomotion) -> Mask:
    """Return the cells where something can end a move. What hovers over an obstacle can't stop there."""
    return np.asarray(
        passage_under(terrain, size, Locomotion.FEET if tread is Locomotion.HOVERS else tread)
        <= Passage.DIFFICULT
    )


def crushed_obstacles(terrain: Terrain, place: Footprint, tread: Locomotion) -> list[Cell]:
    """Return the obstacles that something breaks by standing here."""
    if tread is Locomotion.FLATTENS:
        return [cell for cell in place.cells() if terrain.tile(cell).height]
    if tread is Locomotion.CRUSHES:
        return [cell for cell in place.cells() if terrain.tile(cell).kind in CRUSHABLE]
    return []


def _passage(terrain: Terrain, tread: Locomotion) -> NDArray[np.int16]:
    passage = terrain.layers[..., PASSAGE].copy()
    match tread:
        case Locomotion.CRUSHES:
            passage[terrain.made_of(*CRUSHABLE)] = Passage.DIFFICULT
        case Locomotion.WHEELS:
            passage[terrain.made_of(TileKind.WATER)] = Passage.BLOCKED
        case Locomotion.HOVERS:
            low = terrain.made_of(*LOW_OBSTACLES) & (passage == Passage.VAULT)
            passage[low | (passage == Passage.DIFFICULT)] = Passage.OPEN
        case Locomotion.FLATTENS:
            passage[:] = np.where(terrain.made_of(TileKind.ROCK), Passage.BLOCKED, Passage.OPEN)
    return passage


def _greatest(grid: NDArray[np.int16], size: int, beyond: int) -> NDArray[np.int16]:
    """Return the greatest value in each square of `size`, by its top left cell."""
    height, width = grid.shape
    padded = np.pad(grid, (0, size - 1), constant_values=beyond)
    rows = np.maximum.reduce([padded[offset : offset + height] for offset in range(size)])
    return np.asarray(np.maximum.reduce([rows[:, offset : offset + width] for offset in range(size)]))
