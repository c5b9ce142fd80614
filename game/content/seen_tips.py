"""This module stores which first-time tips the player has seen."""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from game.files.in_place_edits import read_record, update_record
from game.files.player_folder import home
from game.files.reading import FORMAT

NOUN = "list of tips"


class SeenTips(Struct, frozen=True, forbid_unknown_fields=True):
    format: int = FORMAT
    seen: tuple[str, ...] = ()
    """Each is a game's name and a subject, as in `aegis:smoke`."""


def _path() -> Path:
    return home() / "tips.toml"


def read_seen_tips() -> tuple[str, ...]:
    """Raises BadInput."""
    return read_record(_path(), SeenTips, NOUN).seen


def record_seen_tip(id: str) -> None:
    """Raises BadInput."""
    update_record(
        _path(), SeenTips, NOUN, lambda old: old if id in old.seen else replace(old, seen=(*old.seen, id))
    )


def clear_seen_tips() -> None:
    """Raises BadInput."""
    update_record(_path(), SeenTips, NOUN, lambda old: replace(old, seen=()))
