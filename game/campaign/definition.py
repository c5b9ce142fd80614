"""A campaign file lists the stops of a campaign, the missions between them, and the events on the way."""

import re
from collections.abc import Collection, Iterable, Iterator
from enum import StrEnum
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from game.aegis.ruleset import AEGIS
from game.aegis.unit_loading import load_unit
from game.content.scenarios import load_scenario
from game.content.shipped import shipped_campaigns
from game.engine.scenario import Controller, FileTable, Force, Name, Setup
from game.files.converting import read_as
from game.files.find_by_name import find_shipped_or_own
from game.files.reading import BadInput, Faults
from rules.aegis.book import Book, open_book
from rules.aegis.progression.creation import with_canonical_names
from rules.aegis.schema.sheet import Sheet
from rules.aegis.terms import Availability, Location
from rules.aegis.units.carrying import portable_gear
from rules.house_rules import HouseRules
from rules.names import RuleError, known_spelling, name_key

MAX_MEMBERS = 12
NAME_PLACEHOLDER = "{who}"
Amount = Annotated[int, Meta(ge=0, le=9999)]
Change = Annotated[int, Meta(ge=-9999, le=9999)]
Items = Annotated[tuple[str, ...], Meta(max_length=60)]
ShortText = Annotated[str, Meta(max_length=600)]


class Ending(StrEnum):
    WON = "won"
    LOST = "lost"


class CompanyEntry(FileTable, frozen=True):
    """An entry is a person or a Frame that is in the company, or may join it."""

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


class StopEvent(FileTable, frozen=True):
    title: Name
    text: ShortText
    choices: Annotated[tuple[Choice, ...], Meta(min_length=1, max_length=5)]
    trait: str | None = None
    """It happens only to someone who has this."""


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


class CampaignFile(FileTable, frozen=True):
    """A campaign starts at its first stop."""

    name: Name
    company: Annotated[tuple[CompanyEntry, ...], Meta(min_length=1, max_length=MAX_MEMBERS)]
    stops: Annotated[dict[str, Stop], Meta(min_length=2, max_length=60)]
    missions: Annotated[dict[str, Mission], Meta(min_length=1, max_length=60)]
    format: int = 1
    summary: ShortText = ""
    scrip: Amount = 0
    stores: Items = ()
    events: dict[str, StopEvent] = field(default_factory=dict)
    recall: Recall | None = None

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
        missions = (self.missions[id] for id in self.stops[stop].missions)
        return list(dict.fromkeys(each for mission in missions for each in (mission.won, mission.lost)))


class CampaignDefinition(Struct, frozen=True):
    """This is a campaign with everything that it names, so that it stands alone in a save."""

    campaign: CampaignFile
    setups: dict[str, Setup[Sheet]]
    """There is one for each mission."""
    sheets: dict[str, Sheet]
    rules: HouseRules = ()


def load_campaign(name: str, rules: HouseRules = ()) -> CampaignDefinition:
    """Load a shipped campaign or a file. Raise BadInput, or UnknownName for an id that doesn't ship."""
    path = find_shipped_or_own(name, "campaign", shipped_campaigns())
    with Faults() as faults:
        reader = _CampaignReader(
            path, read_as(path, CampaignFile, "campaign", faults), open_book(house_rules=rules), faults
        )
        return CampaignDefinition(reader.campaign(), reader.setups, reader.sheets, rules)


def places(setup: Setup, kind: str) -> list[Force]:
    """Return the first side's places for a "character" on foot, or for a "frame" and its pilot."""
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


def _with_places(setup: Setup) -> Setup:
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


