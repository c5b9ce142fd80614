"""What a ruleset gives the window to show, in terms that hold for any ruleset."""

from enum import Enum, auto
from typing import Self

from msgspec import Struct

from game.engine.commands import Command, Pointed, Targeted
from rules.terms import Pace


class ActionGroup(Enum):
    """How prominent an action is."""

    MAIN = auto()
    TIMELY = auto()
    """Offered only while it matters, and then in plain sight."""
    MORE = auto()
    GEAR = auto()
    DROP = auto()
    MACHINE = auto()


class Action(Struct, frozen=True):
    """A button, with the legal commands behind it."""

    id: str
    label: str
    icon: str
    hint: str
    shelf: ActionGroup
    cost: str = ""
    reason: str | None = None
    """Why it can't be taken."""
    commands: tuple[Command, ...] = ()
    aimed: Targeted | None = None
    """For an action that takes an enemy as its target: the command, with any target."""
    pointed: Pointed | None = None
    """For one that is aimed at any cell. Its `commands` are only those at an enemy's, or at an obstacle."""
    pace: Pace | None = None
    """For a way of moving that has a button of its own."""
    group: str = ""
    """Actions of one group share a button."""
    group_label: str = ""
    """What that button says until one of them is selected. With none, the first one's label."""
    targets: tuple[int, ...] | None = None
    """Whom an aimed action is for, unless that is every enemy."""


class TermText(str):
    """Text that varies, such as "Dying: 3 rounds", carries the glossary term that explains it.

    It is for showing only: msgspec can't store one, and any string made from it has lost the term.
    """

    term: str

    def __new__(cls, text: str, term: str = "") -> Self:
        made = super().__new__(cls, text)
        made.term = term or text
        return made


class HealthTrack(Struct, frozen=True):
    """One location's pools, each as what is left and its full size."""

    id: str
    label: str
    pools: tuple[tuple[int, int], ...]
    dr: int
    integrity: tuple[int, int]
    spares: int = 0
    """How many more times redundancy will restore it."""


class Gauge(Struct, frozen=True):
    label: str
    left: int
    full: int
    note: str = ""


class Meter(Struct, frozen=True):
    """One pool that stands for the whole of something."""

    label: str
    left: int
    full: int
    dr: int
    marks: tuple[float, ...]
    """The shares at which something changes."""


class Ladder(Struct, frozen=True):
    """A track of equal tiers, each with its name and its penalty."""

    label: str
    left: int
    per_tier: int
    tiers: tuple[tuple[str, int], ...]
    tier: int


class Readout(Struct, frozen=True):
    label: str
    value: str
    alarm: int = 0
    """From 0, for all is well, to 3."""
    term: str = ""
    """What explains it in the glossary, if its label doesn't."""


class Card(Struct, frozen=True):
    name: str
    attributes: str
    status: str
    tracks: tuple[HealthTrack, ...]
    points: Gauge
    stamina: Gauge
    ammunition: Gauge
    conditions: tuple[str, ...]
    details: tuple[str, ...]
    meter: Meter | None = None
    readouts: tuple[Readout, ...] = ()
    acts: bool = True
    """Whether its AP, stamina and ammunition mean anything."""
    ladders: tuple[Ladder, ...] = ()


def percent(chance: float) -> str:
    """Never rounds a real chance to nothing, or a risk to certainty."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-9 else f"{chance:.0%}"
