"""This module saves a draft. A typed file keeps its comments, and nobody else's file is changed."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from game.content.files_in_use import dependents
from game.content.maps import map_text
from game.content.named_files import find_named, renamed, shipped_ids
from game.content.new_file_names import free_path
from game.content.scenario_text import plainest_name, scenario_text
from game.content.scenarios import parse_scenario
from game.content.shipped import is_shipped
from game.editor.draft import Draft, SourceFile
from game.engine.scenario import Scenario
from game.files.converting import convert, parse_as
from game.files.in_place_edits import amended, as_data, read_if_there
from game.files.player_folder import CHARACTERS, MAPS, SCENARIOS, is_file, toml_files, with_folder_made
from game.files.reading import decode_text, read_bytes
from game.files.toml_text import CannotAmend
from game.files.writing import ChangedOnDisk, locked, write_whole
from game.grid.maps import Map
from rules.house_rules import HouseRules
from rules.names import RuleError

T = TypeVar("T", bound=Struct)


def save(draft: Draft, as_copy: bool = False) -> Path:
    """Write a draft's files, and return the path of its scenario, or of its map if it has none.

    Raises ChangedOnDisk, CannotAmend or another BadInput. With `as_copy`, it raises neither of the first two.
    """
    if as_copy:
        files = {key: replace(getattr(draft.sources, key), path="") for key in ("scenario", "map")}
        # The file that the map was in may no longer hold it.
        name = "" if draft.sources.map.path else draft.sources.map_name
        draft.sources = replace(draft.sources, **files, map_name=name)
    with locked():
        if draft.document.scenario:
            _save_scenario(draft, draft.document.scenario)
        else:
            _save_map(draft, None)
    draft.settled = draft.document
    assert draft.path is not None
    return draft.path


def keep_unit(path: Path, rules: HouseRules) -> Path:
    """Return a copy of a unit's file among the player's characters, made if need be. Hold the lock."""
    contents = read_bytes(path)
    for each in filter(is_file, toml_files(CHARACTERS)):
        if each.stat().st_size == len(contents) and read_bytes(each) == contents:
            return each
    write_whole(kept := with_folder_made(free_path(CHARACTERS, path.stem, rules)), contents)
    return kept


def _save_scenario(draft: Draft, scenario: Scenario) -> None:
    source = draft.sources.scenario
    path = Path(source.path) if source.path else free_path(SCENARIOS, scenario.name, draft.rules)
    _check_unchanged(source)
    _save_map(draft, path)
    data = as_data(replace(scenario, map=draft.sources.map_name))
    named = convert(path, renamed(data, partial(_name_from, draft, path)), Scenario)
    contents = _contents(source, path, named, parse_scenario, partial(_scenario_text, draft, path))
    draft.sources = replace(draft.sources, scenario=_written(source, path, contents))


def _save_map(draft: Draft, scenario: Path | None) -> None:
    """Write the map, unless a scenario can go on naming the one that it has."""
    source, map = draft.sources.map, draft.document.map
    path = Path(source.path or "map")
    if scenario and draft.sources.map_name and _read(source, path, _parse_map) == map:
        return
    if not source.path or (scenario and _is_shared(draft, path, scenario)):
        name = f"{draft.document.name} map" if scenario else map.name
        source, path = replace(source, path=""), free_path(MAPS, name, draft.rules, besides=scenario)
    _check_unchanged(source)
    written = _written(source, path, _contents(source, path, map, _parse_map, map_text))
    name = draft.sources.map_name if source.path else str(path)
    draft.sources = replace(draft.sources, map=written, map_name=name)


def _is_shared(draft: Draft, map: Path, scenario: Path) -> bool:
    """Say whether a map is needed by anything other than one scenario, and what needs that scenario."""
    own = {each.resolve() for each in (scenario, *dependents(scenario, draft.rules))}
    return any(each.resolve() not in own for each in dependents(map, draft.rules))


def _name_from(draft: Draft, path: Path, kind: str, name: str) -> str:
    """Return a name that means in the file at `path` what this one means in the draft."""
    try:
        meant = find_named(kind, name, draft.sources.naming_file, draft.rules)
    except RuleError:
        return name
    if kind == "unit" and isinstance(meant, Path) and is_shipped(meant):
        # A path into the game's own folder would not outlast an upgrade.
        meant = keep_unit(meant, draft.rules)
    with suppress(RuleError):
        if not Path(name).is_absolute() and find_named(kind, name, path, draft.rules) == meant:
            return name
    return plainest_name(meant, kind, shipped_ids(kind, draft.rules), path)


def _scenario_text(draft: Draft, path: Path, scenario: Scenario) -> str:
    return scenario_text(as_data(scenario), scenario.map, path, draft.rules)


def _parse_map(path: Path, text: str) -> Map:
    return parse_as(path, text, Map, "map")


def _read(source: SourceFile, path: Path, parse: Callable[[Path, str], T]) -> T | None:
    return parse(path, decode_text(path, source.contents)) if source.contents else None


def _contents(
    source: SourceFile, path: Path, value: T, parse: Callable[[Path, str], T], lay_out: Callable[[T], str]
) -> bytes:
    """Return a file's new contents. One that the game laid out is laid out again, and any other amended."""
    before = _read(source, path, parse)
    if before == value:
        return source.contents
    if before is not None and lay_out(before).encode() != source.contents:
        try:
            return amended(path, source.contents, as_data(before), as_data(value))
        except CannotAmend:
            if source.path:
                raise
    return lay_out(value).encode()


def _check_unchanged(source: SourceFile) -> None:
    if source.path and read_if_there(Path(source.path)) != source.contents:
        raise ChangedOnDisk(Path(source.path))


def _written(source: SourceFile, path: Path, contents: bytes) -> SourceFile:
    if (written := SourceFile(str(path), contents)) != source:
        write_whole(with_folder_made(path), contents)
    return written
