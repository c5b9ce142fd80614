"""This module unpacks the cells of a Tiled map's tile layers."""

import io
import zlib
from typing import NamedTuple

import numpy as np
import zstandard
from numpy.typing import NDArray

from game.content.importers.tiled import schema
from game.content.importers.tiled.tilesets import NUMBER_BITS
from game.files.pictures import from_base64
from game.grid.maps import MAX_SIDE
from rules.names import RuleError

MOST_TILES = 16 * MAX_SIDE**2
"""This limits the tiles in all layers together."""


class Cells(NamedTuple):
    """This holds the cells of a layer that hold a tile, in the order in which they are drawn."""

    xs: NDArray[np.int64]
    ys: NDArray[np.int64]
    gids: NDArray[np.uint32]


def chunks_of(layer: schema.Layer) -> list[schema.Chunk]:
    """Return a layer's blocks of cells. A finite map's layer is one block."""
    if layer.chunks or not layer.data:
        return layer.chunks
    return [schema.Chunk(layer.startx, layer.starty, layer.width, layer.height, layer.data)]


def read_cells(layer: schema.Layer, render_order: str) -> Cells:
    """Return the cells of a layer that hold a tile. Raises RuleError."""
    parts = [Cells(np.empty(0, np.int64), np.empty(0, np.int64), np.empty(0, np.uint32))]
    for chunk in chunks_of(layer):
        gids = _gids(chunk, layer.encoding, layer.compression)
        (used,) = np.nonzero(gids & NUMBER_BITS)
        rows, columns = np.divmod(used, max(1, chunk.width))
        parts.append(Cells(columns + chunk.x + int(layer.x), rows + chunk.y + int(layer.y), gids[used]))
    xs, ys, gids = (np.concatenate(each) for each in zip(*parts, strict=True))
    order = np.lexsort((-xs if "left" in render_order else xs, -ys if "up" in render_order else ys))
    return Cells(xs[order], ys[order], gids[order])


def _gids(chunk: schema.Chunk, encoding: str, compression: str) -> NDArray[np.uint32]:
    """Return a chunk's gids. Nothing is unpacked beyond what the chunk's size allows."""
    count, data = chunk.width * chunk.height, chunk.data
    if isinstance(data, str):
        if encoding == "base64":
            packed = _decompressed(from_base64(data), compression, 4 * count + 1)
            _check_count(chunk, len(packed) / 4)
            return np.frombuffer(packed, "<u4")
        if encoding not in ("", "csv"):
            raise RuleError(f"unknown encoding '{encoding}'")
        data = data.rstrip(",").split(",", count)
    _check_count(chunk, len(data))
    try:
        return np.fromiter(map(int, data), np.uint32, count)
    except (OverflowError, TypeError, ValueError):
        raise RuleError("it holds something that is not a tile's number") from None


def _check_count(chunk: schema.Chunk, found: float) -> None:
    if found != chunk.width * chunk.height:
        more = "more" if found > chunk.width * chunk.height else "fewer"
        raise RuleError(f"it holds {more} tiles than its {chunk.width}×{chunk.height}")


def _decompressed(data: bytes, compression: str, most: int) -> bytes:
    try:
        if compression in ("zlib", "gzip"):
            return zlib.decompressobj(32 + zlib.MAX_WBITS).decompress(data, most)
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
