"""The kiosk's scores."""

from datetime import date
from pathlib import Path

import msgspec
import tomlkit
from msgspec import Struct

from game.files.reading import FORMAT, BadInput, read_as
from game.files.storage import home, room_for, set_aside
from game.files.writing import write_whole

PLACES = 8
"""On a day's board."""


class Score(Struct, frozen=True, forbid_unknown_fields=True):
    day: date
    name: str
    scenario: str
    points: int


class Scores(Struct, frozen=True, forbid_unknown_fields=True):
    format: int = FORMAT
    scores: tuple[Score, ...] = ()


def scores_path() -> Path:
    return home() / "scores.toml"


def read_scores() -> tuple[Score, ...]:
    """Of every day. Raises BadInput."""
    return read_as(scores_path(), Scores, "list of scores").scores if scores_path().exists() else ()


def best_of(scores: tuple[Score, ...], day: date) -> list[Score]:
    """A tie goes to whoever came first."""
    return sorted((each for each in scores if each.day == day), key=lambda each: -each.points)[:PLACES]


def write_scores(scores: tuple[Score, ...]) -> None:
    """A file that can't be read is set aside, not written over. Raises BadInput."""
    try:
        read_scores()
    except BadInput:
        set_aside(scores_path())
    data = msgspec.to_builtins(Scores(FORMAT, scores), builtin_types=[date])
    write_whole(room_for(scores_path()), tomlkit.dumps({**data, "scores": list(data["scores"])}).encode())
