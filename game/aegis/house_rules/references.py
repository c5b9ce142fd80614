"""This module checks the names by which one data file refers to another's rows, or to a miniature."""

from collections.abc import Iterable
from typing import Any

from game.aegis.house_rules.key_paths import Findings, KeyPath, entries
from game.files.miniature_names import miniatures, vehicle_miniatures
from game.grid.tiles import TileKind
from rules.aegis.book import Book, open_book
from rules.aegis.options import canonical_options
from rules.names import RuleError, known_spelling, name_key, slug

Tables = dict[str, dict[str, Any]]
Names = tuple[str, Iterable[str]]


def spell_references(tables: Tables, draft: Book, excused: set[str]) -> Findings:
    """Give each reference its proper spelling, in place, and yield those that name nothing.

    A name whose key is `excused` may be that of a row that couldn't be read, and is left as it is.
    """

    def spelt(names: Names, name: str) -> str:
        return name if name_key(name) in excused else known_spelling(names[0], name, names[1])

    units: Names = "unit", draft.units
    skills: Names = "skill", draft.skills
    any_skill: Names = "skill", [*draft.families, *draft.skills]
    in_values: dict[str, Names] = {
        "weapons/*/skill": skills,
        "platforms/*/skill": skills,
        "talents/*/cancels": ("talent", draft.talents),
        "talents/*/after": ("talent", draft.talents),
        "talents/*/removed-with": ("talent", draft.talents),
        "talents/*/skill": any_skill,
        "equipment/*/aids": any_skill,
        "chimera/*/weapons": ("weapon", draft.weapons),
        "vehicles/*/mounts": ("weapon", draft.weapons),
        "vehicles/*/miniature": ("miniature", vehicle_miniatures()),
        "*/miniature": ("miniature", miniatures()),
        "skirmish/gunner": units,
        "skirmish/crews/*": units,
        "skirmish/worth/rivals": units,
        "skirmish/factions/*/core": units,
        "skirmish/factions/*/spare": units,
    }
    in_keys: dict[str, Names] = {
        "core/strengths": ("obstacle", [kind.value for kind in TileKind]),
        "costs/points": units,
        "skirmish/crews": units,
        "skirmish/factions": ("faction", open_book().skirmish.factions),
    }
    for table, data in tables.items():
        for place, value, holder in list(entries(KeyPath(table), data)):
            try:
                if isinstance(value, str) and (names := _names_at(place, in_values)):
                    holder[place.steps[-1]] = spelt(names, value)
            except RuleError as error:
                yield place, str(error)
        for place, value, holder in list(entries(KeyPath(table), data)):
            try:
                if place.fits("skirmish/options"):
                    holder["options"] = canonical_options(value)
                elif names := _names_at(place, in_keys):
                    holder[place.steps[-1]] = {spelt(names, k): v for k, v in value.items()}
            except RuleError as error:
                yield place, str(error)


def fill_in_miniatures(tables: Tables, draft: Book) -> None:
    """Give each new form, vehicle or platform that names no miniature that of the one most like it."""
    ours = open_book()
    for name, row in tables.get("chimera", {}).items():
        if name not in ours.forms:
            form = draft.forms[name]
            likeness = {
                other.name: [
                    *(each == other.instincts[0] for each in form.instincts),
                    *(each in other.instincts for each in form.instincts),
                    -abs(form.size - other.size),
                ]
                for other in ours.forms.values()
            }
            row.setdefault("miniature", slug(max(likeness, key=likeness.__getitem__)))
    for name, row in tables.get("vehicles", {}).items():
        if name not in ours.vehicles:
            new = draft.vehicles[name]
            vehicle = min(
                ours.vehicles.values(),
                key=lambda old: (abs(old.size - new.size), old.hover != new.hover, abs(old.dr - new.dr)),
            )
            row.setdefault("miniature", slug(vehicle.name))
    for name, row in tables.get("platforms", {}).items():
        if name not in ours.platforms:
            platform = min(ours.platforms.values(), key=lambda old: abs(old.height - row["height"]))
            row.setdefault("miniature", slug(platform.name))


def _names_at(place: KeyPath, known: dict[str, Names]) -> Names | None:
    return next((names for pattern, names in known.items() if place.fits(pattern)), None)
