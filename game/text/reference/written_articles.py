"""This module reads the articles that are written in a game's reference.toml and glossary.toml."""

from collections.abc import Iterator
from importlib.resources import files

import msgspec

from game.text.glossary_entries import Glossary, entries
from game.text.reference.article import Article, Facts
from game.text.templates import fill
from rules.rulebook import Rulebook


class ArticleSource(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    text: str
    facts: Facts = ()
    source: str = ""


def written_articles(book: Rulebook) -> Iterator[Article]:
    text = (files("assets") / book.ruleset / "reference.toml").read_text(encoding="utf-8")
    for section, drafts in msgspec.toml.decode(text, type=dict[str, dict[str, ArticleSource]]).items():
        for title, draft in drafts.items():
            yield Article(
                title,
                section,
                tuple(fill(paragraph, book) for paragraph in draft.text.split("\n\n")),
                tuple((fill(label, book), fill(value, book)) for label, value in draft.facts),
                draft.source,
            )


def glossary_articles(glossary: Glossary, book: Rulebook) -> Iterator[Article]:
    for term in sorted(entries(book.ruleset), key=str.casefold):
        yield Article(term, "Glossary", (glossary.meaning(term, book),))
