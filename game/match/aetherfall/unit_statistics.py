"""This module counts the spells, harm and healing of Aetherfall."""

from game.aetherfall.events import Harmed, Restored, SpellCast
from game.engine.events import Event
from game.match.unit_statistics import Fate, Tally


def count_event(tally: Tally, event: Event) -> None:
    match event:
        case SpellCast():
            tally.records[event.unit].count_attack(event.roll.success, event.chance)
        case Harmed() if event.harm.net:
            tally.records[event.unit].mark_wounded()
            if event.by and event.by != event.unit:
                tally.records[event.by].damage += event.harm.net
        case Restored() if event.able and event.hp > 0:
            tally.records[event.unit].fate = Fate.WOUNDED
