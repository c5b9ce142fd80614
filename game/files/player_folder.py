"""This module says where a player's own files are kept."""

import os
import re
from contextlib import suppress
from datetime import datetime
from itertools import chain, count
from pathlib import Path

from platformdirs import user_data_path

from game.files.reading import as_bad_input
from rules.names import slug

SAVES, REPLAYS, CAMPAIGNS, MAPS, SCENARIOS = "saves", "replays", "campaigns", "maps", "scenarios"
CHARACTERS, SHEETS, PACKS, DRAFTS = "characters", "sheets", "packs", "drafts"
FOLDERS = {"scenario": SCENARIOS, "map": MAPS, "unit": CHARACTERS, "campaign": CAMPAIGNS}
"""Each kind of typed file has one of the player's folders."""
SAVE, AUTOSAVE, REPLAY, CAMPAIGN_SAVE = ".save", ".auto.save", ".jsonl", ".campaign"
PACK, DRAFT = ".ashpack", ".draft"
"""These are the endings of each kind of file's name."""
LONGEST_STEM = 40


def home() -> Path:
    return Path(os.environ.get("ASHAEGIS_HOME") or user_data_path("ash-and-aegis", appauthor=False))


def with_folder_made(path: Path) -> Path:
    """Make a file's folder. Raises BadInput."""
    with as_bad_input(path.parent):
        path.parent.mkdir(parents=True, exist_ok=True)
    return path


def fresh_path(folder: str, title: str, suffix: str) -> Path:
    """Return a path that is named for the time, and that no file has."""
    stem = f"{slug(title)[:LONGEST_STEM] or 'battle'}-{datetime.now():%Y%m%d-%H%M%S}"
    stems = chain([stem], (f"{stem}-{number}" for number in count(2)))
    paths = (home() / folder / f"{each}{suffix}" for each in stems)
    return next(path for path in paths if not os.path.lexists(path))


def contents(folder: Path) -> list[Path]:
    """Return what a folder holds, by name. One that is missing or can't be read holds nothing."""
    try:
        return sorted(folder.iterdir(), key=lambda each: (each.name.casefold(), each.name))
    except OSError:
        return []


def is_file(path: Path) -> bool:
    """Tell whether this is an ordinary file. Unlike `Path.is_file`, it never raises."""
    return os.path.isfile(path)  # noqa: PTH113


def stem_of(name: str) -> str:
    """Return a file's name without `.toml`, and without the `.txt` that Notepad may have added."""
    return re.sub(r"\.toml(\.txt)?$", "", name, flags=re.IGNORECASE)


def toml_files(folder: str) -> list[Path]:
    """Return the TOML files in one of the player's folders, by name."""
    paths = contents((home() / folder).absolute())
    return [each for each in paths if stem_of(each.name) != each.name and not each.name.startswith(".")]


def is_pack(path: Path) -> bool:
    return path.suffix.lower() == PACK


def playable_files(folder: str) -> list[Path]:
    """Return the TOML files and then the packs in one of the player's folders."""
    packs = (each for each in contents((home() / folder).absolute()) if not each.name.startswith("."))
    return [*toml_files(folder), *filter(is_pack, packs)]


def newest_first(folder: str, *suffixes: str) -> list[Path]:
    written = {}
    for path in contents(home() / folder):
        # Another copy of the game may delete a file while this one lists it.
        with suppress(OSError):
            if path.name.endswith(suffixes) and path.is_file():
                written[path] = path.stat().st_mtime_ns, path.name
    return sorted(written, key=written.__getitem__, reverse=True)
