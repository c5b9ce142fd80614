"""Who did what to whom in a battle, from its record."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from game.aegis.events import Blasted, Wounded
from game.aetherfall.events import Harmed
from game.engine import events
from game.engine.components import Cloud, CloudKind, Entity
from game.engine.history import Entities, HistoryStep, states
from game.grid.cells import Footprint, distance
from rules.aegis.book import Book
from rules.aegis.health.contamination import ACID, TOXIN
from rules.aegis.terms import Payload

MISHAPS = {"Crash": "Crash", "Lace": "Lace backlash", "Toxin": TOXIN}
"""The causes of wounds that no side deals."""


class Source(NamedTuple):
    side: str | None
    """None for the ground's own hazards, and for accidents."""
    weapon: str


class DamageDealt(Struct, frozen=True):
    """All that one source did to one side."""

    source: Source
    to: str
    damage: int
    """Net of armour, and not cut to what the victim had left."""
    drops: int


class Fall(Struct, frozen=True):
    side: str
    unit: str
    round: int
    at: tuple[float, float]
    """The middle of where it stood, in metres."""


class DamageRecord(Struct, frozen=True):
    fielded: dict[str, int]
    """By side: those that arrived able to fight. A machine and each of its crew count as one each."""
    falls: tuple[Fall, ...]
    harms: tuple[DamageDealt, ...]

    def fallen(self, side: str) -> int:
        return sum(fall.side == side for fall in self.falls)

    def dealt(self, side: str) -> int:
        """To its enemies."""
        return sum(harm.damage for harm in self.harms if harm.source.side == side != harm.to)


def damage_record_of(book: Book, steps: Sequence[HistoryStep]) -> DamageRecord:
    clerk = _Clerk(book)
    for step, state in zip(steps, states(steps), strict=True):
        clerk.turn_to(state)
        for event in step.events:
            clerk.read(event)
    harms = (DamageDealt(*key, damage, clerk.drops[key]) for key, damage in clerk.damage.items())
    return DamageRecord(dict(clerk.fielded), tuple(clerk.falls), tuple(harms))


class _Clerk:
    """A wound's event doesn't say who dealt it, so this follows what led up to it."""

    def __init__(self, book: Book) -> None:
        self.fielded: Counter[str] = Counter()
        self.damage: Counter[tuple[Source, str]] = Counter()
        self.drops: Counter[tuple[Source, str]] = Counter()
        self.falls: list[Fall] = []
        self._mishaps = MISHAPS | {each.label: each.label for track in book.stages.values() for each in track}
        self._before: Entities = ()
        self._after: Entities = ()
        self._round = 0
        self._sides: dict[int, str] = {}
        self._standing: dict[int, str] = {}
        self._acting: str | None = None
        self._rolling: tuple[str, str | None] = "", None
        self._shot = self._blast = self._latest = Source(None, "")
        self._spray: Blasted | None = None
        self._clouds: dict[Cloud, Source] = {}
        self._burns: dict[tuple[int, str], Source] = {}
        self._last_hurt: dict[int, Source] = {}

    def turn_to(self, state: Entities) -> None:
        self._before, self._after = self._after, state

    def read(self, event: events.Event) -> None:
        match event:
            case events.Appeared(unit=id) if id not in self._sides:
                self._sides[id] = event.identity.side
                if event.able:
                    self._standing[id] = event.identity.group
                    self.fielded[event.identity.side] += 1
            case events.RoundBegan():
                self._round, self._spray = event.round, None
            case events.TurnBegan():
                self._acting, self._spray = self._sides[event.unit], None
            case events.Attacked():
                self._shot = Source(self._sides[event.unit], event.weapon)
            case events.Rolled():
                self._rolling = event.purpose, self._sides[event.unit]
            case Blasted():
                # A breach is rolled for by the machine that bursts. Any other blast is the actor's doing.
                purpose, roller = self._rolling
                self._blast = Source(roller if purpose == event.item else self._acting, event.item)
                self._spray = event if event.blast.payload is Payload.ACID else None
            case events.CloudFormed(cloud=cloud) if cloud.kind in (CloudKind.FIRE, CloudKind.CAUSTIC):
                weapon = self._blast.weapon if cloud.kind is CloudKind.FIRE else ACID
                self._clouds[cloud] = Source(self._sides[cloud.by], weapon)
            case events.CloudCleared():
                self._clouds.pop(event.cloud, None)
            case Wounded():
                self._wounded(event)
            case Harmed(harm=harm) if harm.net:
                dealer = None if event.by in (None, event.unit) else self._sides[event.by or 0]
                self._last_hurt[event.unit] = source = Source(dealer, harm.cause)
                self.damage[source, self._sides[event.unit]] += harm.net
            case events.Afflicted():
                self._afflicted(event)

    def _wounded(self, event: Wounded) -> None:
        self._latest = self._source(event)
        if net := sum(wound.net for wound in event.wounds):
            self.damage[self._latest, self._sides[event.unit]] += net
            self._last_hurt[event.unit] = self._latest

    def _source(self, event: Wounded) -> Source:
        match event.cause:
            case "":
                return self._shot
            case "Capsule":
                return self._latest
            case "Fire":
                return self._cloud_on(event.unit, CloudKind.FIRE) or Source(None, "Fire")
            case "Acid":
                burn = f"Acid on {event.location.label.lower()}"
                return self._burns.get((event.unit, burn), Source(None, ACID))
            case cause if cause.endswith(" zone"):
                return self._blast
            case cause if cause in self._mishaps:
                return Source(None, self._mishaps[cause])
        return Source(self._acting, event.cause)

    def _afflicted(self, event: events.Afflicted) -> None:
        id, side = event.unit, self._sides[event.unit]
        if event.condition.startswith("Acid on "):
            sprayed = self._spray and distance(self._spray.at, self._place(id)) <= self._spray.blast.radius
            source = self._blast if sprayed else self._cloud_on(id, CloudKind.CAUSTIC)
            self._burns[id, event.condition] = source or Source(None, ACID)
        if not event.able and id in self._standing:
            self.falls.append(Fall(side, self._standing.pop(id), self._round, self._place(id).centre))
            if id in self._last_hurt:
                self.drops[self._last_hurt[id], side] += 1

    def _cloud_on(self, id: int, kind: CloudKind) -> Source | None:
        place, clouds = self._place(id), reversed(self._clouds.items())
        return next((source for cloud, source in clouds if cloud.kind is kind and cloud.touches(place)), None)

    def _place(self, id: int) -> Footprint:
        """After this command, unless that took it off the field."""
        for state in (self._after, self._before):
            entity: Entity = state[id - 1]
            while entity.aboard:
                entity = state[entity.aboard.carrier - 1]
            if entity.footprint:
                return entity.footprint
        raise LookupError(f"unit {id} is not on the field")
