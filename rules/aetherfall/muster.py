"""This module builds a fighter from a profile, and holds the rules for making a character."""

import re

from msgspec.structs import replace

from rules.aetherfall import wounds_and_exhaustion
from rules.aetherfall.book import Book
from rules.aetherfall.figure import CarriedWeapon, Character, Figure, Loadout, Stance, Vitals
from rules.aetherfall.tables import Profile, Weapon
from rules.aetherfall.terms import Skill, Stat, Tag
from rules.names import Catalogue, RuleError, SheetError, sheet_key

UNARMED = "Unarmed"
TAGS = Catalogue("tag", {tag.label: tag for tag in Tag} | {"Armor Breaker": Tag.ARMOUR_BREAKER})
RANGED_ONLY_TAGS = (Tag.ACCURATE, Tag.BURST, Tag.LANCING, Tag.QUICK_RELOAD, Tag.SAWN_OFF, Tag.SCATTER)
MELEE_ONLY_TAGS = (Tag.PARRYING, Tag.REACH, Tag.THROWABLE, Tag.VERSATILE)
SKILL_POINT_STATS = {"physical": (Stat.BR, Stat.PC), "mental": (Stat.IN, Stat.AW, Stat.PW)}
"""These stats add to each kind of skill points, and their skills are paid for with that kind."""


def weapon_named(book: Book, name: str) -> Weapon:
    """Return a weapon, with any tags that follow its name in brackets. Raises RuleError."""
    plain, *added = re.split(r"[(,]", name.strip().removesuffix(")"))
    weapon = book.weapons[plain]
    tags = [*weapon.tags, *(TAGS[each] for each in added if each.strip())]
    if unfit := [tag for tag in tags if tag in (RANGED_ONLY_TAGS if weapon.melee else MELEE_ONLY_TAGS)]:
        raise RuleError(f"{unfit[0].label} is not a tag for a {weapon.name}")
    speed = weapon.speed
    if Tag.SAWN_OFF in tags:
        tags.append(Tag.CONCEALABLE)
        speed = max(1, speed - book.core.tags.sawn_off)
    return replace(weapon, speed=speed, tags=tuple(dict.fromkeys(tags)))


def build_figure(book: Book, profile: Profile) -> Figure:
    """Build a fighter who is ready for a battle. Raises SheetError."""
    stats = dict.fromkeys(Stat, 0) | profile.stats
    levels = {skill: level for skill, level in profile.skills.items() if level}
    base, device = book.core.tracks.per_tier, profile.device
    spells = _spells(book, profile, levels)
    if device and (levels or profile.weapons):
        raise SheetError("device", "a device has no skills and no weapons")
    character = Character(
        stats, levels, spells, device.hp if device else base + stats[Stat.BR], base + stats[Stat.PW], device
    )
    who = Figure(character, Vitals(), _harness(book, profile), Stance())
    if profile.wounds >= wounds_and_exhaustion.damage_to_drop(who):
        raise SheetError("wounds", f"{profile.wounds} would put it out of the fight")
    if profile.exhaustion > wounds_and_exhaustion.full_ep(who):
        raise SheetError(
            "exhaustion", f"{profile.exhaustion} is more than its {wounds_and_exhaustion.full_ep(who)} EP"
        )
    return who.with_vitals(wounds=profile.wounds, exhaustion=profile.exhaustion)


def as_casualty(who: Figure) -> Figure:
    return wounds_and_exhaustion.stabilise(
        wounds_and_exhaustion.wound(who, wounds_and_exhaustion.damage_to_drop(who))
    )


def _harness(book: Book, profile: Profile) -> Loadout:
    with sheet_key("weapons"):
        weapons = [weapon_named(book, name) for name in (*profile.weapons, UNARMED)]
    with sheet_key("armour"):
        worn = tuple(book.armour[name] for name in profile.armour)
    if len({piece.shield for piece in worn}) < len(worn):
        raise SheetError("armour", "one armour and one shield are the most that can be used")
    for weapon in weapons if any(piece.shield for piece in worn) else ():
        if Tag.TWO_HANDED in weapon.tags:
            raise SheetError("armour", f"the {weapon.name} leaves no hand for a shield")
    return Loadout(tuple(CarriedWeapon(weapon, weapon.shots) for weapon in weapons), 0, worn, profile.items)


def _spells(book: Book, profile: Profile, levels: dict[Skill, int]) -> tuple[str, ...]:
    if Skill.WILD in levels and Skill.SCHOLARLY in levels:
        raise SheetError("skills", "a caster is wild or scholarly, and not both")
    if profile.schools and Skill.WILD not in levels:
        raise SheetError("schools", "whole schools take a level of Wild Casting")
    if profile.spells and Skill.SCHOLARLY not in levels:
        raise SheetError(
            "spells", "single spells take a level of Scholarly Casting; a wild caster has 'schools'"
        )
    with sheet_key("spells"):
        learnt = [book.spells[name].name for name in profile.spells]
    return tuple(
        name for name, spell in book.spells.items() if name in learnt or spell.school in profile.schools
    )


def skill_points(book: Book, who: Figure) -> dict[str, tuple[int, int]]:
    """Return, for each kind of skill points, those that are spent and those that there are."""
    stats, levels = who.character.stats, who.character.levels
    return {
        kind: (
            sum(level for skill, level in levels.items() if book.core.rolls.stats[skill] in among),
            book.core.creation.points + sum(stats[stat] for stat in among),
        )
        for kind, among in SKILL_POINT_STATS.items()
    }


def creation_violations(book: Book, profile: Profile) -> list[str]:
    """Describe each rule for a new character that a profile breaks. Raises SheetError."""
    who, rules = build_figure(book, profile), book.core.creation
    power, total = who.character.stats[Stat.PW], sum(who.character.stats.values())
    limits = [
        ("The stats add up to", total, rules.stat_sum),
        *(
            (f"{skill.label} is at level", level, rules.level)
            for skill, level in who.character.levels.items()
        ),
        *((f"The {kind} skill points come to", *points) for kind, points in skill_points(book, who).items()),
        (
            "The spells learnt come to",
            0 if who.character.wild else len(who.character.spells),
            rules.spells + power,
        ),
        ("The schools come to", len(set(profile.schools)), max(1, power)),
    ]
    return [f"{what} {have}, and the most is {most}" for what, have, most in limits if have > most]
