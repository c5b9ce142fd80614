"""The articles of a ruleset's reference.toml, in assets."""

from collections.abc import Iterator
from importlib.resources import files

import msgspec

from game.text import glossary
from game.text.reference.article import Article, Facts
from game.text.templates import fill
from rules.rulebook import Rulebook


class ArticleSource(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    text: str
    facts: Facts = ()
    source: str = ""


def written(book: Rulebook) -> Iterator[Article]:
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


def glossed(book: Rulebook) -> Iterator[Article]:
    for term in sorted(glossary.terms(book), key=str.casefold):
        yield Article(term, "Glossary", (glossary.explain(term, book)[1],))
