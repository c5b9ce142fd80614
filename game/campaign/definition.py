"""A campaign file lists the stops of a campaign, the missions between them, and the events on the way."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from game.contracts.terms import Complication, Kind
from game.engine.scenario import Controller, FileTable, Force, Name, Setup
from rules.aegis.schema.sheet import Sheet
from rules.aegis.terms import Availability, Location
from rules.house_rules import HouseRules

MAX_MEMBERS = 12
NAME_PLACEHOLDER = "{who}"
Amount = Annotated[int, Meta(ge=0, le=9999)]
Change = Annotated[int, Meta(ge=-9999, le=9999)]
Items = Annotated[tuple[str, ...], Meta(max_length=60)]
Share = Annotated[float, Meta(ge=0.1, le=2)]
Threats = Annotated[tuple[Annotated[int, Meta(ge=1, le=4)], ...], Meta(min_length=1, max_length=3)]
ShortText = Annotated[str, Meta(max_length=600)]


class Ending(StrEnum):
    WON = "won"
    LOST = "lost"


class CompanyEntry(FileTable, frozen=True):
    """An entry is a person, a Frame or a vehicle that is in the company, or may join it."""

    unit: str
    name: Name | None = None
    price: Amount = 0


class ChoiceResult(FileTable, frozen=True):
    """What is personal in a result falls on whoever made the check, or has the event's trait."""

    text: ShortText = ""
    scrip: Change = 0
    scenes: Annotated[int, Meta(ge=-9, le=9)] = 0
    gain: Items = ()
    intel: bool = False
    opens: str | None = None
    joins: CompanyEntry | None = None
    wounds: dict[Location, Annotated[int, Meta(ge=1, le=99)]] = field(default_factory=dict)
    exposure: str | None = None
    offers: str | None = None
    resolves: bool = False
    pressure: Annotated[int, Meta(ge=-9, le=9)] = 0


class Choice(FileTable, frozen=True):
    label: Name
    skill: str | None = None
    tn: Annotated[int, Meta(ge=2, le=40)] = 14
    recall: bool = False
    needs: str | None = None
    """This is a trait or a talent that someone has, or an item."""
    cost: Amount = 0
    success: ChoiceResult = ChoiceResult()
    failure: ChoiceResult = ChoiceResult()
    blind: bool = False
    """The company can't know what is at stake."""


class StopEvent(FileTable, frozen=True):
    title: Name
    text: ShortText
    choices: Annotated[tuple[Choice, ...], Meta(min_length=1, max_length=5)]
    trait: str | None = None
    """It happens only to someone who has this."""
    ward: bool | None = None
    """A frontier draws it only in a Ward, or with False only outside one."""
    pressure: Amount = 0
    """A frontier draws it only once the pressure is this high."""


class Consequence(FileTable, frozen=True):
    """This follows from a contract that is won, or from one that is left or lost."""

    text: str
    pressure: int = 0
    market: Availability | None = None
    """The next stop sells up to this tier."""
    closes_market: bool = False
    closes_recruiting: bool = False
    joins: CompanyEntry | None = None
    ally: CompanyEntry | None = None
    enemy: CompanyEntry | None = None
    rivals: bool = False
    """The last three come to the finale."""


class ContractTerms(FileTable, frozen=True):
    """This is what the company is told of a generated mission before it chooses."""

    kind: Kind
    complication: Complication
    foe: str
    """This is an id in the contracts' table of foes."""
    odds: float
    """This grows in step with the enemy's strength."""
    won: Consequence
    undone: Consequence


class Mission(FileTable, frozen=True):
    scenario: str
    won: str
    lost: str
    pay: Amount = 0
    salvage: Items = ()
    milestone: bool = False
    secret: bool = False
    """An event must open it."""
    bonus_pay: Amount = 5
    """A win pays this much more for each bonus goal that is met."""
    contract: ContractTerms | None = None
    """Only a mission that a frontier has made has these terms."""


class Stop(FileTable, frozen=True):
    name: Name
    text: ShortText = ""
    days: Amount = 0
    scenes: Annotated[int, Meta(ge=0, le=9)] = 0
    ward: bool = False
    facility: bool = False
    depot: bool = False
    market: Availability | None = None
    """This is the highest tier on sale."""
    recruits: Annotated[tuple[CompanyEntry, ...], Meta(max_length=4)] = ()
    events: tuple[str, ...] = ()
    missions: Annotated[tuple[str, ...], Meta(max_length=3)] = ()
    ending: Ending | None = None


class Recall(FileTable, frozen=True):
    """After this many defeats, the campaign is cut short at an ending."""

    defeats: Annotated[int, Meta(ge=1, le=60)]
    stop: str


class Company(FileTable, frozen=True):
    """This is one way to start a campaign."""

    name: Name
    members: Annotated[tuple[CompanyEntry, ...], Meta(min_length=1, max_length=MAX_MEMBERS)]
    summary: ShortText = ""
    scrip: Amount = 0
    stores: Items = ()


