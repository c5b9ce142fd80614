"""A side's people say a few words at the moments that matter.

The words follow from the side's own history alone, so they use no dice and tell nothing new.
"""

import math
import tomllib
from collections import Counter
from collections.abc import Iterable
from enum import StrEnum, auto
from functools import cache
from importlib.resources import files
from typing import NamedTuple, Protocol, runtime_checkable
from zlib import crc32

from game.engine import events
from game.engine.components import Identity
from game.grid.cells import Cell

BADLY_HURT = 0.5
"""Someone whose health drops to this share, or under it, says so once."""
BESIDE = 3
"""Someone within this many cells of a friend who stops dying is taken to have saved them."""


class Occasion(StrEnum):
    CONTACT = auto()
    KILL = auto()
    HURT = auto()
    FALL = auto()
    RESCUE = auto()
    OBJECTIVE = auto()


ROUNDS_BETWEEN = {Occasion.KILL: 2, Occasion.HURT: 2}
"""These come often, so they are spoken of only once in this many rounds. The rest may be once a round."""


class Remark(NamedTuple):
    speaker: int
    occasion: Occasion
    text: str


@runtime_checkable
class HealthChanged(Protocol):
    """Each game has its own events for wounds and healing, and all of them have these."""

    unit: int
    health: float


class Chatter:
    """It hears a side's events in order. With no side, nobody speaks."""

    def __init__(self, side: str | None, history: Iterable[events.Event] = ()) -> None:
        self._side, self._round = side, 0
        self._known: dict[int, Identity] = {}
        self._cells: dict[int, Cell] = {}
        self._able: set[int] = set()
        self._dying: set[int] = set()
        self._hurt: set[int] = set()
        self._actor: int | None = None
        self._target: int | None = None
        """This is whom the actor last attacked."""
        self._has_seen_enemy = False
        self._counts: Counter[Occasion] = Counter()
        self._quiet_until: dict[Occasion, int] = {}
        for event in history:
            self.hear(event)

    def can_speak(self, unit: int | None) -> bool:
        """Say whether a unit is one of the side's people, and is conscious and on the field."""
        return unit is not None and unit in self._able and self._is_own_person(unit)

    def hear(self, event: events.Event) -> Remark | None:
        """Take in the next event, and return what someone says about it, if anything."""
        match event:
            case events.RoundBegan():
                self._round, self._actor, self._target = event.round, None, None
            case events.TurnBegan():
                self._actor, self._target = event.unit, None
            case events.Appeared():
                return self._on_appearing(event)
            case events.Moved():
                self._actor, self._cells[event.unit] = event.unit, event.path[-1]
                return self._report_contact()
            case events.Attacked():
                self._actor, self._target = event.unit, event.target
                return self._report_contact()
            case events.Shifted():
                self._cells[event.unit] = event.to
            case events.Extracted():
                self._able.discard(event.unit)
            case events.Afflicted() if event.unit in self._known:
                return self._on_condition(event)
            case events.Progressed() if event.side == self._side and event.have == event.need:
                speaker = self._actor if self.can_speak(self._actor) else next(iter(self._speakers()), None)
                return None if event.at_least else self._say(speaker, Occasion.OBJECTIVE)
            case HealthChanged() if 0 < event.health <= BADLY_HURT and event.unit not in self._hurt:
                self._hurt.add(event.unit)
                return self._say(event.unit, Occasion.HURT)
        return None

    def _is_own_person(self, unit: int) -> bool:
        return self._known[unit].side == self._side and bool(self._known[unit].role)

    def _speakers(self) -> list[int]:
        return [unit for unit in self._known if self.can_speak(unit)]

    def _on_appearing(self, event: events.Appeared) -> Remark | None:
        self._known[event.unit], self._cells[event.unit] = event.identity, event.footprint.cell
        if not event.able:
            self._able.discard(event.unit)
            if self._is_own_person(event.unit):
                self._dying.add(event.unit)
            return None
        self._able.add(event.unit)
        self._has_seen_enemy |= event.identity.side != self._side
        return self._report_contact()

    def _report_contact(self) -> Remark | None:
        """Have the first of the side's people to act, once an enemy has been seen, say so."""
        if self._has_seen_enemy and not self._counts[Occasion.CONTACT]:
            return self._say(self._actor, Occasion.CONTACT)
        return None

    def _on_condition(self, event: events.Afflicted) -> Remark | None:
        unit, who = event.unit, self._known[event.unit]
        falls = unit in self._able and not event.able
        saved = unit in self._dying and not (event.clock or event.dead) and self._is_tended(unit)
        (self._able.add if event.able else self._able.discard)(unit)
        if event.clock:
            self._dying.add(unit)
        elif saved or event.dead:
            self._dying.discard(unit)
        if who.side != self._side:
            return self._say(self._actor, Occasion.KILL) if falls and unit == self._target else None
        if not self._is_own_person(unit):
            return None
        if falls:
            nearest = min(
                self._speakers(),
                key=lambda each: math.dist(self._cells[each], self._cells[unit]),
                default=None,
            )
            return self._say(nearest, Occasion.FALL, who)
        return self._say(self._actor, Occasion.RESCUE, who) if saved else None

    def _is_tended(self, unit: int) -> bool:
        """Say whether another of the side's people is acting, from close by."""
        helper = self._actor
        if helper is None or helper == unit or not self.can_speak(helper):
            return False
        return math.dist(self._cells[helper], self._cells[unit]) <= BESIDE

    def _say(self, speaker: int | None, occasion: Occasion, about: Identity | None = None) -> Remark | None:
        if speaker is None or not self.can_speak(speaker) or self._round < self._quiet_until.get(occasion, 0):
            return None
        self._quiet_until[occasion] = self._round + ROUNDS_BETWEEN.get(occasion, 1)
        # The id of the side's first unit differs from battle to battle. No line comes again until all have.
        first = next(unit for unit, who in self._known.items() if who.side == self._side)
        lines = sorted(lines_for(occasion), key=lambda line: crc32(f"{line} {first} {line}".encode()))
        line = lines[self._counts[occasion] % len(lines)]
        self._counts[occasion] += 1
        return Remark(speaker, occasion, line.format(name=about and (about.callsign or about.name)))


@cache
def lines_for(occasion: Occasion) -> list[str]:
    return list(tomllib.loads((files("assets") / "spoken_lines.toml").read_text("utf-8"))[occasion])
