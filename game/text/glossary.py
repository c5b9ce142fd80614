"""What a term on screen means."""

import tomllib
from fnmatch import fnmatchcase
from functools import cache, lru_cache, singledispatch
from importlib.resources import files

from game.text.templates import fill
from rules.aegis.book import Book, open_book
from rules.aegis.terms import Quirk
from rules.aetherfall.book import Book as AetherBook
from rules.aetherfall.spell_text import spell_words
from rules.rulebook import Rulebook

UNKNOWN = "The rules reference has no entry for this."
GROUPS = ("panels", "card", "conditions", "modifiers")


def explain(term: str, book: Rulebook | None = None) -> tuple[str, str]:
    """A tooltip's heading and text. With no Book, its numbers are those of the tables that ship."""
    return term, _meaning(term, book or open_book()) or UNKNOWN


def terms(book: Rulebook) -> list[str]:
    """Those that have an entry of their own, rather than a row in the Book."""
    return list(_entries(book.ruleset))


def talent_text(book: Book, name: str) -> str:
    talent = book.talents[name]
    template = _glossary()["talents"][talent.effect] if talent.effect else _kind("story")
    return fill(template, book, talent) + f" It cancels {talent.cancels}." * bool(talent.cancels)


def quirk_text(book: Book, quirk: Quirk) -> str:
    return fill(_glossary()["quirks"][quirk], book, book.machinery.frames.quirks.get(quirk))


@lru_cache(1024)
def _meaning(term: str, book: Rulebook) -> str | None:
    if term in (entries := _entries(book.ruleset)):
        return fill(entries[term], book)
    if text := _from_the_book(book, term):
        return text
    labels = _glossary(book.ruleset)["labels"]
    return next(
        (_meaning(entry, book) for pattern, entry in labels.items() if fnmatchcase(term, pattern)), None
    )


@singledispatch
def _from_the_book(book: Rulebook, term: str) -> str | None:
    """What a row of its tables is."""
    return None


@_from_the_book.register
def _(book: AetherBook, term: str) -> str | None:
    if term in book.spells:
        return spell_words(book.spells[term])
    return (
        _meaning("Wild effect", book) if any(each.name == term for each in book.core.wild_effects) else None
    )


@_from_the_book.register
def _(book: Book, term: str) -> str | None:
    if term in book.talents:
        return talent_text(book, term)
    for quirk in Quirk:
        if quirk.label == term:
            return quirk_text(book, quirk)
    for state in book.machinery.lace.states:
        if state.name == term:
            return fill(_kind("link-state"), book, state)
    if any(term in skill.split(": ") for skill in book.skills):
        return _kind("skill")
    return _kind("gear") if term in book.gear else None


def _kind(name: str) -> str:
    return _glossary()["kinds"][name]


@cache
def _entries(ruleset: str) -> dict[str, str]:
    return {term: text for group in GROUPS for term, text in _glossary(ruleset)[group].items()}


@cache
def _glossary(ruleset: str = Book.ruleset) -> dict[str, dict[str, str]]:
    return tomllib.loads((files("assets") / ruleset / "glossary.toml").read_text(encoding="utf-8"))
