"""Files as Universal VTT exporters and Tiled write them."""

import base64
import gzip
import io
import json
import struct
import zlib
from importlib.resources import files
from pathlib import Path

import zstandard
from PIL import Image

TILED = Path(str(files("maps")), "tiled")
GROUND, WALL, DOOR, TALL_WALL, ONE_METRE_UP = 1, 8, 15, 24, 30
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}


def picture(colour="red", size=(8, 8), format="PNG"):
    file = io.BytesIO()
    Image.new("RGB", size, colour).save(file, format)
    return file.getvalue()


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


def tmx(path, size, *body, tileset=f'<tileset firstgid="1" source="{TILED / "aegis.tsx"}"/>', **attributes):
    usual = {
        "orientation": "orthogonal",
        "width": size[0],
        "height": size[1],
        "tilewidth": 32,
        "tileheight": 32,
    }
    head = " ".join(f'{name}="{value}"' for name, value in (usual | attributes).items())
    Path(path).write_text(f"<map {head}>{tileset}{''.join(body)}</map>")
    return Path(path)
