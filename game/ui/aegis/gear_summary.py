"""A piece of gear is shown as an icon, a line of figures and a tooltip."""

from game.text.aegis.gear_articles import gear
from game.text.aegis.phrases import phrase_text
from game.text.aegis.weapon_articles import damage, weapons
from game.text.reference.article import Article
from game.ui.toolkit.canvas import Tip
from rules.aegis.book import Book, Gear
from rules.aegis.health.drugs import describe
from rules.aegis.schema.tables import Armour, Coverage, Equipment, Exo, Weapon
from rules.aegis.terms import Tag
from rules.caches import bounded_cache
from rules.terms import FireMode

GEAR_ICONS = ("fire", "melee", "cover", "exo", "pack", "grenade", "treat", "injector", "link", "repair")
"""Gear is listed in the order of its icons."""


def article_tip(article: Article) -> Tip:
    facts = "\n".join(f"{label}: {value}" for label, value in article.facts)
    return article.title, *filter(None, (" ".join(article.paragraphs), facts))


@bounded_cache(2)
def gear_tips(book: Book) -> dict[str, Tip]:
    """Return the tooltip of every weapon and piece of gear, by its name."""
    return {article.title: article_tip(article) for article in (*weapons(book), *gear(book))}


def gear_icon(item: Gear) -> str:
    if isinstance(item, Weapon):
        return "melee" if item.melee else "fire"
    if not isinstance(item, Equipment):
        return "cover" if isinstance(item, Armour) else "exo"
    kinds = {"pack": item.pack, "grenade": item.blast, "treat": item.remedies, "injector": item.drug}
    return next((name for name, holds in kinds.items() if holds), "link" if item.lace else "repair")


def gear_summary(book: Book, item: Gear) -> str:
    """Return an item's main figures, on one line."""
    if isinstance(item, Weapon):
        facts = _weapon_facts(item)
    elif isinstance(item, Armour):
        facts = [item.bulk.label, _describe_dr(item.dr)]
    elif isinstance(item, Exo):
        facts = [*(f"{name} {amount:+}" for name, amount in item.boosts), _describe_dr(item.dr)]
    else:
        facts = _equipment_facts(book, item)
    return " · ".join(facts)


def _weapon_facts(weapon: Weapon) -> list[str]:
    skill = (weapon.skill or "EquipMod").rpartition(": ")[2]
    facts = [damage(weapon), f"{skill} {weapon.equip_mod:+}"]
    if Tag.UNWIELDY in weapon.tags:
        facts.append("Unwieldy")
    modes = [mode.label for mode in weapon.modes if mode is not FireMode.SINGLE]
    return facts + modes[-1:]


def _describe_dr(dr: Coverage) -> str:
    places: dict[int, list[str]] = {}
    for place in ("head", "torso", "arms", "legs"):
        places.setdefault(getattr(dr, place), []).append(place)
    if len(places) == 1:
        return f"DR {dr.torso} all over"
    return "DR " + "; ".join(f"{figure} {', '.join(each)}" for figure, each in places.items() if figure)


def _equipment_facts(book: Book, item: Equipment) -> list[str]:
    if pack := item.pack:
        relief = [f"eases {pack.relief:g}"] if pack.relief else []
        return [f"Holds {pack.holds:g} kg", *relief, f"{pack.ap} AP to open"]
    if blast := item.blast:
        harm = f"{blast.base} + d{blast.die}" if blast.die else blast.payload.label
        return [harm, f"out to {blast.radius:g} m"]
    if item.drug:
        return ["Addictive", describe(item.drug.high)]
    if item.trauma:
        return ["Stabilises the Dying", f"{item.supply} uses"]
    return [phrase_text(book, "remedy", item.remedies) or gear_tips(book)[item.name][1]]
