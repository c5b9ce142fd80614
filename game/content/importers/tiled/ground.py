"""This module reads a Tiled map's tiles and shapes, as terrain, elevation and a picture."""

import math
import string
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.content.importers.tiled import placement
from game.content.importers.tiled.grid import Grid, Mask
from game.content.importers.tiled.layers import (
    AnyLayer,
    ImageLayer,
    Layer,
    MapObject,
    ObjectLayer,
    Shape,
    TileLayer,
)
from game.content.importers.tiled.picture import Canvas, Sprite
from game.content.importers.tiled.properties import Properties
from game.content.importers.tiled.scenario_objects import class_of
from game.content.importers.tiled.tilesets import Tile, Tileset
from game.files.reading import BadInput, as_bad_input
from game.grid.cells import Area
from game.grid.maps import ELEVATION_DIGITS, ELEVATION_STEP, MAX_HEIGHT, LegendEntry, Map, Theme
from game.grid.tiles import SYMBOLS, TILES, TileKind
from rules.names import RuleError, known_spelling

SPARE_SYMBOLS = string.digits + "adefghijklnpqruyz"
MOST_DRAWN = 10**9
"""This limits the pixels of the imported picture, counting each as often as something covers it."""
MOST_OUTLINE = 1_000_000
"""This limits the metres round all the objects that are terrain."""
UNCHANGED = -1


class Marking(NamedTuple):
    """This holds what a tile or a shape does to the cells under it."""

    terrain: int
    """This is an index into the legend, or UNCHANGED."""
    elevation: int
    """This is in steps, or UNCHANGED."""
    is_art: bool


class _Brush(NamedTuple):
    """This holds what a gid does in a layer's cell 0, 0."""

    marking: Marking
    box: Area
    sprite: Sprite | None


