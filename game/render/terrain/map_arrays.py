"""This module turns a map into arrays of cells, and generates scenery for its margin."""

import copy
import zlib
from contextlib import suppress
from functools import cache, cached_property
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from game.files.pictures import ground_picture
from game.grid.cells import Area, Cell
from game.grid.map_cells import ground_levels, indexed_tiles
from game.grid.maps import Map, Theme
from game.grid.tiles import TILES, TileKind
from game.render.projection import SCENERY_MARGIN
from game.render.terrain.image_maths import Field, Mask, blur, hash_noise, neighbours
from rules.caches import bounded_cache
from rules.names import RuleError

T = TypeVar("T", bound=np.generic)

KINDS = tuple(TileKind)
SURFACES = (TileKind.GROUND, TileKind.FLOOR, TileKind.ROAD, TileKind.GROWTH, TileKind.WATER)
DOORS = (TileKind.DOOR, TileKind.OPEN_DOOR)
MASONRY = (TileKind.WALL, TileKind.WINDOW, *DOORS)
STRUCTURES = (TileKind.BUILDING, TileKind.CONTAINER, TileKind.TANK, TileKind.WRECK, TileKind.MACHINERY)
EXTENDED_INTO_MARGIN = (TileKind.ROAD, TileKind.GROWTH, TileKind.WATER, TileKind.ROCK)
"""These kinds carry on into the margin from the edge of the map."""
LOT_SIZE = 10
"""This is the side of a plot of scenery in a built-up margin, in metres."""
ROOFS = tuple(kind for kind, tile in TILES.items() if tile.roof)
LEAST_OPACITY = 100
"""A map's picture shows what is in a cell if it is this opaque there, out of 255."""


class Structure(NamedTuple):
    """A structure is connected cells of one kind and one height, which are painted as one thing."""

    kind: TileKind
    cells: frozenset[Cell]
    bounds: Area
    base: float
    height: float
    first: tuple[int, int] = (0, 0)
    """This is the row and then the column of its first cell."""


