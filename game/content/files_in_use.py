"""This module works out which of the player's files need another one."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from game.content.shipped import shipped_maps, shipped_scenarios
from game.files.find_by_name import find
from game.files.player_folder import CHARACTERS, MAPS, home, is_file, stem_of
from game.files.reading import BadInput, read_toml
from game.rulesets import unit_ids
from rules.house_rules import HouseRules
from rules.names import Catalogue, RuleError, name_key

KINDS = {"unit": "unit", "map": "map", "scenario": "scenario", "scenarios": "scenario"}
"""These are the keys whose values name a file, and the kind of file that each names."""


def dependents(path: Path, rules: HouseRules = ()) -> list[Path]:
    """Return the scenarios, campaigns and playlists in the player's folder that need a file.

    One that needs it only through another, as a playlist does through its scenarios, comes after that.
    """
    needs = {file: _files_named_in(file, rules) for file in _candidates()}
    found = [path]
    for each in found:
        found += [
            file for file, named in needs.items() if os.path.realpath(each) in named and file not in found
        ]
    return found[1:]


def _candidates() -> list[Path]:
    found = []
    for folder, folders, names in os.walk(home()):
        if Path(folder) == home():
            folders[:] = [each for each in folders if each not in (MAPS, CHARACTERS)]
        found += [Path(folder, name) for name in names if stem_of(name) != name]
    return sorted(filter(is_file, found))


def _files_named_in(file: Path, rules: HouseRules) -> set[str]:
    ids: dict[str, Catalogue[object]] = {
        "unit": unit_ids(rules),
        "map": shipped_maps(),
        "scenario": shipped_scenarios(),
    }
    named = set()
    with suppress(BadInput):
        for kind, name in set(_names(read_toml(file))):
            with suppress(RuleError):
                if isinstance(found := find(name, [kind], ids[kind], file), Path):
                    named.add(os.path.realpath(found))
    return named


def _names(value: object, kind: str | None = None) -> Iterator[tuple[str, str]]:
    if isinstance(value, str) and kind:
        yield kind, value
    elif isinstance(value, list):
        for each in value:
            yield from _names(each, kind)
    elif isinstance(value, dict):
        for name, each in value.items():
            yield from _names(each, KINDS.get(name_key(name)))
