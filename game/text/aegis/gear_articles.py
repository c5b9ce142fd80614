"""This module makes an article for each piece of armour, Exo-Frame and item."""

from collections.abc import Iterator

from game.text.aegis.phrases import keys_that_hold, paragraphs, phrase_text
from game.text.aegis.weapon_articles import zones
from game.text.reference.article import Article, Facts, cited, facts
from game.text.templates import with_sign
from rules.aegis.book import Book
from rules.aegis.health.drugs import describe
from rules.aegis.schema.tables import Armour, Coverage, Drug, Equipment, Exo

SECTION = "Gear"


def gear(book: Book) -> Iterator[Article]:
    for row in dict.fromkeys(book.gear.values()):
        if isinstance(row, Armour):
            yield _armour(book, row)
        elif isinstance(row, Exo):
            yield _exo(book, row)
        elif isinstance(row, Equipment):
            yield _item(book, row)


def _dr(figures: Coverage) -> Facts:
    places = {"Head": figures.head, "Torso": figures.torso, "Arm": figures.arms, "Leg": figures.legs}
    return facts(*((f"{place} DR", figure) for place, figure in places.items()))


def assist_rules(armour: Armour) -> list[str]:
    """Return the keys of the phrases for an armour's Powered Assist."""
    return keys_that_hold({"assisted": True, "charges": armour.charges}) if armour.powered_assist else []


def _armour(book: Book, armour: Armour) -> Article:
    text = paragraphs(
        phrase_text(book, "armour", ["worn"]),
        phrase_text(book, "armour", [armour.bulk, *assist_rules(armour)]),
        phrase_text(book, "protection", armour.protections),
    )
    rows = facts(
        *_dr(armour.dr),
        ("Integrity", armour.integrity),
        ("Charges", armour.powered_assist and armour.charges),
        ("Bulk", armour.bulk.label),
        ("Weight", f"{armour.kg:g} kg"),
    )
    return Article(armour.name, SECTION, text, rows, cited("§10", armour.house))


def _exo(book: Book, exo: Exo) -> Article:
    traits = {
        "load-times": exo.load_times > 1,
        "load-per-str": exo.load_per_str,
        "no-sprint": not exo.sprints,
    }
    text = paragraphs(
        phrase_text(book, "exo", ["worn"]),
        phrase_text(book, "exo", keys_that_hold(traits), exo),
        phrase_text(book, "protection", exo.protections),
    )
    rows = facts(
        ("Boosts", ", ".join(f"{attribute} {with_sign(amount)}" for attribute, amount in exo.boosts)),
        ("Charges", exo.charges),
        *_dr(exo.dr),
        ("Integrity", exo.integrity),
        ("Weight", f"{exo.kg:g} kg"),
    )
    return Article(exo.name, SECTION, text, rows, cited("§13", exo.house))


def _drug(drug: Drug) -> Facts:
    return facts(
        ("A dose", describe(drug.high)),
        ("Addiction Rating", drug.rating),
        ("Uses between checks", drug.uses > 1 and drug.uses),
        ("Mild withdrawal", describe(drug.mild)),
        ("Full withdrawal", describe(drug.full)),
    )


def _item(book: Book, item: Equipment) -> Article:
    blast, pack = item.blast, item.pack
    traits = {
        "remedy": item.remedies or item.trauma,
        "trauma": item.trauma,
        "sensor": item.sensor,
        "lace": item.lace,
        "pack": pack,
        "story": item.story,
        "aids": item.aids,
        "cell": item.cell,
        "drug": item.drug,
        "planted" if item.planted else "thrown": blast,
    }
    text = paragraphs(
        phrase_text(book, "item", keys_that_hold(traits), item),
        phrase_text(book, "remedy", item.remedies),
        phrase_text(book, "payload", [blast.payload] if blast else []),
        phrase_text(book, "protection", item.protections),
    )
    rows = facts(
        ("Damage", blast and blast.die and f"{blast.base} + d{blast.die}"),
        *zones(blast),
        ("EquipMod", item.equip_mod and with_sign(item.equip_mod)),
        ("Uses", item.supply),
        *(_drug(item.drug) if item.drug else ()),
        ("Holds", pack and f"{pack.holds:g} kg"),
        ("Lightens its load by", pack and pack.relief and f"{pack.relief:g} kg"),
        ("Getting a thing out", pack and f"{pack.ap} AP"),
        ("Weight", item.kg and f"{item.kg:g} kg"),
        ("Also called", ", ".join(item.aliases)),
    )
    source = cited(
        "§12b" if pack else "§26" if item.drug else "§27" if blast else "§12, §23, §28", item.house
    )
    return Article(item.name, SECTION, text or (phrase_text(book, "item", ["inert"]),), rows, source)