class MapArrays:
    """These arrays cover a map and its margin. Read them through `cut` and `at`, in map coordinates."""

    def __init__(self, map: Map, earlier: "MapArrays | None" = None) -> None:
        """The `earlier` arrays are of the same map before an edit, and save finding every structure again."""
        self.map = map
        self.width, self.height = map.size
        # The terrain is left out, so that changing one cell changes the picture only around it.
        self.seed = zlib.crc32(f"{map.name} {map.theme} {map.size}".encode())
        kinds, heights = read_tiles(map)
        self.kinds: NDArray[np.uint8] = np.pad(kinds, SCENERY_MARGIN, "edge")
        self.heights: Field = np.pad(heights, SCENERY_MARGIN, "edge")
        self.elevation: Field = np.pad(ground_levels(map).astype(np.float32), SCENERY_MARGIN, "edge")
        self.pictured: Mask = np.zeros(self.kinds.shape, np.bool_)
        """The map's own picture shows what is in these cells, so that is marked and not painted."""
        if self.picture and not map.painted:
            self.pictured = np.pad(_covered_cells(map.picture, map.size), SCENERY_MARGIN)
        self.has_scenery = not self.pictured.any()
        """The game's own scenery would not suit a map's own picture, so that has a plain margin."""
        self._generate_margin()
        self.max_height = float((self.elevation + self.heights).max())
        self.surfaces = self._find_surfaces()
        self.structures: list[Structure] = self._structures_since(earlier) if earlier else self._structures()
        self.damaged: list[Structure] = []
        """These are the structures with any rubble in them, standing or not."""
        self.blasted: Mask = np.zeros(self.kinds.shape, np.bool_)
        self._as_built = self.kinds, self.heights
        self.marked: NDArray[np.uint8] | None = None
        """In arrays that are `for_painting`, these are the kinds that have been left out."""

    @cached_property
    def picture(self) -> Image.Image | None:
        """Return the map's own picture, or None. A replay's is unchecked, so a bad one is ignored."""
        with suppress(RuleError):
            return ground_picture(self.map.picture) if self.map.picture else None
        return None

    def with_rubble(self, cells: frozenset[Cell]) -> "MapArrays":
        """Return a copy with some cells blown to rubble. A structure keeps its shape until all is gone."""
        arrays = self._copy()
        arrays.kinds, arrays.heights, arrays.blasted = (
            self.kinds.copy(),
            self.heights.copy(),
            self.blasted.copy(),
        )
        for x, y in cells:
            arrays.blasted[y + SCENERY_MARGIN, x + SCENERY_MARGIN] = True
        arrays._fill(arrays.blasted, TileKind.RUBBLE)
        arrays.structures = [structure for structure in self.structures if not structure.cells <= cells]
        arrays.damaged = [each for each in self.structures if not each.cells.isdisjoint(cells)]
        return arrays

    @cached_property
    def for_painting(self) -> "MapArrays":
        """Return these arrays without whatever the map's own picture already shows."""
        shown = self.pictured & ~self.blasted
        if not shown.any():
            return self
        arrays, ground = self._copy(), np.uint8(KINDS.index(TileKind.GROUND))
        arrays.marked = np.where(shown, self.kinds, ground)
        arrays.kinds, arrays.heights = np.where(shown, ground, self.kinds), self.heights * ~shown
        # Units on a roof are drawn at its height, so the picture of it must rise with them.
        arrays.elevation = self.elevation + self.heights * (shown & self.mask(*ROOFS))
        arrays._as_built = (
            np.where(self.pictured, ground, self._as_built[0]),
            self._as_built[1] * ~self.pictured,
        )
        arrays.structures = arrays._structures()
        arrays.damaged = [each for each in self.damaged if not self.is_pictured(min(each.cells))]
        return arrays

    def _copy(self) -> "MapArrays":
        arrays = copy.copy(self)
        vars(arrays).pop("for_painting", None)
        return arrays

    def highest_top(self, area: Area) -> float:
        """Return how high the ground and what stands on it can reach in an area, props aside."""
        # Mesas rise a little above their cells' height.
        return float((self.cut(self.elevation, area) + self.cut(self.heights, area) * 1.1).max())

    def is_pictured(self, cell: Cell) -> bool:
        return bool(self.pictured[cell[1] + SCENERY_MARGIN, cell[0] + SCENERY_MARGIN])

    def intact_at(self, x: NDArray[np.int64], y: NDArray[np.int64]) -> tuple[NDArray[np.uint8], Field]:
        """Return the kinds and heights of some cells before anything was blasted."""
        kinds, heights = self._as_built
        return self.at(kinds, x, y), self.at(heights, x, y)

    def mask(self, *kinds: TileKind) -> Mask:
        return is_kind(self.kinds, *kinds)

    def at(self, layer: NDArray[T], x: NDArray[np.int64], y: NDArray[np.int64]) -> NDArray[T]:
        """Return a layer's values in some cells. Its edge repeats for ever."""
        rows, columns = layer.shape
        return layer[_clamped_index(y, rows), _clamped_index(x, columns)]

    def cut(self, layer: NDArray[T], area: Area) -> NDArray[T]:
        """Return a layer's values in an area. Its edge repeats for ever."""
        left, top = area.x + SCENERY_MARGIN, area.y + SCENERY_MARGIN
        rows = layer.take(np.arange(top, top + area.height), 0, mode="clip")
        return rows.take(np.arange(left, left + area.width), 1, mode="clip")

    def kind(self, cell: Cell) -> TileKind:
        return KINDS[int(self.kinds[cell[1] + SCENERY_MARGIN, cell[0] + SCENERY_MARGIN])]

    def level(self, cell: Cell) -> float:
        return float(self.elevation[cell[1] + SCENERY_MARGIN, cell[0] + SCENERY_MARGIN])

    def top(self, cell: Cell) -> float:
        return self.level(cell) + float(self.heights[cell[1] + SCENERY_MARGIN, cell[0] + SCENERY_MARGIN])

    def cells(self, mask: Mask) -> list[Cell]:
        rows, columns = np.nonzero(mask)
        return list(zip((columns - SCENERY_MARGIN).tolist(), (rows - SCENERY_MARGIN).tolist(), strict=True))

    def runs_east(self, x: NDArray[np.int64], y: NDArray[np.int64]) -> Mask:
        """Return whether the wall through each of some doors or windows was built east to west."""

        def solid(dx: int, dy: int) -> NDArray[np.int64]:
            kinds, heights = self.intact_at(x + dx, y + dy)
            return (heights > 0).astype(np.int64) + is_kind(kinds, *MASONRY)

        return solid(1, 0) + solid(-1, 0) >= solid(0, 1) + solid(0, -1)

    def _generate_margin(self) -> None:
        y, x = np.mgrid[
            -SCENERY_MARGIN : self.height + SCENERY_MARGIN, -SCENERY_MARGIN : self.width + SCENERY_MARGIN
        ]
        beyond = np.maximum.reduce([-x, x - self.width + 1, -y, y - self.height + 1])
        if not self.has_scenery:
            self._fill(beyond > 0, TileKind.GROUND)
            return
        built_on = self.mask(TileKind.BUILDING) & (beyond < 5)
        self._fill((beyond > 0) & ~self.mask(*EXTENDED_INTO_MARGIN) & ~built_on, TileKind.GROUND)
        crowding = blur(self.mask(TileKind.ROAD, TileKind.WATER, TileKind.BUILDING).astype(np.float32), 1)
        free = (beyond > 2) & (crowding == 0)
        if self.map.theme is Theme.BADLANDS:
            lumps = blur(hash_noise(x, y, self.seed).astype(np.float32), 3)
            self._fill(free & (lumps + np.minimum(beyond, 9) * 0.008 > 0.56), TileKind.ROCK)
            return
        for top in range(-6, free.shape[0], LOT_SIZE):
            for left in range(-6, free.shape[1], LOT_SIZE):
                self._build_on_lot(free, max(left, 0), max(top, 0))

    def _build_on_lot(self, free: Mask, left: int, top: int) -> None:
        if not free[top, left]:
            return
        plans = [
            (TileKind.BUILDING, 7, 6),
            (TileKind.BUILDING, 6, 7),
            (TileKind.BUILDING, 8, 5),
            (TileKind.SCRUB, 4, 3),
        ]
        if self.map.theme is Theme.INDUSTRIAL:
            plans[1:] = [(TileKind.TANK, 5, 5), (TileKind.CONTAINER, 6, 4), (TileKind.CONTAINER, 2, 6)]
        kind, width, height = plans[zlib.crc32(f"{left} {top}".encode(), self.seed) % 997 % len(plans)]
        plot = np.s_[top : top + height, left : left + width]
        if free[plot].all():
            self._fill(plot, kind)

    def _fill(self, where: Mask | tuple[slice, slice], kind: TileKind) -> None:
        self.kinds[where] = KINDS.index(kind)
        self.heights[where] = TILES[kind].height

    def _find_surfaces(self) -> NDArray[np.uint8]:
        """Return what each cell stands on: for an obstacle, the commonest surface around it."""
        surfaces = self.kinds.copy()
        surfaces[self.mask(TileKind.ROCK, TileKind.SCRUB)] = KINDS.index(TileKind.GROUND)
        codes = np.array([KINDS.index(kind) for kind in SURFACES], np.uint8)
        for _ in range(3):
            votes = np.array([np.sum(neighbours(surfaces == code), 0, np.uint8) for code in codes])
            # A road runs on under whatever is parked on it.
            votes[SURFACES.index(TileKind.ROAD)] *= 2
            decided = ~is_kind(surfaces, *SURFACES) & votes.any(0)
            surfaces[decided] = codes[votes[:, decided].argmax(0)]
        return surfaces

    def _structures(self, within: Mask | bool = True) -> list[Structure]:
        return [each for kind in STRUCTURES for each in self._find_structures(kind, self.mask(kind) & within)]

    def _structures_since(self, earlier: "MapArrays") -> list[Structure]:
        changed = (self.kinds != earlier.kinds) | (self.heights != earlier.heights)
        unsettled = np.logical_or.reduce(neighbours(changed | (self.elevation != earlier.elevation)))
        touched, kept = frozenset(self.cells(unsettled)), []
        for structure in earlier.structures:
            if structure.cells.isdisjoint(touched):
                kept.append(structure)
            else:
                x, y = np.array(list(structure.cells)).T + SCENERY_MARGIN
                unsettled[y, x] = True
        # Structures are painted in order, so they must come in the order in which they would be found.
        return sorted(
            kept + self._structures(unsettled), key=lambda each: (STRUCTURES.index(each.kind), each.first)
        )

    def _find_structures(self, kind: TileKind, mask: Mask) -> list[Structure]:
        cells = self.cells(mask)
        heights = dict(zip(cells, self.heights[mask].tolist(), strict=True))
        found = []
        for first in cells:
            if first not in heights:
                continue
            height = heights.pop(first)
            group = [first]
            for x, y in group:
                for cell in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
                    if heights.get(cell) == height:
                        del heights[cell]
                        group.append(cell)
            xs, ys = zip(*group, strict=True)
            bounds = Area(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)
            found.append(
                Structure(
                    kind, frozenset(group), bounds, max(self.level(c) for c in group), height, first[::-1]
                )
            )
        return found


