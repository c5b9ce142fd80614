"""This module tells one kind of file from another."""

import difflib
from collections.abc import Collection, Mapping
from enum import StrEnum
from pathlib import Path

from msgspec import Struct

from game.campaign.definition import CampaignFile
from game.campaign.finished_runs import FinishedRuns
from game.campaign.loading import load_campaign
from game.content import replays, save_format
from game.content.aegis.soldier_records import SoldierRecords
from game.content.house_rules_folder import holds_rules, read_house_rules, readers
from game.content.kiosk_scores import Scores
from game.content.maps import load_map
from game.content.packs.reading import kind_of_pack
from game.content.playlists import Playlist, check_playlist
from game.content.scenarios import load_scenario
from game.content.seen_tips import SeenTips
from game.content.settings import Settings
from game.content.shipped import shipped_campaigns, shipped_maps, shipped_scenarios
from game.content.won_scenarios import Victories
from game.engine.scenario import DEFAULT_RULESET, Scenario
from game.files import player_folder
from game.files.converting import read_as
from game.files.find_by_name import IsAFolder, file_named, find
from game.files.reading import BadInput, read_toml
from game.grid.maps import Map
from game.rulesets import RULESETS, ruleset_of, unit_ids
from rules.house_rules import HouseRules
from rules.names import Catalogue, name_key


class FileKind(StrEnum):
    MAP = "map"
    SCENARIO = "scenario"
    CHARACTER = "character"
    CHIMERA = "chimera"
    FRAME = "frame"
    VEHICLE = "vehicle"
    DEVICE = "device"
    REPLAY = "replay"
    SAVE = "save"
    PLAYLIST = "playlist"
    SETTINGS = "settings"
    SCORES = "scores"
    VICTORIES = "victories"
    SOLDIERS = "soldiers"
    FINISHED_CAMPAIGNS = "finished-campaigns"
    TIPS = "tips"
    RULES = "rules"
    CAMPAIGN = "campaign"
    CAMPAIGN_SAVE = "campaign-save"


SUFFIXES = {
    player_folder.REPLAY: FileKind.REPLAY,
    player_folder.SAVE: FileKind.SAVE,
    player_folder.CAMPAIGN_SAVE: FileKind.CAMPAIGN_SAVE,
}

SHAPES: dict[FileKind, type[Struct]] = {
    FileKind.CHARACTER: RULESETS[DEFAULT_RULESET].unit_loader.UNIT_TYPE,
    FileKind.MAP: Map,
    FileKind.SCENARIO: Scenario,
    FileKind.PLAYLIST: Playlist,
    FileKind.SETTINGS: Settings,
    FileKind.SCORES: Scores,
    FileKind.VICTORIES: Victories,
    FileKind.TIPS: SeenTips,
    FileKind.CAMPAIGN: CampaignFile,
    FileKind.SOLDIERS: SoldierRecords,
    FileKind.FINISHED_CAMPAIGNS: FinishedRuns,
}


def _shipped(rules: HouseRules) -> dict[str, tuple[FileKind, Mapping[str, object]]]:
    return {
        "unit": (FileKind.CHARACTER, unit_ids(rules)),
        "map": (FileKind.MAP, shipped_maps()),
        "scenario": (FileKind.SCENARIO, shipped_scenarios()),
        "campaign": (FileKind.CAMPAIGN, shipped_campaigns()),
    }


def kind_of(name: str, rules: HouseRules = (), among: Collection[str] = player_folder.FOLDERS) -> FileKind:
    """Tell a file's kind by its keys. A unit counts as a character until it is read.

    A name that is not an exact path is looked for only `among` these kinds of typed file.
    """
    if holds_rules(Path(name)):
        return FileKind.RULES
    shipped = _shipped(rules)
    ids = Catalogue("file or id", {id: each for _, table in shipped.values() for id, each in table.items()})
    try:
        path = find(name, among, ids)
    except IsAFolder:
        return FileKind.RULES
    if isinstance(path, str):
        return next(kind for kind, table in reversed(shipped.values()) if path in table)
    if kind := SUFFIXES.get(path.suffix.lower()):
        return kind
    if player_folder.is_pack(path):
        return FileKind(kind_of_pack(path))
    data = read_toml(path)
    if path.stem.lower() in readers() and not isinstance(data.get("name"), str) and "scenarios" not in data:
        raise BadInput(path, "", f"this is a file of rules: check the folder that holds it, '{path.parent}'")
    keys = set(map(name_key, data))
    shapes = [
        *SHAPES.items(),
        *((FileKind.CHARACTER, each.unit_loader.UNIT_TYPE) for each in RULESETS.values()),
    ]

    def likeness(shape: tuple[FileKind, type[Struct]]) -> float:
        fields = [name_key(field) for field in shape[1].__struct_fields__]
        return sum(bool(difflib.get_close_matches(each, fields, cutoff=0.8)) for each in keys)

    return max(shapes, key=likeness)[0]


def identify(name: str, rules: HouseRules = ()) -> tuple[FileKind, str]:
    """Read a file right through, and return its kind and its own name. Raises BadInput or UnknownName."""
    match kind := kind_of(name, rules):
        case FileKind.MAP:
            return kind, load_map(name).name
        case FileKind.SCENARIO:
            return kind, load_scenario(name, rules=rules, strict=True).scenario.name
        case FileKind.CAMPAIGN:
            return kind, load_campaign(name, rules).campaign.name
        case FileKind.REPLAY:
            return kind, replays.read_replay(file_named(name)).header.setup.scenario.name
        case FileKind.SAVE:
            return kind, save_format.read_save(file_named(name)).config.setup.scenario.name
        case FileKind.PLAYLIST:
            setups = check_playlist(file_named(name), rules)
            return kind, ", ".join(each.scenario.name for each in setups)
        case FileKind.RULES:
            return kind, ", ".join(table for table, _ in read_house_rules(name))
        case (
            FileKind.SETTINGS
            | FileKind.SCORES
            | FileKind.VICTORIES
            | FileKind.TIPS
            | FileKind.SOLDIERS
            | FileKind.FINISHED_CAMPAIGNS
        ):
            read_as(file_named(name), SHAPES[kind], f"{kind} file")
            return kind, file_named(name).stem
    sheet = RULESETS[ruleset_of(name, rules)].unit_loader(rules).load(name)
    return FileKind(sheet.kind), sheet.name
