"""This module defines the parts of Tiled's JSON format that an import uses, with Tiled's defaults."""

from typing import Annotated, Any

from msgspec import Meta, Struct, field

FARTHEST = 10**9
Real = Annotated[float, Meta(ge=-FARTHEST, le=FARTHEST)]
Whole = Annotated[int, Meta(ge=-FARTHEST, le=FARTHEST)]
Count = Annotated[int, Meta(ge=0, le=FARTHEST)]
Gid = Annotated[int, Meta(ge=0, lt=2**32)]
"""This is a tile's number among all of a map's tilesets. Its top four bits say how it is flipped."""


class Property(Struct):
    name: str = ""
    type: str = ""
    propertytype: str = ""
    value: Any = ""


class Holder(Struct, kw_only=True):
    """This is anything that can have a class and properties.

    Before Tiled 1.2, the properties were a table.
    """

    name: str = ""
    class_: str = field(default="", name="class")
    properties: list[Property] | dict[str, Any] = []


class Pictured(Holder, kw_only=True):
    image: str = ""
    imagedata: str = ""
    """This is a picture in base64, which only XML can embed."""
    imagewidth: Count = 0
    imageheight: Count = 0
    transparentcolor: str = ""


class Offset(Struct):
    x: Real = 0
    y: Real = 0


class Frame(Struct):
    tileid: Count = 0


class Tile(Pictured, kw_only=True):
    id: Count = 0
    type: str = ""
    x: Count = 0
    y: Count = 0
    width: Count = 0
    height: Count = 0
    animation: list[Frame] = []


class Tileset(Pictured, kw_only=True):
    firstgid: Gid = 1
    source: str = ""
    tilewidth: Count = 0
    tileheight: Count = 0
    margin: Count = 0
    spacing: Count = 0
    tilecount: Count = 0
    objectalignment: str = "unspecified"
    tilerendersize: str = "tile"
    fillmode: str = "stretch"
    tileoffset: Offset = field(default_factory=Offset)
    tiles: list[Tile] | dict[int, Tile] = []
    tileproperties: dict[int, dict[str, Any]] = {}
    """This says where a tile's properties were before Tiled 1.2."""


class Object(Holder, kw_only=True):
    """This is an object on a map. What is None is left to the object's template."""

    id: int = 0
    type: str = ""
    template: str = ""
    gid: Gid = 0
    x: Real = 0
    y: Real = 0
    width: Real = 0
    height: Real = 0
    rotation: Real | None = None
    opacity: Real | None = None
    visible: bool | None = None
    point: bool = False
    ellipse: bool = False
    capsule: bool = False
    polygon: list[Offset] | None = None
    polyline: list[Offset] | None = None
    text: Any = None


class Template(Struct):
    object: Object
    tileset: Tileset | None = None


class Chunk(Struct):
    x: Whole = 0
    y: Whole = 0
    width: Count = 0
    height: Count = 0
    data: list[Any] | str = ""


class Layer(Pictured, kw_only=True):
    type: str = ""
    visible: bool = True
    opacity: Real = 1
    tintcolor: str = ""
    mode: str = "normal"
    offsetx: Real = 0
    offsety: Real = 0
    x: Real = 0
    y: Real = 0
    startx: Whole = 0
    starty: Whole = 0
    width: Count = 0
    height: Count = 0
    encoding: str = ""
    compression: str = ""
    data: list[Any] | str = ""
    chunks: list[Chunk] = []
    draworder: str = "topdown"
    objects: list[Object] = []
    repeatx: bool = False
    repeaty: bool = False
    layers: list["Layer"] = []


class Map(Holder, kw_only=True):
    tilewidth: Count
    tileheight: Count
    orientation: str = "orthogonal"
    width: Count = 0
    height: Count = 0
    infinite: bool = False
    renderorder: str = "right-down"
    tilesets: list[Tileset] = []
    layers: list[Layer] = []


class PropertyType(Struct):
    """This is a class, which has members, or an enum, which has values."""

    name: str = ""
    members: list[dict[str, Any]] = []
    values: list[str] = []


class Project(Struct, rename="camel"):
    folders: list[str] = []
    property_types: list[PropertyType] = []
