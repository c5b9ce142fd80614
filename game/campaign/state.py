"""A campaign's state is all data, and so can be saved. A field's `name` is its key in a save."""

from msgspec import Struct, field

from game.aegis.service.records import ServiceRecord
from game.campaign.definition import CampaignDefinition, Consequence, Ending, Stop, StopEvent
from game.engine.bonus_progress import Grade
from game.engine.match_config import Difficulty
from rules.aegis.actions.checks import Check, Roll
from rules.aegis.progression.inventory import StoredItem
from rules.aegis.schema.sheet import Sheet


class _Value(Struct, frozen=True, omit_defaults=True):
    pass


class DrugHistory(_Value, frozen=True):
    """This is someone's history with one drug."""

    level: int = 0
    uses: int = 0
    quitting: bool = False
    craving: bool = False


class Member(_Value, frozen=True):
    sheet: Sheet
    xp: int = 0
    missions: int = 0
    lost: str = ""
    """This says how they were lost to the company, if they have been."""
    wrecked: bool = False
    holds: tuple[str, ...] = ()
    """These are the reasons why a Ward's gate is keeping them."""
    drug_histories: dict[str, DrugHistory] = field(default_factory=dict, name="habits")
    offered_traits: tuple[str, ...] = field(default=(), name="offers")
    """These are the traits that events have let them buy."""
    trained: tuple[str, ...] = ()
    """These are the attributes and skills that they have raised at this stop."""
    resting: bool = False
    """They have had the extra scene that contamination adds to healing."""
    certified: bool = False
    """They have been treated for the Hard stage that they are at."""
    clear_days: int = 0
    """These days without exposure count towards losing a Hard stage."""
    record: ServiceRecord = ServiceRecord()
    lost_on_day: int = 0

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def held(self) -> str:
        """Return the first reason why a Ward's gate is keeping them, if there is one."""
        return next(iter(self.holds), "")

    @property
    def person(self) -> bool:
        return not self.sheet.machine


class JournalLine(_Value, frozen=True):
    text: str
    check: Check | None = None
    roll: Roll | None = None
    heading: bool = False


class ActiveMission(_Value, frozen=True):
    mission: str
    squad: tuple[int, ...]
    """These are indices into the members."""
    crews: dict[int, int]
    """This gives each Frame's pilot."""


class MissionResult(_Value, frozen=True):
    mission: str
    won: bool
    to: str
    grade: Grade | None = None


class CampaignState(_Value, frozen=True):
    definition: CampaignDefinition = field(name="saga")
    seed: int
    at: str
    members: tuple[Member, ...]
    difficulty: Difficulty = Difficulty.NORMAL
    dice_rolled: int = field(default=0, name="rolled")
    day: int = 1
    scenes: int = 0
    scrip: int = 0
    stores: tuple[StoredItem, ...] = ()
    tainted: bool = False
    """There is salvage that hasn't been washed down."""
    intel: bool = False
    """The company knows what it will meet on the missions from this stop."""
    pending_events: tuple[str, ...] = field(default=(), name="events")
    answered_events: tuple[str, ...] = field(default=(), name="answered")
    opened_missions: tuple[str, ...] = field(default=(), name="opened")
    hired: tuple[int, ...] = ()
    """These are indices into this stop's recruits."""
    active_mission: ActiveMission | None = field(default=None, name="sortie")
    results: tuple[MissionResult, ...] = field(default=(), name="legs")
    journal: tuple[JournalLine, ...] = ()
    company_name: str = ""
    pressure: int = 0
    """On a frontier, this is how hard the Sovereign is pressing."""
    consequences: tuple[tuple[Consequence, ...], ...] = ()
    """These have followed from the contracts of each stop so far."""

    @property
    def stop(self) -> Stop:
        return self.definition.campaign.stops[self.at]

    @property
    def event(self) -> StopEvent | None:
        return (
            self.definition.campaign.events[self.pending_events[0]]
            if self.pending_events and not self.ending
            else None
        )

    @property
    def present(self) -> dict[int, Member]:
        return {id: each for id, each in enumerate(self.members) if not each.lost}

    @property
    def people(self) -> dict[int, Member]:
        return {id: each for id, each in self.present.items() if each.person}

    @property
    def ending(self) -> Ending | None:
        return self.stop.ending or (None if self.people else Ending.LOST)

    @property
    def all_consequences(self) -> list[Consequence]:
        return [each for stop in self.consequences for each in stop]

    @property
    def defeats(self) -> int:
        return sum(not result.won for result in self.results)

    @property
    def missions(self) -> list[str]:
        """Return the missions that are on offer here."""
        missions = self.definition.campaign.missions
        return [id for id in self.stop.missions if not missions[id].secret or id in self.opened_missions]
