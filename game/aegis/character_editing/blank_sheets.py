"""A new character or Frame starts from one of these sheets."""

from game.aegis.character_editing.edits import SetTier
from rules.aegis.book import Book
from rules.aegis.schema.sheet import Sheet
from rules.aegis.terms import Quirk

NEW_CHARACTER_NAME, NEW_FRAME_NAME = PLACEHOLDER_NAMES = "New character", "New Frame"


def new_character() -> Sheet:
    return Sheet(NEW_CHARACTER_NAME)


def new_frame(book: Book) -> Sheet:
    """Return a Frame of the first tier, with each figure at the bottom of its range."""
    first_tier, first_quirk = next(iter(book.platforms)), next(iter(Quirk))
    return SetTier(first_tier).apply(book, Sheet(NEW_FRAME_NAME, quirks=(first_quirk,)))
