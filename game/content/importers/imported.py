"""This module defines what an importer makes of a file, and the checks that every importer makes."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from game.files.pictures import is_picture
from game.files.reading import MAX_NAME, BadInput, read_bytes, read_json
from game.grid.maps import MAX_SIDE, Map

MOST_PARTS = 500_000
"""This limits the JSON objects or XML elements in one file, not counting the cells of a layer."""
TOO_MANY_PARTS = f"it has more than the limit of {MOST_PARTS:,} points, objects and properties"
OTHER_FILES = {b"PK\x03\x04": "a zip archive", b"\x1f\x8b": "a gzip archive", b"%PDF": "a PDF"}


class Imported(NamedTuple):
    map: Map
    warnings: Sequence[str] = ()
    scenario: dict[str, Any] | None = None
    """This is the scenario as its file would hold it, but for `map`. A unit's file is an absolute path."""
    origins: Sequence[tuple[str, str]] = ()
    """These are places in the scenario, each with what it was made from."""


def title_of(path: Path) -> str:
    words = "".join(each if each.isprintable() and each not in "_-" else " " for each in path.stem).split()
    return " ".join(word[0].upper() + word[1:] for word in words)[:MAX_NAME].strip() or "Imported"


def check_size(path: Path, width: float, height: float) -> None:
    if max(width, height) > MAX_SIDE:
        cause = f"the map would be {width:.6g}×{height:.6g} m, and the limit is {MAX_SIDE}×{MAX_SIDE}"
        raise BadInput(path, "", cause)


def read_export(path: Path) -> bytes:
    """Read a file of another tool's. Raises BadInput if it is plainly something else under that name."""
    data = read_bytes(path)
    if is_picture(data):
        cause = "this is a picture, with no walls or tiles: give it a picture's ending, such as .png"
        raise BadInput(path, "", cause)
    for start, what in OTHER_FILES.items():
        if data.startswith(start):
            raise BadInput(path, "", f"this is {what}, and a Universal VTT or Tiled file is needed here")
    return data


def read_json_export(path: Path) -> dict[str, Any]:
    """Read another tool's JSON. Raises BadInput, before parsing it if it has too many parts."""
    if read_export(path).count(b"{") > MOST_PARTS:
        raise BadInput(path, "", TOO_MANY_PARTS)
    return read_json(path)
