"""This module looks a term up in one game's glossary, which is assets/<game>/glossary.toml."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from game.text.templates import fill
from rules.caches import bounded_cache

UNKNOWN = "The rules reference has no entry for this."
GROUPS = ("panels", "card", "conditions", "modifiers")
"""The keys of these tables are the terms."""


class Glossary:
    """Each game's subclass explains the rows of its Book, and knows the terms behind its labels."""

    def meaning(self, name: str, book: Any) -> str:
        """Explain a term, or else a row of the Book, or else a label. Return UNKNOWN for anything else."""
        return _meaning(self, name, book)

    def describe_row(self, name: str, book: Any) -> str | None:
        """Explain the row of the Book that has this name, such as a talent or a spell."""
        raise NotImplementedError

    def terms_by_label(self, book: Any) -> Mapping[str, str]:
        """Return the term that explains each label that is not a term itself."""
        raise NotImplementedError


@bounded_cache(1024)
def _meaning(glossary: Glossary, name: str, book: Any) -> str:
    if template := entries(book.ruleset).get(name):
        return fill(template, book)
    if text := glossary.describe_row(name, book):
        return text
    term = glossary.terms_by_label(book).get(name)
    return _meaning(glossary, term, book) if term else UNKNOWN


@cache
def entries(ruleset: str) -> dict[str, str]:
    """Return the template of each term's text."""
    return {term: text for group in GROUPS for term, text in read_glossary(ruleset)[group].items()}


@cache
def read_glossary(ruleset: str) -> dict[str, dict[str, str]]:
    return tomllib.loads((files("assets") / ruleset / "glossary.toml").read_text(encoding="utf-8"))
