"""Whom a record sheet is about."""

from collections.abc import Sequence
from typing import NamedTuple

from game.files.reading import blame
from rules.aegis import frames
from rules.aegis.book import Book
from rules.aegis.combatant import Combatant
from rules.aegis.injury import casualty
from rules.aegis.muster import muster
from rules.aegis.sheet import Sheet


class Subject(NamedTuple):
    book: Book
    sheet: Sheet
    who: Combatant
    crew: tuple["Subject", ...] = ()
    """In the order of its seats."""
    pack: tuple[str, ...] = ()
    """The names of the Chimera that share this sheet, if several do."""
    role: str = ""
    """Its sheet's own name, where a scenario gives it another."""
    banked: int | None = None
    """In a campaign. With none, what is left from creation."""
    dependencies: tuple[tuple[str, int], ...] = ()

    @staticmethod
    def of(book: Book, sheet: Sheet, crew: Sequence["Subject"] = (), fallen: bool = False) -> "Subject":
        """Raises BadInput."""
        with blame(sheet.name):
            who = muster(book, sheet)
            if who.frame and crew:
                who = frames.ready(book, who, crew[0].who)
        return Subject(book, sheet, casualty(who) if fallen else who, tuple(crew))

    @property
    def miniature(self) -> str:
        return self.book.likeness(self.sheet)[0]
