"""A piece of gear, in a line and in a tooltip."""

from functools import lru_cache

from game.text.aegis.gear_articles import gear
from game.text.aegis.weapon_articles import damage, weapons
from game.text.reference.phrases import say
from game.ui.screens.builder.parts import article_tip
from rules.aegis.book import Book, Gear
from rules.aegis.health.drugs import describe
from rules.aegis.schema.tables import Armour, Coverage, Equipment, Exo, Weapon
from rules.aegis.terms import FireMode, Tag

ICONS = ("fire", "melee", "cover", "exo", "pack", "grenade", "treat", "injector", "link", "repair")
"""In the order that gear is listed."""


@lru_cache(2)
def tips(book: Book) -> dict[str, tuple[str, ...]]:
    return {article.title: article_tip(article) for article in (*weapons(book), *gear(book))}


def icon(item: Gear) -> str:
    if isinstance(item, Weapon):
        return "melee" if item.melee else "fire"
    if not isinstance(item, Equipment):
        return "cover" if isinstance(item, Armour) else "exo"
    kinds = {"pack": item.pack, "grenade": item.blast, "treat": item.remedies, "injector": item.drug}
    return next((name for name, holds in kinds.items() if holds), "link" if item.lace else "repair")


def figures(book: Book, item: Gear) -> str:
    if isinstance(item, Weapon):
        modes = [mode.label for mode in item.modes if mode is not FireMode.SINGLE]
        skill = (item.skill or "EquipMod").rpartition(": ")[2]
        facts = [
            damage(item),
            f"{skill} {item.equip_mod:+}",
            *["Unwieldy"] * (Tag.UNWIELDY in item.tags),
        ]
        facts += modes[-1:]
    elif isinstance(item, Armour):
        facts = [item.bulk.label, _dr(item.dr)]
    elif isinstance(item, Exo):
        facts = [*(f"{name} {amount:+}" for name, amount in item.boosts), _dr(item.dr)]
    else:
        facts = [_use(book, item)]
    return " · ".join(facts)


def _dr(dr: Coverage) -> str:
    places: dict[int, list[str]] = {}
    for place in ("head", "torso", "arms", "legs"):
        places.setdefault(getattr(dr, place), []).append(place)
    if len(places) == 1:
        return f"DR {dr.torso} all over"
    return "DR " + "; ".join(f"{figure} {', '.join(each)}" for figure, each in places.items() if figure)


def _use(book: Book, item: Equipment) -> str:
    if pack := item.pack:
        return (
            f"Holds {pack.holds:g} kg · "
            + f"eases {pack.relief:g} · " * bool(pack.relief)
            + f"{pack.ap} AP to open"
        )
    if blast := item.blast:
        harm = f"{blast.base} + d{blast.die}" if blast.die else blast.payload.label
        return f"{harm} · out to {blast.radius:g} m"
    if item.drug:
        return f"Addictive · {describe(item.drug.high)}"
    if item.trauma:
        return f"Stabilises the Dying · {item.supply} uses"
    return say(book, "remedy", item.remedies) or tips(book)[item.name][1]
