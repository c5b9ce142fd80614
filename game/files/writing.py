"""Writing a file whole or not at all."""

import os
from pathlib import Path

from game.files.reading import blame


def write_whole(path: Path, data: bytes) -> None:
    """A failed write leaves what was there before. Raises BadInput."""
    partial = path.parent / f".{path.name}.{os.getpid()}.partial"
    with blame(path):
        try:
            with partial.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
