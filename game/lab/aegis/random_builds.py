"""This module makes characters and Frames that are legal, with their XP and figures spent on fighting."""

import random
from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from game.aegis.matchups.exchange import MINOR_TALENTS
from game.lab.aegis.build_bouts import Build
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
HARMLESS_NEGATIVES = ("Known Criminal", "Night Terrors", "Heavy Handed", "One Track Mind")
"""These return XP and cost nothing in a fight, as the negatives that are story only do."""
PILOT_SKILLS = (
    "Frame Systems: Weapons Control",
    "Lace Interface: Pilot Grade",
    "Lace Interface: Combat Lace",
)
PILOT_GEAR = ("Pilot-Grade Lace", "Assault Rifle")
OWN_PILOTS = 0.3
"""This share of the Frames have their own pilot."""


def is_legal(book: Book, sheet: Sheet) -> bool:
    """Return whether the builder would find no broken rule in a sheet."""
    try:
        build_combatant(book, sheet)
        return not violations(book, sheet)
    except RuleError:
        return False


def random_build(book: Book, kind: str, rng: random.Random) -> Build:
    """Return a legal character or Frame. Some Frames have a pilot of their own."""
    if kind == "character":
        return Build(random_character(book, rng))
    frame = random_frame(book, rng)
    return Build(frame, random_pilot(book, rng, frame) if rng.random() < OWN_PILOTS else None)


def varied(book: Book, build: Build, rng: random.Random) -> Build:
    """Return a legal build that is one step from another, toward a random build of its kind."""
    sheet = build.sheet
    while True:
        other = random_build(book, sheet.kind, rng)
        if other.sheet.platform != sheet.platform:
            continue
        steps = [Build(each, build.pilot) for each in _steps(sheet, other.sheet)] + [
            Build(sheet, other.pilot)
        ]
        if (step := rng.choice(steps)) != build and is_legal(book, step.sheet):
            return step


def _steps(sheet: Sheet, other: Sheet) -> Iterator[Sheet]:
    """Yield the sheet with one of the other's figures or purchases, or without one of its own."""
    for attribute, level in other.attributes.items():
        yield _with_attribute(attribute, level, sheet)
    for field in ("dr", "redundancy", "jumps", "talents", "quirks", "gear"):
        yield replace(sheet, **{field: getattr(other, field)})
    for field in ("talents", "quirks", "gear"):
        own = getattr(sheet, field)
        yield from (
            replace(sheet, **{field: (*own, each)}) for each in getattr(other, field) if each not in own
        )
        yield from (replace(sheet, **{field: own[:index] + own[index + 1 :]}) for index in range(len(own)))


def random_character(book: Book, rng: random.Random) -> Sheet:
    """Return a character with a weapon, and as many of some random purchases as the rules allow."""
    weapons = [each for each in dict.fromkeys(book.weapons.values()) if each.tier]
    weapon = rng.choices(weapons, [1 if each.melee else 4 for each in weapons])[0]
    rank = book.career.creation.max_rank - rng.choice((0, 0, 0, 1, 2))
    sheet = Sheet("Build", skills={weapon.skill: rank} if weapon.skill else {}, gear=(weapon.name,))
    return _with_purchases(book, rng, sheet, list(_purchases(book, rng, weapon)))


def random_pilot(book: Book, rng: random.Random, frame: Sheet) -> Sheet:
    """Return a pilot who is trained for a Frame, with as many of some random purchases as the rules allow."""
    rank, high = book.career.creation.max_rank, book.career.creation.max_attribute
    skills = dict.fromkeys((book.platforms[frame.platform or ""].skill, *PILOT_SKILLS), rank)
    purchases: list[Change] = [
        *(partial(_with_attribute, each, high) for each in Attribute if rng.random() < 0.5),
        *_talents(book, rng),
    ]
    return _with_purchases(book, rng, Sheet("Pilot", skills=skills, gear=PILOT_GEAR), purchases)


def _with_purchases(book: Book, rng: random.Random, sheet: Sheet, purchases: list[Change]) -> Sheet:
    """Return the sheet with each purchase that is legal when its turn comes, in a random order."""
    debts = [each.name for each in book.talents.values() if each.xp < 0 and each.story]
    changes: list[Change] = [partial(_with_talent, book, each) for each in (*debts, *HARMLESS_NEGATIVES)]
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
    yield from _talents(book, rng)
    if rng.random() < 0.4:
        yield lambda sheet: replace(
            sheet, skills={**sheet.skills, "Athletics": book.career.creation.max_rank}
        )


def _talents(book: Book, rng: random.Random) -> Iterator[Change]:
    for talent in book.talents.values():
        chance = 0.4 if talent.effect in MAJOR_TALENTS else 0.06 * (talent.effect in MINOR_TALENTS)
        if rng.random() < chance:
            yield partial(_with_talent, book, talent.name)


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


def random_frame(book: Book, rng: random.Random) -> Sheet:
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
            "Build",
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
