"""The window, the bot and the tests all play a campaign through a `CampaignRun`."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from game.aegis.prices import unit_price
from game.campaign import (
    addiction,
    advancement,
    contamination,
    downtime_scenes,
    market,
    mission_results,
    mission_setup,
    orders,
    service,
    stop_events,
    travel,
)
from game.campaign.definition import CampaignDefinition
from game.campaign.frontier import stops
from game.campaign.mission_report import MissionReport
from game.campaign.state import CampaignState, JournalLine, Member
from game.campaign.transaction import CampaignTransaction, require, sheet_for
from game.engine.battle import Battle
from game.engine.match_config import Difficulty, MatchConfig
from rules.aegis.book import Book, open_book
from rules.aegis.mustering.lasting_effects import without_lasting_effects
from rules.aegis.progression import creation
from rules.aegis.progression.inventory import StoredItem
from rules.aegis.schema.sheet import Sheet
from rules.dice import SeededDice

T = TypeVar("T")


class OrderPreview(NamedTuple):
    """This is what an order would cost, and the checks that it would call for if each one passed."""

    scrip: int
    xp: int
    lines: tuple[JournalLine, ...]

    @property
    def checks(self) -> list[JournalLine]:
        return [line for line in self.lines if line.check]


class _HighestDice:
    def roll(self, sides: int, purpose: str = "") -> int:
        return sides


def default_company(definition: CampaignDefinition, start: int = 0, seed: int = 0) -> list[Sheet]:
    """Return one of the companies that a campaign may start with. Any made-up names come from `seed`."""
    draws, sheets = Random(f"{seed} company {start}"), list[Sheet]()
    for entry in definition.campaign.starts[start].members:
        sheets.append(sheet_for(definition, entry, draws, sheets))
    return sheets


def ineligible_reason(book: Book, default: Sheet, sheet: Sheet) -> str:
    """Return why one of a player's own can't take the place of one of a campaign's, if it can't."""
    tiers = (each.platform and book.platforms[each.platform].name for each in (default, sheet))
    if default.kind != sheet.kind or len(set(tiers)) > 1:
        return f"This place is for a {default.platform or default.kind}"
    for breach in creation.violations(book, sheet):
        return breach.text
    if sheet.platform and (points := unit_price(book, sheet)) > (most := unit_price(book, default)):
        return f"It is worth {points} points, and this place is for {most}"
    return ""


class CampaignRun:
    def __init__(self, state: CampaignState) -> None:
        self.state = state
        self.book = open_book(house_rules=state.definition.rules)

    @classmethod
    def begin(
        cls,
        definition: CampaignDefinition,
        seed: int = 0,
        company: Sequence[Sheet] = (),
        difficulty: Difficulty = Difficulty.NORMAL,
        start: int = 0,
    ) -> "CampaignRun":
        """Start a campaign with one of its companies.

        `company` has a sheet for each place. Raise RuleError if one can't take it.
        """
        book, campaign = open_book(house_rules=definition.rules), definition.campaign
        default, chosen = default_company(definition, start, seed), campaign.starts[start]
        require(len(company) in (0, len(default)), f"This company has {len(default)} places")
        members = []
        for place, sheet in zip(default, company or default, strict=True):
            if sheet != place:
                require(not (why := ineligible_reason(book, place, sheet)), f"{sheet.name}: {why}")
                sheet = creation.with_canonical_names(book, without_lasting_effects(sheet))
            banked = 0 if sheet.machine else book.career.creation.budget - creation.price(book, sheet).xp
            members.append(Member(sheet, max(0, banked)))
        if campaign.frontier:
            definition = stops.with_drawn_stops(definition, seed)
        scrip, name = campaign.scrip + chosen.scrip, chosen.name if campaign.companies else ""
        campaign_run = cls(
            CampaignState(
                definition, seed, campaign.start, tuple(members), difficulty, scrip=scrip, company_name=name
            )
        )

        def set_out(transaction: CampaignTransaction) -> None:
            transaction.add_to_stores(map(StoredItem, (*campaign.stores, *chosen.stores)))
            travel.arrive(transaction, screened=False)

        campaign_run._commit(set_out)
        return campaign_run

    def preview(self, order: orders.Order) -> OrderPreview:
        """Try an order without keeping its result. Raise RuleError if it would be refused."""
        before, transaction = self.state, self.transaction()
        _carry_out(transaction, order)
        after = transaction.state
        spent = sum(max(0, old.xp - new.xp) for old, new in zip(before.members, after.members, strict=False))
        return OrderPreview(before.scrip - after.scrip, spent, after.journal[len(before.journal) :])

    def apply(self, order: orders.Order) -> tuple[JournalLine, ...]:
        """Carry out an order, and return its journal lines.

        If it is refused, raise RuleError and change nothing.
        """
        written = len(self.state.journal)
        self._commit(lambda transaction: _carry_out(transaction, order))
        return self.state.journal[written:]

    def config(self) -> MatchConfig:
        """Return the battle of the mission that is under way. Raise RuleError if none is."""
        require(self.state.active_mission, "No mission is under way")
        return mission_setup.config(self.state)

    def conclude(self, battle: Battle) -> MissionReport:
        """Take in the mission's battle, and go on to the next stop. Raise RuleError if it isn't over."""
        return self._commit(lambda transaction: mission_results.conclude(transaction, battle))

    def transaction(self) -> CampaignTransaction:
        """Return a copy to ask questions of. Nothing done to it is kept, and its dice aren't real."""
        return CampaignTransaction(self.book, self.state, _HighestDice())

    def _commit(self, work: Callable[[CampaignTransaction], T]) -> T:
        dice = SeededDice(self.state.seed, "campaign", self.state.dice_rolled)
        transaction = CampaignTransaction(self.book, self.state, dice)
        result = work(transaction)
        self.state = replace(transaction.state, dice_rolled=dice.rolled)
        return result


def _carry_out(transaction: CampaignTransaction, order: orders.Order) -> None:
    require(not transaction.state.ending, "The campaign is over")
    require(not transaction.state.active_mission, "A mission is under way")
    require(
        isinstance(order, orders.AnswerEvent | orders.Restyle) or not transaction.state.event,
        "An event is waiting for an answer",
    )
    match order:
        case orders.AnswerEvent(choice):
            stop_events.choose(transaction, choice)
        case orders.SpendScene(activity):
            downtime_scenes.spend(transaction, activity)
        case orders.UseRadFlush(member):
            contamination.flush(transaction, member)
        case orders.TakeDose(member, drug):
            addiction.take_dose(transaction, member, drug)
        case orders.QuitDrug(member, drug):
            addiction.declare_quitting(transaction, member, drug)
        case orders.Restyle():
            service.restyle(transaction, order)
        case orders.Embark(mission, squad):
            travel.embark(transaction, mission, squad)
        case orders.Forfeit(mission):
            travel.forfeit(transaction, mission)
        case _ if isinstance(order, orders.Advance):
            advancement.advance(transaction, order)
        case _:
            market.trade(transaction, order)
