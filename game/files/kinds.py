"""Telling one kind of file from another."""

import difflib
from enum import StrEnum
from pathlib import Path

from msgspec import Struct

from game.battle.scenario import Scenario
from game.files.maps import load_map
from game.files.reading import read_toml
from game.files.replays import read_replay
from game.files.scenarios import load_scenario
from game.files.shipped import as_path, shipped_maps, shipped_scenarios
from game.files.units import load_unit
from game.grid.maps import Map
from rules.aegis.book import open_book
from rules.aegis.tables import Sheet
from rules.names import Catalogue, key


class FileKind(StrEnum):
    MAP = "map"
    SCENARIO = "scenario"
    CHARACTER = "character"
    CHIMERA = "chimera"
    FRAME = "frame"
    VEHICLE = "vehicle"
    REPLAY = "replay"


def _ids() -> Catalogue[FileKind]:
    shipped = {
        **dict.fromkeys(open_book().units, FileKind.CHARACTER),
        **dict.fromkeys(shipped_maps(), FileKind.MAP),
        **dict.fromkeys(shipped_scenarios(), FileKind.SCENARIO),
    }
    return Catalogue("file or id", shipped)


def kind_of(name: str) -> FileKind:
    """By its keys: the kind that shares most of them. A unit counts as a character until it is read."""
    ids = _ids()
    path = as_path(name, ids)
    if path is None:
        return ids[name]
    if path.suffix.lower() == ".jsonl":
        return FileKind.REPLAY
    keys = set(map(key, read_toml(path)))
    shapes: dict[FileKind, type[Struct]] = {
        FileKind.CHARACTER: Sheet,
        FileKind.MAP: Map,
        FileKind.SCENARIO: Scenario,
    }

    def likeness(kind: FileKind) -> float:
        fields = [key(field) for field in shapes[kind].__struct_fields__]
        return sum(bool(difflib.get_close_matches(each, fields, cutoff=0.8)) for each in keys)

    return max(shapes, key=likeness)


def identify(name: str) -> tuple[FileKind, str]:
    """Reads a file right through, and gives its kind and its own name. Raises BadInput or UnknownName."""
    match kind := kind_of(name):
        case FileKind.MAP:
            return kind, load_map(name).name
        case FileKind.SCENARIO:
            return kind, load_scenario(name).scenario.name
        case FileKind.REPLAY:
            return kind, read_replay(as_path(name, ()) or Path(name)).header.setup.scenario.name
    sheet = load_unit(open_book(), name)
    return FileKind(sheet.kind), sheet.name
