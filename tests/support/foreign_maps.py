"""Files as Universal VTT exporters and Tiled write them."""

import base64
import gzip
import io
import json
import struct
import zlib
from importlib.resources import files
from pathlib import Path
from xml.etree import ElementTree

import zstandard
from PIL import Image

TILED = Path(str(files("maps")), "tiled")
GROUND, WALL, DOOR, TALL_WALL, ONE_METRE_UP = 1, 8, 15, 24, 30
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}


def picture(colour="red", size=(8, 8), format="PNG"):
    file = io.BytesIO()
    Image.new("RGB", size, colour).save(file, format)
    return file.getvalue()


def lossless(image):
    """Encode a map's picture so that its colours can be compared exactly."""
    image.save(file := io.BytesIO(), "PNG", compress_level=0)
    return base64.b64encode(file.getvalue()).decode()


def uvtt(path, size, walls=(), doors=(), origin=(0, 0), image=b"", **more):
    def points(line):
        return [{"x": x + origin[0], "y": y + origin[1]} for x, y in line]

    export = {
        "format": 0.3,
        "resolution": {"map_origin": points([(0, 0)])[0], "map_size": dict(zip("xy", size, strict=True))},
        "line_of_sight": [points(line) for line in walls],
        "portals": [{"bounds": points(ends), "closed": True} for ends in doors],
        "image": base64.b64encode(image).decode(),
    }
    Path(path).write_text(json.dumps(export | more))
    return Path(path)


def packed(gids, compression):
    return base64.b64encode(PACKERS[compression](struct.pack(f"<{len(gids)}I", *gids))).decode()


def layer(rows, encoding="csv", compression="", inside="", attributes=""):
    gids = [gid for row in rows for gid in row]
    data = {
        "csv": ",".join(map(str, gids)),
        "base64": packed(gids, compression),
        "": "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in gids),
    }[encoding]
    how = f' encoding="{encoding}"' * bool(encoding) + f' compression="{compression}"' * bool(compression)
    size = f'width="{len(rows[0])}" height="{len(rows)}"'
    return f'<layer name="L" {size} {attributes}>{inside}<data{how}>{data}</data></layer>'


def _heading(size):
    return {
        "orientation": "orthogonal",
        "width": size[0],
        "height": size[1],
        "tilewidth": 32,
        "tileheight": 32,
    }


def tmx(path, size, *body, tileset=f'<tileset firstgid="1" source="{TILED / "aegis.tsx"}"/>', **attributes):
    head = " ".join(f'{name}="{value}"' for name, value in (_heading(size) | attributes).items())
    Path(path).write_text(f"<map {head}>{tileset}{''.join(body)}</map>")
    return Path(path)


def save(path, document):
    """Write a map, a tileset or a template, given in JSON's shape, in the format that its name says."""
    (path := Path(path)).parent.mkdir(parents=True, exist_ok=True)
    tag = {"tm": "map", "ts": "tileset"}.get(path.suffix[1:3], "template")
    if path.suffix.endswith("x"):
        ElementTree.ElementTree(_element(tag, document)).write(path, "utf-8", xml_declaration=True)
    else:
        path.write_text(json.dumps(document | {"type": tag}), "utf-8")
    return path


LAYER_TAGS = {
    "tilelayer": "layer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}
CHILD_TAGS = {"tilesets": "tileset", "tiles": "tile", "objects": "object"}
IMAGE_ATTRIBUTES = {
    "image": "source",
    "imagewidth": "width",
    "imageheight": "height",
    "transparentcolor": "trans",
}


def _element(tag, table):
    element = ElementTree.Element(tag)
    if image := {new: str(table[old]) for old, new in IMAGE_ATTRIBUTES.items() if old in table}:
        ElementTree.SubElement(element, "image", image)
    for name, value in table.items():
        if name == "layers":
            for each in value:
                element.append(_element(LAYER_TAGS[each["type"]], each | {"type": None}))
        elif name in CHILD_TAGS:
            element.extend(_element(CHILD_TAGS[name], each) for each in value)
        elif name in ("tileset", "object", "tileoffset", "text"):
            element.append(_element(name, value))
        elif name == "properties":
            ElementTree.SubElement(element, name).extend(map(_property, value))
        elif name == "animation":
            ElementTree.SubElement(element, name).extend(_element("frame", each) for each in value)
        elif name == "chunks":
            ElementTree.SubElement(element, "data", encoding="csv").extend(
                _element("chunk", each) for each in value
            )
        elif name == "data":
            holder = element if tag == "chunk" else ElementTree.SubElement(element, name, encoding="csv")
            holder.text = ",".join(map(str, value))
        elif name in ("polygon", "polyline"):
            ElementTree.SubElement(element, name, points=" ".join("{x},{y}".format(**each) for each in value))
        elif name in ("point", "ellipse", "capsule"):
            ElementTree.SubElement(element, name)
        elif value is not None and name not in IMAGE_ATTRIBUTES:
            element.set(name, str(int(value) if isinstance(value, bool) else value))
    return element


def _property(table):
    value = table["value"]
    if isinstance(value, dict):
        return _element("property", table | {"value": None, "properties": properties(**value)})
    return _element("property", table | {"value": json.dumps(value) if isinstance(value, bool) else value})


def properties(**values):
    types = {str: "string", int: "int", float: "float", bool: "bool", dict: "class"}
    return [{"name": name, "type": types[type(value)], "value": value} for name, value in values.items()]


def tiled_map(*layers, tilesets=(), size=(8, 6), **more):
    return _heading(size) | {"tilesets": list(tilesets), "layers": list(layers)} | more


def any_layer(type, **more):
    return {"type": type, "name": "L", "visible": True, "opacity": 1} | more


def tile_layer(cells, size=(8, 6), **more):
    """`cells` has a gid for each x, y that is painted."""
    data = [cells.get((x, y), 0) for y in range(size[1]) for x in range(size[0])]
    return any_layer("tilelayer", width=size[0], height=size[1], data=data) | more


def object_layer(*objects, **more):
    numbered = [{"id": id} | each for id, each in enumerate(objects, start=1)]
    return any_layer("objectgroup", objects=numbered) | more


def group(*layers, **more):
    return any_layer("group", layers=list(layers)) | more
