"""Where a journey stands. It is all data, and so can be saved."""

from msgspec import Struct, field

from game.campaign.definition import CampaignDefinition, Ending, Stop, StopEvent
from game.engine.match_config import Difficulty
from rules.aegis.actions.checks import Check, Roll
from rules.aegis.progression.inventory import Piece
from rules.aegis.units.sheet import Sheet


class _Value(Struct, frozen=True, omit_defaults=True):
    pass


class DrugHistory(_Value, frozen=True):
    """Someone's history with one drug."""

    level: int = 0
    uses: int = 0
    quitting: bool = False
    craving: bool = False


class Member(_Value, frozen=True):
    sheet: Sheet
    xp: int = 0
    missions: int = 0
    lost: str = ""
    """How they were lost to the company, if they have been."""
    wrecked: bool = False
    holds: tuple[str, ...] = ()
    """Why a Ward's gate is keeping them."""
    habits: dict[str, DrugHistory] = {}
    offers: tuple[str, ...] = ()
    """The traits that events have let them buy."""
    trained: tuple[str, ...] = ()
    """The attributes and skills that they have raised at this stop."""
    resting: bool = False
    """Has had the extra scene that contamination adds to healing."""
    certified: bool = False
    """Has been treated for the Hard stage that they are at."""
    clear_days: int = 0

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def held(self) -> str:
        return next(iter(self.holds), "")

    @property
    def person(self) -> bool:
        return not self.sheet.machine


class JournalLine(_Value, frozen=True):
    """Of the journal."""

    text: str
    check: Check | None = None
    roll: Roll | None = None
    heading: bool = False


class ActiveMission(_Value, frozen=True):
    mission: str
    squad: tuple[int, ...]
    """Indices into the members."""
    crews: dict[int, int]
    """Each Frame's pilot."""


class MissionResult(_Value, frozen=True):
    mission: str
    won: bool
    to: str


class CampaignState(_Value, frozen=True):
    definition: CampaignDefinition = field(name="saga")
    seed: int
    at: str
    members: tuple[Member, ...]
    difficulty: Difficulty = Difficulty.NORMAL
    rolled: int = 0
    day: int = 1
    scenes: int = 0
    scrip: int = 0
    stores: tuple[Piece, ...] = ()
    tainted: bool = False
    """There is salvage that hasn't been washed down."""
    intel: bool = False
    events: tuple[str, ...] = ()
    """Those that are waiting for an answer."""
    answered: tuple[str, ...] = ()
    opened: tuple[str, ...] = ()
    hired: tuple[int, ...] = ()
    active_mission: ActiveMission | None = field(default=None, name="sortie")
    legs: tuple[MissionResult, ...] = ()
    journal: tuple[JournalLine, ...] = ()

    @property
    def stop(self) -> Stop:
        return self.definition.campaign.stops[self.at]

    @property
    def event(self) -> StopEvent | None:
        return self.definition.campaign.events[self.events[0]] if self.events and not self.ending else None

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
    def defeats(self) -> int:
        return sum(not leg.won for leg in self.legs)

    @property
    def missions(self) -> list[str]:
        """Those on offer here."""
        all = self.definition.campaign.missions
        return [id for id in self.stop.missions if not all[id].secret or id in self.opened]
