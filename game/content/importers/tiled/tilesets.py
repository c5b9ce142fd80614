"""This module reads a Tiled map's tilesets: what each tile's number stands for."""

from bisect import bisect
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from game.content.importers.tiled import schema
from game.content.importers.tiled.images import PictureLibrary, Region, colour_of
from game.content.importers.tiled.properties import Properties, PropertyReader
from game.content.importers.tiled.reading import read_part, require
from game.files.reading import BadInput
from game.grid.cells import Area

FLIP_ACROSS, FLIP_DOWN, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
NUMBER_BITS = (1 << 28) - 1
"""These are the bits of a gid that are not flips. The fourth flip is only for hexagonal maps."""


class Tileset:
    """These are tiles that are cut from one picture, or that each have their own."""

    def __init__(
        self, path: Path, spec: schema.Tileset, pictures: PictureLibrary, reader: PropertyReader
    ) -> None:
        self.spec, self._path, self._pictures, self._reader = spec, path, pictures, reader
        self._sheet = pictures.get(path, spec)
        self._tiles = (
            dict(spec.tiles) if isinstance(spec.tiles, dict) else {each.id: each for each in spec.tiles}
        )
        for number, properties in spec.tileproperties.items():
            self._tiles[number] = structs.replace(
                self._tiles.get(number, schema.Tile()), properties=properties
            )

    def has(self, number: int) -> bool:
        """Say whether the tileset lists or counts a tile, or its picture has room for it."""
        if number in self._tiles or number < self.spec.tilecount:
            return True
        # A tile that is terrain needs no picture, so one that can't be read is reported when it is drawn.
        with suppress(BadInput):
            return self._cut(number) is not None
        return True

    def tile(self, number: int) -> "Tile":
        """Return a tile by its number in the tileset. Raises BadInput."""
        spec = self._tiles.get(number, schema.Tile())
        class_name = spec.class_ or spec.type
        return Tile(self, number, 0, self._size(spec), class_name, self._reader.read(spec, self._path))

    def region(self, number: int) -> Region:
        """Return what a tile shows, which is its first frame if it is animated. Raises BadInput."""
        if number in self._tiles and (frames := self._tiles[number].animation):
            number = frames[0].tileid
        spec = self._tiles.get(number, schema.Tile())
        if own := self._pictures.get(self._path, spec):
            width, height = self._size(spec)
            if spec.x + width <= own.size[0] and spec.y + height <= own.size[1]:
                return Region(own, Area(spec.x, spec.y, width, height), colour_of(spec.transparentcolor))
        elif self._sheet and (area := self._cut(number)):
            return Region(self._sheet, area, colour_of(self.spec.transparentcolor))
        cause = "is outside its picture" if own or self._sheet else "has no picture"
        raise BadInput(self._path, f"tileset '{self.spec.name}'", f"tile {number} {cause}")

    def _size(self, spec: schema.Tile) -> tuple[int, int]:
        """Return a tile's size.

        A tile that is terrain isn't drawn, so its size as saved will do if its picture can't be read.
        """
        own = self._pictures.get(self._path, spec)
        if own and spec.width and spec.height:
            return spec.width, spec.height
        if own:
            with suppress(BadInput):
                return own.size
        return spec.imagewidth or self.spec.tilewidth or 1, spec.imageheight or self.spec.tileheight or 1

    def _cut(self, number: int) -> Area | None:
        """Find a tile in the one picture. Tiled counts the columns afresh whenever it opens that."""
        spec = self.spec
        if not (self._sheet and spec.tilewidth and spec.tileheight):
            return None
        across, down = spec.tilewidth + spec.spacing, spec.tileheight + spec.spacing
        width, height = (max(0, side - spec.margin + spec.spacing) for side in self._sheet.size)
        if number >= (width // across) * (height // down):
            return None
        row, column = divmod(number, width // across)
        return Area(spec.margin + column * across, spec.margin + row * down, spec.tilewidth, spec.tileheight)


class Tile(NamedTuple):
    tileset: Tileset
    number: int
    flips: int
    size: tuple[int, int]
    """This is in pixels, before it is flipped."""
    class_name: str
    properties: Properties


class Tilesets:
    """These are the tilesets of a map or a template.

    One in a file of its own is read when a tile of it is used.
    """

    def __init__(
        self, path: Path, listed: Sequence[schema.Tileset], pictures: PictureLibrary, reader: PropertyReader
    ) -> None:
        self._path, self._pictures, self._reader = path, pictures, reader
        self._listed = {each.firstgid: each for each in listed}
        self._firsts = sorted(self._listed)
        self._opened: dict[int, Tileset] = {}
        self._tiles: dict[int, Tile] = {}

    def tile(self, gid: int) -> Tile:
        """Return a tile by its gid. Raises BadInput."""
        plain = gid & NUMBER_BITS
        if plain not in self._tiles:
            index = bisect(self._firsts, plain)
            first = self._firsts[index - 1] if index else None
            if first is None or not self._open(first).has(plain - first):
                raise BadInput(self._path, "", f"tile {plain} is in none of its tilesets")
            self._tiles[plain] = self._open(first).tile(plain - first)
        return self._tiles[plain]._replace(flips=gid - plain)

    def _open(self, first: int) -> Tileset:
        if first not in self._opened:
            path, spec = self._path, self._listed[first]
            if spec.source:
                path = require(path, spec.source, "tileset")
                spec = read_part(path, schema.Tileset, "tileset")
            self._opened[first] = Tileset(path, spec, self._pictures, self._reader)
        return self._opened[first]
