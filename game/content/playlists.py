"""This module reads a playlist, which says what a kiosk offers, and how it runs."""

import re
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from game.content.scenarios import load_scenario, shipped_setups
from game.engine.match_config import Difficulty
from game.engine.scenario import FileTable, Setup
from game.files.converting import read_as
from game.files.reading import FORMAT, Faults
from rules.house_rules import HouseRules
from rules.names import RuleError, known_spelling

MOST_SCENARIOS, MOST_CONTRACTS = 50, 12
MINUTES = 0.1, 600
IDLE = 15, 3600


class Playlist(FileTable, frozen=True):
    format: int = FORMAT
    scenarios: Annotated[tuple[str, ...], Meta(max_length=MOST_SCENARIOS)] = ()
    """If there are neither these nor contracts, the kiosk offers all that ship."""
    contracts: Annotated[int, Meta(ge=0, le=MOST_CONTRACTS)] = 0
    """It also offers this many contracts, which change with the date."""
    minutes: Annotated[float, Meta(ge=MINUTES[0], le=MINUTES[1])] | None = None
    """This is the time limit of a battle."""
    idle: Annotated[float, Meta(ge=IDLE[0], le=IDLE[1])] = 90
    """The attract loop comes back after this many seconds without input."""
    difficulty: Difficulty = Difficulty.NORMAL
    chord: str = "ctrl+shift+k"


def read_playlist(path: Path) -> Playlist:
    """Read a playlist's file. Raises BadInput."""
    with Faults() as faults:
        return _read(path, faults)


def check_playlist(path: Path, rules: HouseRules = ()) -> list[Setup]:
    """Return a playlist's scenarios. Raises BadInput, with the faults of the playlist and of them all."""
    with Faults() as faults:
        return setups_of(_read(path, faults), path, rules)


def _read(path: Path, faults: Faults) -> Playlist:
    playlist = read_as(path, Playlist, "playlist", faults)
    with faults.noting(path, "chord"):
        parse_chord(playlist.chord)
    return playlist


def parse_chord(text: str) -> tuple[set[str], str]:
    """Return the modifiers and the key that open the organiser's menu. Raises RuleError."""
    *held, key = text.lower().replace("+", " ").replace("-", " ").split() or [""]
    if not held or not re.fullmatch(r"[a-z0-9]|f[1-9]|f1[0-2]", key):
        raise RuleError(f"'{text}' should be ctrl, shift or alt with a letter, digit or F key: ctrl+shift+k")
    if set(held) == {"shift"} and len(key) == 1:
        raise RuleError(f"a player could type '{text}' in a name: add ctrl or alt")
    return {known_spelling("modifier", each, ("ctrl", "shift", "alt")) for each in held}, key


def setups_of(playlist: Playlist, path: Path | None = None, rules: HouseRules = ()) -> list[Setup]:
    """Load a playlist's scenarios. Files are looked for beside the playlist's own. Raises BadInput."""
    setups = []
    with Faults() as faults:
        for index, name in enumerate(playlist.scenarios):
            with faults.noting(path or "", f"scenarios[{index}]" if path else ""):
                setups.append(load_scenario(name, named_in=path, rules=rules))
    return setups if setups or playlist.contracts else shipped_setups(rules)
