"""Where a player's own files are kept."""

import os
from datetime import datetime
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

from game.files.reading import blame
from rules.names import slug

SAVES, REPLAYS, CAMPAIGNS, MAPS, SCENARIOS = "saves", "replays", "campaigns", "maps", "scenarios"
CHARACTERS, SHEETS = "characters", "sheets"
SAVE, AUTOSAVE, REPLAY, JOURNEY = ".save", ".auto.save", ".jsonl", ".campaign"
"""How each kind of file's name ends."""
LONGEST_STEM = 40


def home() -> Path:
    return Path(os.environ.get("ASHAEGIS_HOME") or user_data_path("ash-and-aegis", appauthor=False))


def room_for(path: Path) -> Path:
    """Makes a file's folder. Raises BadInput."""
    with blame(path.parent):
        path.parent.mkdir(parents=True, exist_ok=True)
    return path


def fresh_path(folder: str, title: str, suffix: str) -> Path:
    """One that is named for the time, and that no file has."""
    stem = f"{slug(title)[:LONGEST_STEM] or 'battle'}-{datetime.now():%Y%m%d-%H%M%S}"
    paths = (home() / folder / f"{stem}{f'-{number}' * (number > 1)}{suffix}" for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def typed_files(folder: str) -> list[Path]:
    """The TOML files in one of the player's folders, by name. Notepad may have added `.txt`."""
    paths = (home() / folder).absolute().glob("[!.]*")
    found = (each for each in paths if each.name.lower().endswith((".toml", ".toml.txt")))
    return sorted(found, key=lambda each: each.name.casefold())


def newest_first(folder: str, *suffixes: str) -> list[Path]:
    paths = [path for each in suffixes for path in (home() / folder).glob(f"*{each}") if path.is_file()]
    return sorted(paths, key=lambda path: (path.stat().st_mtime_ns, path.name), reverse=True)


def set_aside(path: Path) -> None:
    """Gives one of the home folder's own files a dated name. Raises BadInput."""
    if path.exists():
        with blame(path):
            path.rename(fresh_path("", path.stem, path.suffix))
