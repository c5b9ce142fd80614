"""These rules cover the Aetheric balance (QR, Aetheric Balance).

Above 0 it is Aetheric, and below 0 Galvanic.
"""

from rules.aetherfall.book import Book
from rules.aetherfall.tables import Weapon
from rules.aetherfall.terms import Tag, Tier
from rules.terms import Modifier


def on_casting(book: Book, net: int) -> Modifier:
    return Modifier("Balance", book.core.balance.per_point * net)


def on_reliability(book: Book, net: int) -> Modifier:
    return Modifier("Balance", -book.core.balance.per_point * net)


def spell_shift(book: Book, tier: Tier) -> int:
    return book.core.casting.shifts[tier - 1]


def weapon_shift(book: Book, weapon: Weapon) -> int:
    return -weapon.rating - book.core.tags.suppressing * (Tag.SUPPRESSING in weapon.tags)


def drift(book: Book, net: int, baseline: int, count: int) -> int:
    """Return the shift as a count begins."""
    due = count > 0 and count % book.core.balance.drift_every == 0
    if not due or net == baseline:
        return 0
    return 1 if net < baseline else -1
