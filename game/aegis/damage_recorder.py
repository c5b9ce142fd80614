"""This module credits each wound in an Ash & Aegis battle to whoever dealt it."""

from game.aegis.events import Blasted, Wounded
from game.aegis.wound_causes import WoundCause, acid_burn_location, cause_of
from game.engine.components import Cloud, CloudKind
from game.engine.damage_record import DamageRecorder, Source
from game.engine.events import (
    Afflicted,
    Attacked,
    CloudCleared,
    CloudFormed,
    Event,
    Rolled,
    RoundBegan,
    TurnBegan,
)
from game.grid.cells import distance
from rules.aegis.book import Book
from rules.aegis.health.contamination import ACID, TOXIN
from rules.aegis.terms import Location, Payload

ACCIDENTS = {WoundCause.CRASH: "Crash", WoundCause.LACE: "Lace backlash", WoundCause.TOXIN: TOXIN}
"""No side deals these wounds. Each has the name that a report lists it under."""


class AegisDamageRecorder(DamageRecorder):
    """A wound's event doesn't say who dealt it, so this follows what led up to it."""

    def __init__(self, book: Book) -> None:
        super().__init__()
        self._book = book
        self._acting: str | None = None
        self._rolling: tuple[str, str | None] = "", None
        self._shot = self._blast = self._latest = Source(None, "")
        self._spray: Blasted | None = None
        self._clouds: dict[Cloud, Source] = {}
        self._burns: dict[tuple[int, Location], Source] = {}

    def read(self, event: Event) -> None:
        match event:
            case RoundBegan():
                self._spray = None
            case TurnBegan():
                self._acting, self._spray = self.sides[event.unit], None
            case Attacked():
                self._shot = Source(self.sides[event.unit], event.weapon)
            case Rolled():
                self._rolling = event.purpose, self.sides[event.unit]
            case Blasted():
                # A breach is rolled for by the machine that bursts. Any other blast is the actor's doing.
                purpose, roller = self._rolling
                self._blast = Source(roller if purpose == event.item else self._acting, event.item)
                self._spray = event if event.blast.payload is Payload.ACID else None
            case CloudFormed(cloud=cloud) if cloud.kind in (CloudKind.FIRE, CloudKind.CAUSTIC):
                weapon = self._blast.weapon if cloud.kind is CloudKind.FIRE else ACID
                self._clouds[cloud] = Source(self.sides[cloud.by], weapon)
            case CloudCleared():
                self._clouds.pop(event.cloud, None)
            case Wounded():
                self._latest = self._source(event)
                if net := sum(wound.net for wound in event.wounds):
                    self.credit(self._latest, event.unit, net)
            case Afflicted() if location := acid_burn_location(event.condition):
                self._burns[event.unit, location] = self._acid_on(event.unit) or Source(None, ACID)

    def _source(self, event: Wounded) -> Source:
        match cause_of(self._book, event.cause):
            case WoundCause.ATTACK:
                return self._shot
            case WoundCause.CAPSULE:
                return self._latest
            case WoundCause.FIRE:
                return self._cloud_on(event.unit, CloudKind.FIRE) or Source(None, event.cause)
            case WoundCause.ACID:
                return self._burns.get((event.unit, event.location), Source(None, ACID))
            case WoundCause.BLAST:
                return self._blast
            case WoundCause.CONTAMINATION:
                return Source(None, event.cause)
            case cause if cause in ACCIDENTS:
                return Source(None, ACCIDENTS[cause])
        return Source(self._acting, event.cause)

    def _acid_on(self, id: int) -> Source | None:
        if self._spray and distance(self._spray.at, self.place_of(id)) <= self._spray.blast.radius:
            return self._blast
        return self._cloud_on(id, CloudKind.CAUSTIC)

    def _cloud_on(self, id: int, kind: CloudKind) -> Source | None:
        place, clouds = self.place_of(id), reversed(self._clouds.items())
        return next((source for cloud, source in clouds if cloud.kind is kind and cloud.touches(place)), None)
