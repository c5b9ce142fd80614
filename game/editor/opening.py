"""This module opens a map, a scenario or a pack as a draft."""

from pathlib import Path

from msgspec.structs import replace

from game.content.importers.importing import SUFFIXES
from game.content.importers.picture import is_picture_file
from game.content.maps import load_map
from game.content.named_files import find_named, renamed
from game.content.packs.manifest import PackKind
from game.content.packs.reading import unpacked
from game.content.scenarios import parse_scenario
from game.content.shipped import is_shipped, shipped_maps, shipped_scenarios
from game.editor.document import Document
from game.editor.draft import Draft, SourceFile, Sources
from game.editor.saving import keep_unit
from game.engine.scenario import Scenario
from game.files.converting import convert
from game.files.find_by_name import find, find_shipped_or_own, is_another_kind
from game.files.in_place_edits import as_data
from game.files.player_folder import is_pack
from game.files.reading import MAX_NAME, BadInput, as_bad_input, read_bytes, read_text
from game.files.writing import locked
from rules.house_rules import HouseRules
from rules.names import Catalogue, RuleError

COPY_SUFFIX = " copy"


def find_editable(name: str) -> Path:
    """Return the file that a typed name means. Raises RuleError."""
    shipped = Catalogue("scenario or map", {**shipped_maps(), **shipped_scenarios()})
    found = find(name, ["scenario", "map"], shipped)
    return found if isinstance(found, Path) else shipped[found]


def is_importable(path: Path) -> bool:
    return is_picture_file(path) or path.suffix.lower() in SUFFIXES


def open_draft(path: Path, rules: HouseRules = (), as_copy: bool = False) -> Draft:
    """Open a file. What ships, and what is in a pack, is always a copy. Raises BadInput.

    A scenario opens whatever faults it has, so long as its keys and its map can be read.
    """
    path = path.absolute()
    draft = _copy_from_pack(path, rules) if is_pack(path) else _read(path, rules, as_copy)
    if as_copy or is_pack(path):
        # It will be listed beside its original.
        name = draft.document.name[: MAX_NAME - len(COPY_SUFFIX)] + COPY_SUFFIX
        draft.document = draft.settled = draft.document.with_part((*draft.document.root, "name"), name)
    return draft


def _read(path: Path, rules: HouseRules, as_copy: bool) -> Draft:
    if not is_another_kind(path, ["map"]) and is_another_kind(path, ["scenario"]):
        source = _source(path, as_copy)
        sources = Sources(map=source, map_name=str(path))
        return Draft(Document(load_map(str(path))), rules, sources)
    source, scenario = _source(path, as_copy), parse_scenario(path, read_text(path))
    with as_bad_input(path, "map"):
        map_path = find_shipped_or_own(scenario.map, "map", shipped_maps(), path).absolute()
    sources = Sources(source, _source(map_path, not source.path), scenario.map, str(path))
    return Draft(Document(load_map(str(map_path)), replace(scenario, map="")), rules, sources)


def _source(path: Path, as_copy: bool) -> SourceFile:
    return SourceFile("" if as_copy or is_shipped(path) else str(path), read_bytes(path))


def _copy_from_pack(pack: Path, rules: HouseRules) -> Draft:
    """Return a copy of a pack's scenario. Its own units are put among the player's characters."""
    with unpacked(pack, PackKind.SCENARIO, rules) as (path, own_rules):
        if own_rules != rules:
            cause = (
                "this pack has house rules of its own: to edit it, unzip it and give its rules with --rules"
            )
            raise BadInput(pack, "", cause)
        inside = _read(path, rules, as_copy=True)

        def kept_name(kind: str, name: str) -> str:
            try:
                found = find_named(kind, name, path, rules)
            except RuleError:
                return name
            return keep_unit(found, rules).name if isinstance(found, Path) else name

        assert inside.document.scenario is not None
        with locked():
            scenario = convert(pack, renamed(as_data(inside.document.scenario), kept_name), Scenario)
    sources = Sources(inside.sources.scenario, inside.sources.map)
    return Draft(replace(inside.document, scenario=scenario), rules, sources)
