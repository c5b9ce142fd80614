"""This module counts the throws and wounds of Ash & Aegis."""

from game.aegis.events import Threw, Wounded
from game.aegis.wound_causes import is_lingering
from game.engine.events import Event
from game.match.unit_statistics import Tally


def count_event(tally: Tally, event: Event) -> None:
    match event:
        case Threw():
            tally.attacker = event.unit
            tally.records[event.unit].count_attack(event.hit, event.chance)
        case Wounded() if net := sum(wound.net for wound in event.wounds):
            tally.records[event.unit].mark_wounded()
            if tally.attacker is not None and not is_lingering(event.cause):
                tally.records[tally.attacker].damage += net
