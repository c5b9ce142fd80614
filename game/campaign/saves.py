"""A campaign's save also holds the battle of a mission that is under way, so the two can't drift apart."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from game.aegis.commands import AegisCommand
from game.aegis.components import AegisEntity
from game.aegis.decisions import OverclockOffer
from game.aegis.events import AegisEvent
from game.campaign.state import CampaignState
from game.content.house_rules_folder import check_embedded
from game.content.save_format import Save, encode_envelope, label_of, read_envelope
from game.engine.scenario import Setup
from game.grid.maps import Map
from rules.aegis.schema.sheet import Sheet

FORMAT = 2


class CampaignSave(Struct, frozen=True):
    state: CampaignState
    battle: Save | None = None


class CampaignLabel(Struct, frozen=True):
    """A list of saved campaigns shows this."""

    campaign: str
    where: str
    day: int
    over: bool


class _Stored(Struct, frozen=True):
    """This is a campaign's save as its file holds it."""

    state: CampaignState
    battle: Save[Sheet, AegisCommand, AegisEvent, AegisEntity, OverclockOffer] | None = None
    maps: tuple[Map, ...] = ()
    """Each map is here once. In a setup, an empty map whose name is an index into these stands for it.

    Format 1 has none, and each of its setups holds its own map.
    """


def encode_campaign(save: CampaignSave) -> bytes:
    maps: list[Map] = []

    def reference(map: Map) -> Map:
        if map not in maps:
            maps.append(map)
        return Map(str(maps.index(map)), "")

    state = save.state
    where = (
        state.definition.setups[state.active_mission.mission].scenario.name
        if state.active_mission
        else state.stop.name
    )
    label = CampaignLabel(state.definition.campaign.name, where, state.day, bool(state.ending))
    without_maps: Any = _with_maps(save, reference)
    return encode_envelope(label, _Stored(without_maps.state, without_maps.battle, tuple(maps)), FORMAT)


def read_campaign_label(path: Path) -> CampaignLabel:
    """Read only a save's label. Raise BadInput if it can't be read."""
    return label_of(path, CampaignLabel, FORMAT)


def read_campaign_save(path: Path) -> CampaignSave:
    """Read a save of either format. Raise BadInput if it can't be read."""
    stored = read_envelope(path, _Stored, FORMAT)
    check_embedded(path, stored.state.definition.rules)
    maps = {str(index): map for index, map in enumerate(stored.maps)}
    save = CampaignSave(stored.state, stored.battle)
    return _with_maps(save, lambda map: map if map.terrain else maps[map.name])


def _with_maps(save: CampaignSave, change: Callable[[Map], Map]) -> CampaignSave:
    def changed(setup: Setup) -> Setup:
        return replace(setup, map=change(setup.map))

    definition, battle = save.state.definition, save.battle
    definition = replace(definition, setups={id: changed(setup) for id, setup in definition.setups.items()})
    if battle:
        config = replace(battle.config, setup=changed(battle.config.setup))
        snapshot = replace(battle.snapshot, setup=changed(battle.snapshot.setup))
        battle = replace(battle, config=config, snapshot=snapshot)
    return CampaignSave(replace(save.state, definition=definition), battle)
