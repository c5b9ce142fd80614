"""A service record sums a person's battles. Files store these structs, so their keys must not change."""

from msgspec import Struct

from game.aegis.service.deeds import Deeds
from game.aegis.service.feats import feats
from rules.aegis.terms import Location
from rules.looks import Looks

NOTABLE_LINES = 4


class NotableLine(Struct, frozen=True, forbid_unknown_fields=True):
    mission: str = ""
    text: str = ""


class ServiceRecord(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    missions: int = 0
    wins: int = 0
    kills: int = 0
    rescues: int = 0
    wounds: int = 0
    notable: tuple[NotableLine, ...] = ()
    """These are the latest few, the oldest first, with at most one for a mission."""


class Fallen(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """This is someone who died, as a memorial shows them."""

    name: str
    callsign: str = ""
    miniature: str = ""
    looks: Looks = Looks()
    scars: tuple[Location, ...] = ()
    fate: str = ""
    """This is a sentence that says how and where they died."""
    record: ServiceRecord = ServiceRecord()
    date: str = ""
    """This is shown as it is written, so it may be a day of the calendar or of a campaign."""


def with_mission(record: ServiceRecord, deeds: Deeds, mission_name: str, won: bool) -> ServiceRecord:
    """Return a record with one more battle in it."""
    lines = [
        NotableLine(mission_name, feat.sentence)
        for feat in feats(deeds)
        if feat.row.notable_at is not None and feat.amount >= feat.row.notable_at
    ]
    return ServiceRecord(
        missions=record.missions + 1,
        wins=record.wins + won,
        kills=record.kills + deeds.kill_count,
        rescues=record.rescues + deeds.rescues,
        wounds=record.wounds + len(deeds.wounds),
        notable=(*record.notable, *lines[:1])[-NOTABLE_LINES:],
    )


def fate_of(deeds: Deeds, mission_name: str) -> str:
    """Return the sentence that a memorial has for someone who died in a battle."""
    if not deeds.felled_by:
        return f"Died at {mission_name}."
    return f"Killed at {mission_name} by an enemy {deeds.felled_by}."
