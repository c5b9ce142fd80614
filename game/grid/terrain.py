"""A terrain is a map made ready to measure on."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.grid.cells import PERSON_HEIGHT, Cell
from game.grid.map_cells import ground_levels, indexed_tiles
from game.grid.maps import Map
from game.grid.tiles import TILES, UNDIGGABLE, Passage, Tile, TileKind
from rules.caches import bounded_cache, instance_cache

Layers = NDArray[np.int16]
"""This is indexed by row, column and a layer below. Heights are in decimetres, so that rays are exact."""
GROUND, TOP, SILL, LINTEL, PASSAGE, LEAN, SMOKE = range(7)
Mask = NDArray[np.bool_]

DECIMETRES = 10
STEP = 5
"""This is the greatest rise that is walked rather than climbed, in decimetres."""
SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))


def decimetres(metres: float) -> int:
    return round(metres * DECIMETRES)


class Changes(NamedTuple):
    """This records what a battle has done to a map."""

    open_doors: frozenset[Cell] = frozenset()
    rubble: frozenset[Cell] = frozenset()
    smoke: frozenset[Cell] = frozenset()
    wrecks: frozenset[Cell] = frozenset()
    """These cells lie under a machine that is out of action."""


class Terrain:
    """This holds the ground and obstacles of a map at one moment. A change gives another Terrain."""

    def __init__(self, site: "_Site", changes: Changes) -> None:
        self._site = site
        self.map = site.map
        self.changes = changes
        self.open_doors, self.rubble, self.smoke, self.wrecks = changes
        self.doors = site.doors - self.rubble - self.wrecks
        self.diggable = site.diggable
        self.sight_range = site.sight_range
        self.smoke_range = site.smoke_range
        self.height, self.width = site.layers.shape[:2]

    @staticmethod
    def of(map: Map, sight_range: float | None = None, smoke_range: float = 0) -> "Terrain":
        """Return a map's terrain, which equal maps share.

        A line through smoke is lost beyond `smoke_range`.
        """
        site = _site(_MapKey(map.terrain, map), sight_range, smoke_range)
        open_at_start = frozenset(door for door in site.doors if site.tile(door).kind is TileKind.OPEN_DOOR)
        return site.terrain(Changes(open_at_start))

    def changed(self, changes: Changes) -> "Terrain":
        return self._site.terrain(changes)

    def with_open_doors(self, open_doors: frozenset[Cell]) -> "Terrain":
        return (
            self
            if open_doors == self.open_doors
            else self.changed(self.changes._replace(open_doors=open_doors))
        )

    @cached_property
    def with_all_doors_open(self) -> "Terrain":
        return self.with_open_doors(self.doors)

    @cached_property
    def without_smoke(self) -> "Terrain":
        """Return this terrain without its smoke, for what smoke doesn't stop."""
        return self.changed(self.changes._replace(smoke=frozenset())) if self.smoke else self

    @cached_property
    def layers(self) -> Layers:
        layers = self._site.layers.copy()
        for x, y in self.rubble:
            layers[y, x, GROUND] = self._site.base_level[y, x]
        for cells, passage in ((self.open_doors, Passage.OPEN), (self.rubble, Passage.DIFFICULT)):
            for x, y in cells:
                layers[y, x, TOP] = layers[y, x, GROUND]
                layers[y, x, PASSAGE] = passage
        for x, y in self.wrecks:
            layers[y, x, TOP] = layers[y, x, GROUND] + decimetres(TILES[TileKind.WRECK].height)
            layers[y, x, PASSAGE] = Passage.BLOCKED
        for x, y in self.smoke:
            layers[y, x, SMOKE] = True
        layers[..., LEAN] = _leans(layers)
        layers.flags.writeable = False
        return layers

    @cached_property
    def standable(self) -> Mask:
        return np.asarray(self.layers[..., PASSAGE] <= Passage.DIFFICULT.value)

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def tile(self, cell: Cell) -> Tile:
        if cell in self.wrecks:
            return TILES[TileKind.WRECK]
        return TILES[TileKind.RUBBLE] if cell in self.rubble else self._site.tile(cell)

    def made_of(self, *kinds: TileKind) -> Mask:
        mask = self._site.made_of(kinds).copy()
        for x, y in self.rubble | self.wrecks:
            mask[y, x] = self.tile((x, y)).kind in kinds
        return mask

    def level(self, cell: Cell) -> float:
        """Return the height at which one stands in a cell, in metres."""
        return int(self.layers[cell[1], cell[0], GROUND]) / DECIMETRES


