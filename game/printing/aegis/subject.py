"""A subject is the unit that a record sheet is about."""

from collections.abc import Sequence
from typing import NamedTuple

from game.files.reading import blame
from rules.aegis.book import Book
from rules.aegis.health.injury import casualty
from rules.aegis.machines import frames
from rules.aegis.units.combatant import Combatant
from rules.aegis.units.muster import muster
from rules.aegis.units.sheet import Sheet


class SheetSubject(NamedTuple):
    book: Book
    sheet: Sheet
    who: Combatant
    crew: tuple["SheetSubject", ...] = ()
    """The crew are in the order of the seats."""
    pack: tuple[str, ...] = ()
    """These are the names of the Chimera that share this sheet, if several do."""
    role: str = ""
    """This is its sheet's own name, where a scenario gives it another."""
    banked: int | None = None
    """This is its unspent XP in a campaign. With None, the sheet shows what is left from creation."""
    dependencies: tuple[tuple[str, int], ...] = ()

    @staticmethod
    def of(
        book: Book, sheet: Sheet, crew: Sequence["SheetSubject"] = (), fallen: bool = False
    ) -> "SheetSubject":
        """Build the unit from its sheet. Raise BadInput if the sheet breaks the rules."""
        with blame(sheet.name):
            who = muster(book, sheet)
            if who.frame and crew:
                who = frames.ready(book, who, crew[0].who)
        return SheetSubject(book, sheet, casualty(who) if fallen else who, tuple(crew))

    @property
    def miniature(self) -> str:
        return self.book.likeness(self.sheet)[0]
