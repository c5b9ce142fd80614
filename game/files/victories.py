"""The scenarios that the player has won against the bots."""

from pathlib import Path

import msgspec
import tomlkit
from msgspec import Struct

from game.files.reading import FORMAT, BadInput, read_as
from game.files.storage import home, room_for, set_aside
from game.files.writing import write_whole


class Victories(Struct, frozen=True, forbid_unknown_fields=True):
    format: int = FORMAT
    won: tuple[str, ...] = ()
    """By the scenario's name."""


def _path() -> Path:
    return home() / "victories.toml"


def read_victories() -> tuple[str, ...]:
    """Raises BadInput."""
    return read_as(_path(), Victories, "list of victories").won if _path().exists() else ()


def note_victory(scenario: str) -> None:
    """A file that can't be read is set aside, not written over. Raises BadInput."""
    try:
        won = read_victories()
    except BadInput:
        set_aside(_path())
        won = ()
    if scenario not in won:
        data = msgspec.to_builtins(Victories(won=(*won, scenario)))
        write_whole(room_for(_path()), tomlkit.dumps(data).encode())
