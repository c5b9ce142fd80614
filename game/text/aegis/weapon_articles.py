"""This module makes an article for each weapon."""

from collections.abc import Iterator

from game.text.aegis.phrases import keys_that_hold, paragraphs, phrase_text
from game.text.reference.article import Article, Facts, cited, facts
from game.text.templates import plain, with_sign
from rules.aegis.book import Book
from rules.aegis.movement.rams_and_treads import RAM
from rules.aegis.schema.tables import Blast, Weapon
from rules.aegis.terms import Band, Tag
from rules.aegis.units.sheet_checks import full_spares


def weapons(book: Book) -> Iterator[Article]:
    for weapon in dict.fromkeys(book.weapons.values()):
        source = cited(_srd_section(weapon), weapon.house)
        yield Article(weapon.name, "Weapons", _text(book, weapon), _facts(book, weapon), source)


def damage(weapon: Weapon) -> str:
    dice = f"{weapon.base} + d{weapon.die}" if weapon.base else f"d{weapon.die}"
    return f"STR + {dice}" if weapon.melee and Tag.IMPACT not in weapon.tags else dice


def zones(blast: Blast | None) -> Facts:
    if blast is None:
        return ()
    return facts(("Core", f"{blast.core:g} m"), ("Outer zone", blast.outer and f"{blast.outer:g} m"))


def special_rules(weapon: Weapon) -> list[str]:
    """Return the keys of the phrases for what a weapon changes about DR and TNs."""
    return keys_that_hold(
        {
            "ignores-dr": weapon.ignores_dr,
            "penetration": weapon.penetration,
            "reach": weapon.reach_tn,
            "unaimed": weapon.unaimed_tn,
        }
    )


def _srd_section(weapon: Weapon) -> str:
    if Tag.NATURAL in weapon.tags:
        return "§19"
    return "§17" if weapon.mount else "§18" if weapon.name == RAM else "§11"


def _text(book: Book, weapon: Weapon) -> tuple[str, ...]:
    outright = weapon.blast.outright if weapon.blast else weapon.outright
    traits = {
        "gun": not weapon.melee,
        "melee": weapon.melee and Tag.IMPACT not in weapon.tags,
        "ram": weapon.name == RAM,
        "launcher": weapon.blast,
    }
    return paragraphs(
        phrase_text(book, "weapon", [*keys_that_hold(traits), *special_rules(weapon)], weapon),
        phrase_text(book, "payload", [weapon.blast.payload] if weapon.blast else []),
        phrase_text(book, "mount", [weapon.mount] if weapon.mount else []),
        phrase_text(book, "tag", (tag for tag in weapon.tags if tag is not Tag.INNATE)),
        phrase_text(book, "weapon", [outright] if outright else []),
    )


def _facts(book: Book, weapon: Weapon) -> Facts:
    gun, spares = not weapon.melee, len(full_spares(book, weapon))
    return facts(
        ("Damage", damage(weapon)),
        ("Skill", weapon.skill),
        ("EquipMod", weapon.equip_mod and with_sign(weapon.equip_mod)),
        ("Weight", weapon.kg and f"{weapon.kg:g} kg"),
        ("Magazine", gun and f"{weapon.magazine}" + (f", and {spares} spare" if spares else "")),
        ("Fire modes", gun and ", ".join(mode.label for mode in weapon.modes)),
        *((f"{band.label} range", _at_range(weapon, band)) for band in Band if gun),
        ("Longest shot", weapon.max_range and f"{plain(weapon.max_range)} m"),
        *zones(weapon.blast),
        ("Also called", ", ".join(weapon.aliases)),
    )


def _at_range(weapon: Weapon, band: Band) -> str:
    column = list(Band).index(band)
    if column >= len(weapon.bands) or (weapon.blast and band is Band.CLOSE):
        return "No shot"
    return f"{with_sign(weapon.bands[column])} TN"
