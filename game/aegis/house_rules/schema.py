"""This module reads one data file, spells its keys as ours are, and checks the types of its values."""

from pathlib import Path
from typing import Any

from msgspec import Struct

from game.engine.house_rules_protocol import without_new_mark
from game.files.converting import convert, respell
from game.files.reading import FORMAT, MAX_NAME, BadInput, Faults, as_bad_input, check_format, read_toml
from rules.aegis.data_files import read_table
from rules.aegis.schema import skirmish, tables
from rules.aegis.schema.career import Career
from rules.aegis.schema.core import Core
from rules.aegis.schema.machinery import Machinery
from rules.aegis.schema.sheet import Sheet
from rules.aegis.terms import Track
from rules.house_rules import merged
from rules.names import Catalogue, UnknownName, known_spelling, name_key, slug

ROW_TYPES: dict[str, type[Struct]] = {
    "armour": tables.Armour,
    "chimera": tables.Form,
    "contaminants": tables.Contaminant,
    "equipment": tables.Equipment,
    "exos": tables.Exo,
    "frames": Sheet,
    "platforms": tables.Platform,
    "skills": tables.Skill,
    "talents": tables.Talent,
    "units": Sheet,
    "vehicles": tables.Vehicle,
    "weapons": tables.Weapon,
}
"""These are the files that are lists of named rows."""
FILE_TYPES: dict[str, type[Struct]] = {
    "career": Career,
    "core": Core,
    "costs": skirmish.UnitCosts,
    "machinery": Machinery,
    "skirmish": skirmish.SkirmishRules,
}
TABLES = sorted([*ROW_TYPES, *FILE_TYPES, "stages"])


def read_file(path: Path, table: str, faults: Faults) -> dict[str, Any]:
    """Return one data file's contents.

    It raises BadInput, or notes the fault and goes on. A row that can't be read is left out.
    """
    theirs, ours = read_toml(path), read_table(table)
    for typed in [each for each in theirs if name_key(each) == "format"]:
        check_format(path, theirs.pop(typed, FORMAT))
    if table in ROW_TYPES:
        return _read_rows(path, theirs, ours, ROW_TYPES[table], faults)
    if table in FILE_TYPES:
        theirs = dict(_respell_keys(path, "", respell(path, "", theirs, FILE_TYPES[table], faults), ours))
        convert(path, merged(ours, theirs), FILE_TYPES[table])
        return theirs
    return _read_stages(path, theirs, faults)


def _read_rows(
    path: Path, theirs: dict[str, Any], ours: dict[str, Any], kind: type[Struct], faults: Faults
) -> dict[str, Any]:
    by_id = kind is Sheet
    aliases = {alias: name for name, row in ours.items() for alias in row.get("aliases", ())}
    titles = {row["name"]: name for name, row in ours.items() if by_id}
    known = Catalogue("row", titles | aliases | {name: name for name in ours})
    rows: dict[str, Any] = {}

    def read_row(typed: str, row: object) -> None:
        name = known[typed] if typed in known else slug(typed) if by_id else typed.strip()
        if not isinstance(row, dict):
            raise BadInput(path, typed, f'expected a table: put keys under a heading, like ["{min(ours)}"]')
        if not name_key(name) or len(name) > MAX_NAME or not name.isprintable():
            raise BadInput(path, typed[:MAX_NAME], f"a name has 1 to {MAX_NAME} printable characters")
        if name_key(name) in map(name_key, rows):
            raise BadInput(path, "", f"'{name}' is given twice")
        row = without_new_mark(path, typed, typed, row, known)
        row = _respell_keys(path, name, respell(path, name, row, kind, faults), ours.get(name, {}))
        if "name" in row and not by_id:
            raise BadInput(path, f"{name}.name", "a row is named by its heading")
        try:
            convert(path, merged(ours.get(name, {}), row) | ({} if by_id else {"name": name}), kind, name)
        except BadInput as error:
            if name in ours or error.args[1] != name:
                raise
            nearest = UnknownName("row", typed, known)
            raise BadInput(path, name, f"{nearest} If it is a new one: {error.args[2]}") from None
        rows[name] = row

    for typed, row in theirs.items():
        with faults.noting(path, typed):
            read_row(typed, row)
    return rows


def _read_stages(path: Path, theirs: dict[str, Any], faults: Faults) -> dict[str, Any]:
    tracks: dict[str, Any] = {}
    for typed, rows in theirs.items():
        with as_bad_input(path):
            track = known_spelling("track", typed, [each.value for each in Track])
        if track in tracks:
            raise BadInput(path, "", f"'{track}' is given twice")
        if not (isinstance(rows, list) and rows and all(isinstance(row, dict) for row in rows)):
            raise BadInput(path, track, "expected a list of tables, one for each stage")
        tracks[track] = [
            respell(path, f"{track}[{i}]", row, tables.Stage, faults) for i, row in enumerate(rows)
        ]
        for i, row in enumerate(tracks[track]):
            if row.keys() & {"track", "number"}:
                raise BadInput(path, f"{track}[{i}]", "a stage takes its track and number from its place")
            convert(path, row | {"track": track, "number": i + 1}, tables.Stage, f"{track}[{i}]")
    return tracks


def _respell_keys(path: Path, place: str, theirs: Any, ours: Any) -> Any:
    """Spell the keys that are names, such as a unit's skills, as ours are."""
    if not (isinstance(theirs, dict) and isinstance(ours, dict)):
        return theirs
    names, aligned = {name_key(name): name for name in ours}, {}
    for typed, value in theirs.items():
        name = names.setdefault(name_key(typed), typed)
        if name in aligned:
            raise BadInput(path, place, f"'{name}' is given twice")
        aligned[name] = _respell_keys(path, f"{place}.{name}".lstrip("."), value, ours.get(name))
    return aligned