def read_tiles(map: Map) -> tuple[NDArray[np.uint8], Field]:
    """Return each cell's place in KINDS, and the height of what stands on it."""
    tiles, which = indexed_tiles(map)
    kinds = np.array([KINDS.index(tile.kind) for tile in tiles], np.uint8)
    return kinds[which], np.array([tile.height for tile in tiles], np.float32)[which]


@bounded_cache(2)
def _covered_cells(picture: str, size: tuple[int, int]) -> Mask:
    opacity = ground_picture(picture).getchannel("A").resize(size, Image.Resampling.BOX)
    return np.asarray(opacity) >= LEAST_OPACITY


def is_kind(codes: NDArray[np.uint8], *kinds: TileKind) -> Mask:
    return _membership(kinds).take(codes)


@cache
def _membership(kinds: tuple[TileKind, ...]) -> Mask:
    return np.array([kind in kinds for kind in KINDS])


def overlaps(a: Area, b: Area) -> bool:
    return a.x < b.x + b.width and b.x < a.x + a.width and a.y < b.y + b.height and b.y < a.y + a.height


def bounding_area(areas: list[Area]) -> Area:
    left, top = min(area.x for area in areas), min(area.y for area in areas)
    right, bottom = max(area.x + area.width for area in areas), max(area.y + area.height for area in areas)
    return Area(left, top, right - left, bottom - top)


def intersection(a: Area, b: Area) -> Area:
    """Return the part that two overlapping areas share."""
    left, top = max(a.x, b.x), max(a.y, b.y)
    right, bottom = min(a.x + a.width, b.x + b.width), min(a.y + a.height, b.y + b.height)
    return Area(left, top, right - left, bottom - top)


def _clamped_index(coordinates: NDArray[np.int64], count: int) -> NDArray[np.int64]:
    return np.minimum(np.maximum(coordinates + SCENERY_MARGIN, 0), count - 1)
