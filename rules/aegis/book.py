"""The Book holds the tables and options that every rule is handed."""

from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar, TypeVar

import msgspec
from msgspec.structs import replace

from rules.aegis.data_files import read_table
from rules.aegis.options import Options
from rules.aegis.schema.career import Career
from rules.aegis.schema.core import Core
from rules.aegis.schema.machinery import Machinery
from rules.aegis.schema.sheet import Sheet
from rules.aegis.schema.skirmish import SkirmishRules, UnitCosts
from rules.aegis.schema.tables import (
    Armour,
    Contaminant,
    Equipment,
    Exo,
    Form,
    Platform,
    Skill,
    Stage,
    Talent,
    Vehicle,
    Weapon,
)
from rules.aegis.terms import Grade, TalentEffect, Tier, Track
from rules.house_rules import HouseRules
from rules.names import Catalogue, slug

T = TypeVar("T")
Named = TypeVar("Named", bound=Weapon | Armour | Equipment)
MINIATURE_SCALES = {Grade.JUVENILE: 0.8, Grade.ELITE: 1.2}
Gear = Weapon | Armour | Exo | Equipment


@dataclass(frozen=True, eq=False)
class Book:
    ruleset: ClassVar[str] = "aegis"
    options: Options
    core: Core
    machinery: Machinery
    career: Career
    weapons: Catalogue[Weapon]
    gear: Catalogue[Gear]
    skills: Catalogue[str]
    """This has each entry that is ranked: a specialty, or a skill that has none."""
    families: Catalogue[Skill]
    """These are the skills themselves, with their specialties."""
    talents: Catalogue[Talent]
    forms: Catalogue[Form]
    platforms: Catalogue[Platform]
    vehicles: Catalogue[Vehicle]
    units: Catalogue[Sheet]
    contaminants: Catalogue[Contaminant]
    stages: dict[Track, list[Stage]]
    """Each list begins with stage 1."""
    costs: Catalogue[int]
    """This has the points of each unit that can be fielded in a skirmish."""
    skirmish: SkirmishRules
    stock: frozenset[str]
    """These units are made from a form or a vehicle class, and have no row of their own."""
    house_rules: HouseRules

    def bulk(self, sheet: Sheet) -> tuple[int, float | None]:
        if sheet.platform:
            return self.platforms[sheet.platform].size, self.platforms[sheet.platform].height
        if sheet.vehicle:
            return self.vehicles[sheet.vehicle].size, self.vehicles[sheet.vehicle].height
        return (self.forms[sheet.form].size, self.forms[sheet.form].height) if sheet.form else (1, None)

    def miniature_and_scale(self, sheet: Sheet) -> tuple[str, float]:
        return with_miniature(self, sheet).miniature or self._default_miniature(sheet), MINIATURE_SCALES.get(
            sheet.grade, 1
        )

    def _default_miniature(self, sheet: Sheet) -> str:
        if sheet.platform:
            return slug(self.platforms[sheet.platform].name)
        if sheet.vehicle:
            return slug(self.vehicles[sheet.vehicle].name)
        return slug(self.forms[sheet.form].name) if sheet.form else "rifleman"

    def talent(self, effect: TalentEffect) -> Talent:
        """Return the first talent that has this effect."""
        return next(each for each in self.talents.values() if each.effect is effect)

    def family(self, entry: str) -> Skill:
        """Return the skill that an entry is ranked under. Raises UnknownName."""
        name = self.skills[entry]
        return next(skill for skill in self.families.values() if name in skill.entries)


def _with_aliases(rows: dict[str, Named]) -> dict[str, Named]:
    return {name: row for row in rows.values() for name in (row.name, *row.aliases)}


def open_book(options: Options = Options(), house_rules: HouseRules = ()) -> Book:  # noqa: B008
    """Return the tables that ship, with any house rules laid over them, and these options."""
    return _open(options, house_rules)


@cache
def _open(options: Options, house_rules: HouseRules) -> Book:
    def read(table: str) -> dict[str, Any]:
        return read_table(table, house_rules)

    def rows(table: str, kind: type[T]) -> dict[str, T]:
        return {name: msgspec.convert({"name": name} | row, kind) for name, row in read(table).items()}

    weapons, equipment = _with_aliases(rows("weapons", Weapon)), _with_aliases(rows("equipment", Equipment))
    forms = Catalogue("Chimera form", rows("chimera", Form))
    chimera = [
        Sheet(name if grade is Grade.COMMON else f"{grade.label} {name}", form=name, grade=grade)
        for name, form in forms.items()
        for grade in Grade
        if grade is not Grade.JUVENILE or form.common is Tier.STANDARD
    ]
    vehicles = Catalogue("vehicle", rows("vehicles", Vehicle))
    platforms = Catalogue("platform", rows("platforms", Platform))
    stock = {slug(each.name): each for each in (*chimera, *(Sheet(name, vehicle=name) for name in vehicles))}
    units = rows("units", Sheet) | rows("frames", Sheet) | stock
    stages = {
        Track(track): [
            msgspec.convert({"track": track, "number": number} | row, Stage)
            for number, row in enumerate(steps, 1)
        ]
        for track, steps in read("stages").items()
    }
    families = Catalogue("skill", rows("skills", Skill))
    return Book(
        options,
        msgspec.convert(read("core"), Core),
        msgspec.convert(read("machinery"), Machinery),
        msgspec.convert(read("career"), Career),
        Catalogue("weapon", weapons),
        Catalogue[Gear](
            "gear", {**weapons, **_with_aliases(rows("armour", Armour)), **rows("exos", Exo), **equipment}
        ),
        Catalogue("skill", {entry: entry for skill in families.values() for entry in skill.entries}),
        families,
        Catalogue("talent", rows("talents", Talent)),
        forms,
        platforms,
        vehicles,
        Catalogue(
            "unit", {id: _inherit_miniature(sheet, forms, platforms, vehicles) for id, sheet in units.items()}
        ),
        Catalogue("contaminant", rows("contaminants", Contaminant)),
        stages,
        Catalogue("unit", msgspec.convert(read("costs"), UnitCosts).points),
        msgspec.convert(read("skirmish"), SkirmishRules),
        frozenset(stock),
        house_rules,
    )


def with_miniature(book: Book, sheet: Sheet) -> Sheet:
    """Return the sheet with the miniature of its form, platform or class, unless it has its own."""
    return _inherit_miniature(sheet, book.forms, book.platforms, book.vehicles)


def _inherit_miniature(
    sheet: Sheet, forms: Catalogue[Form], platforms: Catalogue[Platform], vehicles: Catalogue[Vehicle]
) -> Sheet:
    inherited = (
        table[name].miniature
        for table, name in ((forms, sheet.form), (platforms, sheet.platform), (vehicles, sheet.vehicle))
        if name and name in table
    )
    return replace(sheet, miniature=sheet.miniature or next(inherited, None))
