"""This module works out who did what to whom in a battle, from its history."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from game.engine.events import Afflicted, Appeared, Event, RoundBegan
from game.engine.recorded_steps import Entities, HistoryStep, by_id, states
from game.grid.cells import Footprint


class Source(NamedTuple):
    side: str | None
    """This is None for the ground's own hazards, and for accidents."""
    weapon: str


class DamageDealt(Struct, frozen=True):
    """This is all that one source did to one side."""

    source: Source
    to: str
    damage: int
    """This is net of armour, and not cut to what the victim had left."""
    drops: int


class Fall(Struct, frozen=True):
    side: str
    unit: str
    round: int
    at: tuple[float, float]
    """This is the middle of where it stood, in metres."""


class DamageRecord(Struct, frozen=True):
    fielded: dict[str, int]
    """This counts, by side, the units that arrived able to fight.

    A machine and each of its crew count as one each.
    """
    falls: tuple[Fall, ...]
    harms: tuple[DamageDealt, ...]

    def fallen(self, side: str) -> int:
        return sum(fall.side == side for fall in self.falls)

    def dealt(self, side: str) -> int:
        """Return the damage that a side did to its enemies."""
        return sum(harm.damage for harm in self.harms if harm.source.side == side != harm.to)


class DamageRecorder:
    """This reads one battle's history, and counts arrivals and falls.

    Each game's subclass credits the damage.
    """

    def __init__(self) -> None:
        self.sides: dict[int, str] = {}
        """This is the side of each unit that has appeared."""
        self._fielded: Counter[str] = Counter()
        self._damage: Counter[tuple[Source, str]] = Counter()
        self._drops: Counter[tuple[Source, str]] = Counter()
        self._falls: list[Fall] = []
        self._before: Entities = ()
        self._after: Entities = ()
        self._round = 0
        self._standing: dict[int, str] = {}
        self._last_hurt: dict[int, Source] = {}

    def record(self, steps: Sequence[HistoryStep]) -> DamageRecord:
        """Return the record of a whole history. A recorder is used only once."""
        for step, state in zip(steps, states(steps), strict=True):
            self._before, self._after = self._after, state
            for event in step.events:
                self.read(event)
                self._count(event)
        harms = (DamageDealt(*key, damage, self._drops[key]) for key, damage in self._damage.items())
        return DamageRecord(dict(self._fielded), tuple(self._falls), tuple(harms))

    def read(self, event: Event) -> None:
        """Call `credit` for any damage that an event reports."""
        raise NotImplementedError

    def credit(self, source: Source, victim: int, damage: int) -> None:
        self._damage[source, self.sides[victim]] += damage
        self._last_hurt[victim] = source

    def place_of(self, id: int) -> Footprint:
        """Return where a unit is after the command being read, or before it if that took it off the field."""
        for state in map(by_id, (self._after, self._before)):
            entity = state[id]
            while entity.aboard:
                entity = state[entity.aboard.carrier]
            if entity.footprint:
                return entity.footprint
        raise LookupError(f"unit {id} is not on the field")

    def _count(self, event: Event) -> None:
        match event:
            case Appeared(unit=id) if id not in self.sides:
                self.sides[id] = event.identity.side
                if event.able:
                    self._standing[id] = event.identity.group
                    self._fielded[event.identity.side] += 1
            case RoundBegan():
                self._round = event.round
            case Afflicted(unit=id, able=False) if id in self._standing:
                side = self.sides[id]
                self._falls.append(Fall(side, self._standing.pop(id), self._round, self.place_of(id).centre))
                if id in self._last_hurt:
                    self._drops[self._last_hurt[id], side] += 1
