"""What each unit did in a battle."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from game.aegis.events import Threw, Wounded
from game.aetherfall.events import Harmed, Restored, SpellCast
from game.engine import events
from game.engine.aliases import identities
from game.engine.components import Identity
from game.text.log import LINGERING


@dataclass
class UnitStatistics:
    attacks: int = 0
    hits: int = 0
    expected: float = 0
    damage: int = 0
    fate: str = "Unhurt"


def unit_statistics(
    history: list[events.Event], cast: Mapping[int, Identity] | None = None
) -> list[tuple[Identity, UnitStatistics]]:
    """Return each unit's record, under its identity in `cast` if that is given."""
    cast = cast or identities(history)
    records: dict[int, UnitStatistics] = defaultdict(UnitStatistics)
    striker: int | None = None
    for event in history:
        match event:
            case events.Attacked() | Threw():
                striker = event.unit
                record = records[event.unit]
                record.attacks += 1
                record.hits += event.hit
                record.expected += event.chance
            case Wounded() if net := sum(wound.net for wound in event.wounds):
                if records[event.unit].fate == "Unhurt":
                    records[event.unit].fate = "Wounded"
                if striker is not None and event.cause not in LINGERING:
                    records[striker].damage += net
            case SpellCast():
                record = records[event.unit]
                record.attacks += 1
                record.hits += event.roll.success
                record.expected += event.chance
            case Harmed() if event.harm.net:
                if records[event.unit].fate == "Unhurt":
                    records[event.unit].fate = "Wounded"
                if event.by and event.by != event.unit:
                    records[event.by].damage += event.harm.net
            case Restored() if event.able and event.hp > 0:
                records[event.unit].fate = "Wounded"
            case events.TurnBegan():
                striker = event.unit
            case events.RoundBegan():
                striker = None
            case events.Afflicted() if not event.able:
                records[event.unit].fate = event.condition
            case events.Extracted():
                records[event.unit].fate = "Got out"
    return [(cast[id], records[id]) for id in sorted(cast)]
