"""This module counts what each unit did in a battle."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from game.aegis.causes import is_lingering
from game.aegis.events import Threw, Wounded
from game.aetherfall.events import Harmed, Restored, SpellCast
from game.engine import events
from game.engine.aliases import identities
from game.engine.components import Identity


class Fate(StrEnum):
    """How a unit that was not put out of action ended the battle."""

    UNHURT = "Unhurt"
    WOUNDED = "Wounded"
    EXTRACTED = "Got out"


@dataclass
class UnitStatistics:
    attacks: int = 0
    hits: int = 0
    expected: float = 0
    damage: int = 0
    fate: Fate | str = Fate.UNHURT
    """For a unit that was put out of action, it is the name of its condition."""

    @property
    def out_of_action(self) -> bool:
        return not isinstance(self.fate, Fate)


def unit_statistics(
    history: list[events.Event], names: Mapping[int, Identity] | None = None
) -> list[tuple[Identity, UnitStatistics]]:
    """Return each unit's record, under its identity in `names` if that is given."""
    names = names or identities(history)
    records: dict[int, UnitStatistics] = defaultdict(UnitStatistics)
    attacker: int | None = None
    for event in history:
        match event:
            case events.Attacked() | Threw():
                attacker = event.unit
                record = records[event.unit]
                record.attacks += 1
                record.hits += event.hit
                record.expected += event.chance
            case Wounded() if net := sum(wound.net for wound in event.wounds):
                if records[event.unit].fate is Fate.UNHURT:
                    records[event.unit].fate = Fate.WOUNDED
                if attacker is not None and not is_lingering(event.cause):
                    records[attacker].damage += net
            case SpellCast():
                record = records[event.unit]
                record.attacks += 1
                record.hits += event.roll.success
                record.expected += event.chance
            case Harmed() if event.harm.net:
                if records[event.unit].fate is Fate.UNHURT:
                    records[event.unit].fate = Fate.WOUNDED
                if event.by and event.by != event.unit:
                    records[event.by].damage += event.harm.net
            case Restored() if event.able and event.hp > 0:
                records[event.unit].fate = Fate.WOUNDED
            case events.TurnBegan():
                attacker = event.unit
            case events.RoundBegan():
                attacker = None
            case events.Afflicted() if not event.able:
                records[event.unit].fate = event.condition
            case events.Extracted():
                records[event.unit].fate = Fate.EXTRACTED
    return [(names[id], records[id]) for id in sorted(names)]
