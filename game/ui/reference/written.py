"""The articles of a ruleset's reference.toml, in assets."""

from collections.abc import Iterator
from importlib.resources import files

import msgspec

from game.ui import glossary
from game.ui.prose import fill
from game.ui.reference.article import Article, Facts
from rules.rulebook import Rulebook


class Draft(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    text: str
    facts: Facts = ()
    source: str = ""


def written(book: Rulebook) -> Iterator[Article]:
    text = (files("assets") / book.ruleset / "reference.toml").read_text(encoding="utf-8")
    for section, drafts in msgspec.toml.decode(text, type=dict[str, dict[str, Draft]]).items():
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
