"""These rules cover Reliability, and what comes of failing it (QR, Malfunction)."""

from msgspec import Struct

from rules.aetherfall import balance
from rules.aetherfall.book import Book
from rules.aetherfall.d100 import PercentileCheck, Roll, roll_flat
from rules.aetherfall.figure import Figure
from rules.aetherfall.tables import Weapon
from rules.aetherfall.terms import Fault, Tag
from rules.dice import PERCENTILE, Dice
from rules.terms import Modifier

RELIABILITY_ROLL = "Reliability"
"""Events store this as the roll's purpose, so it must not change."""


class Malfunction(Struct, frozen=True):
    die: int
    severity: int
    fault: Fault


def reliability(book: Book, who: Figure, weapon: Weapon | None, net: int) -> PercentileCheck | None:
    """Return a weapon's Reliability roll, or with no weapon a device's. Return None if it can't fail."""
    source = weapon or who.character.device
    if source is None or source.reliability is None:
        return None
    gun = weapon is not None and not weapon.melee
    base = Modifier("Reliability", source.reliability)
    for name, charm in who.charms:
        if charm.kills_tech or (charm.kills_guns and gun):
            return PercentileCheck.of(RELIABILITY_ROLL, base, Modifier(name, -base.value))
    reliable = weapon is not None and Tag.RELIABLE in weapon.tags and net > 0
    return PercentileCheck.of(
        RELIABILITY_ROLL,
        base,
        balance.on_reliability(book, net),
        Modifier("Reliable", book.core.tags.reliable * reliable),
        *(Modifier(name, charm.reliability) for name, charm in who.charms),
    )


def roll_reliability(dice: Dice, check: PercentileCheck | None) -> tuple[bool, Roll | None]:
    """Return whether it works, and the roll if there was any doubt."""
    if check is None or not 0 < check.target < PERCENTILE:
        return check is None or check.target > 0, None
    roll = roll_flat(dice, check.purpose, check.target)
    return roll.success, roll


def malfunction(book: Book, dice: Dice, weapon: Weapon) -> Malfunction:
    rules = book.core.malfunctions
    die = dice.roll(rules.die, "Severity")
    severity = die
    if Tag.UNSTABLE in weapon.tags:
        severity += book.core.tags.unstable
    elif weapon.rating:
        severity += rules.galvanic
    reached = [fault for fault in Fault if severity >= rules.least[fault]]
    return Malfunction(die, severity, reached[-1] if reached else Fault.CLICK)
