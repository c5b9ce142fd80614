"""This module caches painted chunks on disk.

It is only a short cut: whatever goes wrong, the chunk is painted again.
"""

import hashlib
import os
import threading
import zlib
from contextlib import suppress
from pathlib import Path

import msgspec
import numpy as np
from platformdirs import user_cache_dir

from game.grid.cells import Area
from game.render.terrain.image_maths import Pixels
from game.render.terrain.map_arrays import MapArrays
from game.render.terrain.noise import DENSITY
from game.render.terrain.painter import CHUNK_METRES, VERSION, paint_area

MAX_BYTES = 400 * 2**20
"""This many bytes are kept for all maps together. The least recently used chunks go first."""
SIDE = CHUNK_METRES * DENSITY
CHECKSUM_BYTES = 4


class ChunkCache:
    def __init__(self, arrays: MapArrays) -> None:
        self.arrays = arrays
        self._folder = Path(os.environ.get("ASHAEGIS_CACHE") or user_cache_dir("ash-and-aegis")) / "terrain"
        self._key = hashlib.sha256(msgspec.json.encode((VERSION, arrays.map))).hexdigest()[:20]

    def fetch(self, chunk: Area) -> Pixels:
        path = self._folder / f"{self._key}_{chunk.x}_{chunk.y}.chunk"
        pixels = _read(path)
        if pixels is None:
            pixels = paint_area(self.arrays, chunk)
            with suppress(OSError):
                _write(path, pixels)
                _trim(self._folder)
        return pixels


def _read(path: Path) -> Pixels | None:
    pixels = np.empty((SIDE, SIDE, 4), np.uint8)
    try:
        with path.open("rb") as file:
            expected = file.read(CHECKSUM_BYTES)
            whole = file.readinto(pixels.data) == pixels.size
    except OSError:
        return None
    with suppress(OSError):
        os.utime(path)
    return pixels if whole and _checksum(pixels) == expected else None


def _write(path: Path, pixels: Pixels) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(f".{os.getpid()}-{threading.get_ident()}.chunk")
    with draft.open("wb") as file:
        file.write(_checksum(pixels))
        file.write(pixels.data)
    draft.replace(path)


def _checksum(pixels: Pixels) -> bytes:
    return zlib.crc32(pixels.data).to_bytes(CHECKSUM_BYTES)


def _trim(folder: Path) -> None:
    files = list(folder.glob("*.chunk"))
    excess = len(files) - MAX_BYTES // (SIDE * SIDE * 4)
    if excess > 0:
        for path in sorted(files, key=lambda path: path.stat().st_mtime)[:excess]:
            path.unlink(missing_ok=True)
