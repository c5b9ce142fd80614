"""Opening a Tiled map with pytiled-parser, which trusts what it is given and needs every attribute."""

import io
import json
import zlib
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import pytiled_parser
import zstandard
from pytiled_parser import TiledMap

from game.files.importers.imported import check_size
from game.files.pictures import from_base64
from game.files.reading import BadInput, blame, read_json, read_text
from game.grid.maps import MAX_SIDE
from rules.names import RuleError

MOST_TILES = 16 * MAX_SIDE**2
"""In all layers together."""
USUAL = {
    "infinite": "0",
    "nextlayerid": "1",
    "nextobjectid": "1",
    "renderorder": "right-down",
    "tiledversion": "",
    "version": "1",
}
"""What older versions and other tools leave out."""
SHAPES = {"staggered": "staggered isometric"}


def open_tiled(path: Path) -> TiledMap:
    """Every file that it names gets an absolute path. Raises BadInput."""
    try:
        text = _Xml(path).text() if read_text(path).lstrip().startswith("<") else _Json(path).text()
        with TemporaryDirectory() as folder:
            (copy := Path(folder, "map")).write_text(text, "utf-8")
            return pytiled_parser.parse_map(copy, "utf-8-sig")
    except ElementTree.ParseError as error:
        raise BadInput(path, "", f"not valid XML, or cut short: {error}") from None
    except KeyError as error:
        raise BadInput(path, "", f"this is not a whole Tiled map: it lacks {error}") from None
    except FileNotFoundError as error:
        raise BadInput(path, "", f"it needs '{error.filename}', which is not there") from None
    except NotImplementedError:
        cause = "its object templates are of the other format: detach them, or use .tmx with .tx"
        raise BadInput(path, "", cause) from None
    except BadInput:
        raise
    except Exception as error:
        # The parser raises whatever it trips over.
        raise BadInput(path, "", f"this is not a Tiled map that can be read: {error}") from None


class _Document:
    def __init__(self, path: Path) -> None:
        self.path, self._tiles = path, 0

    def check_map(self, attributes: dict[str, Any]) -> None:
        if (shape := attributes["orientation"]) != "orthogonal":
            cause = f"this map is {SHAPES.get(shape, shape)}, and only an orthogonal one can be imported"
            raise BadInput(self.path, "orientation", cause)
        if attributes.get("infinite") not in ("1", True):
            check_size(self.path, int(attributes["width"]), int(attributes["height"]))
        if min(int(attributes["tilewidth"]), int(attributes["tileheight"])) < 1:
            raise BadInput(self.path, "tilewidth", "a tile is at least 1 pixel across")

    def check_data(
        self, layer: str, size: Any, data: str | list[int], encoding: str, compression: str
    ) -> None:
        """`size` has a width and a height. Nothing is unpacked beyond what that allows."""
        count = int(size["width"]) * int(size["height"])
        self._tiles += max(count, 0)
        with blame(self.path, f"layer '{layer}'"):
            if not 0 < count <= MAX_SIDE**2 or self._tiles > MOST_TILES:
                raise RuleError(
                    f"a layer has 1 to {MAX_SIDE}×{MAX_SIDE} tiles, and all together {MOST_TILES:,}"
                )
            if isinstance(data, list) or encoding != "base64":
                found = 4 * (len(data) if isinstance(data, list) else data.count(",") + 1)
            else:
                found = len(_unpacked(from_base64(data), compression, 4 * count + 1))
            if found != 4 * count:
                more = "more" if found > 4 * count else "fewer"
                raise RuleError(f"it holds {more} tiles than its {size['width']}×{size['height']}")

    def beside(self, name: str, what: str = "") -> str:
        """With `what`, the file is one that the parser will read."""
        path = (self.path.parent / name.replace("\\", "/")).absolute()
        if what and not path.is_file():
            raise BadInput(self.path, "", f"its {what} '{name}' is not there: keep the two files together")
        if what and (text := read_text(path).lstrip()).startswith("<"):
            try:
                ElementTree.fromstring(text)
            except ElementTree.ParseError as error:
                raise BadInput(path, "", f"not valid XML, or cut short: {error}") from None
        elif what:
            read_json(path)
        return str(path)


