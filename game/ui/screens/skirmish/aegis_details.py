"""These are the words that the set-up needs of Ash & Aegis, and that the `Forces` protocol doesn't give."""

from typing import cast

from game.engine.forces import PricedBook
from game.ui.shared.unit_cards import unit_tooltip
from game.ui.toolkit.canvas import Tip
from rules.aegis.book import Book
from rules.terms import Light


def unit_tip(book: PricedBook, unit: str) -> Tip:
    return unit_tooltip(cast(Book, book), unit)


def faction_name(book: PricedBook, faction: str) -> str:
    return cast(Book, book).skirmish.factions[faction].name


def describe_light(book: PricedBook, light: Light) -> str:
    tn, sight = cast(Book, book).core.light[light], book.skirmish.sight.get(light)
    modifier = f"{tn:+} to the TN of an attack." if tn else "No modifier."
    return f"{modifier} Sight ends at {sight:g} m." if sight else modifier
