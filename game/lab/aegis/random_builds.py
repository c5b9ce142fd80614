"""This module makes characters and Frames that are legal, with their XP and figures spent on fighting."""

import random
from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from game.aegis.matchups.exchange import MINOR_TALENTS
from rules.aegis.book import Book
from rules.aegis.mustering.assembly import MAX_WEAPONS
from rules.aegis.mustering.muster import build_combatant
from rules.aegis.progression.creation import violations
from rules.aegis.schema.sheet import Sheet
from rules.aegis.schema.tables import Armour, Coverage, Equipment, Exo, Talent, Weapon
from rules.aegis.terms import Attribute, Quirk, TalentEffect
from rules.names import RuleError

Change = Callable[[Sheet], Sheet]
MAJOR_TALENTS = frozenset(
    TalentEffect(each) for each in ("aimed-ap", "double-tap", "snap-shot", "overwatch", "initiative")
)
FIGHTING_ATTRIBUTES = (Attribute.AGI, Attribute.FOR, Attribute.STR, Attribute.AWR)


def is_legal(book: Book, sheet: Sheet) -> bool:
    """Return whether the builder would find no broken rule in a sheet."""
    try:
        build_combatant(book, sheet)
        return not violations(book, sheet)
    except RuleError:
        return False


def random_character(book: Book, rng: random.Random, name: str) -> Sheet:
    """Return a character with a weapon, and as many of some random purchases as the rules allow."""
    weapons = [each for each in dict.fromkeys(book.weapons.values()) if each.tier]
    weapon = rng.choices(weapons, [1 if each.melee else 4 for each in weapons])[0]
    rank = book.career.creation.max_rank - rng.choice((0, 0, 0, 1, 2))
    # Story traits return XP, and cost nothing in a fight.
    debts = [each.name for each in book.talents.values() if each.xp < 0 and each.story]
    sheet = Sheet(name, skills={weapon.skill: rank} if weapon.skill else {}, gear=(weapon.name,))
    changes: list[Change] = [partial(_with_talent, book, each) for each in rng.sample(debts, len(debts))]
    purchases = list(_purchases(book, rng, weapon))
    changes += rng.sample(purchases, len(purchases))
    for change in changes:
        if is_legal(book, changed := change(sheet)):
            sheet = changed
    return sheet


def _purchases(book: Book, rng: random.Random, weapon: Weapon) -> Iterator[Change]:
    gear = [each for each in dict.fromkeys(book.gear.values()) if each.tier]
    low, high = book.core.attributes.baseline, book.career.creation.max_attribute
    for attribute in FIGHTING_ATTRIBUTES:
        wanted = attribute is Attribute.AGI or (attribute is Attribute.STR and weapon.melee)
        level = rng.randint(high - 2 if wanted and rng.random() < 0.8 else low, high)
        yield partial(_with_attribute, attribute, level)
    armour = [each for each in gear if isinstance(each, Armour | Exo)]
    worn = rng.choices(armour, [1 + each.dr.torso + 2 * each.dr.head for each in armour], k=rng.randint(0, 5))
    yield from (partial(_with_gear, (each.name,)) for each in worn)
    kit = [each for each in gear if isinstance(each, Equipment) and (each.blast or each.drug)]
    for item in rng.sample(kit, rng.choice((0, 0, 1, 2))):
        yield partial(_with_gear, (item.name,) * (rng.randint(1, 6) if item.blast else 1))
    for talent in book.talents.values():
        if rng.random() < (0.4 if talent.effect in MAJOR_TALENTS else 0.06 * (talent.effect in MINOR_TALENTS)):
            yield partial(_with_talent, book, talent.name)
    if rng.random() < 0.4:
        yield lambda sheet: replace(sheet, skills={**sheet.skills, "Athletics": book.career.creation.max_rank})


def _with_attribute(attribute: Attribute, level: int, sheet: Sheet) -> Sheet:
    return replace(sheet, attributes={**sheet.attributes, attribute: level})


def _with_gear(names: tuple[str, ...], sheet: Sheet) -> Sheet:
    return replace(sheet, gear=(*sheet.gear, *names))


def _with_talent(book: Book, name: str, sheet: Sheet) -> Sheet:
    """Return the sheet with a talent, and with the rank that it asks for."""
    talent: Talent = book.talents[name]
    skills = dict(sheet.skills)
    if talent.skill:
        wanted, rank = talent.skill
        entries = book.families[wanted].entries if wanted in book.families else (wanted,)
        entry = max(entries, key=lambda each: skills.get(each, 0))
        skills[entry] = max(rank, skills.get(entry, 0))
    return replace(sheet, skills=skills, talents=(*sheet.talents, name))


def random_frame(book: Book, rng: random.Random, name: str) -> Sheet:
    """Return a Frame's card. Most of its figures are at one end or the other of its tier's ranges."""
    platform = rng.choice(list(book.platforms.values()))
    weapons = [each.name for each in dict.fromkeys(book.weapons.values()) if each.mount]

    def within(span: tuple[int, int]) -> int:
        return rng.choice((*span, rng.randint(*span)))

    while True:
        torso = within(platform.dr)
        head, arms, legs = (min(torso, within(platform.dr)) for _ in range(3))
        spare = [within(platform.redundancy) for _ in range(3)]
        sheet = Sheet(
            name,
            platform=platform.name,
            attributes={attribute: within(span) for attribute, span in platform.ranges.items()},
            dr=Coverage(head, torso, arms, legs),
            redundancy=Coverage(spare[0], 0, spare[1], spare[2]),
            quirks=tuple(rng.sample(list(Quirk), rng.randint(1, book.machinery.frames.most_quirks))),
            gear=tuple(rng.sample(weapons, rng.randint(1, MAX_WEAPONS))),
            jumps=rng.choice((0, 0, book.machinery.frames.most_jumps)),
        )
        if is_legal(book, sheet):
            return sheet
