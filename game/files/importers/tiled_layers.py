"""A Tiled map's layers, out of their groups and chunks."""

import math
from bisect import bisect
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from pytiled_parser import ImageLayer, Layer, LayerGroup, TiledMap, TileLayer, Tileset

from game.files import pictures
from game.files.importers.imported import check_size
from game.files.reading import MAX_BYTES, BadInput, blame
from game.grid.cells import Area
from rules.names import key

Gids = NDArray[np.uint32]
FLIPS = 28
"""A gid's bits from this one up say how the tile is turned."""


class Sheet(NamedTuple):
    """A layer that shows, with what it takes from the groups round it."""

    layer: Layer
    offset: tuple[float, float]
    """In pixels."""
    opacity: float
    properties: dict[str, object]


def shown(layers: Sequence[Layer], within: Sheet | None = None) -> Iterator[Sheet]:
    """From the bottom up. A layer that is marked as terrain is often hidden, and still counts."""
    x, y = within.offset if within else (0, 0)
    for layer in (each for each in layers if each.visible or "terrain" in map(key, each.properties or ())):
        sheet = Sheet(
            layer,
            (x + layer.offset.x, y + layer.offset.y),
            layer.opacity * (within.opacity if within else 1),
            (within.properties if within else {}) | dict(layer.properties or {}),
        )
        yield from shown(layer.layers or (), sheet) if isinstance(layer, LayerGroup) else [sheet]


def _blocks(path: Path, tiled: TiledMap, sheet: Sheet) -> Iterator[tuple[int, int, Gids]]:
    layer = sheet.layer
    if not isinstance(layer, TileLayer):
        return
    dx, dy = round(sheet.offset[0] / tiled.tile_size.width), round(sheet.offset[1] / tiled.tile_size.height)
    chunks = [(int(each.coordinates.x), int(each.coordinates.y), each.data) for each in layer.chunks or ()]
    for x, y, data in chunks or ([(0, 0, layer.data)] if layer.data else []):
        try:
            yield x + dx, y + dy, np.array(data, np.uint32)
        except (OverflowError, ValueError, TypeError):
            raise BadInput(
                path, f"layer '{layer.name}'", "it holds something that is not a tile's number"
            ) from None


def extent(path: Path, tiled: TiledMap, sheets: Sequence[Sheet]) -> Area:
    """In tiles. An infinite map is as large as its tiles and its images."""
    if not tiled.infinite:
        return Area(0, 0, int(tiled.map_size.width), int(tiled.map_size.height))
    corners = [
        (x + int(pick(columns)), y + int(pick(rows)))
        for sheet in sheets
        for x, y, gids in _blocks(path, tiled, sheet)
        for rows, columns in [np.nonzero(gids)] * bool(gids.any())
        for pick in (np.min, np.max)
    ]
    for sheet in sheets:
        if isinstance(sheet.layer, ImageLayer):
            size, grid = picture_at(path, sheet.layer.image).size, tiled.tile_size
            left, top = (math.floor(at / side) for at, side in zip(sheet.offset, grid, strict=True))
            right, bottom = (
                math.ceil((at + span) / side) - 1
                for at, span, side in zip(sheet.offset, size, grid, strict=True)
            )
            corners += [(left, top), (right, bottom)]
    if not corners:
        raise BadInput(path, "", "nothing is painted on this map")
    xs, ys = zip(*corners, strict=True)
    area = Area(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)
    check_size(path, area.width, area.height)
    return area


def stitched(path: Path, tiled: TiledMap, sheet: Sheet, area: Area) -> Gids:
    whole = np.zeros((area.height, area.width), np.uint32)
    for x, y, gids in _blocks(path, tiled, sheet):
        rows, columns = np.nonzero(gids)
        down, across = rows + (y - area.y), columns + (x - area.x)
        inside = (down >= 0) & (down < area.height) & (across >= 0) & (across < area.width)
        whole[down[inside], across[inside]] = gids[rows[inside], columns[inside]]
    return whole


def picture_at(path: Path, file: Path, most_pixels: int = pictures.MOST_PIXELS) -> Image.Image:
    if not file.is_file():
        raise BadInput(path, "", f"its picture '{file.name}' is not in '{file.parent}'")
    with blame(file), file.open("rb") as stream:
        return pictures.decode(stream.read(MAX_BYTES), most_pixels)


def source_of(path: Path, tiled: TiledMap, gid: int) -> tuple[Tileset, int]:
    """A tile's set, and its number there."""
    gid, firsts = gid % 2**FLIPS, sorted(tiled.tilesets)
    if index := bisect(firsts, gid):
        tileset, number = tiled.tilesets[firsts[index - 1]], gid - firsts[index - 1]
        if number < tileset.tile_count or number in (tileset.tiles or ()):
            return tileset, number
    raise BadInput(path, "", f"tile {gid} is in none of its tilesets")
