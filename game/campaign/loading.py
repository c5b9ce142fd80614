"""This module loads a campaign's file, with all that it names, and checks that it can be played."""

import re
from collections.abc import Collection, Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from msgspec.structs import replace

from game.aegis.ruleset import AEGIS
from game.aegis.unit_loading import load_unit
from game.campaign.definition import (
    NAME_PLACEHOLDER,
    CampaignDefinition,
    CampaignFile,
    Choice,
    ChoiceResult,
    Company,
    CompanyEntry,
    Ending,
    Frontier,
    Mission,
    Recall,
    Stop,
    StopEvent,
    places,
    with_places,
)
from game.content.packs.manifest import PackKind
from game.content.packs.reading import unpacked
from game.content.scenarios import load_scenario
from game.content.shipped import shipped_campaigns
from game.engine.scenario import Setup
from game.files.converting import read_as
from game.files.find_by_name import find_shipped_or_own
from game.files.reading import BadInput, Faults
from rules.aegis.book import Book, open_book
from rules.aegis.progression.creation import with_canonical_names
from rules.aegis.schema.sheet import Sheet
from rules.aegis.units.carrying import portable_gear
from rules.house_rules import HouseRules
from rules.names import RuleError, known_spelling, name_key


def load_campaign(name: str, rules: HouseRules = ()) -> CampaignDefinition:
    """Load a campaign by id, file or pack. Raise BadInput, or UnknownName for an id that doesn't ship."""
    path = find_shipped_or_own(name, "campaign", shipped_campaigns())
    with unpacked(path, PackKind.CAMPAIGN, rules) as (path, rules), Faults() as faults:
        reader = _CampaignReader(
            path, read_as(path, CampaignFile, "campaign", faults), open_book(house_rules=rules), faults
        )
        return CampaignDefinition(reader.campaign(), reader.setups, reader.sheets, rules)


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
            company=self._members("company", typed.company) if typed.company else (),
            companies=tuple(self._company(f"companies[{i}]", each) for i, each in enumerate(typed.companies)),
            frontier=typed.frontier and self._frontier(typed.frontier),
            stores=self._items("stores", typed.stores),
            recall=typed.recall and self._recall(typed.recall),
            stops={id: self._stop(f"stops.{id}", each) for id, each in typed.stops.items()},
            missions={id: self._mission(id, each) for id, each in typed.missions.items()},
            events={id: self._event(f"events.{id}", each) for id, each in typed.events.items()},
        )
        if not self._faults.is_replaced(self._path, "company"):
            one = bool(typed.company) != bool(typed.companies)
            self._require(one, "company", "a campaign needs a 'company' or else 'companies'")
        self._require(
            not campaign.stops[campaign.start].ending,
            f"stops.{campaign.start}",
            "the first stop can't be an ending",
        )
        if self._routes_known:
            check = self._check_frontier_stops if campaign.frontier else self._check_routes
            check(campaign)
        return campaign

    def _company(self, place: str, company: Company) -> Company:
        members = self._members(f"{place}.members", company.members)
        return replace(company, members=members, stores=self._items(f"{place}.stores", company.stores))

    def _members(self, place: str, entries: tuple[CompanyEntry, ...]) -> tuple[CompanyEntry, ...]:
        sheets = [self.sheets.get(each.unit) for each in self._entries(place, entries)]
        people = (each is None or each.kind == "character" for each in sheets)
        self._require(any(people), place, "a company needs at least one person")
        return entries

    def _entries(self, place: str, entries: tuple[CompanyEntry, ...]) -> tuple[CompanyEntry, ...]:
        return tuple(self._company_entry(f"{place}[{i}]", each) for i, each in enumerate(entries))

    def _frontier(self, frontier: Frontier) -> Frontier:
        needed = len(frontier.threats) - 1
        self._require(
            len(frontier.places) >= needed, "frontier.places", f"these threats need {needed} places to draw"
        )
        stops = [self._stop(f"frontier.places[{i}]", each) for i, each in enumerate(frontier.places)]
        self._require(not any(each.ending for each in stops), "frontier.places", "a place is not an ending")
        rewards = []
        for index, reward in enumerate(frontier.rewards):
            place = f"frontier.rewards[{index}]"
            self._entries(f"{place}.machines", reward.machines)
            allies = (self.sheets.get(each.unit) for each in self._entries(f"{place}.allies", reward.allies))
            self._require(
                not any(each and each.machine for each in allies), f"{place}.allies", "an ally is a person"
            )
            rewards.append(replace(reward, salvage=self._items(f"{place}.salvage", reward.salvage)))
        self._entries("frontier.recruits", frontier.recruits)
        return replace(frontier, places=tuple(stops), rewards=tuple(rewards))

    def _check_frontier_stops(self, campaign: CampaignFile) -> None:
        self._require(not campaign.missions, "missions", "a frontier makes all of its own missions")
        self._require(
            len(campaign.route) == 2, "stops", "a frontier has a first stop, a last stop and its endings"
        )
        for ending in Ending:
            there = any(each.ending is ending for each in campaign.stops.values())
            self._require(there, "stops", f"none has ending = '{ending}'")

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
            if sheet.form:
                raise RuleError("a company has only people, Frames and vehicles")
            self.sheets[entry.unit] = with_canonical_names(self._book, sheet)
        return entry

    def _stop(self, place: str, stop: Stop) -> Stop:
        typed = self._typed
        missions = [self._id(f"{place}.missions", "mission", id, typed.missions) for id in stop.missions]
        if stop.ending:
            self._require(not (missions or stop.events), place, "an ending has no missions or events")
        elif not typed.frontier:
            always = any(id not in typed.missions or not typed.missions[id].secret for id in missions)
            self._require(
                always, place, "this is a dead end: give it an 'ending', or a mission that isn't secret"
            )
        return replace(
            stop,
            missions=tuple(dict.fromkeys(missions)),
            events=tuple(self._id(f"{place}.events", "event", id, typed.events) for id in stop.events),
            recruits=self._entries(f"{place}.recruits", stop.recruits),
        )

    def _mission(self, id: str, mission: Mission) -> Mission:
        place = f"missions.{id}"
        self._require(not mission.contract, f"{place}.contract", "only a frontier makes contracts")
        with self._faults.noting(self._path, f"{place}.scenario"):
            setup = load_scenario(mission.scenario, named_in=self._path, rules=self._book.house_rules)
            if setup.scenario.ruleset != AEGIS.name:
                raise RuleError("a campaign's missions are scenarios of Ash & Aegis")
            self.setups[id] = with_places(setup)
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
        self._require(
            self._typed.frontier or not result.pressure, f"{place}.pressure", "this needs a frontier"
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
