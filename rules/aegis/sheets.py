"""What mustering a creature and assembling a machine share."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from rules.aegis.book import Book
from rules.aegis.combatant import Carried
from rules.aegis.tables import Sheet, Weapon
from rules.aegis.terms import Attribute
from rules.names import RuleError

MAX_ATTRIBUTE = 30


class SheetError(RuleError):
    def __init__(self, place: str, cause: str) -> None:
        super().__init__(f"{place}: {cause}")
        self.cause = cause


@contextmanager
def at(place: str) -> Iterator[None]:
    try:
        yield
    except RuleError as error:
        raise SheetError(place, str(error)) from None


def forbid(sheet: Sheet, reason: str, *keys: str) -> None:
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


def loaded(book: Book, weapon: Weapon, packed: bool = False) -> Carried:
    return Carried(weapon, weapon.magazine, full_spares(book, weapon), packed)


def bulk_of(book: Book, sheet: Sheet) -> tuple[int, float | None]:
    """The cells across that it stands on, and the height of its eyes if its size doesn't tell that."""
    if sheet.platform:
        return book.platforms[sheet.platform].size, book.platforms[sheet.platform].height
    if sheet.vehicle:
        return book.vehicles[sheet.vehicle].size, book.vehicles[sheet.vehicle].height
    return (book.forms[sheet.form].size, book.forms[sheet.form].height) if sheet.form else (1, None)
