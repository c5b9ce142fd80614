"""The working copy that an order is carried out on. If the order is refused, it is thrown away."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from msgspec.structs import replace

from game.campaign.definition import MOST_MEMBERS, CompanyEntry
from game.campaign.state import CampaignState, JournalLine, Member
from rules.aegis.actions.checks import Check, Roll
from rules.aegis.book import Book
from rules.aegis.progression import downtime, inventory
from rules.aegis.progression.inventory import Piece
from rules.aegis.schema.tables import Equipment
from rules.aegis.terms import Effect
from rules.aegis.units.combatant import Combatant
from rules.aegis.units.muster import muster
from rules.aegis.units.sheet import Sheet
from rules.dice import Dice
from rules.names import RuleError

STAFF = "The staff"


class CheckAttempt(NamedTuple):
    """A check, and who would make it: None for a stop's own staff."""

    member: int | None
    check: Check


def need(condition: object, otherwise: str) -> None:
    if not condition:
        raise RuleError(otherwise)


class CampaignTransaction:
    def __init__(self, book: Book, state: CampaignState, dice: Dice) -> None:
        self.book, self.state, self.dice = book, state, dice
        self._tried: set[tuple[int | None, str]] = set()

    def change(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def note(self, text: str, heading: bool = False) -> None:
        self.change(journal=(*self.state.journal, JournalLine(text, heading=heading)))

    def member(self, id: int) -> Member:
        need(id in self.state.present, "Not with the company")
        return self.state.members[id]

    def person(self, id: int) -> Member:
        need(self.member(id).person, "Not for a Frame")
        return self.member(id)

    def update(self, id: int, **changes: Any) -> None:
        members = self.state.members
        self.change(members=(*members[:id], replace(members[id], **changes), *members[id + 1 :]))

    def mark(self, id: int, **changes: Any) -> None:
        self.update(id, sheet=replace(self.state.members[id].sheet, **changes))

    def who(self, id: int) -> Combatant:
        return muster(self.book, self.state.members[id].sheet)

    def awake(self) -> list[int]:
        return [id for id, each in self.state.people.items() if not each.held and self.who(id).conscious]

    def best(
        self, purpose: str, skill: str, tn: int, among: Iterable[int] | None = None, staff: bool = False
    ) -> CheckAttempt | None:
        """Whoever has the best chance. One Track Mind doesn't try a thing twice in a scene."""
        able = {id: self.who(id) for id in (self.awake() if among is None else among)}
        attempts = [
            CheckAttempt(id, downtime.task(self.book, who, purpose, skill, tn, self.state.stop.ward))
            for id, who in able.items()
            if not (who.character.effect(Effect.ONE_TRY) and (id, purpose) in self._tried)
        ]
        attempts += [CheckAttempt(None, downtime.staff_task(self.book, purpose, tn))] * staff
        return max(attempts, key=lambda each: each.check.bonus - each.check.tn, default=None)

    def roll(self, attempt: CheckAttempt, about: str = "") -> Roll:
        roll, id = attempt.check.roll(self.dice), attempt.member
        self._tried.add((id, attempt.check.purpose))
        text = f"{STAFF if id is None else self.state.members[id].name}: {attempt.check.purpose}"
        line = JournalLine(text + f", {about}" * bool(about), attempt.check, roll)
        self.change(journal=(*self.state.journal, line))
        return roll

    def passes(self, attempt: CheckAttempt | None, about: str = "") -> bool:
        return attempt is not None and self.roll(attempt, about).success

    def pay(self, scrip: int) -> None:
        need(scrip <= self.state.scrip, f"Needs {scrip} scrip")
        self.change(scrip=self.state.scrip - scrip)

    def award(self, id: int, xp: int, why: str) -> None:
        self.update(id, xp=self.state.members[id].xp + xp)
        self.note(f"{self.state.members[id].name} earns {xp} XP: {why}.")

    def store(self, pieces: Iterable[Piece]) -> None:
        self.change(
            stores=tuple(sorted((*self.state.stores, *pieces), key=lambda each: (each.name, each.spent)))
        )

    def unstore(self, index: int) -> Piece:
        stores = self.state.stores
        need(0 <= index < len(stores), "Not in the stores")
        self.change(stores=stores[:index] + stores[index + 1 :])
        return stores[index]

    def kits(self, suits: Callable[[Equipment], object]) -> list[Equipment]:
        """The suitable kinds of which the company has a use left."""
        items = (each for each in dict.fromkeys(self.book.gear.values()) if isinstance(each, Equipment))
        return [
            each for each in items if suits(each) and (self._carriers(each.name) or self._shelved(each.name))
        ]

    def supply(self, suits: Callable[[Equipment], object], first: int | None = None) -> bool:
        """Spends a use of something suitable, if there is any."""
        for kit in self.kits(suits):
            self.use(kit.name, first)
            return True
        return False

    def use(self, name: str, first: int | None = None) -> None:
        """`first`'s own, or else from the stores, or else anyone's."""
        carriers, shelved = self._carriers(name), self._shelved(name)
        if shelved and first not in carriers:
            piece = self.unstore(shelved[-1])
            kept = piece.spent + 1 < inventory.capacity(self.book, name) or inventory.refillable(
                self.book, name
            )
            self.store([replace(piece, spent=piece.spent + 1)] * kept)
        else:
            id = first if first is not None and first in carriers else carriers[0]
            self.update(id, sheet=inventory.use_one(self.book, self.member(id).sheet, name))

    def _carriers(self, name: str) -> list[int]:
        return [
            id for id, each in self.state.people.items() if inventory.uses_left(self.book, each.sheet, name)
        ]

    def _shelved(self, name: str) -> list[int]:
        full = inventory.capacity(self.book, name)
        return [
            index for index, each in enumerate(self.state.stores) if each.name == name and each.spent < full
        ]

    @property
    def full(self) -> bool:
        return len(self.state.present) >= MOST_MEMBERS

    def enlist(self, hand: CompanyEntry) -> None:
        sheet = sheet_for(self.state.definition.sheets, hand)
        self.change(members=(*self.state.members, Member(sheet)))
        self.note(f"{sheet.name} joins the company.")


def sheet_for(sheets: dict[str, Sheet], hand: CompanyEntry) -> Sheet:
    return replace(sheets[hand.unit], name=hand.name or sheets[hand.unit].name)
