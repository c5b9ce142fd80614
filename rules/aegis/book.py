"""The tables and options that every rule is handed."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, TypeVar

import msgspec

from rules.aegis.core import Core
from rules.aegis.machinery import Machinery
from rules.aegis.options import Options
from rules.aegis.tables import (
    Armour,
    Contaminant,
    Costs,
    Equipment,
    Exo,
    Form,
    Platform,
    Sheet,
    Skill,
    SkirmishTerms,
    Stage,
    Talent,
    Vehicle,
    Weapon,
)
from rules.aegis.terms import Grade, Tier, Track
from rules.names import Catalogue, slug

T = TypeVar("T")
Gear = Weapon | Armour | Exo | Equipment


@dataclass(frozen=True, eq=False)
class Book:
    options: Options
    core: Core
    machinery: Machinery
    weapons: Catalogue[Weapon]
    gear: Catalogue[Gear]
    skills: Catalogue[str]
    talents: Catalogue[Talent]
    forms: Catalogue[Form]
    platforms: Catalogue[Platform]
    vehicles: Catalogue[Vehicle]
    units: Catalogue[Sheet]
    contaminants: Catalogue[Contaminant]
    stages: dict[Track, list[Stage]]
    """From stage 1."""
    costs: Catalogue[int]
    """In points, of each unit that can be fielded in a skirmish."""
    skirmish: SkirmishTerms


@cache
def open_book(options: Options = Options()) -> Book:  # noqa: B008
    """The tables that ship, played with these options."""
    weapons = {
        name: weapon
        for weapon in _rows("weapons", Weapon).values()
        for name in (weapon.name, *weapon.aliases)
    }
    forms = _rows("chimera", Form)
    equipment = {
        name: item for item in _rows("equipment", Equipment).values() for name in (item.name, *item.aliases)
    }
    animals = [
        Sheet(name if grade is Grade.COMMON else f"{grade.label} {name}", form=name, grade=grade)
        for name, form in forms.items()
        for grade in Grade
        if grade is not Grade.JUVENILE or form.common is Tier.STANDARD
    ]
    vehicles = _rows("vehicles", Vehicle)
    stock = [*animals, *(Sheet(name, vehicle=name) for name in vehicles)]
    units = _rows("units", Sheet) | _rows("frames", Sheet) | {slug(sheet.name): sheet for sheet in stock}
    stages = {
        Track(track): [
            msgspec.convert({"track": track, "number": number} | row, Stage)
            for number, row in enumerate(rows, 1)
        ]
        for track, rows in _read("stages").items()
    }
    skills = [entry for skill in _rows("skills", Skill).values() for entry in skill.entries]
    return Book(
        options,
        msgspec.convert(_read("core"), Core),
        msgspec.convert(_read("machinery"), Machinery),
        Catalogue("weapon", weapons),
        Catalogue[Gear]("gear", {**weapons, **_rows("armour", Armour), **_rows("exos", Exo), **equipment}),
        Catalogue("skill", {entry: entry for entry in skills}),
        Catalogue("talent", _rows("talents", Talent)),
        Catalogue("Chimera form", forms),
        Catalogue("platform", _rows("platforms", Platform)),
        Catalogue("vehicle", vehicles),
        Catalogue("unit", units),
        Catalogue("contaminant", _rows("contaminants", Contaminant)),
        stages,
        Catalogue("unit", msgspec.convert(_read("costs"), Costs).points),
        msgspec.convert(_read("skirmish"), SkirmishTerms),
    )


def _read(table: str) -> dict[str, Any]:
    return tomllib.loads((files("rules.aegis") / "data" / f"{table}.toml").read_text(encoding="utf-8"))


def _rows(table: str, kind: type[T]) -> dict[str, T]:
    return {name: msgspec.convert({"name": name} | row, kind) for name, row in _read(table).items()}
