"""An edit is one change to a sheet. `SheetDraft` says whether the rules allow it."""

from dataclasses import dataclass
from typing import Protocol, TypeVar

from msgspec.structs import replace

from game.aegis.character_editing.figures import attribute_value, dr_by_place, redundancy_by_place
from rules.aegis.book import Book
from rules.aegis.schema.sheet import Sheet
from rules.aegis.schema.tables import Coverage, Exo
from rules.aegis.terms import Attribute, Quirk
from rules.aegis.units.carrying import charge_holder
from rules.looks import Looks

T = TypeVar("T")


class Edit(Protocol):
    def apply(self, book: Book, sheet: Sheet) -> Sheet:
        """Return the sheet with this change made, whether or not the rules allow it."""


@dataclass(frozen=True)
class Rename:
    name: str

    def apply(self, book: Book, sheet: Sheet) -> Sheet:
        return replace(sheet, name=self.name)


@dataclass(frozen=True)
class Restyle:
    name: str
    callsign: str
    looks: Looks

    def apply(self, book: Book, sheet: Sheet) -> Sheet:
        return replace(sheet, name=self.name, callsign=self.callsign, looks=self.looks)


@dataclass(frozen=True)
class SetMiniature:
    miniature: str

    def apply(self, book: Book, sheet: Sheet) -> Sheet:
        return replace(sheet, miniature=self.miniature)


@dataclass(frozen=True)
class StepAttribute:
    attribute: Attribute
    step: int

    def apply(self, book: Book, sheet: Sheet) -> Sheet:
        values = sheet.attributes | {self.attribute: attribute_value(book, sheet, self.attribute) + self.step}
        default = None if sheet.platform else book.core.attributes.baseline
        return replace(sheet, attributes={each: value for each, value in values.items() if value != default})


@dataclass(frozen=True)
class StepSkill:
    skill: str
    step: int

    def apply(self, book: Book, sheet: Sheet) -> Sheet:
        ranks = sheet.skills | {self.skill: max(0, sheet.skills.get(self.skill, 0) + self.step)}
        return replace(sheet, skills={skill: rank for skill, rank in ranks.items() if rank})


@dataclass(frozen=True)
class ToggleTalent:
    talent: str

    def apply(self, book: Book, sheet: Sheet) -> Sheet:
        return replace(sheet, talents=_toggled(sheet.talents, self.talent))


@dataclass(frozen=True)
class Buy:
    item: str
    packed: bool = False

    def apply(self, book: Book, sheet: Sheet) -> Sheet:
        if self.packed:
            return replace(sheet, packed=(*sheet.packed, self.item))
        return replace(sheet, gear=(*sheet.gear, self.item))


@dataclass(frozen=True)
class Sell:
    item: str
    packed: bool = False

    def apply(self, book: Book, sheet: Sheet) -> Sheet:
        if self.packed:
            sheet = replace(sheet, packed=_without_last(sheet.packed, self.item))
        else:
            sheet = replace(sheet, gear=_without_last(sheet.gear, self.item))
        return _forget_if_gone(book, sheet, self.item)


@dataclass(frozen=True)
class Pack:
    item: str

    def apply(self, book: Book, sheet: Sheet) -> Sheet:
        if self.item not in sheet.gear:
            return sheet
        return replace(sheet, gear=_without_last(sheet.gear, self.item), packed=(*sheet.packed, self.item))


@dataclass(frozen=True)
class Unpack:
    item: str

    def apply(self, book: Book, sheet: Sheet) -> Sheet:
        if self.item not in sheet.packed:
            return sheet
        return replace(sheet, gear=(*sheet.gear, self.item), packed=_without_last(sheet.packed, self.item))


@dataclass(frozen=True)
class Wield:
    """This moves an item to the front of the gear, as the first weapon there starts in hand."""

    item: str

    def apply(self, book: Book, sheet: Sheet) -> Sheet:
        if self.item not in sheet.gear:
            return sheet
        return replace(sheet, gear=(self.item, *_without_last(sheet.gear, self.item)))


