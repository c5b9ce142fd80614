"""An order is carried out on a working copy of the state, which is thrown away if the order is refused."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Any, NamedTuple

from msgspec.structs import replace

from game.campaign.definition import MAX_MEMBERS, CampaignDefinition, CompanyEntry
from game.campaign.state import CampaignState, JournalLine, Member
from game.content.soldier_looks import looks_for
from game.content.soldier_names import draw_names
from rules.aegis.actions.checks import Check, Roll
from rules.aegis.book import Book
from rules.aegis.mustering.muster import build_combatant
from rules.aegis.progression import downtime, inventory
from rules.aegis.progression.inventory import StoredItem
from rules.aegis.schema.sheet import Sheet
from rules.aegis.schema.tables import Equipment
from rules.aegis.terms import TalentEffect
from rules.aegis.units.combatant import Combatant
from rules.dice import Dice
from rules.looks import Looks
from rules.names import RuleError

STAFF = "The staff"


class CheckAttempt(NamedTuple):
    """An attempt is a check and the member who would make it, who is None for a stop's own staff."""

    member: int | None
    check: Check


def require(condition: object, refusal: str) -> None:
    """Raise RuleError with the refusal, unless the condition is true."""
    if not condition:
        raise RuleError(refusal)


class CampaignTransaction:
    def __init__(self, book: Book, state: CampaignState, dice: Dice) -> None:
        self.book, self.state, self.dice = book, state, dice
        self._tried: set[tuple[int | None, str]] = set()

    def update_state(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def log(self, text: str, heading: bool = False) -> None:
        self.update_state(journal=(*self.state.journal, JournalLine(text, heading=heading)))

    def member(self, id: int) -> Member:
        """Return a member. Raise RuleError if they have been lost."""
        require(id in self.state.present, "Not with the company")
        return self.state.members[id]

    def person(self, id: int) -> Member:
        """Return a member. Raise RuleError if they have been lost, or are a machine."""
        require(self.member(id).person, "Not for a machine")
        return self.member(id)

    def update_member(self, id: int, **changes: Any) -> None:
        members = self.state.members
        self.update_state(members=(*members[:id], replace(members[id], **changes), *members[id + 1 :]))

    def update_sheet(self, id: int, **changes: Any) -> None:
        self.update_member(id, sheet=replace(self.state.members[id].sheet, **changes))

    def combatant(self, id: int) -> Combatant:
        return build_combatant(self.book, self.state.members[id].sheet)

    def able_people(self) -> list[int]:
        """Return the people who are conscious, and not held at a Ward's gate."""
        return [
            id for id, each in self.state.people.items() if not each.held and self.combatant(id).conscious
        ]

    def best_attempt(
        self, purpose: str, skill: str, tn: int, among: Iterable[int] | None = None, staff: bool = False
    ) -> CheckAttempt | None:
        """Return the attempt with the best chance. One Track Mind doesn't try a thing twice in a scene."""
        able = {id: self.combatant(id) for id in (self.able_people() if among is None else among)}
        attempts = [
            CheckAttempt(id, downtime.task_check(self.book, who, purpose, skill, tn, self.state.stop.ward))
            for id, who in able.items()
            if not (who.character.effect(TalentEffect.ONE_TRY) and (id, purpose) in self._tried)
        ]
        if staff:
            attempts.append(CheckAttempt(None, downtime.staff_check(self.book, purpose, tn)))
        return max(attempts, key=lambda each: each.check.bonus - each.check.tn, default=None)

    def roll(self, attempt: CheckAttempt, about: str = "") -> Roll:
        """Roll a check, and write it in the journal."""
        roll, id = attempt.check.roll(self.dice), attempt.member
        self._tried.add((id, attempt.check.purpose))
        text = f"{STAFF if id is None else self.state.members[id].name}: {attempt.check.purpose}"
        line = JournalLine(f"{text}, {about}" if about else text, attempt.check, roll)
        self.update_state(journal=(*self.state.journal, line))
        return roll

    def passes(self, attempt: CheckAttempt | None, about: str = "") -> bool:
        """Roll a check, and return whether it passed. With nobody to attempt it, it fails."""
        return attempt is not None and self.roll(attempt, about).success

    def pay(self, scrip: int) -> None:
        require(scrip <= self.state.scrip, f"Needs {scrip} scrip")
        self.update_state(scrip=self.state.scrip - scrip)

    def award_xp(self, id: int, xp: int, why: str) -> None:
        self.update_member(id, xp=self.state.members[id].xp + xp)
        self.log(f"{self.state.members[id].name} earns {xp} XP: {why}.")

    def add_to_stores(self, pieces: Iterable[StoredItem]) -> None:
        self.update_state(
            stores=tuple(sorted((*self.state.stores, *pieces), key=lambda each: (each.name, each.spent)))
        )

    def take_from_stores(self, index: int) -> StoredItem:
        stores = self.state.stores
        require(0 <= index < len(stores), "Not in the stores")
        self.update_state(stores=stores[:index] + stores[index + 1 :])
        return stores[index]

    def available_kits(self, is_suitable: Callable[[Equipment], object]) -> list[Equipment]:
        """Return the suitable kinds of equipment of which the company has a use left."""
        items = (each for each in dict.fromkeys(self.book.gear.values()) if isinstance(each, Equipment))
        return [
            each
            for each in items
            if is_suitable(each) and (self._carriers(each.name) or self._store_indices(each.name))
        ]

    def use_any_kit(self, is_suitable: Callable[[Equipment], object], user: int | None = None) -> bool:
        """Spend a use of something suitable, and return whether there was any."""
        for kit in self.available_kits(is_suitable):
            self.use_kit(kit.name, user)
            return True
        return False

    def use_kit(self, name: str, user: int | None = None) -> None:
        """Spend a use of a kit: the user's own, or else one from the stores, or else anyone's."""
        carriers, stored = self._carriers(name), self._store_indices(name)
        if stored and user not in carriers:
            piece = self.take_from_stores(stored[-1])
            used_up = piece.spent + 1 >= inventory.capacity(self.book, name)
            if not used_up or inventory.refillable(self.book, name):
                self.add_to_stores([replace(piece, spent=piece.spent + 1)])
        else:
            id = user if user is not None and user in carriers else carriers[0]
            self.update_member(id, sheet=inventory.use_one(self.book, self.member(id).sheet, name))

    def _carriers(self, name: str) -> list[int]:
        return [
            id for id, each in self.state.people.items() if inventory.uses_left(self.book, each.sheet, name)
        ]

    def _store_indices(self, name: str) -> list[int]:
        full = inventory.capacity(self.book, name)
        return [
            index for index, each in enumerate(self.state.stores) if each.name == name and each.spent < full
        ]

    @property
    def company_is_full(self) -> bool:
        return len(self.state.present) >= MAX_MEMBERS

    def enlist(self, entry: CompanyEntry) -> None:
        sheet = joining_sheet(self.state, entry)
        self.update_state(members=(*self.state.members, Member(sheet)))
        self.log(f"{sheet.name} joins the company.")


def joining_sheet(state: CampaignState, entry: CompanyEntry) -> Sheet:
    """Return the sheet that someone would have if they joined the company now."""
    others = [each.sheet for each in state.members]
    draws = Random(f"{state.seed} member {entry.name or len(others)}")
    return sheet_for(state.definition, entry, draws, others)


def sheet_for(
    definition: CampaignDefinition, entry: CompanyEntry, draws: Random, others: Sequence[Sheet]
) -> Sheet:
    """Return an entry's sheet. On a frontier, a person is given looks and a name unlike the others'."""
    sheet = definition.sheets[entry.unit]
    if not definition.campaign.frontier or sheet.machine:
        return replace(sheet, name=entry.name or sheet.name)
    name = entry.name or draw_names(draws, 1, [each.name for each in others])[0]
    looks = looks_for(draws, [each.looks for each in others]) if sheet.looks == Looks() else sheet.looks
    return replace(sheet, name=name, looks=looks)
