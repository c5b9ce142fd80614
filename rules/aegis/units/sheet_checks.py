"""Building a creature and building a machine share these checks and defaults."""

from collections.abc import Mapping

from rules.aegis.book import Book
from rules.aegis.schema.sheet import Sheet
from rules.aegis.schema.tables import Weapon
from rules.aegis.terms import Attribute
from rules.aegis.units.loadout import CarriedWeapon
from rules.names import SheetError

MAX_ATTRIBUTE = 30


def forbid_keys(sheet: Sheet, reason: str, *keys: str) -> None:
    """Raise SheetError if the sheet sets any of these keys."""
    blank = Sheet(sheet.name)
    for key in keys:
        if getattr(sheet, key) != getattr(blank, key):
            raise SheetError(key, reason)


def attributes_of(book: Book, sheet: Sheet, usual: Mapping[Attribute, int]) -> tuple[int, ...]:
    attributes = dict.fromkeys(Attribute, book.core.attributes.baseline) | dict(usual) | sheet.attributes
    for attribute, value in attributes.items():
        if not 1 <= value <= MAX_ATTRIBUTE:
            raise SheetError(f"attributes.{attribute}", f"{value} is not between 1 and {MAX_ATTRIBUTE}")
    return tuple(attributes.values())


def full_spares(book: Book, weapon: Weapon) -> tuple[int, ...]:
    spares = book.core.rulings.spare_magazines if weapon.spares is None else weapon.spares
    return () if weapon.melee else (weapon.magazine,) * spares


def fully_loaded(book: Book, weapon: Weapon, packed: bool = False) -> CarriedWeapon:
    return CarriedWeapon(weapon, weapon.magazine, full_spares(book, weapon), packed)