class Reward(FileTable, frozen=True):
    """This is what a frontier's contracts of one threat bring."""

    pay: Amount
    salvage: Items = ()
    """A contract's salvage is drawn from these."""
    machines: tuple[CompanyEntry, ...] = ()
    """A salvage contract recovers one of these."""
    allies: tuple[CompanyEntry, ...] = ()
    """A place that is held sends one of these to the finale."""


class Finale(FileTable, frozen=True):
    name: Name
    summary: ShortText
    briefing: ShortText
    strength: Share = 1


class Frontier(FileTable, frozen=True):
    """A frontier draws the stops between a campaign's first and last, and makes all of its missions."""

    threats: Annotated[tuple[Threats, ...], Meta(min_length=1, max_length=12)]
    """Each stop before the last offers one contract for each number in its row."""
    places: Annotated[tuple[Stop, ...], Meta(max_length=60)]
    rewards: tuple[Reward, Reward, Reward, Reward]
    finale: Finale
    recruits: tuple[CompanyEntry, ...] = ()
    strength: Share = 1
    """The enemy in every contract is multiplied by this, before pressure adds to it."""


class CampaignFile(FileTable, frozen=True):
    """A campaign starts at its first stop."""

    name: Name
    stops: Annotated[dict[str, Stop], Meta(min_length=2, max_length=60)]
    company: Annotated[tuple[CompanyEntry, ...], Meta(max_length=MAX_MEMBERS)] = ()
    missions: Annotated[dict[str, Mission], Meta(max_length=60)] = field(default_factory=dict)
    format: int = 1
    summary: ShortText = ""
    scrip: Amount = 0
    stores: Items = ()
    events: dict[str, StopEvent] = field(default_factory=dict)
    recall: Recall | None = None
    companies: Annotated[tuple[Company, ...], Meta(max_length=4)] = ()
    frontier: Frontier | None = None

    @property
    def starts(self) -> tuple[Company, ...]:
        """Return the companies to choose among. The campaign's own scrip and stores go to any of them."""
        return self.companies or (Company("The company", self.company),)

    @property
    def route(self) -> list[str]:
        """Return the stops that are not endings. A frontier goes through them in this order."""
        return [id for id, stop in self.stops.items() if not stop.ending]

    def ending_stop(self, ending: Ending) -> str:
        return next(id for id, stop in self.stops.items() if stop.ending is ending)

    def leads_to(self, mission: str, won: bool, defeats: int) -> str:
        """Return the stop to which a mission leads. `defeats` counts this one."""
        row = self.missions[mission]
        if won or self.stops[row.lost].ending or not self.recall or defeats < self.recall.defeats:
            return row.won if won else row.lost
        return self.recall.stop

    @property
    def start(self) -> str:
        return next(iter(self.stops))

    def onward(self, stop: str) -> list[str]:
        """Return the stops to which a stop's missions lead."""
        if self.frontier and stop in self.route:
            return self.route[self.route.index(stop) + 1 :][:1] or list(map(self.ending_stop, Ending))
        missions = (self.missions[id] for id in self.stops[stop].missions)
        return list(dict.fromkeys(each for mission in missions for each in (mission.won, mission.lost)))


class CampaignDefinition(Struct, frozen=True):
    """This is a campaign with everything that it names, so that it stands alone in a save."""

    campaign: CampaignFile
    setups: dict[str, Setup[Sheet]]
    """There is one for each mission."""
    sheets: dict[str, Sheet]
    rules: HouseRules = ()


def places(setup: Setup, kind: str) -> list[Force]:
    """Return the first side's places for a "character" on foot, or for a "frame" and its pilot.

    A vehicle and its driver may take a Frame's place.
    """
    forces = (
        each
        for each in setup.scenario.sides[0].units
        if each.name is None and setup.sheets[each.unit].kind == kind
    )
    return [replace(each, count=1) for each in forces for _ in range(each.count)]


def targets(setup: Setup) -> set[str | None]:
    """Return the names that a scenario's objectives and bonuses go by."""
    sides = setup.scenario.sides
    return {each.target for side in sides for each in side.objectives} | {
        each.target for side in sides for each in side.bonuses
    }


def with_places(setup: Setup) -> Setup:
    """Return a scenario as a mission, with bots on the other sides.

    If all its people have names, those whom no objective or bonus needs become places for the company.
    """
    ours, *others = setup.scenario.sides
    wanted = targets(setup)
    if not places(setup, "character"):
        units = (
            each
            if each.casualty or each.name in wanted or setup.sheets[each.unit].machine
            else replace(each, name=None)
            for each in ours.units
        )
        ours = replace(ours, units=tuple(units))
    bots = (
        replace(each, controller=Controller.VETERAN) if each.controller is Controller.PERSON else each
        for each in others
    )
    return replace(setup, scenario=replace(setup.scenario, sides=(ours, *bots)))
