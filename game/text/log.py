"""This module turns events into the lines of the dice log."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from msgspec import Struct

from game.engine import events
from game.engine.components import Identity


class Tone(Enum):
    QUIET = auto()
    SUCCESS = auto()
    NOTICE = auto()


class LogEntry(Struct, frozen=True):
    text: str
    detail: str = ""
    dice: tuple[int, ...] = ()
    lit: int | None = None
    """This face chose the hit location."""
    verdict: str = ""
    score: str = ""
    tone: Tone = Tone.QUIET
    side: str | None = None
    working: tuple[str, ...] = ()
    """These lines show the sums in full."""
    minor: bool = False
    """A minor roll follows from a hit, and shouldn't crowd the hit out."""
    major: bool = False
    """A major entry has no dice, but belongs in the short log."""


class Log:
    """This log words the events that any game has. Each game's subclass words its own."""

    def __init__(self, history: Iterable[events.Event] = ()) -> None:
        self.entries: list[LogEntry] = []
        self._cast: dict[int, Identity] = {}
        for event in history:
            self.add(event)

    def add(self, event: events.Event) -> None:
        if isinstance(event, events.Appeared):
            self._cast[event.unit] = event.identity
        elif entry := self.entry(event):
            self.entries.append(entry)

    def entry(self, event: events.Event) -> LogEntry | None:
        match event:
            case events.RoundBegan():
                return LogEntry(f"Round {event.round}")
            case events.Announced():
                return LogEntry(event.text, tone=Tone.NOTICE)
            case events.Progressed():
                return LogEntry(
                    f"{event.side_name}: {event.label}",
                    f"{event.have} of {'at least ' if event.at_least else ''}{event.need}",
                    tone=Tone.NOTICE,
                    side=event.side,
                )
            case events.BonusDecided():
                return LogEntry(bonus_line(event), tone=Tone.NOTICE, side=event.side, major=True)
            case events.Ended():
                return LogEntry("The battle is over", tone=Tone.NOTICE)
            case events.Rolled():
                return LogEntry(self.name(event.unit), event.purpose, (event.face,), verdict=event.result)
            case events.Acted():
                return LogEntry(f"{self.name(event.unit)} {event.deed}")
            case events.Afflicted() if event.clock:
                return LogEntry(fall_line(self.name(event.unit), event), tone=Tone.NOTICE, major=True)
            case events.Afflicted():
                return LogEntry(
                    f"{self.name(event.unit)}: {event.condition}", tone=Tone.NOTICE, major=not event.able
                )
        return None

    def name(self, unit: int) -> str:
        return self._cast[unit].name


def bonus_line(event: events.BonusDecided) -> str:
    return f"Bonus {'met' if event.met else 'lost'}: {event.label}"


def fall_line(name: str, event: events.Afflicted) -> str:
    return dying_line(name, event.clock) if event.clock else f"{name} is {event.condition.lower()}"


def dying_line(name: str, clock: int) -> str:
    return f"{name} is down: {clock} {'round' if clock == 1 else 'rounds'} to live"


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


class Caption(NamedTuple):
    """A caption explains a roll to someone walking past."""

    headline: str
    text: str
