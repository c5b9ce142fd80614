"""This module makes an article for each Frame card, quirk and vehicle."""

from collections import Counter
from collections.abc import Iterator

from game.text.aegis.glossary import quirk_text
from game.text.aegis.phrases import keys_that_hold, paragraphs, phrase_text
from game.text.reference.article import Article, cited, facts
from game.text.templates import series, with_sign
from rules.aegis.actions.initiative_and_ap import action_points
from rules.aegis.book import Book
from rules.aegis.mustering.muster import build_combatant
from rules.aegis.schema.sheet import Sheet
from rules.aegis.schema.tables import Vehicle
from rules.aegis.terms import Attribute, Location, Quirk

SECTION = "Machines"
PLACES = {"Head": Location.HEAD, "Torso": Location.TORSO, "Arm": Location.LEFT_ARM, "Leg": Location.LEFT_LEG}


def machines(book: Book) -> Iterator[Article]:
    cards = [sheet for sheet in book.units.values() if sheet.platform]
    yield from (_frame(book, card) for card in cards)
    for quirk in Quirk:
        owners = series(card.name for card in cards if quirk in card.quirks)
        where = f", found on {owners}" if owners else ""
        text = paragraphs(quirk_text(book, quirk), f"A Frame's quirk{where}.")
        yield Article(quirk.label, SECTION, text, source="SRD §17")
    yield from (_vehicle(book, vehicle) for vehicle in book.vehicles.values())


def _frame(book: Book, card: Sheet) -> Article:
    frame, platform = build_combatant(book, card), book.platforms[card.platform or ""]
    arms = series(carried.name for carried in frame.loadout.weapons)
    text = (
        f"{phrase_text(book, 'frame', ['card'], platform)} It is armed with {arms}.",
        *(f"{quirk.label}: {quirk_text(book, quirk)}" for quirk in frame.character.quirks),
    )
    parts = {place: frame.body[location] for place, location in PLACES.items()}
    rows = facts(
        *((each.value, frame[each]) for each in (Attribute.STR, Attribute.AGI, Attribute.FOR, Attribute.AWR)),
        *(
            (
                place,
                f"DR {part.dr}, HP {part.first}+{part.second}"
                + (f", redundancy {part.redundancy}" if part.redundancy else ""),
            )
            for place, part in parts.items()
        ),
        ("AP", action_points(book, frame)),
        ("Size", f"{platform.size} m across"),
        ("Jumps", card.jumps),
    )
    return Article(card.name, SECTION, text, rows, cited("§14", house=True))


def _vehicle(book: Book, vehicle: Vehicle) -> Article:
    traits = {
        "hover" if vehicle.hover else "wheeled": True,
        "open" if vehicle.open else "enclosed": True,
        "supplies": vehicle.supplies,
        "fires-steady": vehicle.fires_steady,
    }
    seats = series(
        f"{count} {seat}{'s' if count > 1 else ''}" for seat, count in Counter(vehicle.seats).items()
    )
    text = paragraphs(
        f"A vehicle with room for {seats}.",
        phrase_text(book, "vehicle", keys_that_hold(traits)),
        phrase_text(book, "protection", vehicle.protections),
    )
    rows = facts(
        ("DR", str(vehicle.dr)),
        ("Integrity", vehicle.integrity),
        ("Speed", f"{vehicle.speed.label}, {book.machinery.rulings.speeds[vehicle.speed]} m an AP"),
        ("Size", f"{vehicle.size} m across"),
        ("Mounts", ", ".join(vehicle.mounts)),
        ("Sensors", vehicle.sensor_mod and with_sign(vehicle.sensor_mod)),
    )
    return Article(vehicle.name, SECTION, text, rows, cited("§18", vehicle.house))
