"""A journey, and the file that it is kept in."""

from game.campaign.journey import Journey
from game.campaign.saves import JourneySave, encode_journey
from game.files.saves import Save
from game.files.storage import JOURNEY
from game.files.writing import TrackedFile
from game.ui.autosave import Autosave


class Diary:
    def __init__(self, journey: Journey, file: TrackedFile | None = None, battle: Save | None = None) -> None:
        """`file` is the one that the journey was read from, and `battle` the one that was under way in it."""
        self.journey = journey
        saved = JourneySave(journey.state, battle) if file else None
        self.autosave = Autosave(journey.state.saga.campaign.name, JOURNEY, encode_journey, file, saved)

    def write(self, battle: Save | None = None) -> None:
        self.autosave.write(JourneySave(self.journey.state, battle))

    def write_soon(self, battle: Save) -> None:
        self.autosave.write_soon(JourneySave(self.journey.state, battle))
