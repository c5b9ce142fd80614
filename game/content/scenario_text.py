"""This module lays a scenario out as a person would type it."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from game.content.shipped import shipped_maps
from game.files.find_by_name import exact_spelling, find
from game.files.toml_text import inline
from game.rulesets import unit_ids
from rules.house_rules import HouseRules
from rules.names import AmbiguousName, Catalogue, RuleError


def scenario_text(scenario: dict[str, Any], map: str | Path, path: Path, rules: HouseRules = ()) -> str:
    """Return the text of a scenario for the file at `path`.

    A map that is text is a shipped id, and so is a unit that is not an absolute path.
    """

    def unit(name: str) -> str:
        return plainest_name(Path(name) if Path(name).is_absolute() else name, "unit", unit_ids(rules), path)

    heading = {"name": scenario["name"], "map": plainest_name(map, "map", shipped_maps(), path)}
    return "\n".join(_table(heading | scenario, "", unit)) + "\n"


def plainest_name(thing: str | Path, kind: str, ids: Catalogue[object], named_in: Path) -> str:
    """Return the plainest name that finds a file or an id. A bare one still does beside a shared scenario."""
    if isinstance(thing, str):
        return (
            exact_spelling(thing)
            if thing in ids and _is_also_a_file_name(thing, kind, ids, named_in)
            else thing
        )
    with suppress(RuleError, OSError):
        if isinstance(found := find(thing.name, [kind], ids, named_in), Path) and found.samefile(thing):
            return thing.name
    target, folder = thing.resolve(), named_in.parent.resolve()
    # On Windows there is no relative path from one drive to another.
    return Path(os.path.relpath(target, folder) if target.drive == folder.drive else target).as_posix()


def _is_also_a_file_name(id: str, kind: str, ids: Catalogue[object], named_in: Path) -> bool:
    """Tell whether a file has a shipped id for its name, beside a scenario or where it may be copied from."""
    try:
        return any(isinstance(find(id, [kind], ids, each), Path) for each in (named_in, None))
    except AmbiguousName:
        return True


def _table(table: dict[str, Any], heading: str, name_unit: Callable[[str], str]) -> list[str]:
    lines: list[str] = []
    # A director's `waves` is a number.
    nested = {
        name: rows
        for name, rows in table.items()
        if name in ("sides", "waves", "director") and not isinstance(rows, int)
    }
    for name, value in table.items():
        if name in nested:
            continue
        if isinstance(value, list) and value and isinstance(value[0], dict):
            lines += [
                f"{name} = [",
                *(
                    f"    {inline(each if name == 'lessons' else _renamed(each, name_unit))},"
                    for each in value
                ),
                "]",
            ]
        else:
            lines.append(f"{name} = {inline(value)}")
    for name, rows in nested.items():
        title = f"[{heading}{name}]" if isinstance(rows, dict) else f"[[{heading}{name}]]"
        for row in [rows] if isinstance(rows, dict) else rows:
            lines += ["", title, *_table(row, f"{heading}{name}.", name_unit)]
    return lines


def _renamed(entry: dict[str, Any], name_unit: Callable[[str], str]) -> dict[str, Any]:
    renamed = dict(entry)
    if isinstance(entry.get("unit"), str):
        renamed["unit"] = name_unit(entry["unit"])
    if isinstance(entry.get("crew"), list):
        renamed["crew"] = [_renamed(each, name_unit) for each in entry["crew"]]
    return renamed
