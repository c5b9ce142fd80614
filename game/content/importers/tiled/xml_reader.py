"""This module reads Tiled's XML into the shape of its JSON, so that one schema serves both."""

import io
from contextlib import suppress
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.parsers import expat

from game.content.importers.imported import MOST_PARTS, TOO_MANY_PARTS
from game.grid.maps import MAX_SIDE
from rules.names import RuleError

LAYER_TYPES = {
    "layer": "tilelayer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}
IMAGE_KEYS = {"source": "image", "width": "imagewidth", "height": "imageheight", "trans": "transparentcolor"}
LISTS = {"tileset": "tilesets", "tile": "tiles", "object": "objects", "chunk": "chunks"}
XML_ERRORS = (ElementTree.ParseError, expat.ExpatError, LookupError, ValueError)
"""An encoding that the parser lacks raises one of the last two."""


def parse(data: bytes) -> dict[str, Any]:
    """Convert a map, a tileset or a template. Its `type` says which. Raises RuleError."""
    root = _tree(data.lstrip())
    table = _table(root)
    if root.tag == "template":
        table = {name: table[plural][0] for name, plural in LISTS.items() if plural in table}
    return table | {"type": root.tag}


def heading(data: bytes) -> dict[str, Any]:
    """Read only the attributes of the outermost element. Raises RuleError."""
    try:
        _, root = next(ElementTree.iterparse(io.BytesIO(data.lstrip()), ("start",)))
    except XML_ERRORS as error:
        raise _invalid(error) from None
    return _attributes(root) | {"type": root.tag}


def _invalid(error: Exception) -> RuleError:
    return RuleError(f"not valid XML, or cut short: {error}")


def _tree(data: bytes) -> Element:
    """Parse a file, turning cells that are elements into CSV on the way, as a map may have millions."""
    kept = 0
    try:
        # This builds nothing, so it finds a fault late in a large file ten times sooner.
        expat.ParserCreate().Parse(data, True)
        for _, element in ElementTree.iterparse(io.BytesIO(data)):
            kept += 1
            if kept > MOST_PARTS + MAX_SIDE**2:
                break
            if element.tag in ("data", "chunk") and element.find("tile") is not None:
                kept -= len(element)
                element.text = ",".join(tile.get("gid") or "0" for tile in element)
                del element[:]
        else:
            root: Element = element
            return root
    except XML_ERRORS as error:
        raise _invalid(error) from None
    raise RuleError(TOO_MANY_PARTS)


def _attributes(element: Element) -> dict[str, Any]:
    return {name: value for name, value in element.items() if value}


def _table(element: Element) -> dict[str, Any]:
    table = _attributes(element)
    if element.tag == "imagelayer" and "offsetx" not in table:
        # Before Tiled 0.15, x and y were an image layer's offset.
        table = {"offsetx": table.get("x", 0), "offsety": table.get("y", 0)} | table
    for child in element:
        match child.tag:
            case tag if tag in LAYER_TYPES and element.tag in ("map", "group"):
                _append(table, "layers", _table(child) | {"type": LAYER_TYPES[tag]})
            case tag if tag in LISTS:
                _append(table, LISTS[tag], _table(child))
            case "properties":
                table["properties"] = [_property(each) for each in element.iterfind("properties/property")]
            case "data":
                table |= _table(child)
            case "image":
                table |= {
                    IMAGE_KEYS[name]: value
                    for name, value in _attributes(child).items()
                    if name in IMAGE_KEYS
                }
                table["imagedata"] = child.findtext("data", "").strip()
            case "tileoffset" | "text":
                table[child.tag] = _attributes(child)
            case "animation":
                table["animation"] = [_attributes(frame) for frame in child]
            case "point" | "ellipse" | "capsule":
                table[child.tag] = True
            case "polygon" | "polyline":
                points = (point.partition(",") for point in child.get("points", "").split())
                table[child.tag] = [{"x": x, "y": y} for x, _, y in points]
    if element.tag in ("data", "chunk"):
        table["data"] = (element.text or "").strip()
    return table


def _append(table: dict[str, Any], name: str, entry: dict[str, Any]) -> None:
    if not isinstance(table.get(name), list):
        table[name] = []
    table[name].append(entry)


def _property(element: Element) -> dict[str, Any]:
    return _attributes(element) | {"value": _value(element)}


def _value(element: Element) -> Any:
    text = element.get("value", element.text or "")
    with suppress(ValueError):
        match element.get("type"):
            case "class":
                return {
                    each.get("name", ""): _value(each) for each in element.iterfind("properties/property")
                }
            case "list":
                return [_property(each) for each in element.iterfind("item")]
            case "int" | "object":
                return int(text)
            case "float":
                return float(text)
            case "bool":
                return text in ("true", "1")
    return text
