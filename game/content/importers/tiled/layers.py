"""This module reads a Tiled map as a flat list of layers, with groups, templates and tilesets resolved."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec import structs

from game.content.importers.tiled import schema
from game.content.importers.tiled.cells import MOST_TILES, Cells, chunks_of, read_cells
from game.content.importers.tiled.images import PictureLibrary, Region, colour_of
from game.content.importers.tiled.properties import Properties, PropertyReader
from game.content.importers.tiled.reading import read_map, read_part, require
from game.content.importers.tiled.tilesets import Tile, Tilesets
from game.content.importers.uvtt_walls_and_doors import Point
from game.files.reading import BadInput, as_bad_input
from game.grid.cells import Area
from game.grid.maps import MAX_SIDE
from game.grid.tiles import TileKind
from rules.names import name_key

GROUND_PROPERTIES = ("terrain", "height", "elevation")
TERRAIN_CLASSES = frozenset(name_key(each) for each in TileKind)
MOST_OBJECTS, MOST_LAYERS = 50_000, 1_000
MOST_KINDS = MAX_SIDE**2
"""This limits the number of different tiles, counted for each layer."""


class Shape(Enum):
    RECTANGLE = auto()
    POINT = auto()
    ELLIPSE = auto()
    CAPSULE = auto()
    POLYGON = auto()
    POLYLINE = auto()
    TEXT = auto()


class Style(NamedTuple):
    """This says how a layer is drawn."""

    tint: tuple[float, ...] = (1, 1, 1, 1)
    """These are what red, green, blue and opacity are multiplied by."""
    blend: str = "normal"

    def faded(self, opacity: float) -> "Style":
        return self._replace(tint=(*self.tint[:3], self.tint[3] * min(1, max(0, opacity))))


class Layer(NamedTuple):
    """This says what a layer of any type has, with what it takes from the groups round it."""

    name: str
    offset: Point
    """This is in pixels."""
    style: Style
    visible: bool
    properties: Properties

    @property
    def is_drawn(self) -> bool:
        return self.visible and self.style.tint[3] > 0


class MapObject(NamedTuple):
    id: int
    name: str
    class_name: str
    properties: Properties
    """These come from its class, its tile, its template and itself."""
    shape: Shape
    at: Point
    """This is in pixels, with its layer's offset."""
    size: Point
    rotation: float
    opacity: float
    points: Sequence[Point]
    tile: Tile | None


class TileLayer(NamedTuple):
    layer: Layer
    cells: Cells
    tiles: dict[int, Tile]
    """These are keyed by gid."""


class ObjectLayer(NamedTuple):
    layer: Layer
    objects: list[MapObject]
    """Hidden ones are left out, and the rest are in the file's order."""
    is_top_down: bool


class ImageLayer(NamedTuple):
    layer: Layer
    region: Region
    repeats: tuple[bool, bool]


AnyLayer = TileLayer | ObjectLayer | ImageLayer


class TiledMap(NamedTuple):
    tile_size: tuple[int, int]
    area: Area | None
    """This is in tiles. An infinite map has none."""
    properties: Properties
    layers: list[AnyLayer]
    """These run from the bottom up. A hidden layer is here only if it marks the ground."""
    pictures: PictureLibrary


def open_tiled(path: Path) -> TiledMap:
    """Read a Tiled map and all that it refers to. Raises BadInput."""
    return _Loader(path).load()


class _Template(NamedTuple):
    spec: schema.Object
    tile: Tile | None
    properties: Properties


