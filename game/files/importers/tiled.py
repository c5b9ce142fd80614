"""Tiled maps: tiles give the terrain, and objects the scenario."""

import string
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from pytiled_parser import ImageLayer, TiledMap, TileLayer

from game.files.importers import tiled_layers, tiled_objects
from game.files.importers.imported import Imported, check_size, title_of
from game.files.importers.tiled_file import open_tiled
from game.files.importers.tiled_layers import Sheet
from game.files.importers.tiled_picture import Easel
from game.files.reading import MAX_NAME, BadInput, blame
from game.grid.cells import Area
from game.grid.maps import (
    ELEVATION_DIGITS,
    ELEVATION_STEP,
    MOST_HEIGHT,
    MOST_ZONES,
    LegendEntry,
    Map,
    MapError,
    Theme,
)
from game.grid.tiles import SYMBOLS, TILES, Kind
from rules.aegis.book import Book
from rules.names import RuleError, key, match, slug

OF_THE_SCENARIO = ("summary", "briefing", "rounds", "light", "sight", "threat", "minutes")
SPARE_SYMBOLS = string.digits + "adefghijklnpqruyz"
HOW_TO_MARK = (
    "In Tiled, give a tile or its layer a text property 'terrain', such as wall, low-wall, door or water"
)


class Marking(NamedTuple):
    terrain: LegendEntry | None
    elevation: int | None
    """In steps."""


def import_tiled(path: Path, book: Book, square: float | None = None) -> Imported:
    """`square` is the whole metres to a tile. Raises BadInput."""
    if square and square % 1:
        raise BadInput("--square", "", f"a Tiled tile is a whole number of metres, not {square:g}")
    tiled, scale = open_tiled(path), int(square or 1)
    sheets = list(tiled_layers.shown(tiled.layers))
    area = tiled_layers.extent(path, tiled, sheets)
    if min(area.width, area.height) < 1:
        raise BadInput(path, "", "the map has no tiles")
    check_size(path, area.width * scale, area.height * scale)
    ground = _Ground(path, tiled, area, scale)
    for sheet in sheets:
        ground.lay(sheet)
    marks, unknown = tiled_objects.marks(path, tiled, sheets, area, scale)
    top = {slug(name): value for name, value in (tiled.properties or {}).items() if value != ""}
    name = str(top.get("name", "")).strip()[:MAX_NAME] or title_of(path)
    with blame(path, "theme"):
        theme = Theme(match("theme", str(top.get("theme", Theme.BADLANDS)), [each.value for each in Theme]))
    zones = [each for each in marks if each.kind == "zone"]
    map = ground.map(name, theme, tuple(each.area for each in zones[:MOST_ZONES]))
    try:
        map.check()
    except MapError as error:
        raise BadInput(path, zones[int(error.place[6:-1])].origin, error.cause) from None
    classes = ", ".join(tiled_objects.CLASSES)
    fielded = any(each.kind == "unit" for each in marks)
    warnings = {
        f"tiles that carry no terrain ({ground.unmarked} kinds) are open ground under their own picture. "
        f"{HOW_TO_MARK}": ground.unmarked,
        f"objects whose class is none of {classes} are left out ({unknown})": unknown,
        "it has no unit, so its objectives and hazards make no scenario": not fielded
        and len(marks) > len(zones),
    }
    imported = Imported(map, [text for text, holds in warnings.items() if holds])
    if not fielded:
        return imported
    script = tiled_objects.Script(
        path, book, {"name": name} | {each: top[each] for each in OF_THE_SCENARIO if each in top}
    )
    for mark in marks:
        script.add(mark)
    return imported._replace(scenario=script.finished(), origins=script.origins)


class _Ground:
    def __init__(self, path: Path, tiled: TiledMap, area: Area, scale: int) -> None:
        self._path, self._tiled, self._area, self._scale = path, tiled, area, scale
        self._easel = Easel(path, tiled, area, scale)
        self._entries = [LegendEntry(Kind.GROUND)]
        self._terrain = np.zeros((area.height, area.width), np.uint16)
        """Indices into the entries."""
        self._levels = np.zeros_like(self._terrain)
        self._unmarked: set[int] = set()

    @property
    def unmarked(self) -> int:
        return len(self._unmarked)

    def lay(self, sheet: Sheet) -> None:
        if isinstance(sheet.layer, ImageLayer):
            self._easel.draw_image(sheet)
        if not isinstance(sheet.layer, TileLayer):
            return
        gids = tiled_layers.stitched(self._path, self._tiled, sheet, self._area)
        numbers, where = np.unique(gids % 2**tiled_layers.FLIPS, return_inverse=True)
        markings = [self._marking(sheet, each) if each else Marking(None, None) for each in numbers.tolist()]
        self._entries += dict.fromkeys(
            each.terrain for each in markings if each.terrain and each.terrain not in self._entries
        )
        terrain = np.array([self._entries.index(each.terrain) if each.terrain else -1 for each in markings])[
            where
        ].reshape(gids.shape)
        levels = np.array([-1 if each.elevation is None else each.elevation for each in markings])[
            where
        ].reshape(gids.shape)
        self._terrain, self._levels = (
            np.where(terrain < 0, self._terrain, terrain),
            np.where(levels < 0, self._levels, levels),
        )
        plain = gids * ((terrain < 0) & (levels < 0))
        self._unmarked.update(set(np.unique(plain % 2**tiled_layers.FLIPS).tolist()) - {0})
        self._easel.clear(terrain >= 0)
        self._easel.draw_tiles(plain, sheet.opacity)

    def _marking(self, sheet: Sheet, gid: int) -> Marking:
        tileset, number = tiled_layers.source_of(self._path, self._tiled, gid)
        tile = (tileset.tiles or {}).get(number)
        by_class = {"terrain": tile.class_} if tile and key(tile.class_ or "") in map(key, Kind) else {}
        own: dict[str, Any] = sheet.properties | by_class | dict((tile and tile.properties) or {})
        given = {key(name): value for name, value in own.items() if value != ""}
        with blame(self._path, f"layer '{sheet.layer.name}', tile {number} of '{tileset.name}'"):
            height = _metres(given, "height", MOST_HEIGHT)
            level = _metres(given, "elevation", (len(ELEVATION_DIGITS) - 1) * ELEVATION_STEP)
            steps = None if level is None else round(level / ELEVATION_STEP)
            if "terrain" not in given:
                return Marking(None if height is None else LegendEntry(Kind.WALL, height), steps)
            kind = Kind(match("terrain", str(given["terrain"]), [each.value for each in Kind]))
            return Marking(LegendEntry(kind, None if height == TILES[kind].height else height), steps)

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
