"""A journey, and the file that it is kept in."""

from pathlib import Path

from game.campaign.journey import Journey
from game.campaign.saves import JourneySave, write_journey
from game.files.saves import Save
from game.files.storage import JOURNEY, SAVES, fresh_path, room_for


class Diary:
    def __init__(self, journey: Journey, path: Path | None = None) -> None:
        self.journey = journey
        self.path = path or fresh_path(SAVES, journey.state.saga.campaign.name, JOURNEY)

    def write(self, battle: Save | None = None) -> None:
        """Raises BadInput."""
        write_journey(room_for(self.path), JourneySave(self.journey.state, battle))
