"""This module makes the tooltip of a term in any game. It alone in this package names both games."""

from game.engine.card_and_action_types import TermText
from game.text.aegis import glossary as aegis
from game.text.aetherfall import glossary as aetherfall
from game.text.glossary_entries import Glossary
from rules.aegis.book import Book as AegisBook, open_book
from rules.aetherfall.book import Book as AetherfallBook
from rules.rulebook import Rulebook

GLOSSARIES: dict[str, Glossary] = {
    AegisBook.ruleset: aegis.GLOSSARY,
    AetherfallBook.ruleset: aetherfall.GLOSSARY,
}


def explain(text: str, book: Rulebook | None = None) -> tuple[str, str]:
    """Return a tooltip's heading, which is the text itself, and its explanation.

    With no Book, the numbers are those of the Ash & Aegis tables that ship.
    """
    book = book or open_book()
    return text, GLOSSARIES[book.ruleset].meaning(text.term if isinstance(text, TermText) else text, book)
