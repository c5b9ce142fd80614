"""This module fetches sentences from the glossary and the reference, for a sheet to repeat."""

from game.text.aegis.glossary import GLOSSARY
from game.text.aegis.reference_contents import articles
from game.text.reference import Article
from rules.aegis.book import Book
from rules.caches import bounded_cache


def meanings(book: Book, *terms: str) -> list[tuple[str, str]]:
    return [(term, GLOSSARY.meaning(term, book)) for term in terms]


def article(book: Book, section: str, title: str) -> Article:
    return _index(book)[section, title]


@bounded_cache(4)
def _index(book: Book) -> dict[tuple[str, str], Article]:
    return {(each.section, each.title): each for each in articles(book)}
