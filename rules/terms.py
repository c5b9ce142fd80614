"""This module defines the words that both games use."""

from enum import StrEnum
from typing import NamedTuple

from rules.cached_property import once


class Term(StrEnum):
    @once
    def label(self) -> str:
        return self.replace("-", " ").capitalize()


class Pace(Term):
    WALK = "walk"
    RUN = "run"
    SPRINT = "sprint"
    CRAWL = "crawl"
    BURROW = "burrow"
    JUMP = "jump"
    DRIVE = "drive"
    TREAD = "tread"


class Light(Term):
    DAY = "day"
    DIM = "dim"
    DARK = "dark"


class FireMode(Term):
    SINGLE = "single"
    BURST = "burst"
    FULL_AUTO = "full-auto"


class AttackKind(Term):
    """This says how an attack is made."""

    STANDARD = "standard"
    THROWN = "thrown"
    SNAP_SHOT = "snap-shot"
    OVERWATCH = "overwatch"
    DOUBLE_TAP = "double-tap"


class Modifier(NamedTuple):
    """A modifier is one labelled number in a sum, such as a bonus to a roll."""

    label: str
    value: int