@dataclass(frozen=True)
class SetTier:
    """This also brings each of the Frame's figures to the nearest that the new tier allows."""

    tier: str

    def apply(self, book: Book, sheet: Sheet) -> Sheet:
        if self.tier == sheet.platform:
            return sheet
        tier, sheet = book.platforms[self.tier], replace(sheet, platform=self.tier, miniature=None)
        attributes = {
            each: _clamp(attribute_value(book, sheet, each), *limits) for each, limits in tier.ranges.items()
        }
        dr = {place: _clamp(each, *tier.dr) for place, each in dr_by_place(book, sheet).items()}
        redundancy = {
            place: _clamp(each, *tier.redundancy) for place, each in redundancy_by_place(sheet).items()
        }
        return replace(
            sheet,
            attributes=sheet.attributes | attributes,
            dr=_coverage(dr),
            redundancy=_coverage(redundancy | {"torso": 0}) if tier.redundancy[1] else None,
        )


@dataclass(frozen=True)
class StepDR:
    place: str
    step: int

    def apply(self, book: Book, sheet: Sheet) -> Sheet:
        dr = dr_by_place(book, sheet)
        dr[self.place] += self.step
        return sheet if dr[self.place] < 0 else replace(sheet, dr=_coverage(dr))


@dataclass(frozen=True)
class StepRedundancy:
    place: str
    step: int

    def apply(self, book: Book, sheet: Sheet) -> Sheet:
        redundancy = redundancy_by_place(sheet)
        redundancy[self.place] += self.step
        return sheet if redundancy[self.place] < 0 else replace(sheet, redundancy=_coverage(redundancy))


@dataclass(frozen=True)
class StepJumps:
    """This skips the counts between none and the fewest that jump jets can have."""

    step: int

    def apply(self, book: Book, sheet: Sheet) -> Sheet:
        jumps, fewest = sheet.jumps + self.step, book.machinery.frames.fewest_jumps
        if jumps < fewest:
            jumps = fewest if self.step > 0 else 0
        return replace(sheet, jumps=jumps, jumped=0)


@dataclass(frozen=True)
class ToggleFrameWeapon:
    weapon: str

    def apply(self, book: Book, sheet: Sheet) -> Sheet:
        return _forget_if_gone(book, replace(sheet, gear=_toggled(sheet.gear, self.weapon)), self.weapon)


@dataclass(frozen=True)
class ToggleQuirk:
    quirk: Quirk

    def apply(self, book: Book, sheet: Sheet) -> Sheet:
        return replace(sheet, quirks=_toggled(sheet.quirks, self.quirk))


def _clamp(value: int, low: int, high: int) -> int:
    return min(max(value, low), high)


def _coverage(by_place: dict[str, int]) -> Coverage:
    return replace(Coverage(), **by_place)


def _forget_if_gone(book: Book, sheet: Sheet, item: str) -> Sheet:
    """Drop the record of what battles have done to an item, once the last of it is gone."""
    if item in (*sheet.gear, *sheet.packed):
        return sheet
    return replace(
        sheet,
        wear={name: losses for name, losses in sheet.wear.items() if name != item},
        spent={name: count for name, count in sheet.spent.items() if name != item},
        broken=tuple(name for name in sheet.broken if name != item),
        power=sheet.power if charge_holder(book, sheet) and not isinstance(book.gear[item], Exo) else None,
    )


def _toggled(held: tuple[T, ...], one: T) -> tuple[T, ...]:
    return tuple(each for each in held if each != one) if one in held else (*held, one)


def _without_last(held: tuple[str, ...], item: str) -> tuple[str, ...]:
    last = max((index for index, each in enumerate(held) if each == item), default=len(held))
    return held[:last] + held[last + 1 :]
