"""The one door to a campaign. The window, the steward and the tests all play through it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from game.aegis.prices import worth
from game.campaign import (
    addiction,
    advancement,
    contamination,
    downtime_scenes,
    market,
    mission_results,
    mission_setup,
    orders,
    stop_events,
    travel,
)
from game.campaign.definition import CampaignDefinition
from game.campaign.state import CampaignState, JournalLine, Member
from game.campaign.transaction import CampaignTransaction, need, sheet_for
from game.engine.battle import Battle
from game.engine.match_config import Difficulty, MatchConfig
from rules.aegis.book import Book, open_book
from rules.aegis.progression import creation
from rules.aegis.progression.inventory import Piece
from rules.aegis.units.lasting_effects import unmarked
from rules.aegis.units.sheet import Sheet
from rules.dice import SeededDice


class OrderPreview(NamedTuple):
    """What an order would cost, and the checks that it would call for if each one passed."""

    scrip: int
    xp: int
    lines: tuple[JournalLine, ...]

    @property
    def checks(self) -> list[JournalLine]:
        return [line for line in self.lines if line.check]


class _Lucky:
    def roll(self, sides: int, purpose: str = "") -> int:
        return sides


def usual_company(definition: CampaignDefinition) -> list[Sheet]:
    return [sheet_for(definition.sheets, hand) for hand in definition.campaign.company]


def ineligible(book: Book, usual: Sheet, sheet: Sheet) -> str:
    """Why one of a player's own can't take the place of one of a campaign's, if it can't."""
    tiers = (each.platform and book.platforms[each.platform].name for each in (usual, sheet))
    if usual.kind != sheet.kind or len(set(tiers)) > 1:
        return f"This place is for a {usual.platform or usual.kind}"
    for breach in creation.breaches(book, sheet):
        return breach.text
    if sheet.platform and (points := worth(book, sheet)) > (most := worth(book, usual)):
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
    ) -> "CampaignRun":
        """`company` has a sheet for each place in the campaign's own. Raises RuleError."""
        book, usual, campaign = (
            open_book(house_rules=definition.rules),
            usual_company(definition),
            definition.campaign,
        )
        need(len(company) in (0, len(usual)), f"This company has {len(usual)} places")
        members = []
        for place, sheet in zip(usual, company or usual, strict=True):
            if sheet != place:
                need(not (why := ineligible(book, place, sheet)), f"{sheet.name}: {why}")
                sheet = creation.spelt(book, unmarked(sheet))
            banked = 0 if sheet.machine else book.career.creation.budget - creation.price(book, sheet).xp
            members.append(Member(sheet, max(0, banked)))
        campaign_run = cls(
            CampaignState(definition, seed, campaign.start, tuple(members), difficulty, scrip=campaign.scrip)
        )

        def start(transaction: CampaignTransaction) -> None:
            transaction.store(map(Piece, campaign.stores))
            travel.arrive(transaction, screened=False)

        campaign_run._run(start)
        return campaign_run

    def preview(self, order: orders.Order) -> OrderPreview:
        """Raises RuleError."""
        before, transaction = self.state, self.transaction()
        _carry_out(transaction, order)
        after = transaction.state
        spent = sum(max(0, old.xp - new.xp) for old, new in zip(before.members, after.members, strict=False))
        return OrderPreview(before.scrip - after.scrip, spent, after.journal[len(before.journal) :])

    def apply(self, order: orders.Order) -> tuple[JournalLine, ...]:
        """What it adds to the journal. Raises RuleError, and then changes nothing."""
        return self._run(lambda transaction: _carry_out(transaction, order))

    def config(self) -> MatchConfig:
        """The battle of the mission that is under way. Raises RuleError."""
        need(self.state.active_mission, "No mission is under way")
        return mission_setup.config(self.state)

    def conclude(self, battle: Battle) -> tuple[JournalLine, ...]:
        """Takes in that battle, once it is over, and goes on to the next stop. Raises RuleError."""
        return self._run(lambda transaction: mission_results.conclude(transaction, battle))

    def transaction(self) -> CampaignTransaction:
        """A copy to ask questions of. Nothing done to it is kept, and its dice are not the real ones."""
        return CampaignTransaction(self.book, self.state, _Lucky())

    def _run(self, work: Callable[[CampaignTransaction], None]) -> tuple[JournalLine, ...]:
        dice, written = SeededDice(self.state.seed, "campaign", self.state.rolled), len(self.state.journal)
        transaction = CampaignTransaction(self.book, self.state, dice)
        work(transaction)
        self.state = replace(transaction.state, rolled=dice.rolled)
        return self.state.journal[written:]


def _carry_out(transaction: CampaignTransaction, order: orders.Order) -> None:
    need(not transaction.state.ending, "The campaign is over")
    need(not transaction.state.active_mission, "A mission is under way")
    need(
        isinstance(order, orders.AnswerEvent) or not transaction.state.event,
        "An event is waiting for an answer",
    )
    match order:
        case orders.AnswerEvent(choice):
            stop_events.choose(transaction, choice)
        case orders.Spend(chore):
            downtime_scenes.spend(transaction, chore)
        case orders.Flush(member):
            contamination.flush(transaction, member)
        case orders.Use(member, drug):
            addiction.use(transaction, member, drug)
        case orders.Quit(member, drug):
            addiction.declare(transaction, member, drug)
        case orders.Embark(mission, squad):
            travel.embark(transaction, mission, squad)
        case orders.Forfeit(mission):
            travel.forfeit(transaction, mission)
        case _ if isinstance(order, orders.Advance):
            advancement.advance(transaction, order)
        case _:
            market.trade(transaction, order)
