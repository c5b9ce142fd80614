"""This module lists every article of Ash & Aegis's rules reference, in reading order."""

from collections.abc import Iterator

from game.text.aegis.chimera_articles import chimera
from game.text.aegis.gear_articles import gear
from game.text.aegis.glossary import GLOSSARY, talent_text
from game.text.aegis.hazard_articles import hazards
from game.text.aegis.machine_articles import machines
from game.text.aegis.phrases import phrase_text
from game.text.aegis.weapon_articles import weapons
from game.text.reference.article import Article, facts
from game.text.reference.written_articles import glossary_articles, written_articles
from rules.aegis.book import Book
from rules.aegis.options import OPTIONS
from rules.aegis.progression.creation import prerequisites
from rules.caches import bounded_cache


@bounded_cache(4)
def articles(book: Book) -> tuple[Article, ...]:
    """Return the articles by section. In each, the written ones come before those made from the tables."""
    sections: dict[str, list[Article]] = {}
    for source in (written_articles, hazards, machines, chimera, weapons, gear, _talents, _options, _terms):
        for article in source(book):
            sections.setdefault(article.section, []).append(article)
    return tuple(article for section in sections.values() for article in section)


def _terms(book: Book) -> Iterator[Article]:
    return glossary_articles(GLOSSARY, book)


def _talents(book: Book) -> Iterator[Article]:
    """Yield each talent's article, but for a mere variant such as a Chronic Injury's location."""
    for name, talent in sorted(book.talents.items()):
        family, variant, _ = name.partition(": ")
        if not (variant and family in book.talents):
            price = "XP cost" if talent.xp > 0 else "XP returned", abs(talent.xp)
            rows = facts(price, *(("Needs", each) for each in prerequisites(talent)))
            yield Article(name, "Talents", (talent_text(book, name),), rows, "SRD §9")


def _options(book: Book) -> Iterator[Article]:
    for option in OPTIONS.values():
        text = (phrase_text(book, "option", [option.id]),)
        rows = facts(("Values", ", ".join(option.values)), ("Default", option.values[0]))
        yield Article(option.id, "Options", text, rows)
