"""Laying a scenario out as a person would type it."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from game.files.writing import inline


def scenario_text(scenario: dict[str, Any], map: str | Path, folder: Path) -> str:
    """For a file in `folder`. A map that is text is a shipped id."""

    def near(path: str | Path) -> str:
        return Path(os.path.relpath(Path(path).resolve(), folder.resolve())).as_posix()

    heading = {"name": scenario["name"], "map": near(map) if isinstance(map, Path) else map}
    lines = _table(heading | scenario, "", near)
    return "\n".join(lines) + "\n"


def _table(table: dict[str, Any], heading: str, near: Callable[[str], str]) -> list[str]:
    lines, nested = [], {name: rows for name, rows in table.items() if name in ("sides", "waves")}
    for name, value in table.items():
        if name in nested:
            continue
        if isinstance(value, list) and isinstance(value[0], dict):
            lines += [f"{name} = [", *(f"    {inline(_relative(each, near))}," for each in value), "]"]
        else:
            lines.append(f"{name} = {inline(value)}")
    for name, rows in nested.items():
        for row in rows:
            lines += ["", f"[[{heading}{name}]]", *_table(row, f"{heading}{name}.", near)]
    return lines


def _relative(entry: dict[str, Any], near: Callable[[str], str]) -> dict[str, Any]:
    unit = {"unit": near(entry["unit"])} if "unit" in entry and Path(str(entry["unit"])).is_absolute() else {}
    crew = (
        {"crew": [_relative(each, near) for each in entry["crew"]]}
        if isinstance(entry.get("crew"), list)
        else {}
    )
    return entry | unit | crew
