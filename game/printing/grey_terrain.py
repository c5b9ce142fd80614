"""This module draws a map's terrain as a plan in greys and hatching."""

import math
from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.grid.maps import Map
from game.grid.terrain import Terrain
from game.grid.tiles import Passage, Tile, TileKind

PIXELS_PER_MM = 12
REPEAT = 36
"""Every hatching repeats after this many pixels."""
LEDGE = 0.5
"""A greater difference of level, in metres, is drawn as an edge."""


class GreyTerrain(IntEnum):
    OPEN = 0
    ROAD = 1
    DIFFICULT = 2
    WATER = 3
    LOW = 4
    WINDOW = 5
    DOOR = 6
    FENCE = 7
    ROOF = 8
    SOLID = 9

    @property
    def label(self) -> str:
        return LABELS[self]


LABELS = {
    GreyTerrain.OPEN: "Open",
    GreyTerrain.ROAD: "Road or floor",
    GreyTerrain.DIFFICULT: "Difficult",
    GreyTerrain.WATER: "Water, difficult",
    GreyTerrain.LOW: "Low cover",
    GreyTerrain.WINDOW: "Window",
    GreyTerrain.DOOR: "Door",
    GreyTerrain.FENCE: "Fence",
    GreyTerrain.ROOF: "Roof",
    GreyTerrain.SOLID: "Wall or obstacle",
}
KINDS = {
    TileKind.ROAD: GreyTerrain.ROAD,
    TileKind.FLOOR: GreyTerrain.ROAD,
    TileKind.WATER: GreyTerrain.WATER,
    TileKind.WINDOW: GreyTerrain.WINDOW,
}
PASSAGES = {
    Passage.OPEN: GreyTerrain.OPEN,
    Passage.DIFFICULT: GreyTerrain.DIFFICULT,
    Passage.DOOR: GreyTerrain.DOOR,
    Passage.VAULT: GreyTerrain.LOW,
    Passage.BLOCKED: GreyTerrain.SOLID,
}


class GroundPlan(NamedTuple):
    """This holds each cell's kind of ground and its level, indexed by row and then column."""

    ground: NDArray[np.uint8]
    levels: NDArray[np.float64]

    @staticmethod
    def of(map: Map) -> "GroundPlan":
        rows, symbols = map.symbols()
        grounds = {symbol: _ground(tile) for symbol, tile in symbols.items()}
        roofs = {symbol: tile.height * tile.roof for symbol, tile in symbols.items()}
        return GroundPlan(
            np.array([[grounds[each] for each in row] for row in rows], np.uint8),
            np.array(map.elevations()) + np.array([[roofs[each] for each in row] for row in rows]),
        )

    def changed(self, terrain: Terrain) -> "GroundPlan":
        """Return a copy with what a battle has blown up or wrecked."""
        ground, levels = self.ground.copy(), self.levels.copy()
        for x, y in terrain.rubble | terrain.wrecks:
            ground[y, x], levels[y, x] = _ground(terrain.tile((x, y))), terrain.level((x, y))
        return GroundPlan(ground, levels)

    def greys(self, mm_per_cell: float) -> NDArray[np.uint8]:
        zoom = max(2, round(mm_per_cell * PIXELS_PER_MM))
        ground, levels = (
            each.repeat(zoom, 0).repeat(zoom, 1) for each in (self.ground, self.levels.astype("f2"))
        )
        picture = hatched(ground)
        built = np.where(ground >= GreyTerrain.LOW, ground, 0)
        for axis in (0, 1):
            rise = np.abs(np.diff(levels, axis=axis, append=np.take(levels, [-1], axis)))
            picture[(rise > 0) & (built == 0)] = 150
            edge = (rise > LEDGE) | (np.diff(built, axis=axis, append=np.take(built, [-1], axis)) != 0)
            picture[edge] = 0
            np.moveaxis(picture, axis, 0)[1:][np.moveaxis(edge, axis, 0)[:-1]] = 0
        return picture

    def spot_heights(self, mm_per_cell: float) -> Iterator[tuple[float, float, float]]:
        """Yield the place and level of flat spots that have room for a number and are off the usual level."""
        reach, apart = math.ceil(1.7 / mm_per_cell), 22 / mm_per_cell
        if min(self.levels.shape) <= 2 * reach:
            return
        levels = np.where(
            np.isin(
                self.ground, (GreyTerrain.OPEN, GreyTerrain.ROAD, GreyTerrain.DIFFICULT, GreyTerrain.ROOF)
            ),
            self.levels,
            np.nan,
        )
        windows = np.lib.stride_tricks.sliding_window_view(levels, (2 * reach, 2 * reach))
        lowest = windows.min(axis=(2, 3))
        flat = (lowest == windows.max(axis=(2, 3))) & (lowest != self.usual_level)
        rows, columns = np.indices(flat.shape)
        while flat.any():
            y, x = np.argwhere(flat)[0]
            yield float(x + reach), float(y + reach), float(lowest[y, x])
            away = np.hypot(rows - y, columns - x)
            flat &= (away > apart / 3) & ((away > apart) | (lowest != lowest[y, x]))

    @property
    def usual_level(self) -> float:
        values, counts = np.unique(self.levels, return_counts=True)
        return float(values[counts.argmax()])


def hatched(ground: NDArray[np.uint8]) -> NDArray[np.uint8]:
    y, x = np.ogrid[: ground.shape[0], : ground.shape[1]]
    return np.asarray(_patterns()[ground, y % REPEAT, x % REPEAT], np.uint8)


@cache
def _patterns() -> NDArray[np.uint8]:
    y, x = np.ogrid[:REPEAT, :REPEAT]
    tiles = np.full((len(GreyTerrain), REPEAT, REPEAT), 255, np.uint8)
    tiles[GreyTerrain.ROAD], tiles[GreyTerrain.ROOF], tiles[GreyTerrain.LOW], tiles[GreyTerrain.SOLID] = (
        240,
        210,
        165,
        80,
    )
    tiles[GreyTerrain.DIFFICULT][(y % 6 < 2) & ((x + y // 6 * 3) % 6 < 2)] = 90
    tiles[GreyTerrain.WATER][(y % 9 < 2) & ((x + y // 9 * 9) % 18 < 13)] = 110
    tiles[GreyTerrain.WINDOW][(x + y) % 9 < 3] = 0
    tiles[GreyTerrain.DOOR][(x % 12 < 3) | (y % 12 < 3)] = 0
    tiles[GreyTerrain.FENCE][(x // 6 + y // 6) % 2 == 1] = 0
    return tiles


def _ground(tile: Tile) -> GreyTerrain:
    if tile.roof or tile.see_through:
        return GreyTerrain.ROOF if tile.roof else GreyTerrain.FENCE
    return KINDS.get(tile.kind, PASSAGES[tile.passage])
