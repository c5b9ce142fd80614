"""This module defines what a ruleset gives the window to show, in terms that hold for any ruleset."""

from enum import Enum, auto
from typing import Self

from msgspec import Struct

from game.engine.commands import Command, Pointed, Targeted
from rules.terms import Pace


class ActionGroup(Enum):
    """This says how prominent an action is."""

    MAIN = auto()
    ATTACK = auto()
    """Such an action is a row of the table of attacks, and has no button of its own."""
    TIMELY = auto()
    """Such an action is offered only while it matters, and then in plain sight."""
    MORE = auto()
    GEAR = auto()
    DROP = auto()
    MACHINE = auto()


class Action(Struct, frozen=True):
    """This is a button, with the legal commands behind it."""

    id: str
    label: str
    icon: str
    hint: str
    menu_group: ActionGroup
    cost: str = ""
    reason: str | None = None
    """This says why it can't be taken."""
    commands: tuple[Command, ...] = ()
    aimed: Targeted | None = None
    """If the action takes an enemy as its target, this is its command, with any target."""
    pointed: Pointed | None = None
    """If the action is aimed at a cell, this is its command.

    Its `commands` are only those at an enemy's, or at an obstacle.
    """
    pace: Pace | None = None
    """This is set for a way of moving that has a button of its own."""
    group: str = ""
    """Actions of one group share a button."""
    group_label: str = ""
    """This is what that button says until one of them is selected.

    If empty, the first one's label is used.
    """
    targets: tuple[int, ...] | None = None
    """This says whom an aimed action is for, unless that is every enemy."""
    family: str = ""
    """Actions that differ only in their object, such as each door, name a family and share its key."""
    urgent: bool = False
    """An urgent action is lit while it is timely and can be taken."""
    costs_nothing: bool = False
    """This is set if its `cost` comes to zero, so that it is no reason to go on with a turn."""
    effect: str = ""
    """This says in a few plain words what it gives, on its button, where its name alone would not."""


class TermText(str):
    """Text that varies, such as "Dying: 3 rounds", carries the glossary term that explains it.

    It is for showing only: msgspec can't store one, and any string made from it has lost the term.
    """

    term: str
    figure: str
    """This is the number in it that a badge on the board shows."""

    def __new__(cls, text: str, term: str = "", figure: object = "") -> Self:
        made = super().__new__(cls, text)
        made.term, made.figure = term or text, str(figure)
        return made


def as_term_text(text: str) -> TermText:
    """Return text with its term. Plain text is its own term."""
    return text if isinstance(text, TermText) else TermText(text)


class HealthTrack(Struct, frozen=True):
    """This holds one location's pools, each as what is left and its full size."""

    id: str
    label: str
    pools: tuple[tuple[int, int], ...]
    dr: int
    integrity: tuple[int, int]
    spares: int = 0
    """This is how many more times redundancy will restore it."""
    loss: str = ""
    """This says what losing it costs, where that differs from one kind of unit to the next."""
    lost: bool = False


class Gauge(Struct, frozen=True):
    label: str
    left: int
    full: int
    note: str = ""


class Meter(Struct, frozen=True):
    """This holds one pool that stands for the whole of something."""

    label: str
    left: int
    full: int
    dr: int
    marks: tuple[float, ...]
    """These are the shares at which something changes."""


class Ladder(Struct, frozen=True):
    """This holds a track of equal tiers, each with its name and its penalty."""

    label: str
    left: int
    per_tier: int
    tiers: tuple[tuple[str, int], ...]
    tier: int


class Readout(Struct, frozen=True):
    label: str
    value: str
    alarm: int = 0
    """This runs from 0, when all is well, to 3."""
    term: str = ""
    """This says what explains it in the glossary, if its label doesn't."""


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
    """This says whether its AP, stamina and ammunition mean anything."""
    ladders: tuple[Ladder, ...] = ()
    body_plan: str = ""
    """This names the outline of a body that isn't shaped like a person's."""


LEAST_PERCENT = 0.005
"""A smaller chance, or change of one, doesn't show in a whole percentage."""


def percent(chance: float) -> str:
    """Return a chance as a percentage. A real chance is never rounded to nothing, nor a risk to certainty."""
    if 0 < chance < LEAST_PERCENT:
        return "<1%"
    return ">99%" if 1 - LEAST_PERCENT <= chance < 1 - 1e-9 else f"{chance:.0%}"
