"""This module finds and changes the names by which one typed file refers to others."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from game.content.shipped import shipped_maps, shipped_scenarios
from game.files.find_by_name import find
from game.rulesets import unit_ids
from rules.house_rules import HouseRules
from rules.names import Catalogue, name_key

KINDS = {"unit": "unit", "map": "map", "scenario": "scenario", "scenarios": "scenario"}
"""These are the keys whose values name a file, and the kind of file that each names."""
WITHOUT_FILES = ("lessons",)
"""A lesson's `unit` is the name of a force."""


def shipped_ids(kind: str, rules: HouseRules = ()) -> Catalogue[object]:
    return unit_ids(rules) if kind == "unit" else shipped_maps() if kind == "map" else shipped_scenarios()


def find_named(kind: str, name: str, named_in: Path, rules: HouseRules = ()) -> Path | str:
    """Return the file or the shipped id that a name in a file means. Raises RuleError."""
    return find(name, [kind], shipped_ids(kind, rules), named_in)


def names_in(data: Any) -> Iterator[tuple[str, str]]:
    """Yield the kind and the name of each thing that a file's data refers to."""
    found: dict[tuple[str, str], None] = {}
    renamed(data, lambda kind, name: found.setdefault((kind, name)) or name)
    yield from found


def renamed(data: Any, rename: Callable[[str, str], str], kind: str | None = None) -> Any:
    """Return a file's data with each name replaced by what `rename` makes of its kind and itself."""
    if isinstance(data, str) and kind:
        return rename(kind, data)
    if isinstance(data, list):
        return [renamed(each, rename, kind) for each in data]
    if isinstance(data, dict):
        return {
            key: each
            if name_key(key) in WITHOUT_FILES and isinstance(each, list)
            else renamed(each, rename, KINDS.get(name_key(key)))
            for key, each in data.items()
        }
    return data
