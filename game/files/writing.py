"""Writing a file whole or not at all."""

import os
from pathlib import Path

from game.files.reading import blame


def write_whole(path: Path, data: bytes) -> None:
    """A failed write leaves what was there before. Raises BadInput."""
    partial = path.parent / f".{path.name}.{os.getpid()}.partial"
    with blame(path):
        try:
            partial.write_bytes(data)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
