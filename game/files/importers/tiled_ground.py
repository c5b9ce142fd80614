"""A Tiled map's tiles, as terrain, elevation and a picture."""

import math
import string
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pytiled_parser import ImageLayer, ObjectLayer, TiledMap, TileLayer, tiled_object

from game.files.importers import tiled_layers, tiled_objects
from game.files.importers.tiled_layers import FLIPS, Sheet
from game.files.importers.tiled_picture import Easel
from game.files.reading import BadInput, blame
from game.grid.cells import Area
from game.grid.maps import ELEVATION_DIGITS, ELEVATION_STEP, MOST_HEIGHT, LegendEntry, Map, Theme
from game.grid.tiles import SYMBOLS, TILES, Kind
from rules.names import RuleError, key, match

SPARE_SYMBOLS = string.digits + "adefghijklnpqruyz"


class Marking(NamedTuple):
    terrain: LegendEntry | None
    elevation: int | None
    """In steps."""
    is_art: bool


class Ground:
    def __init__(self, path: Path, tiled: TiledMap, area: Area, scale: int) -> None:
        self.unmarked: set[int] = set()
        self._path, self._tiled, self._area, self._scale = path, tiled, area, scale
        self._easel = Easel(path, tiled, area, scale)
        self._entries = {LegendEntry(Kind.GROUND): 0}
        self._terrain = np.zeros((area.height, area.width), np.uint16)
        """Each cell's place among the entries."""
        self._levels = np.zeros_like(self._terrain)

    def lay(self, sheet: Sheet) -> None:
        if isinstance(sheet.layer, ImageLayer):
            self._easel.draw_image(sheet)
        elif isinstance(sheet.layer, TileLayer):
            self._lay_tiles(sheet)
        elif isinstance(sheet.layer, ObjectLayer):
            for each in sheet.layer.tiled_objects:
                meant = tiled_objects.class_of(self._path, self._tiled, each)
                if isinstance(each, tiled_object.Tile) and each.visible and not meant:
                    self._lay_prop(sheet, each)

    def _lay_tiles(self, sheet: Sheet) -> None:
        gids = tiled_layers.stitched(self._path, self._tiled, sheet, self._area)
        numbers, art = gids % 2**FLIPS, np.zeros(gids.shape, np.bool_)
        covered = art.copy()
        for number in filter(None, np.unique(numbers).tolist()):
            marking, cells = self._marking(sheet, number), numbers == number
            art |= cells & marking.is_art
            cells = self._overhung(number, cells)
            covered |= cells & bool(marking.terrain)
            self._mark(marking, cells)
        self._easel.clear(covered)
        self._easel.draw_tiles(gids * art, sheet.opacity)

    def _lay_prop(self, sheet: Sheet, prop: tiled_object.Tile) -> None:
        """A tile that was inserted as an object."""
        marking = self._marking(
            sheet._replace(properties=sheet.properties | dict(prop.properties or {})), prop.gid % 2**FLIPS
        )
        with blame(self._path, f"object {prop.id}"):
            x, y, width, height = tiled_objects.cells_of(self._path, self._tiled, sheet, prop, self._area, 1)
            corners = tiled_objects.outline(self._path, self._tiled, sheet, prop, self._area)
        cells = np.zeros(self._terrain.shape, np.bool_)
        cells[max(0, y) : max(0, y + height), max(0, x) : max(0, x + width)] = True
        self._mark(marking, cells)
        if marking.is_art:
            self._easel.draw_prop(prop.gid, corners, sheet.opacity)
        elif marking.terrain:
            self._easel.clear(cells)

    def _overhung(self, gid: int, cells: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """A tile that is larger than the grid reaches up and to the right."""
        tileset, number = tiled_layers.source_of(self._path, self._tiled, gid)
        own = (tileset.tiles or {}).get(number)
        size = (
            (own.image_width, own.image_height)
            if own and own.image
            else (tileset.tile_width, tileset.tile_height)
        )
        across, down = (
            math.ceil((side or 0) / grid - 0.5)
            for side, grid in zip(size, self._tiled.tile_size, strict=True)
        )
        cells = cells.copy()
        for _ in range(1, min(across, self._area.width)):
            cells[:, 1:] |= cells[:, :-1]
        for _ in range(1, min(down, self._area.height)):
            cells[:-1] |= cells[1:]
        return cells

    def _mark(self, marking: Marking, cells: NDArray[np.bool_]) -> None:
        if marking.terrain:
            self._terrain[cells] = self._entries.setdefault(marking.terrain, len(self._entries))
        if marking.elevation is not None:
            self._levels[cells] = marking.elevation

    def _marking(self, sheet: Sheet, gid: int) -> Marking:
        """A tile that has an elevation of its own is only a mark, as those of our tileset are."""
        tileset, number = tiled_layers.source_of(self._path, self._tiled, gid)
        tile = (tileset.tiles or {}).get(number)
        by_class = {"terrain": tile.class_} if tile and key(tile.class_ or "") in map(key, Kind) else {}
        own: dict[str, Any] = by_class | dict((tile and tile.properties) or {})
        given = {key(name): value for name, value in (sheet.properties | own).items() if value != ""}
        with blame(self._path, f"layer '{sheet.layer.name}', tile {number} of '{tileset.name}'"):
            height = _metres(given, "height", MOST_HEIGHT)
            level = _metres(given, "elevation", (len(ELEVATION_DIGITS) - 1) * ELEVATION_STEP)
            named = given.get("terrain", Kind.WALL if height else None)
            kind = (
                None if named is None else Kind(match("terrain", str(named), [each.value for each in Kind]))
            )
        terrain = LegendEntry(kind, None if height == TILES[kind].height else height) if kind else None
        is_art = not terrain and "elevation" not in map(key, own)
        self.unmarked.update([gid] * is_art)
        return Marking(terrain, None if level is None else round(level / ELEVATION_STEP), is_art)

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
            self._text([letters[each] for each in self._entries], self._terrain),
            theme=theme,
            elevation=self._text(list(ELEVATION_DIGITS), self._levels) if self._levels.any() else "",
            legend={letters[each]: each for each in special},
            zones=zones,
            picture=self._easel.picture(),
        )

    def _text(self, symbols: list[str], indices: np.typing.NDArray[Any]) -> str:
        cells = np.array(symbols)[indices].repeat(self._scale, 0).repeat(self._scale, 1)
        return "\n".join(map("".join, cells.tolist()))


def _metres(properties: dict[str, Any], name: str, most: float) -> float | None:
    if name not in properties:
        return None
    try:
        if 0 <= (metres := float(properties[name])) <= most:
            return metres
    except (TypeError, ValueError):
        pass
    raise RuleError(f"'{name}' is metres from 0 to {most:g}, not '{properties[name]}'")
