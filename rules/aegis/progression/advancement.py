"""These rules spend XP after creation (SRD §8).

Each purchase returns the new sheet and its cost, or raises RuleError.
"""

from msgspec.structs import replace

from rules.aegis.book import Book
from rules.aegis.mustering.muster import character_of
from rules.aegis.progression.creation import attribute_xp, lasting_violations, rank_xp
from rules.aegis.schema.sheet import Sheet
from rules.aegis.terms import Attribute, TalentEffect
from rules.names import RuleError


def raise_attribute(book: Book, sheet: Sheet, attribute: Attribute) -> tuple[Sheet, int]:
    character = character_of(book, sheet)
    level, usual = character[attribute] + 1, book.career.creation.max_attribute
    if level > usual and not character.effect(TalentEffect.AUGMENTED):
        raise RuleError(f"Above {usual} takes an implant")
    if level > max(usual, book.career.rulings.augmented_attribute):
        raise RuleError("It can go no higher")
    cost = attribute_xp(book, max(level, book.core.attributes.baseline + 1))
    return replace(sheet, attributes=sheet.attributes | {attribute: level}), cost


def raise_skill(book: Book, sheet: Sheet, name: str) -> tuple[Sheet, int]:
    skill = book.skills[name]
    rank = sheet.skills.get(skill, 0) + 1
    if rank > book.core.attributes.max_rank:
        raise RuleError("It can go no higher")
    after = replace(sheet, skills=sheet.skills | {skill: rank})
    return _check_no_new_breach(book, sheet, after), rank_xp(book, skill, rank)


def learn(book: Book, sheet: Sheet, name: str) -> tuple[Sheet, int]:
    talent = book.talents[name]
    if talent.name in sheet.talents:
        raise RuleError("Has it already")
    if talent.xp < 0:
        raise RuleError("A negative returns XP only at creation")
    return _check_no_new_breach(book, sheet, replace(sheet, talents=(*sheet.talents, talent.name))), talent.xp


def buy_off(book: Book, sheet: Sheet, name: str) -> tuple[Sheet, int]:
    talent = book.talents[name]
    if talent.name not in sheet.talents or talent.xp >= 0:
        raise RuleError("Only a negative talent that they have can be bought off")
    if talent.trait:
        raise RuleError("Only the story can resolve a trait")
    if talent.removed_with and talent.removed_with not in sheet.talents:
        raise RuleError(f"Needs {talent.removed_with}")
    return without_talent(sheet, talent.name), -talent.xp


def without_talent(sheet: Sheet, name: str) -> Sheet:
    return replace(sheet, talents=tuple(each for each in sheet.talents if each != name))


def _check_no_new_breach(book: Book, before: Sheet, after: Sheet) -> Sheet:
    known = set(lasting_violations(book, before))
    for breach in lasting_violations(book, after):
        if breach not in known and breach.rule not in before.talents:
            raise RuleError(breach.text)
    return after