class _Site:
    """This holds what all the states of one map share."""

    def __init__(self, map: Map, sight_range: float | None, smoke_range: float) -> None:
        self.map = map
        self.smoke_range = smoke_range
        self.sight_range = sight_range
        self._rows, self._symbols = map.symbols()
        tiles, which = indexed_tiles(map)
        self.layers: Layers = np.array([_layer_values(tile) for tile in tiles], np.int16).take(which, axis=0)
        self.base_level = (ground_levels(map) * DECIMETRES).astype(np.int16)
        """This is the ground beneath any roof."""
        self.layers[..., :PASSAGE] += self.base_level[..., None]
        order = {kind: index for index, kind in enumerate(TileKind)}
        kinds = np.array([order[tile.kind] for tile in tiles], np.uint8).take(which)
        self.made_of: Callable[[tuple[TileKind, ...]], Mask] = cache(
            lambda wanted: np.isin(kinds, [order[kind] for kind in wanted])
        )
        rows, columns = np.nonzero(self.layers[..., PASSAGE] == Passage.DOOR.value)
        self.doors: frozenset[Cell] = frozenset(zip(columns.tolist(), rows.tolist(), strict=True))
        self.diggable: Mask = ~self.made_of(UNDIGGABLE)
        self.terrain: Callable[[Changes], Terrain] = instance_cache(16)(
            lambda changes: Terrain(self, changes)
        )

    def tile(self, cell: Cell) -> Tile:
        return self._symbols[self._rows[cell[1]][cell[0]]]


@dataclass(frozen=True)
class _MapKey:
    """This makes a map a cache key. Its legend keeps it from being one itself."""

    terrain: str
    map: Map = field(hash=False)


@bounded_cache(4)
def _site(key: _MapKey, sight_range: float | None, smoke_range: float) -> _Site:
    return _Site(key.map, sight_range, smoke_range)


def _layer_values(tile: Tile) -> list[int]:
    sill, lintel = tile.opening or (0, 0)
    heights = (tile.height if tile.roof else 0, 0 if tile.see_through else tile.height, sill, lintel)
    return [*map(decimetres, heights), tile.passage, 0, 0]


def _leans(layers: Layers) -> NDArray[np.int16]:
    """Return, for each cell, a bit for each way to lean past a tall corner.

    Bit 2 × side + 0 or 1 means: toward SIDES[side], round a corner on the positive or negative cross axis.
    """
    height, width = layers.shape[:2]
    padded = np.pad(np.moveaxis(layers[..., :LEAN], 2, 0).copy(), ((0, 0), (1, 1), (1, 1)), mode="edge")

    def beside(dx: int, dy: int) -> Layers:
        return padded[:, 1 + dy : 1 + dy + height, 1 + dx : 1 + dx + width]

    ground = beside(0, 0)[GROUND]
    eye = ground + decimetres(PERSON_HEIGHT)

    @cache
    def tall(dx: int, dy: int) -> Mask:
        cells = beside(dx, dy)
        return np.asarray((cells[TOP] > eye) & ~((cells[SILL] <= eye) & (eye <= cells[LINTEL])))

    leans = np.zeros((height, width), np.int16)
    for side, (dx, dy) in enumerate(SIDES):
        there = beside(dx, dy)
        room = (there[PASSAGE] <= Passage.DIFFICULT.value) & (abs(there[GROUND] - ground) <= STEP)
        for bit, sign in enumerate((1, -1), 2 * side):
            cx, cy = sign * abs(dy), sign * abs(dx)
            corner = tall(cx, cy) & ~tall(dx + cx, dy + cy)
            leans |= (room & corner).astype(np.int16) << bit
    return leans
