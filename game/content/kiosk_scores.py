"""This module stores the kiosk's scores."""

from collections.abc import Callable
from datetime import date
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from game.files.in_place_edits import read_record, update_record
from game.files.player_folder import home
from game.files.reading import FORMAT

NOUN = "list of scores"
PLACES = 8
"""This is the number of places on a day's board."""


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
    """Return the scores of every day. Raises BadInput."""
    return read_record(scores_path(), Scores, NOUN).scores


def best_of(scores: tuple[Score, ...], day: date) -> list[Score]:
    """Return a day's best scores. A tie goes to whoever came first."""
    return sorted((each for each in scores if each.day == day), key=lambda each: -each.points)[:PLACES]


def update_scores(change: Callable[[tuple[Score, ...]], tuple[Score, ...]]) -> tuple[Score, ...]:
    """Change the scores as they now stand, another kiosk's among them, and return them. Raises BadInput."""
    return update_record(
        scores_path(), Scores, NOUN, lambda old: replace(old, scores=change(old.scores))
    ).scores
