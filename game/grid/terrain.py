"""A map made ready to measure on."""

from collections.abc import Callable
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from game.grid.cells import PERSON_HEIGHT, Cell
from game.grid.maps import Map
from game.grid.tiles import Kind, Passage, Tile

Layers = NDArray[np.int16]
"""Indexed by row, column and one of the layers below. Heights are in decimetres, so that rays are exact."""
GROUND, TOP, SILL, LINTEL, PASSAGE, LEAN = range(6)
Mask = NDArray[np.bool_]

DECIMETRES = 10
STEP = 5
"""The greatest rise that is walked rather than climbed, in decimetres."""
SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))


def decimetres(metres: float) -> int:
    return round(metres * DECIMETRES)


class Terrain:
    """The ground and obstacles of a map, with each door either open or shut. It never changes."""

    def __init__(self, site: "_Site", open_doors: frozenset[Cell]) -> None:
        self._site = site
        self.map = site.map
        self.doors = site.doors
        self.sight_range = site.sight_range
        self.open_doors = open_doors
        self.height, self.width = site.layers.shape[:2]

    @staticmethod
    def of(map: Map, sight_range: float | None = None) -> "Terrain":
        site = _Site(map, sight_range)
        return site.terrain(frozenset(door for door in site.doors if site.tile(door).kind is Kind.OPEN_DOOR))

    def with_open_doors(self, open_doors: frozenset[Cell]) -> "Terrain":
        return self if open_doors == self.open_doors else self._site.terrain(open_doors)

    @cached_property
    def layers(self) -> Layers:
        layers = self._site.layers.copy()
        for x, y in self.open_doors:
            layers[y, x, TOP] = layers[y, x, GROUND]
            layers[y, x, PASSAGE] = Passage.OPEN
        layers[..., LEAN] = _leans(layers)
        layers.flags.writeable = False
        return layers

    @cached_property
    def standable(self) -> Mask:
        return np.asarray(self.layers[..., PASSAGE] <= Passage.DIFFICULT)

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def tile(self, cell: Cell) -> Tile:
        return self._site.tile(cell)

    def level(self, cell: Cell) -> float:
        """The height at which one stands in a cell, in metres."""
        return int(self.layers[cell[1], cell[0], GROUND]) / DECIMETRES


class _Site:
    """What all the door states of one map share."""

    def __init__(self, map: Map, sight_range: float | None) -> None:
        self.map = map
        self.sight_range = sight_range
        self._tiles = map.tiles()
        profiles = {tile: _profile(tile) for row in self._tiles for tile in set(row)}
        self.layers: Layers = np.array([[profiles[tile] for tile in row] for row in self._tiles], np.int16)
        self.layers[..., :PASSAGE] += (np.array(map.elevations()) * DECIMETRES).astype(np.int16)[..., None]
        rows, columns = np.nonzero(self.layers[..., PASSAGE] == Passage.DOOR)
        self.doors: frozenset[Cell] = frozenset(zip(columns.tolist(), rows.tolist(), strict=True))
        self.terrain: Callable[[frozenset[Cell]], Terrain] = lru_cache(8)(lambda doors: Terrain(self, doors))

    def tile(self, cell: Cell) -> Tile:
        return self._tiles[cell[1]][cell[0]]


def _profile(tile: Tile) -> list[int]:
    sill, lintel = tile.opening or (0, 0)
    heights = (tile.height if tile.roof else 0, 0 if tile.see_through else tile.height, sill, lintel)
    return [*map(decimetres, heights), tile.passage, 0]


def _leans(layers: Layers) -> NDArray[np.int16]:
    """For each cell, a bit for each way to lean past a tall corner.

    Bit 2 × side + 0 or 1 means: toward SIDES[side], round a corner on the positive or negative cross axis.
    """
    height, width = layers.shape[:2]
    padded = np.pad(layers, ((1, 1), (1, 1), (0, 0)), mode="edge")
    eye = layers[..., GROUND] + decimetres(PERSON_HEIGHT)

    def beside(dx: int, dy: int) -> Layers:
        return padded[1 + dy : 1 + dy + height, 1 + dx : 1 + dx + width]

    def tall(cells: Layers) -> Mask:
        return np.asarray(
            (cells[..., TOP] > eye) & ~((cells[..., SILL] <= eye) & (eye <= cells[..., LINTEL]))
        )

    leans = np.zeros((height, width), np.int16)
    for side, (dx, dy) in enumerate(SIDES):
        there = beside(dx, dy)
        room = (there[..., PASSAGE] <= Passage.DIFFICULT) & (
            abs(there[..., GROUND] - layers[..., GROUND]) <= STEP
        )
        for bit, sign in enumerate((1, -1), 2 * side):
            cx, cy = sign * abs(dy), sign * abs(dx)
            corner = tall(beside(cx, cy)) & ~tall(beside(dx + cx, dy + cy))
            leans |= (room & corner).astype(np.int16) << bit
    return leans
