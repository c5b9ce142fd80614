"""This module suggests what a character might spend XP on next."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import StrEnum, auto
from typing import NamedTuple

from game.aegis.character_editing.battle_skills import battle_skills
from game.aegis.character_editing.draft import BUDGET_RULE, SheetDraft
from game.aegis.character_editing.edits import Edit, StepAttribute, StepSkill, ToggleTalent
from rules.aegis.book import Book
from rules.aegis.progression import advancement
from rules.aegis.progression.creation import violations
from rules.aegis.schema.sheet import Sheet
from rules.aegis.schema.tables import Weapon
from rules.aegis.terms import Attribute
from rules.aegis.units.character import is_skill_or_specialty
from rules.names import RuleError

ATTRIBUTE_REASONS = {
    Attribute.AGI: "Agility adds to most shots, and gives the AP of each turn.",
    Attribute.FOR: "Fortitude adds HP to every location.",
    Attribute.AWR: "Awareness acts sooner, and finds the hidden.",
}


class StepKind(StrEnum):
    SKILL = auto()
    ATTRIBUTE = auto()
    TALENT = auto()


class NextStep(NamedTuple):
    kind: StepKind
    name: str
    """This is the skill, the attribute or the talent, as the book spells it."""
    title: str
    """This is what would be gained, such as "Rifles 3"."""
    reason: str
    xp: int
    short: int
    """This much more XP is needed. It is 0 for a step that can be afforded."""

    @property
    def text(self) -> str:
        return f"{self.title}, {self.short} XP short" if self.short else f"{self.title} for {self.xp} XP"

    @property
    def edit(self) -> Edit:
        if self.kind is StepKind.SKILL:
            return StepSkill(self.name, 1)
        return (
            ToggleTalent(self.name)
            if self.kind is StepKind.TALENT
            else StepAttribute(Attribute(self.name), 1)
        )


def next_step(
    book: Book, sheet: Sheet, xp: int, allowed: Callable[[NextStep], bool] = lambda _: True
) -> NextStep | None:
    """Return the most useful of the `allowed` steps that some XP would buy, or else the cheapest of them.

    There is none for a machine, a Chimera or someone with nothing useful left to learn.
    """
    if sheet.kind != "character":
        return None
    dear = []
    for step in filter(allowed, _steps(book, sheet, xp)):
        if not step.short:
            return step
        dear.append(step)
    return min(dear, key=lambda step: step.xp, default=None)


def next_step_at_creation(draft: SheetDraft) -> NextStep | None:
    """Return a step within the limits on a new character. One who breaks a rule should mend that first."""
    if draft.sheet.kind != "character" or draft.broken_rules:
        return None

    def allowed(step: NextStep) -> bool:
        return all(each.rule == BUDGET_RULE for each in violations(draft.book, draft.sheet_after(step.edit)))

    return next_step(draft.book, draft.sheet, draft.book.career.creation.budget - draft.bill.xp, allowed)


def _steps(book: Book, sheet: Sheet, xp: int) -> Iterator[NextStep]:
    """Yield each useful step that the rules of advancement allow, with its price."""
    for kind, name, reason in _useful(book, sheet):
        with suppress(RuleError):
            if kind is StepKind.SKILL:
                after, cost = advancement.raise_skill(book, sheet, name)
                title = f"{name.rpartition(': ')[2]} {after.skills[name]}"
            elif kind is StepKind.ATTRIBUTE:
                after, cost = advancement.raise_attribute(book, sheet, Attribute(name))
                title = f"{name} {after.attributes[Attribute(name)]}"
            else:
                title, cost = name, advancement.learn(book, sheet, name)[1]
            yield NextStep(kind, name, title, reason, cost, max(0, cost - xp))


def _useful(book: Book, sheet: Sheet) -> Iterator[tuple[StepKind, str, str]]:
    """Yield what would help someone in a battle and why, the most useful first."""
    weapon = next((item for name in sheet.gear if isinstance(item := book.gear[name], Weapon)), None)
    if weapon and weapon.skill:
        yield StepKind.SKILL, weapon.skill, f"It adds to every attack with their {weapon.name}."
    ranks = {book.skills[name]: rank for name, rank in sheet.skills.items() if rank}
    trained = [name for name in sorted(ranks, key=lambda name: -ranks[name]) if name in battle_skills(book)]
    yield StepKind.ATTRIBUTE, Attribute.AGI.value, ATTRIBUTE_REASONS[Attribute.AGI]
    for name in trained:
        yield StepKind.SKILL, name, "They are trained in it already, and it acts in battles."
    for talent in book.talents.values():
        needed = talent.skill[0] if talent.skill else ""
        if not (talent.trait or talent.story) and any(
            is_skill_or_specialty(needed, each) for each in trained
        ):
            yield StepKind.TALENT, talent.name, f"This talent builds on their {needed}."
    for attribute in (Attribute.FOR, Attribute.AWR):
        yield StepKind.ATTRIBUTE, attribute.value, ATTRIBUTE_REASONS[attribute]
