"""The one door to a campaign. The window, the steward and the tests all play through it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from game.battle.battle import Battle
from game.battle.seating import Difficulty, Seating
from game.campaign import (
    aftermath,
    chores,
    events,
    exposure,
    fielding,
    habits,
    orders,
    trade,
    training,
    travel,
)
from game.campaign.camp import Camp, need, sheet_for
from game.campaign.state import Line, Member, State
from game.files.campaigns import Saga
from game.files.skirmish.worth import worth
from rules.aegis import creation
from rules.aegis.belongings import Piece
from rules.aegis.book import Book, open_book
from rules.aegis.marks import unmarked
from rules.aegis.sheet import Sheet
from rules.dice import SeededDice


class Forecast(NamedTuple):
    """What an order would cost, and the checks that it would call for if each one passed."""

    scrip: int
    xp: int
    lines: tuple[Line, ...]

    @property
    def checks(self) -> list[Line]:
        return [line for line in self.lines if line.check]


class _Lucky:
    def roll(self, sides: int, purpose: str = "") -> int:
        return sides


def usual_company(saga: Saga) -> list[Sheet]:
    return [sheet_for(saga.sheets, hand) for hand in saga.campaign.company]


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


class Journey:
    def __init__(self, state: State) -> None:
        self.state = state
        self.book = open_book(overlay=state.saga.rules)

    @classmethod
    def begin(
        cls,
        saga: Saga,
        seed: int = 0,
        company: Sequence[Sheet] = (),
        difficulty: Difficulty = Difficulty.NORMAL,
    ) -> "Journey":
        """`company` has a sheet for each place in the campaign's own. Raises RuleError."""
        book, usual, campaign = open_book(overlay=saga.rules), usual_company(saga), saga.campaign
        need(len(company) in (0, len(usual)), f"This company has {len(usual)} places")
        members = []
        for place, sheet in zip(usual, company or usual, strict=True):
            if sheet != place:
                need(not (why := ineligible(book, place, sheet)), f"{sheet.name}: {why}")
                sheet = creation.spelt(book, unmarked(sheet))
            banked = 0 if sheet.machine else book.career.creation.budget - creation.price(book, sheet).xp
            members.append(Member(sheet, max(0, banked)))
        journey = cls(State(saga, seed, campaign.start, tuple(members), difficulty, scrip=campaign.scrip))

        def start(camp: Camp) -> None:
            camp.store(map(Piece, campaign.stores))
            travel.arrive(camp, screened=False)

        journey._run(start)
        return journey

    def preview(self, order: orders.Order) -> Forecast:
        """Raises RuleError."""
        before, camp = self.state, self.camp()
        _carry_out(camp, order)
        after = camp.state
        spent = sum(max(0, old.xp - new.xp) for old, new in zip(before.members, after.members, strict=False))
        return Forecast(before.scrip - after.scrip, spent, after.journal[len(before.journal) :])

    def apply(self, order: orders.Order) -> tuple[Line, ...]:
        """What it adds to the journal. Raises RuleError, and then changes nothing."""
        return self._run(lambda camp: _carry_out(camp, order))

    def seating(self) -> Seating:
        """The battle of the mission that is under way. Raises RuleError."""
        need(self.state.sortie, "No mission is under way")
        return fielding.seating(self.state)

    def conclude(self, battle: Battle) -> tuple[Line, ...]:
        """Takes in that battle, once it is over, and goes on to the next stop. Raises RuleError."""
        return self._run(lambda camp: aftermath.conclude(camp, battle))

    def camp(self) -> Camp:
        """A copy to ask questions of. Nothing done to it is kept, and its dice are not the real ones."""
        return Camp(self.book, self.state, _Lucky())

    def _run(self, work: Callable[[Camp], None]) -> tuple[Line, ...]:
        dice, written = SeededDice(self.state.seed, "campaign", self.state.rolled), len(self.state.journal)
        camp = Camp(self.book, self.state, dice)
        work(camp)
        self.state = replace(camp.state, rolled=dice.rolled)
        return self.state.journal[written:]


def _carry_out(camp: Camp, order: orders.Order) -> None:
    need(not camp.state.ending, "The campaign is over")
    need(not camp.state.sortie, "A mission is under way")
    need(isinstance(order, orders.Choose) or not camp.state.event, "An event is waiting for an answer")
    match order:
        case orders.Choose(choice):
            events.choose(camp, choice)
        case orders.Spend(chore):
            chores.spend(camp, chore)
        case orders.Flush(member):
            exposure.flush(camp, member)
        case orders.Use(member, drug):
            habits.use(camp, member, drug)
        case orders.Quit(member, drug):
            habits.declare(camp, member, drug)
        case orders.Embark(mission, squad):
            travel.embark(camp, mission, squad)
        case orders.Forfeit(mission):
            travel.forfeit(camp, mission)
        case _ if isinstance(order, orders.Advance):
            training.advance(camp, order)
        case _:
            trade.trade(camp, order)