def _unpacked(data: bytes, compression: str, most: int) -> bytes:
    try:
        if compression in ("zlib", "gzip"):
            return zlib.decompressobj(32 + zlib.MAX_WBITS).decompress(data, most) if data else b""
        if compression == "zstd":
            return (
                zstandard.ZstdDecompressor()
                .stream_reader(io.BytesIO(data), read_across_frames=True)
                .read(most)
            )
    except (zlib.error, zstandard.ZstdError) as error:
        raise RuleError(f"its {compression} data is damaged: {error}") from None
    if compression:
        raise RuleError(f"unknown compression '{compression}'")
    return data


class _Xml(_Document):
    def text(self) -> str:
        root = ElementTree.fromstring(read_text(self.path).lstrip())
        if root.tag != "map":
            raise BadInput(self.path, "", f"this is a Tiled {root.tag}, and a map is needed here")
        root.attrib = USUAL | root.attrib
        self.check_map(root.attrib)
        for each in root.iter():
            each[:] = [
                child for child in each if child.tag != "imagelayer" or child.find("image") is not None
            ]
            each[:] = [child for child in each if child.tag != "property" or child.get("value") != ""]
            if {"offsetx", "offsety"} & each.attrib.keys():
                each.attrib = {"offsetx": "0", "offsety": "0"} | each.attrib
            for name, what in (("source", "tileset" * (each.tag == "tileset")), ("template", "template")):
                if name in each.attrib:
                    each.set(name, self.beside(each.attrib[name], what))
        for layer in root.iter("layer"):
            for data in layer.findall("data"):
                self._layer(layer, data, root.attrib["infinite"] == "1")
            layer[:] = [
                each for each in layer if each.tag != "data" or len(each) or (each.text or "").strip()
            ]
        return ElementTree.tostring(root, "unicode")

    def _layer(self, layer: Element, data: Element, infinite: bool) -> None:
        encoding, compression = data.get("encoding", ""), data.get("compression", "")
        for block in data.findall("chunk") if infinite else [data]:
            if not encoding:
                block.text, block[:] = ",".join(tile.get("gid", "0") for tile in block), []
            size = layer.attrib if block is data else block.attrib
            self.check_data(layer.get("name", ""), size, block.text or "", encoding, compression)


class _Json(_Document):
    def text(self) -> str:
        root: dict[str, Any] = {"nextobjectid": 1, "renderorder": "right-down", "version": "1"}
        root |= read_json(self.path)
        if root.get("type", "map") != "map":
            raise BadInput(self.path, "", f"this is a Tiled {root['type']}, and a map is needed here")
        self.check_map(root)
        for tileset in root["tilesets"]:
            self._locate(tileset, "source", "tileset")
            for each in (tileset, *tileset.get("tiles", ())):
                self._locate(each, "image")
        for layer in _layers(root):
            self._locate(layer, "image")
            for each in layer.get("objects", ()):
                self._locate(each, "template", "template")
            for block in layer.get("chunks", [layer] * ("data" in layer)):
                self.check_data(
                    layer["name"],
                    block,
                    block["data"],
                    layer.get("encoding", ""),
                    layer.get("compression", ""),
                )
            layer.setdefault("compression", "") if layer.get("encoding") == "base64" else layer.pop(
                "compression", ""
            )
        return json.dumps(root)

    def _locate(self, holder: dict[str, Any], name: str, what: str = "") -> None:
        if holder.get(name):
            holder[name] = self.beside(holder[name], what)


def _layers(group: dict[str, Any]) -> Iterator[dict[str, Any]]:
    group["layers"] = [
        each for each in group.get("layers", ()) if each["type"] != "imagelayer" or each.get("image")
    ]
    for layer in group["layers"]:
        yield from _layers(layer) if layer["type"] == "group" else [layer]
