"""Unit files."""

from pathlib import Path

from msgspec.structs import replace

from game.files.miniatures import miniatures
from game.files.reading import blame, read_as
from game.files.shipped import as_path
from rules.aegis.book import Book, with_miniature
from rules.aegis.creation import Bill, Breach, breaches, price
from rules.aegis.muster import muster
from rules.aegis.tables import Sheet
from rules.names import match


def load_unit(book: Book, name: str, beside: Path = Path()) -> Sheet:
    """A ready-made unit or a unit file. Raises BadInput, or UnknownName for an id that doesn't ship."""
    path = as_path(name, book.units, beside)
    if path is None:
        return book.units[name]
    sheet = read_as(path, Sheet, "unit")
    with blame(path):
        muster(book, sheet)
    if sheet.miniature is None:
        return with_miniature(book, sheet)
    with blame(path, "miniature"):
        return replace(sheet, miniature=match("miniature", sheet.miniature, miniatures()))


def appraise(book: Book, name: str) -> tuple[Sheet, Bill | None, list[Breach]]:
    """A unit, its price if it is a character, and the rules of creation that it breaks.

    Unlike `load_unit`, it reads a character whose gear doesn't go together. Raises BadInput.
    """
    path = as_path(name, book.units)
    sheet = book.units[name] if path is None else read_as(path, Sheet, "unit")
    with blame(name):
        return sheet, price(book, sheet) if sheet.kind == "character" else None, breaches(book, sheet)
