"""A journey's save. While a mission is under way it holds the battle too, so the two can't drift apart."""

from collections.abc import Callable
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from game.battle.scenario import Setup
from game.campaign.state import State
from game.files.overlays import check_embedded
from game.files.saves import Save, label_of, seal, unseal
from game.grid.maps import Map

FORMAT = 2


class JourneySave(Struct, frozen=True):
    state: State
    battle: Save | None = None


class JourneyLabel(Struct, frozen=True):
    """What a list of journeys shows."""

    campaign: str
    where: str
    day: int
    over: bool


class _Stored(Struct, frozen=True):
    """A campaign's save as its file holds it."""

    state: State
    battle: Save | None = None
    maps: tuple[Map, ...] = ()
    """Each map, once. In a setup, an empty map whose name is an index into these stands for it.

    Format 1 has none, and each of its setups holds its own map.
    """


def encode_journey(save: JourneySave) -> bytes:
    maps: list[Map] = []

    def reference(map: Map) -> Map:
        if map not in maps:
            maps.append(map)
        return Map(str(maps.index(map)), "")

    state = save.state
    where = state.saga.setups[state.sortie.mission].scenario.name if state.sortie else state.stop.name
    label = JourneyLabel(state.saga.campaign.name, where, state.day, bool(state.ending))
    light = _with_maps(save, reference)
    return seal(label, _Stored(light.state, light.battle, tuple(maps)), FORMAT)


def read_journey_label(path: Path) -> JourneyLabel:
    """Raises BadInput."""
    return label_of(path, JourneyLabel, FORMAT)


def read_journey(path: Path) -> JourneySave:
    """Raises BadInput."""
    stored = unseal(path, _Stored, FORMAT)
    check_embedded(path, stored.state.saga.rules)
    maps = {str(index): map for index, map in enumerate(stored.maps)}
    save = JourneySave(stored.state, stored.battle)
    return _with_maps(save, lambda map: map if map.terrain else maps[map.name])


def _with_maps(save: JourneySave, change: Callable[[Map], Map]) -> JourneySave:
    def changed(setup: Setup) -> Setup:
        return replace(setup, map=change(setup.map))

    saga, battle = save.state.saga, save.battle
    saga = replace(saga, setups={id: changed(setup) for id, setup in saga.setups.items()})
    if battle:
        seating = replace(battle.seating, setup=changed(battle.seating.setup))
        snapshot = replace(battle.snapshot, setup=changed(battle.snapshot.setup))
        battle = replace(battle, seating=seating, snapshot=snapshot)
    return JourneySave(replace(save.state, saga=saga), battle)
