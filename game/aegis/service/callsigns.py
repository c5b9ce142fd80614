"""A soldier earns a callsign by a feat."""

from collections.abc import Collection
from random import Random

from msgspec import Struct

from game.aegis.service.deeds import Deeds
from game.aegis.service.feats import feats
from game.aegis.service.records import ServiceRecord


class Callsign(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    reason: str
    """This is a sentence that says which deed earned it."""


def earned_callsign(
    record: ServiceRecord, deeds: Deeds, taken: Collection[str], seed: int
) -> Callsign | None:
    """Return the callsign that someone who has none earns by a battle, if any. The dead earn none.

    `record` is theirs before that battle. No name in `taken` is given, and `seed` chooses among the rest.
    """
    if deeds.died:
        return None
    for feat in feats(deeds, record.missions, record.kills, record.rescues):
        free = [name for name in feat.row.callsigns if name not in taken]
        if free and feat.amount >= feat.row.callsign_at:
            return Callsign(Random(seed).choice(free), feat.sentence)
    return None
