"""What an importer makes of a file."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from game.files.reading import MAX_NAME, BadInput
from game.grid.maps import MAX_SIDE, Map


class Imported(NamedTuple):
    map: Map
    warnings: Sequence[str] = ()
    scenario: dict[str, Any] | None = None
    """As its file would hold it, but for `map`. A unit's file is an absolute path."""
    origins: Sequence[tuple[str, str]] = ()
    """Places in the scenario, each with what it was made from."""


def title_of(path: Path) -> str:
    words = "".join(each if each.isprintable() and each not in "_-" else " " for each in path.stem).split()
    return " ".join(word[0].upper() + word[1:] for word in words)[:MAX_NAME].strip() or "Imported"


def check_size(path: Path, width: float, height: float) -> None:
    if max(width, height) > MAX_SIDE:
        cause = f"the map would be {width:.6g}×{height:.6g} m, and the limit is {MAX_SIDE}×{MAX_SIDE}"
        raise BadInput(path, "", cause)
