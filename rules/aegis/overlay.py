"""A table's own data files, laid over those that ship."""

import tomllib
from collections.abc import Mapping
from importlib.resources import files
from typing import Any

Overlay = tuple[tuple[str, str], ...]
"""Each file's name and TOML, spelt as ours are. As text it can key a cache, and hold `inf` in JSON."""


def read_table(table: str, overlay: Overlay = ()) -> dict[str, Any]:
    ours = tomllib.loads((files("rules.aegis") / "data" / f"{table}.toml").read_text(encoding="utf-8"))
    return merged(ours, tomllib.loads(dict(overlay).get(table, "")))


def merged(ours: Mapping[str, Any], theirs: Mapping[str, Any]) -> dict[str, Any]:
    """Key by key. A list is replaced whole."""
    both = dict(ours)
    for name, value in theirs.items():
        tables = isinstance(value, dict) and isinstance(ours.get(name), dict)
        both[name] = merged(ours[name], value) if tables else value
    return both
