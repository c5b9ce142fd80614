"""A journey's save. While a mission is under way it holds the battle too, so the two can't drift apart."""

from pathlib import Path

from msgspec import Struct

from game.campaign.state import State
from game.files.overlays import check_embedded
from game.files.saves import Save, label_of, seal, unseal


class JourneySave(Struct, frozen=True):
    state: State
    battle: Save | None = None


class JourneyLabel(Struct, frozen=True):
    """What a list of journeys shows."""

    campaign: str
    where: str
    day: int
    over: bool


def write_journey(path: Path, save: JourneySave) -> None:
    """Raises BadInput, and then leaves whatever was there."""
    state = save.state
    where = state.saga.setups[state.sortie.mission].scenario.name if state.sortie else state.stop.name
    seal(path, JourneyLabel(state.saga.campaign.name, where, state.day, bool(state.ending)), save)


def read_journey_label(path: Path) -> JourneyLabel:
    """Raises BadInput."""
    return label_of(path, JourneyLabel)


def read_journey(path: Path) -> JourneySave:
    """Raises BadInput."""
    save = unseal(path, JourneySave)
    check_embedded(path, save.state.saga.rules)
    return save
