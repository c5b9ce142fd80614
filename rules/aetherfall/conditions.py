"""This module names the conditions that someone is under."""

from rules.aetherfall import wounds_and_exhaustion
from rules.aetherfall.book import Book
from rules.aetherfall.figure import Figure
from rules.aetherfall.terms import Fault, Life

FALLEN = {Life.DYING: "Dying", Life.STABLE: "Stabilised", Life.DEAD: "Dead"}


def conditions(book: Book, who: Figure) -> list[str]:
    if who.character.device:
        return [] if who.up else ["Destroyed"]
    if not who.up:
        return [FALLEN[who.vitals.life]]
    rules, fault = book.core.tracks, who.loadout.in_hand.fault
    wound = wounds_and_exhaustion.tier_of(who.vitals.wounds, who.character.hp)
    weariness = wounds_and_exhaustion.tier_of(who.vitals.exhaustion, who.character.ep)
    flags = {
        rules.wounds[wound]: wound > 0,
        rules.exhaustion[weariness]: weariness > 0,
        "Prone": who.stance.prone,
        "Jammed": fault is Fault.JAM,
        "Weapon broken": fault not in (None, Fault.JAM),
    }
    return [*(name for name, holds in flags.items() if holds), *(name for name, _ in who.charms)]