class Ground:
    def __init__(self, path: Path, grid: Grid) -> None:
        self.unmarked: set[tuple[Tileset, int]] = set()
        self._path, self._grid, self._canvas = path, grid, Canvas(grid)
        self._entries = {LegendEntry(TileKind.GROUND): 0}
        self._terrain = np.zeros(grid.size[::-1], np.int32)
        """This is each cell's place among the entries."""
        self._levels = np.zeros_like(self._terrain)

    def lay_all(self, layers: list[AnyLayer]) -> None:
        """Lay each layer over those before it. Raises BadInput."""
        self._check_work(layers)
        for each in layers:
            match each:
                case ImageLayer():
                    self._canvas.draw_image(each)
                case TileLayer():
                    self._lay_tiles(each)
                case ObjectLayer(layer, objects, is_top_down):
                    for shape in sorted(objects, key=lambda shape: shape.at[1]) if is_top_down else objects:
                        if is_ground(shape, layer):
                            self._lay_object(layer, shape)

    def _check_work(self, layers: list[AnyLayer]) -> None:
        """Refuse at once a map that would take minutes to draw."""
        grid, cells, metres = self._grid, 0, 0.0
        width, height = grid.size
        for each in layers:
            match each:
                case ImageLayer():
                    box = grid.clipped(grid.box(placement.of_image(each)))
                    cells += width * height if any(each.repeats) else box.width * box.height
                case TileLayer(layer, used, tiles):
                    for gid, count in zip(*np.unique(used.gids, return_counts=True), strict=True):
                        box = grid.box(placement.of_cell(tiles[gid], grid.tile_size, layer.offset))
                        cells += int(count) * min(width, box.width) * min(height, box.height)
                case ObjectLayer(layer, objects):
                    for outline in (
                        placement.of_object(shape) for shape in objects if is_ground(shape, layer)
                    ):
                        box = grid.clipped(grid.box(outline))
                        cells += box.width * box.height
                        metres += sum(
                            min(math.dist(*side), width + height) for side in pairwise(grid.metres(outline))
                        )
        if cells * self._canvas.density**2 > MOST_DRAWN:
            times = MOST_DRAWN // (width * height * self._canvas.density**2)
            raise BadInput(self._path, "", f"its layers and objects cover it more than {times:,} times over")
        if metres > MOST_OUTLINE:
            raise BadInput(
                self._path, "", f"its objects' outlines are past the limit of {MOST_OUTLINE // 1000:,} km"
            )

    def _lay_tiles(self, tile_layer: TileLayer) -> None:
        (layer, cells, tiles), square = tile_layer, self._grid.square
        brushes = [self._brush(layer, tiles[gid]) for gid in sorted(tiles)]
        xs, ys, chosen = cells.xs * square, cells.ys * square, np.searchsorted(sorted(tiles), cells.gids)
        boxes = {each.box for each in brushes}
        may_overlap = len(boxes) > 1 or any(max(box.width, box.height) > square for box in boxes)
        if brushes and not may_overlap:
            self._mark_together(layer, brushes, xs, ys, chosen)
            drawn = np.array([each.sprite is not None for each in brushes])[chosen]
            xs, ys, chosen = xs[drawn], ys[drawn], chosen[drawn]
        for x, y, index in zip(xs.tolist(), ys.tolist(), chosen.tolist(), strict=True):
            marking, box, sprite = brushes[index]
            if sprite:
                self._canvas.draw(sprite, x, y)
            if may_overlap and (marking.terrain, marking.elevation) != (UNCHANGED, UNCHANGED):
                self._mark(
                    layer, marking, self._grid.clipped(Area(box.x + x, box.y + y, box.width, box.height))
                )

    def _brush(self, layer: Layer, tile: Tile) -> _Brush:
        with as_bad_input(
            self._path, f"layer '{layer.name}', tile {tile.number} of '{tile.tileset.spec.name}'"
        ):
            marking = self._marking(layer, tile.properties, tile)
        outline = placement.of_cell(tile, self._grid.tile_size, layer.offset)
        sprite = Sprite(tile.tileset.region(tile.number), outline, layer.style) if marking.is_art else None
        return _Brush(marking, self._grid.box(outline), sprite)

    def _mark_together(
        self,
        layer: Layer,
        brushes: list[_Brush],
        xs: NDArray[np.int64],
        ys: NDArray[np.int64],
        chosen: NDArray[np.intp],
    ) -> None:
        """Mark a whole layer at once. Its brushes have one box, which is no larger than a tile."""
        width, height = self._grid.size
        painted = np.full((height, width), len(brushes))
        for dx, dy in brushes[0].box.cells():
            inside = (-dx <= xs) & (xs < width - dx) & (-dy <= ys) & (ys < height - dy)
            painted[ys[inside] + dy, xs[inside] + dx] = chosen[inside]
        markings = [*(each.marking for each in brushes), Marking(UNCHANGED, UNCHANGED, False)]
        terrain, levels, _ = (np.array(each, np.int32)[painted] for each in zip(*markings, strict=True))
        np.copyto(self._terrain, terrain, where=terrain != UNCHANGED)
        np.copyto(self._levels, levels, where=levels != UNCHANGED)
        if layer.is_drawn and (terrain != UNCHANGED).any():
            self._canvas.erase(Area(0, 0, width, height), terrain != UNCHANGED)

    def _lay_object(self, layer: Layer, shape: MapObject) -> None:
        with as_bad_input(self._path, f"object {shape.id}"):
            marking = self._marking(layer, shape.properties, shape.tile)
        if shape.tile and marking.is_art:
            region = shape.tile.tileset.region(shape.tile.number)
            self._canvas.draw(Sprite(region, placement.of_object(shape), layer.style.faded(shape.opacity)))
        if (marking.terrain, marking.elevation) != (UNCHANGED, UNCHANGED):
            self._mark(layer, marking, *self._grid.cover(shape), hides_art=bool(shape.tile))

    def _mark(
        self, layer: Layer, marking: Marking, box: Area, mask: Mask | None = None, hides_art: bool = True
    ) -> None:
        for values, value in ((self._terrain, marking.terrain), (self._levels, marking.elevation)):
            if value != UNCHANGED:
                values[_slices(box)][... if mask is None else mask] = value
        if marking.terrain != UNCHANGED and hides_art and layer.is_drawn:
            self._canvas.erase(box, mask)

    def _marking(self, layer: Layer, properties: Properties, tile: Tile | None) -> Marking:
        """Return what a tile or a shape does to the cells under it.

        A tile that has an elevation of its own is only a mark, as those of our tileset are.
        """
        given = layer.properties | {name: value for name, value in properties.items() if value != ""}
        height = _metres(given, "height", MAX_HEIGHT)
        level = _metres(given, "elevation", (len(ELEVATION_DIGITS) - 1) * ELEVATION_STEP)
        steps = UNCHANGED if level is None else round(level / ELEVATION_STEP)
        if named := str(given.get("terrain", "")) or (TileKind.WALL if height else ""):
            kind = TileKind(known_spelling("terrain", named, [each.value for each in TileKind]))
            entry = LegendEntry(kind, None if height == TILES[kind].height else height)
            return Marking(self._entries.setdefault(entry, len(self._entries)), steps, False)
        if tile and layer.is_drawn and tile.properties.get("elevation", "") == "":
            self.unmarked.add((tile.tileset, tile.number))
            return Marking(UNCHANGED, steps, True)
        return Marking(UNCHANGED, steps, False)

    def map(self, name: str, theme: Theme, zones: tuple[Area, ...]) -> Map:
        letters = {LegendEntry(tile.kind): symbol for symbol, tile in SYMBOLS.items()}
        special = [each for each in self._entries if each not in letters]
        if len(special) > len(SPARE_SYMBOLS):
            raise BadInput(
                self._path, "", f"it has more than {len(SPARE_SYMBOLS)} different heights of terrain"
            )
        letters |= dict(zip(special, SPARE_SYMBOLS, strict=False))
        return Map(
            name,
            _text([letters[each] for each in self._entries], self._terrain),
            theme=theme,
            elevation=_text(list(ELEVATION_DIGITS), self._levels) if self._levels.any() else "",
            legend={letters[each]: each for each in special},
            zones=zones,
            picture=self._canvas.encoded(),
        )


def _text(symbols: list[str], indices: NDArray[np.int32]) -> str:
    return "\n".join(map("".join, np.array(symbols)[indices].tolist()))


def _slices(box: Area) -> tuple[slice, slice]:
    return slice(box.y, box.y + box.height), slice(box.x, box.x + box.width)


def is_ground(shape: MapObject, layer: Layer) -> bool:
    """Say whether an object is part of the ground: a tile, or a shape that has a terrain or an elevation."""
    if class_of(shape) or shape.shape is Shape.TEXT:
        return False
    given = layer.properties | shape.properties
    return bool(shape.tile) or any(given.get(name, "") != "" for name in ("terrain", "elevation"))


def _metres(properties: Properties, name: str, most: float) -> float | None:
    if properties.get(name, "") == "":
        return None
    try:
        if 0 <= (metres := float(properties[name])) <= most:
            return metres
    except (OverflowError, TypeError, ValueError):
        pass
    raise RuleError(f"'{name}' is metres from 0 to {most:g}, not '{properties[name]}'")
