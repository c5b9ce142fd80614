"""This module chooses a name for a new file in the player's folder."""

import os
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from game.content.shipped import shipped_campaigns, shipped_maps, shipped_scenarios
from game.files.player_folder import FOLDERS, LONGEST_STEM, SHEETS, home, stem_of, toml_files
from game.rulesets import unit_ids
from rules.house_rules import HouseRules
from rules.names import name_key, slug

RESERVED = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
"""Windows keeps these names for devices."""


def free_path(folder: str, name: str, rules: HouseRules = (), besides: Path | None = None) -> Path:
    """Return a path for a new typed file, whose name hides nothing and is hidden by nothing.

    It matches no shipped id, no file of any kind in the player's folder, and not `besides`.
    """
    ids = (*unit_ids(rules), *shipped_maps(), *shipped_scenarios(), *shipped_campaigns())
    files = [path for each in FOLDERS.values() for path in toml_files(each)]
    taken = {*map(name_key, ids), *(name_key(stem_of(each.name)) for each in (*files, besides) if each)}
    stem = next(each for each in stems(name) if name_key(each) not in taken)
    return (home() / folder / f"{stem}.toml").absolute()


def free_sheet_path(name: str) -> Path:
    """Return a path for a new PDF."""
    return unused_path(SHEETS, name, ".pdf")


def unused_path(folder: str, name: str, suffix: str) -> Path:
    """Return a path for a new file in one of the player's folders, or in a folder with an absolute path."""
    paths = (home() / folder / f"{stem}{suffix}" for stem in stems(name))
    return next(path for path in paths if not os.path.lexists(path))


def stems(name: str) -> Iterator[str]:
    """Yield stems for a file that any system accepts: the plainest, and then numbered ones."""
    stem = slug(name)[:LONGEST_STEM].strip("-") or "unnamed"
    if not RESERVED.fullmatch(stem):
        yield stem
    yield from (f"{stem}-{number}" for number in count(2))
