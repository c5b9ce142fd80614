"""One bullet or blow against one location (SRD §24, Damage & Armour)."""

from enum import IntEnum

from msgspec import Struct
from msgspec.structs import replace

from rules.aegis.attack import Damage
from rules.aegis.book import Book
from rules.aegis.combatant import Part, State
from rules.dice import Dice


class Bypass(IntEnum):
    NONE = 0
    MODERATE = 1
    SEVERE = 2


class Wound(Struct, frozen=True):
    base: int
    die: int
    dr: int
    net: int
    bypass: Bypass
    part: Part
    """The location afterwards."""


def bypass(book: Book, net_damage: int) -> Bypass:
    """How cleanly a hit went through armour."""
    if net_damage >= book.core.wounds.severe_bypass:
        return Bypass.SEVERE
    if net_damage >= book.core.wounds.moderate_bypass:
        return Bypass.MODERATE
    return Bypass.NONE


def roll_bullets(dice: Dice, damage: Damage) -> int:
    """SRD §22."""
    count, sides = damage.bullets
    return sum(dice.roll(sides, "Bullets") for _ in range(count)) or 1


def strike(book: Book, dice: Dice, damage: Damage, part: Part, critical: bool) -> Wound:
    """After a double 10 the damage die counts as its highest face."""
    die = damage.die if critical or not damage.die else dice.roll(damage.die, "Damage")
    dr = 0 if damage.past_armour else max(0, part.dr - damage.ignores_dr) + damage.cover_dr
    net = max(0, damage.base + die - dr)
    return Wound(
        damage.base, die, dr, net, bypass(book, net), _hurt(book, part, net, damage.wears) if net else part
    )


def _hurt(book: Book, part: Part, net: int, wears: bool) -> Part:
    beyond_first = max(0, net - part.first) if book.options.spill or not part.first else 0
    first, second = max(0, part.first - net), max(0, part.second - beyond_first)
    if bypass(book, net) is Bypass.SEVERE:
        first, second = (0, second) if part.state is State.SOUND else (0, 0)
    layers = tuple(replace(layer, integrity=max(0, layer.integrity - wears)) for layer in part.layers)
    return replace(part, first=first, second=second, layers=layers, fix=None)
