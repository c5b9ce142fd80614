"""This module counts what each unit did in a battle."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum

from game.engine import events
from game.engine.components import Identity
from game.engine.enemy_aliases import identities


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
    wounds: int = 0
    """This counts the hits that got through its armour."""
    fate: Fate | str = Fate.UNHURT
    """For a unit that was put out of action, it is the name of its condition."""

    @property
    def out_of_action(self) -> bool:
        return not isinstance(self.fate, Fate)

    def count_attack(self, hit: bool, chance: float) -> None:
        self.attacks += 1
        self.hits += hit
        self.expected += chance

    def mark_wounded(self) -> None:
        self.wounds += 1
        if self.fate is Fate.UNHURT:
            self.fate = Fate.WOUNDED


@dataclass
class Tally:
    """A tally holds the statistics so far, as a history is read."""

    records: dict[int, UnitStatistics] = field(default_factory=lambda: defaultdict(UnitStatistics))
    attacker: int | None = None
    """This unit is credited with a wound whose event names nobody."""


EventCounter = Callable[[Tally, events.Event], None]
"""It adds to a tally an event that only one game has."""


def unit_statistics(
    history: list[events.Event], count_own: EventCounter
) -> list[tuple[Identity, UnitStatistics]]:
    names, records = identities(history), statistics_by_id(history, count_own)
    return [(names[id], records[id]) for id in sorted(names)]


def statistics_by_id(history: list[events.Event], count_own: EventCounter) -> dict[int, UnitStatistics]:
    """Return the records by unit id. Looking up a unit that did nothing gives an empty record."""
    tally = Tally()
    records = tally.records
    for event in history:
        match event:
            case events.Attacked():
                tally.attacker = event.unit
                records[event.unit].count_attack(event.hit, event.chance)
            case events.TurnBegan():
                tally.attacker = event.unit
            case events.RoundBegan():
                tally.attacker = None
            case events.Afflicted() if not event.able:
                records[event.unit].fate = event.condition
            case events.Extracted():
                records[event.unit].fate = Fate.EXTRACTED
            case _:
                count_own(tally, event)
    return records
