"""What a blast does to those in its Core and Outer zones (SRD §27)."""

from functools import lru_cache
from typing import NamedTuple

from rules.aegis.attack import Damage, underside
from rules.aegis.book import Book
from rules.aegis.checks import Check, check, mobbed
from rules.aegis.combatant import Body, Combatant
from rules.aegis.conditions import drops
from rules.aegis.handling import is_powered
from rules.aegis.resolution import Hit, harm, hit, roll_location
from rules.aegis.tables import Blast
from rules.aegis.terms import Attribute, Location, Payload, Zone
from rules.dice import Dice
from rules.odds import distribution

HARMFUL = (Payload.EXPLOSIVE, Payload.CONCUSSION, Payload.INCENDIARY)


class Caught(NamedTuple):
    zone: Zone
    hard_cover: bool = False

    @property
    def spared(self) -> bool:
        """Hard cover in the Outer zone passes the dive without a roll."""
        return self.zone is Zone.OUTER and self.hard_cover


def zone(blast: Blast, metres: float) -> Zone | None:
    return Zone.CORE if metres <= blast.core else Zone.OUTER if metres <= blast.outer else None


def roll_damage(dice: Dice, blast: Blast) -> int:
    """One die serves for everything in the blast."""
    return dice.roll(blast.die, "Blast damage") if blast.payload in HARMFUL else 0


def raw_damage(blast: Blast, die: int, where: Zone) -> int:
    return blast.base + die if where is Zone.CORE else (blast.base + die) // 2


def dive_check(book: Book, who: Combatant, caught: Caught, held: bool) -> Check | None:
    """None for someone with no chance to dive."""
    if caught.zone is Zone.CORE or held or not who.conscious or who.stance.dormant:
        return None
    return check(book, who, "Dive clear", Attribute.AGI, book.core.checks.dive, modifiers=[mobbed(book, who)])


def blast_hit(
    book: Book, dice: Dice, blast: Blast, die: int, caught: Caught, who: Combatant, choice: Location
) -> Hit:
    return _blast_hit(book, dice, blast, die, caught, who.body, underside(book, who), choice)


def _blast_hit(
    book: Book, dice: Dice, blast: Blast, die: int, caught: Caught, body: Body, bared: int, choice: Location
) -> Hit:
    cover_dr = book.core.throwing.hard_cover_dr * caught.hard_cover
    damage = Damage(raw_damage(blast, die, caught.zone), 0, ignores_dr=bared, cover_dr=cover_dr)
    return hit(book, dice, damage, body, roll_location(book, dice, choice))


def staggers(blast: Blast, caught: Caught) -> bool:
    return blast.payload is Payload.CONCUSSION and caught.zone is Zone.CORE


def breaks(book: Book, blast: Blast, die: int, where: Zone, obstacle: str) -> bool:
    strength = book.core.strengths.get(obstacle)
    force = raw_damage(blast, die, where) + blast.structural * (where is Zone.CORE)
    return blast.payload in HARMFUL and strength is not None and force >= strength


def emp_check(book: Book, who: Combatant, where: Zone) -> Check | None:
    """None for someone with nothing to knock out."""
    if who.loadout.offline or not is_powered(who.loadout):
        return None
    return check(book, who, "EMP", Attribute.FOR, book.core.checks.emp[where])


def burn(book: Book, who: Combatant) -> Hit:
    """A round spent in a fire."""
    return harm(book, who.body, Location.TORSO, book.core.throwing.fire_damage, wears=True)


class Toll(NamedTuple):
    damage: float
    """Mean net damage."""
    drop: float


def toll(book: Book, blast: Blast, caught: Caught, who: Combatant, held: bool, choice: Location) -> Toll:
    """What being caught like this comes to, the dive allowed for."""
    if blast.payload not in HARMFUL or caught.spared:
        return Toll(0, 0)
    dive = dive_check(book, who, caught, held)
    struck = 1 - dive.chance if dive else 1
    damage, drop = _toll(book, blast, caught, who.body, underside(book, who), choice)
    return Toll(struck * damage, struck * drop * who.conscious)


@lru_cache(1024)
def _toll(book: Book, blast: Blast, caught: Caught, body: Body, bared: int, choice: Location) -> Toll:
    def result(dice: Dice) -> tuple[int, bool]:
        struck = _blast_hit(book, dice, blast, roll_damage(dice, blast), caught, body, bared, choice)
        return struck.net, drops(book, struck.location, struck.wounds[-1].part)

    results = distribution(result).items()
    return Toll(sum(net * p for (net, _), p in results), sum(dropped * p for (_, dropped), p in results))
