"""A sheet that is being worked on, and what the rules make of it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from game.aegis.character_files import stripped
from game.aegis.prices import fielded, worth
from game.ui.screens.builder.edits import edited
from rules.aegis.book import Book
from rules.aegis.progression.creation import Bill, breaches, price, refusal, sentence, unmet
from rules.aegis.schema.tables import Equipment
from rules.aegis.units.combatant import Combatant
from rules.aegis.units.lasting_effects import unmarked
from rules.aegis.units.muster import character_of, muster
from rules.aegis.units.sheet import Sheet
from rules.names import SheetError


class BuilderPosition(NamedTuple):
    """Where in the builder the player is."""

    tab: str
    group: str = ""
    page: int = 0
    carried: int = 0
    """The page of what is carried."""


@dataclass(frozen=True)
class SheetDraft:
    book: Book
    sheet: Sheet

    @cached_property
    def bill(self) -> Bill:
        return price(self.book, self.sheet)

    @cached_property
    def faults(self) -> list[str]:
        """Each rule that it breaks."""
        found = []
        try:
            found += [each.text for each in breaches(self.book, self.sheet)]
            muster(self.book, self.sheet)
        except SheetError as error:
            found.append(sentence(error.cause))
        return list(dict.fromkeys(found))

    @cached_property
    def unfit(self) -> str:
        """Why it can't be fielded or printed, if it can't."""
        return _unfit(self.book, self.sheet)

    @cached_property
    def _likeness(self) -> Sheet:
        """As much of it as goes together."""
        if not self.unfit:
            return self.sheet
        sheet = stripped(self.sheet)
        for key in ("gear", "quirks" if sheet.platform else "packed"):
            for each in getattr(self.sheet, key):
                more = replace(sheet, **{key: (*getattr(sheet, key), each)})
                sheet = sheet if _unfit(self.book, more) else more
        return sheet

    @cached_property
    def who(self) -> Combatant:
        """As its first turn would find it, if it were unhurt."""
        return fielded(self.book, unmarked(self._likeness))

    @cached_property
    def points(self) -> int:
        return worth(self.book, self._likeness)

    def after(self, press: str) -> Sheet:
        """What is bought goes into the pack, if there is no other way to carry it."""
        return edited(self.book, self.sheet, self._packing(press) or press)

    def why(self, press: str) -> str:
        """Why a press is refused, or nothing."""
        return "" if self._packing(press) else self._refusal(press)

    def _packing(self, press: str) -> str | None:
        packed = press.replace("buy:", "buy-packed:", 1)
        return (
            packed
            if press.startswith("buy:") and self._refusal(press) and not self._refusal(packed)
            else None
        )

    def _refusal(self, press: str) -> str:
        book, before = self.book, self.sheet
        verb, _, name = press.partition(":")
        after = edited(book, before, press)
        if verb in ("name", "miniature") or after == before:
            return ""
        if self.unfit and self._mends(verb, name, after):
            return ""
        # What a talent needs says more than that the XP has run out.
        taking = verb == "talent" and name in after.talents
        if taking and (lacking := unmet(character_of(book, after), book.talents[name])):
            return f"{name} needs {' and '.join(lacking)}"
        marked = not self.unfit and unmarked(after) != after
        return refusal(book, before, after) or (_unfit(book, after) if marked else "")

    def _mends(self, verb: str, name: str, after: Sheet) -> bool:
        """A step toward mending a misfit may only reword it, which `refusal` takes for a new one."""
        before = self.sheet
        if before.platform:
            fewer = (
                len(after.quirks + after.gear) + after.jumps < len(before.quirks + before.gear) + before.jumps
            )
            return fewer or not _unfit(self.book, after)
        if verb in ("sell", "sell-packed"):
            item = self.book.gear[name]
            if not (isinstance(item, Equipment) and item.pack):
                return True
        moved = verb in ("sell", "sell-packed", "pack", "unpack", "wield")
        return moved and len(SheetDraft(self.book, after).faults) <= len(self.faults)


def _unfit(book: Book, sheet: Sheet) -> str:
    try:
        muster(book, sheet)
    except SheetError as error:
        return sentence(error.cause)
    return ""
