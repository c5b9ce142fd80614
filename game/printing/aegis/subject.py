"""A subject is the unit that a record sheet is about."""

from collections.abc import Sequence
from typing import NamedTuple

from game.files.reading import as_bad_input
from rules.aegis.book import Book
from rules.aegis.health.injury import as_casualty
from rules.aegis.machines import frames
from rules.aegis.mustering.muster import build_combatant
from rules.aegis.schema.sheet import Sheet
from rules.aegis.units.combatant import Combatant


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
        with as_bad_input(sheet.name):
            who = build_combatant(book, sheet)
            if who.frame and crew:
                who = frames.crewed_at_start(book, who, crew[0].who)
        return SheetSubject(book, sheet, as_casualty(who) if fallen else who, tuple(crew))

    @property
    def miniature(self) -> str:
        return self.book.miniature_and_scale(self.sheet)[0]
