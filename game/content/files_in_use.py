"""This module works out which of the player's files need another one."""

import os
from contextlib import suppress
from pathlib import Path

from game.content.named_files import find_named, names_in
from game.files.player_folder import CHARACTERS, MAPS, home, is_file, stem_of
from game.files.reading import BadInput, read_toml
from rules.house_rules import HouseRules
from rules.names import RuleError

MAX_DEPENDENTS_NAMED = 6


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


def deletion_warning(name: str, path: Path, rules: HouseRules = ()) -> str:
    text = f"{name} will be gone for good. Saves and replays keep their own copy."
    if not (needed_by := dependents(path, rules)):
        return text
    paths = [each.relative_to(home()).as_posix() for each in needed_by[:MAX_DEPENDENTS_NAMED]]
    if len(needed_by) > MAX_DEPENDENTS_NAMED:
        paths.append(f"and {len(needed_by) - MAX_DEPENDENTS_NAMED} more")
    return f"{text} These can't be played without it: {', '.join(paths)}."


def _candidates() -> list[Path]:
    found = []
    for folder, folders, names in os.walk(home()):
        if Path(folder) == home():
            folders[:] = [each for each in folders if each not in (MAPS, CHARACTERS)]
        found += [Path(folder, name) for name in names if stem_of(name) != name]
    return sorted(filter(is_file, found))


def _files_named_in(file: Path, rules: HouseRules) -> set[str]:
    named = set()
    with suppress(BadInput):
        for kind, name in names_in(read_toml(file)):
            with suppress(RuleError):
                if isinstance(found := find_named(kind, name, file, rules), Path):
                    named.add(os.path.realpath(found))
    return named
