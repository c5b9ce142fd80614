"""These functions read a sheet's figures, with a default for each that it leaves out."""

from msgspec.structs import asdict

from rules.aegis.book import Book
from rules.aegis.schema.sheet import Sheet
from rules.aegis.schema.tables import Coverage
from rules.aegis.terms import Attribute


def attribute_value(book: Book, sheet: Sheet, attribute: Attribute) -> int:
    ranges = book.platforms[sheet.platform].ranges if sheet.platform else {}
    default = ranges[attribute][0] if attribute in ranges else book.core.attributes.baseline
    return sheet.attributes.get(attribute, default)


def dr_by_place(book: Book, frame: Sheet) -> dict[str, int]:
    lowest = book.platforms[frame.platform or ""].dr[0]
    return _by_place(frame.dr or Coverage(lowest, lowest, lowest, lowest))


def redundancy_by_place(frame: Sheet) -> dict[str, int]:
    return _by_place(frame.redundancy or Coverage(0, 0, 0, 0))


def _by_place(coverage: Coverage) -> dict[str, int]:
    return {place: figure for place, figure in asdict(coverage).items() if place != "house"}
