"""This module stores the scenarios that the player has won against the bots."""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from game.files.in_place_edits import read_record, update_record
from game.files.player_folder import home
from game.files.reading import FORMAT

NOUN = "list of victories"


class Victories(Struct, frozen=True, forbid_unknown_fields=True):
    format: int = FORMAT
    won: tuple[str, ...] = ()
    """These are the scenarios' names."""


def _path() -> Path:
    return home() / "victories.toml"


def read_victories() -> tuple[str, ...]:
    """Return the names of the scenarios that have been won. Raises BadInput."""
    return read_record(_path(), Victories, NOUN).won


def record_victory(scenario: str) -> None:
    """Record that a scenario has been won. Raises BadInput."""

    def with_it(old: Victories) -> Victories:
        return old if scenario in old.won else replace(old, won=(*old.won, scenario))

    update_record(_path(), Victories, NOUN, with_it)