class _Loader:
    def __init__(self, path: Path) -> None:
        self._path, self._spec = path, read_map(path)
        self._pictures, self._reader = PictureLibrary(path), PropertyReader(path)
        self._tilesets = Tilesets(path, self._spec.tilesets, self._pictures, self._reader)
        self._kinds = 0
        self._templates = {"": _Template(schema.Object(), None, {})}

    def load(self) -> TiledMap:
        spec, top = self._spec, Layer("", (0, 0), Style(), True, {})
        leaves = [
            (layer, each)
            for layer, each in self._leaves(spec.layers, top)
            if layer.visible or any(layer.properties.get(name, "") != "" for name in GROUND_PROPERTIES)
        ]
        self._check_limits([each for _, each in leaves])
        return TiledMap(
            (spec.tilewidth, spec.tileheight),
            None if spec.infinite else Area(0, 0, spec.width, spec.height),
            self._properties(spec),
            [filled for layer, each in leaves if (filled := self._filled(layer, each))],
            self._pictures,
        )

    def _properties(self, holder: schema.Holder) -> Properties:
        return self._reader.defaults(holder.class_) | self._reader.read(holder, self._path)

    def _leaves(self, specs: Sequence[schema.Layer], group: Layer) -> Iterator[tuple[Layer, schema.Layer]]:
        for spec in specs:
            own_tint = colour_of(spec.tintcolor) or (255, 255, 255, 255)
            tint = tuple(outer * own / 255 for outer, own in zip(group.style.tint, own_tint, strict=True))
            layer = Layer(
                spec.name,
                (group.offset[0] + spec.offsetx, group.offset[1] + spec.offsety),
                Style(tint, spec.mode).faded(spec.opacity),
                group.visible and spec.visible,
                group.properties | self._properties(spec),
            )
            if spec.type == "group":
                yield from self._leaves(spec.layers, layer)
            else:
                yield layer, spec

    def _check_limits(self, specs: Sequence[schema.Layer]) -> None:
        if len(specs) > MOST_LAYERS:
            raise BadInput(self._path, "", f"it has more than the limit of {MOST_LAYERS:,} layers")
        if sum(len(each.objects) for each in specs) > MOST_OBJECTS:
            raise BadInput(self._path, "", f"it has more than the limit of {MOST_OBJECTS:,} objects")
        tiles = 0
        for spec in specs:
            for chunk in chunks_of(spec):
                tiles += chunk.width * chunk.height
                if chunk.width * chunk.height > MAX_SIDE**2 or tiles > MOST_TILES:
                    cause = f"a layer has up to {MAX_SIDE}×{MAX_SIDE} tiles, and all together {MOST_TILES:,}"
                    raise BadInput(self._path, f"layer '{spec.name}'", cause)

    def _filled(self, layer: Layer, spec: schema.Layer) -> AnyLayer | None:
        if spec.type == "tilelayer":
            with as_bad_input(self._path, f"layer '{layer.name}'"):
                cells = read_cells(spec, self._spec.renderorder)
            gids = np.unique(cells.gids).tolist()
            self._kinds += len(gids)
            if self._kinds > MOST_KINDS:
                raise BadInput(self._path, "", f"its layers use more than {MOST_KINDS:,} different tiles")
            return TileLayer(layer, cells, {gid: self._tile(gid) for gid in gids})
        if spec.type == "objectgroup":
            objects = [found for each in spec.objects if (found := self._object(each, layer))]
            return ObjectLayer(layer, objects, spec.draworder != "index")
        if spec.type == "imagelayer" and layer.is_drawn and (picture := self._pictures.get(self._path, spec)):
            region = Region(picture, Area(0, 0, *picture.size), colour_of(spec.transparentcolor))
            return ImageLayer(layer, region, (spec.repeatx, spec.repeaty))
        return None

    def _tile(self, gid: int) -> Tile:
        tile = self._tilesets.tile(gid)
        defaults = self._reader.defaults(tile.class_name)
        return tile._replace(properties=defaults | _terrain_named(tile.class_name) | tile.properties)

    def _template(self, name: str) -> _Template:
        if name not in self._templates:
            path = require(self._path, name, "template")
            file = read_part(path, schema.Template, "template")
            tilesets = Tilesets(path, [file.tileset] if file.tileset else [], self._pictures, self._reader)
            tile = tilesets.tile(file.object.gid) if file.object.gid else None
            self._templates[name] = _Template(file.object, tile, self._reader.read(file.object, path))
        return self._templates[name]

    def _object(self, own: schema.Object, layer: Layer) -> MapObject | None:
        """Resolve an object, or return None if it is hidden."""
        if own.visible is False:
            return None
        template = self._template(own.template)
        spec = _overridden(template.spec, own) if own.template else own
        if spec.visible is False:
            return None
        tile = self._tilesets.tile(own.gid) if own.gid else template.tile
        class_name, size = spec.class_ or spec.type, (spec.width, spec.height)
        properties = self._reader.defaults(class_name or (tile.class_name if tile else ""))
        if tile:
            width, height = (template.tile or tile).size
            size = spec.width or width, spec.height or height
            properties = properties | _terrain_named(tile.class_name) | tile.properties
        return MapObject(
            spec.id,
            spec.name,
            class_name or (tile.class_name if tile else ""),
            properties
            | _terrain_named(class_name)
            | template.properties
            | self._reader.read(own, self._path),
            Shape.RECTANGLE if tile else _shape_of(spec),
            (spec.x + layer.offset[0], spec.y + layer.offset[1]),
            size,
            spec.rotation or 0,
            1 if spec.opacity is None else spec.opacity,
            [(each.x, each.y) for each in spec.polygon or spec.polyline or ()],
            tile,
        )


def _terrain_named(class_name: str) -> Properties:
    """Return the terrain property that a class stands for, if it is named for a terrain."""
    return {"terrain": class_name} if name_key(class_name) in TERRAIN_CLASSES else {}


def _overridden(template: schema.Object, own: schema.Object) -> schema.Object:
    """Fill in an instance from its template. A size or a shape is overridden as a whole or not at all."""
    sized = own if own.width > 0 and own.height > 0 else template
    return structs.replace(
        template if _shape_of(own) is Shape.RECTANGLE else own,
        id=own.id,
        x=own.x,
        y=own.y,
        name=own.name or template.name,
        class_=own.class_ or own.type or template.class_ or template.type,
        width=sized.width,
        height=sized.height,
        rotation=template.rotation if own.rotation is None else own.rotation,
        opacity=template.opacity if own.opacity is None else own.opacity,
        visible=template.visible if own.visible is None else own.visible,
    )


def _shape_of(spec: schema.Object) -> Shape:
    flags = {
        Shape.POLYGON: spec.polygon,
        Shape.POLYLINE: spec.polyline,
        Shape.ELLIPSE: spec.ellipse,
        Shape.CAPSULE: spec.capsule,
        Shape.POINT: spec.point,
        Shape.TEXT: spec.text is not None,
    }
    return next((shape for shape, given in flags.items() if given), Shape.RECTANGLE)
