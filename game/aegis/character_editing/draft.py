"""A draft is a sheet that is being worked on, with what the rules make of it."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from game.aegis.character_editing.edits import (
    Buy,
    Edit,
    Pack,
    Rename,
    Restyle,
    Sell,
    SetMiniature,
    ToggleTalent,
    Unpack,
    Wield,
)
from game.aegis.character_files import without_gear_or_effects
from game.aegis.prices import fielded, unit_price
from rules.aegis.book import Book
from rules.aegis.mustering.lasting_effects import without_lasting_effects
from rules.aegis.mustering.muster import build_combatant, character_of
from rules.aegis.progression.creation import (
    XpCost,
    capitalised,
    price,
    unmet_prerequisites,
    violations,
    why_edit_is_refused,
)
from rules.aegis.schema.sheet import Sheet
from rules.aegis.schema.tables import Equipment
from rules.aegis.units.combatant import Combatant
from rules.names import RuleError, SheetError

BUDGET_RULE = "budget"


@dataclass(frozen=True)
class SheetDraft:
    book: Book
    sheet: Sheet

    @cached_property
    def bill(self) -> XpCost:
        return price(self.book, self.sheet)

    @cached_property
    def broken_rules(self) -> list[str]:
        found = []
        try:
            found += [each.text for each in violations(self.book, self.sheet)]
            build_combatant(self.book, self.sheet)
        except SheetError as error:
            found.append(capitalised(error.cause))
        return list(dict.fromkeys(found))

    @cached_property
    def why_unfit(self) -> str:
        """Return why the unit can't be fielded or printed, or "" if it can."""
        return _why_unfit(self.book, self.sheet)

    @cached_property
    def _fit_sheet(self) -> Sheet:
        """Return the sheet with as much of its gear and as many of its quirks as go together."""
        if not self.why_unfit:
            return self.sheet
        sheet = without_gear_or_effects(self.sheet)
        for field in ("gear", "quirks" if sheet.platform else "packed"):
            for each in getattr(self.sheet, field):
                fuller = replace(sheet, **{field: (*getattr(sheet, field), each)})
                if not _why_unfit(self.book, fuller):
                    sheet = fuller
        return sheet

    @cached_property
    def combatant(self) -> Combatant:
        """Return the unit as its first turn would find it, if it were unhurt."""
        return fielded(self.book, without_lasting_effects(self._fit_sheet))

    @cached_property
    def points(self) -> int:
        return unit_price(self.book, self._fit_sheet)

    def sheet_after(self, edit: Edit) -> Sheet:
        """Return the edited sheet. What is bought goes into the pack, if it can't be carried otherwise."""
        return (self._packed_instead(edit) or edit).apply(self.book, self.sheet)

    def why_refused(self, edit: Edit) -> str:
        """Return why the rules refuse an edit, or "" if they allow it."""
        reason = self._refusal(edit)
        return "" if reason and self._packed_instead(edit) else reason

    def what_is_lacking(self, edit: Edit) -> str:
        """Return why an edit is refused, as an offer says it, which counts the XP that is missing."""
        reason = self.why_refused(edit)
        if reason and not self.broken_rules:
            with suppress(RuleError):
                for each in violations(self.book, self.sheet_after(edit)):
                    if (each.rule, each.text) == (BUDGET_RULE, reason):
                        return f"Needs {each.by} more XP"
        return reason

    def _packed_instead(self, edit: Edit) -> Buy | None:
        """Return a purchase into the pack, if the rules allow that but refuse this purchase."""
        if not isinstance(edit, Buy):
            return None
        packed = Buy(edit.item, packed=True)
        return packed if not self._refusal(packed) and self._refusal(edit) else None

    def _refusal(self, edit: Edit) -> str:
        book, before = self.book, self.sheet
        after = edit.apply(book, before)
        if isinstance(edit, Rename | Restyle | SetMiniature) or after == before:
            return ""
        if self.why_unfit and self._helps_to_mend(edit, after):
            return ""
        # What a talent needs says more than that the XP has run out.
        if (
            isinstance(edit, ToggleTalent)
            and edit.talent in after.talents
            and (lacking := unmet_prerequisites(character_of(book, after), book.talents[edit.talent]))
        ):
            return f"{edit.talent} needs {' and '.join(lacking)}"
        has_battle_marks = not self.why_unfit and without_lasting_effects(after) != after
        return why_edit_is_refused(book, before, after) or (
            _why_unfit(book, after) if has_battle_marks else ""
        )

    def _helps_to_mend(self, edit: Edit, after: Sheet) -> bool:
        """Return whether an edit is a step toward making an unfit sheet fit.

        Such a step may only reword the fault, which `refusal` would take for a new one.
        """
        if self.sheet.platform:
            return _fitting_count(after) < _fitting_count(self.sheet) or not _why_unfit(self.book, after)
        if isinstance(edit, Sell):
            item = self.book.gear[edit.item]
            if not (isinstance(item, Equipment) and item.pack):
                return True
        moves_gear = isinstance(edit, Sell | Pack | Unpack | Wield)
        return moves_gear and len(SheetDraft(self.book, after).broken_rules) <= len(self.broken_rules)


def _fitting_count(frame: Sheet) -> int:
    return len(frame.quirks) + len(frame.gear) + frame.jumps


def _why_unfit(book: Book, sheet: Sheet) -> str:
    try:
        build_combatant(book, sheet)
    except SheetError as error:
        return capitalised(error.cause)
    return ""
