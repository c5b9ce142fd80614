"""The Book holds the tables and options that every rule is handed."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, ClassVar

import msgspec

from rules.aetherfall.tables import Armour, Core, Profile, Row, Spell, Weapon
from rules.house_rules import HouseRules, merged
from rules.names import Catalogue
from rules.options import Option, canonical_choices, option_catalogue

NAME = "aetherfall"
OPTIONS = option_catalogue(
    Option("crit-range", ("from-one", "from-target"), "Where Aetherfall's criticals are counted from")
)
NAMED = ("weapons", "armour", "spells")
"""The rows of these tables take their names from their keys."""


class Tables(Row, frozen=True):
    core: Core
    weapons: dict[str, Weapon]
    armour: dict[str, Armour]
    spells: dict[str, Spell]
    units: dict[str, Profile]


@dataclass(frozen=True, eq=False)
class Book:
    ruleset: ClassVar[str] = NAME
    crits_from_target: bool
    core: Core
    weapons: Catalogue[Weapon]
    armour: Catalogue[Armour]
    spells: Catalogue[Spell]
    units: Catalogue[Profile]

    def bulk(self, profile: Profile) -> tuple[int, None]:
        return 1, None

    def miniature_and_scale(self, profile: Profile) -> tuple[str, float]:
        return profile.miniature or ("generator" if profile.device else "gunslinger"), 1


def open_book(options: Mapping[str, str] | None = None, house_rules: HouseRules = ()) -> Book:
    """Return the tables that ship, with any house rules laid over them. Raises UnknownName."""
    return _open(
        canonical_choices(options or {}, OPTIONS).get("crit-range") == "from-target",
        dict(house_rules).get(NAME, ""),
    )


def read_tables(theirs: Mapping[str, Any]) -> dict[str, Any]:
    """Return the data that ships, with the house rules' data laid over it."""
    folder = files("rules.aetherfall") / "data"
    ours = {
        table: tomllib.loads((folder / f"{table}.toml").read_text(encoding="utf-8"))
        for table in Tables.__struct_fields__
    }
    both = merged(ours, theirs)
    return both | {
        table: {name: row | {"name": name} for name, row in both[table].items()} for table in NAMED
    }


@cache
def _open(crits_from_target: bool, house_rules: str) -> Book:
    tables = msgspec.convert(read_tables(tomllib.loads(house_rules)), Tables)
    return Book(
        crits_from_target,
        tables.core,
        Catalogue("weapon", tables.weapons),
        Catalogue("armour", tables.armour),
        Catalogue("spell", tables.spells),
        Catalogue("unit", tables.units),
    )