class _CampaignReader:
    """This notes each fault that the types can't show, and gives each name one spelling."""

    def __init__(self, path: Path, typed: CampaignFile, book: Book, faults: Faults) -> None:
        self.setups: dict[str, Setup] = {}
        self.sheets: dict[str, Sheet] = {}
        self._routes_known = not any(faults.is_replaced(path, f"stops.{id}.ending") for id in typed.stops)
        """This stays true while every stop, mission and event that is named exists."""
        self._path, self._typed, self._book, self._faults = path, typed, book, faults

    def campaign(self) -> CampaignFile:
        typed = self._typed
        for place, ids in (("stops", typed.stops), ("missions", typed.missions), ("events", typed.events)):
            self._require(len(set(map(name_key, ids))) == len(ids), place, "two have the same id")
        campaign = replace(
            typed,
            company=tuple(self._company_entry(f"company[{i}]", each) for i, each in enumerate(typed.company)),
            stores=self._items("stores", typed.stores),
            recall=typed.recall and self._recall(typed.recall),
            stops={id: self._stop(f"stops.{id}", each) for id, each in typed.stops.items()},
            missions={id: self._mission(id, each) for id, each in typed.missions.items()},
            events={id: self._event(f"events.{id}", each) for id, each in typed.events.items()},
        )
        sheets = (self.sheets.get(each.unit) for each in campaign.company)
        people = (each is None or each.kind == "character" for each in sheets)
        self._require(any(people), "company", "a company needs at least one person")
        self._require(
            not campaign.stops[campaign.start].ending,
            f"stops.{campaign.start}",
            "the first stop can't be an ending",
        )
        if self._routes_known:
            self._check_routes(campaign)
        return campaign

    def _check_routes(self, campaign: CampaignFile) -> None:
        try:
            order = list(TopologicalSorter({id: campaign.onward(id) for id in campaign.stops}).static_order())
        except CycleError as error:
            circle = ", ".join(error.args[1])
            raise BadInput(self._path, "stops", f"these lead round in a circle: {circle}") from None
        reached = {campaign.start, *([campaign.recall.stop] if campaign.recall else [])}
        for id in reversed(order):
            self._require(id in reached, f"stops.{id}", "no mission leads here")
            reached.update(campaign.onward(id))
        stops = campaign.stops.values()
        self._require(any(each.ending is Ending.WON for each in stops), "stops", "none has ending = 'won'")
        for id in campaign.missions:
            self._require(any(id in each.missions for each in stops), f"missions.{id}", "no stop offers this")
        for id in campaign.events:
            self._require(any(id in each.events for each in stops), f"events.{id}", "no stop lists this")

    def _recall(self, recall: Recall) -> Recall:
        stop = self._id("recall.stop", "stop", recall.stop, self._typed.stops)
        ending = stop not in self._typed.stops or self._typed.stops[stop].ending
        self._require(ending, "recall.stop", "this stop needs an 'ending'")
        return replace(recall, stop=stop)

    def _check_placeholders(self, place: str, text: str) -> None:
        stray = re.search(r"\{\w*\}", text.replace(NAME_PLACEHOLDER, ""))
        self._require(
            not stray,
            place,
            f"the only name that is filled in is {NAME_PLACEHOLDER}, not {stray and stray[0]}",
        )

    def _require(self, condition: object, place: str, cause: str) -> None:
        if not condition:
            self._faults.add(BadInput(self._path, place, cause))

    def _name(self, place: str, what: str, name: str, known: Iterable[str]) -> str:
        with self._faults.noting(self._path, place):
            return known_spelling(what, name, known)
        return name

    def _id(self, place: str, what: str, name: str, known: Collection[str]) -> str:
        id = self._name(place, what, name, known)
        self._routes_known &= id in known
        return id

    def _optional_name(self, place: str, what: str, name: str | None, known: Iterable[str]) -> str | None:
        return None if name is None else self._name(place, what, name, known)

    def _items(self, place: str, names: tuple[str, ...]) -> tuple[str, ...]:
        items = []
        for name in names:
            with self._faults.noting(self._path, place):
                items.append(portable_gear(self._book, name).name)
        return tuple(items)

    def _company_entry(self, place: str, entry: CompanyEntry) -> CompanyEntry:
        with self._faults.noting(self._path, f"{place}.unit"):
            sheet = load_unit(self._book, entry.unit, self._path)
            if sheet.kind not in ("character", "frame"):
                raise RuleError("a company has only people and Frames")
            self.sheets[entry.unit] = with_canonical_names(self._book, sheet)
        return entry

    def _stop(self, place: str, stop: Stop) -> Stop:
        typed = self._typed
        missions = [self._id(f"{place}.missions", "mission", id, typed.missions) for id in stop.missions]
        if stop.ending:
            self._require(not (missions or stop.events), place, "an ending has no missions or events")
        else:
            always = any(id not in typed.missions or not typed.missions[id].secret for id in missions)
            self._require(
                always, place, "this is a dead end: give it an 'ending', or a mission that isn't secret"
            )
        return replace(
            stop,
            missions=tuple(dict.fromkeys(missions)),
            events=tuple(self._id(f"{place}.events", "event", id, typed.events) for id in stop.events),
            recruits=tuple(
                self._company_entry(f"{place}.recruits[{i}]", each) for i, each in enumerate(stop.recruits)
            ),
        )

    def _mission(self, id: str, mission: Mission) -> Mission:
        place = f"missions.{id}"
        with self._faults.noting(self._path, f"{place}.scenario"):
            setup = load_scenario(mission.scenario, named_in=self._path, rules=self._book.house_rules)
            if setup.scenario.ruleset != AEGIS.name:
                raise RuleError("a campaign's missions are scenarios of Ash & Aegis")
            self.setups[id] = _with_places(setup)
            if not places(self.setups[id], "character"):
                raise RuleError("its first side needs someone on foot, as a place for the company")
        return replace(
            mission,
            won=self._id(f"{place}.won", "stop", mission.won, self._typed.stops),
            lost=self._id(f"{place}.lost", "stop", mission.lost, self._typed.stops),
            salvage=self._items(f"{place}.salvage", mission.salvage),
        )

    def _event(self, place: str, event: StopEvent) -> StopEvent:
        self._check_placeholders(f"{place}.text", event.text)
        free = any(not (each.needs or each.cost or each.skill) for each in event.choices)
        self._require(
            free, f"{place}.choices", "one choice must be open to all: with no 'needs', 'cost' or 'skill'"
        )
        event = replace(
            event, trait=self._optional_name(f"{place}.trait", "trait", event.trait, self._book.talents)
        )
        return replace(event, choices=tuple(self._choices(place, event)))

    def _choices(self, place: str, event: StopEvent) -> Iterator[Choice]:
        book = self._book
        for index, choice in enumerate(event.choices):
            here = f"{place}.choices[{index}]"
            rolled = (
                choice.skill
                or replace(choice, failure=ChoiceResult(), recall=False, tn=Choice("").tn) == choice
            )
            self._require(rolled, here, "'tn', 'failure' and 'recall' go with a 'skill'")
            self._check_placeholders(f"{here}.label", choice.label)
            needs = self._optional_name(
                f"{here}.needs", "trait or item", choice.needs, [*book.talents, *book.gear]
            )
            yield replace(
                choice,
                skill=self._optional_name(
                    f"{here}.skill", "skill", choice.skill, [*book.families, *book.skills]
                ),
                needs=book.gear[needs].name
                if needs and needs in book.gear and needs not in book.talents
                else needs,
                success=self._result(f"{here}.success", event, choice.success),
                failure=self._result(f"{here}.failure", event, choice.failure),
            )

    def _result(self, place: str, event: StopEvent, result: ChoiceResult) -> ChoiceResult:
        book = self._book
        self._require(
            event.trait or not result.resolves, f"{place}.resolves", "the event has no 'trait' to resolve"
        )
        self._check_placeholders(f"{place}.text", result.text)
        traits = [name for name, each in book.talents.items() if each.trait and each.xp > 0]
        forelegs = [each for each in result.wounds if each not in book.core.pools]
        self._require(not forelegs, f"{place}.wounds", "a person has no front legs")
        return replace(
            result,
            gain=self._items(f"{place}.gain", result.gain),
            opens=self._optional_name(f"{place}.opens", "mission", result.opens, self._typed.missions),
            joins=result.joins and self._company_entry(f"{place}.joins", result.joins),
            exposure=self._optional_name(
                f"{place}.exposure", "contaminant", result.exposure, book.contaminants
            ),
            offers=self._optional_name(f"{place}.offers", "positive trait", result.offers, traits),
        )
