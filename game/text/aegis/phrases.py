"""This module reads the sentences that Ash & Aegis's generated articles are made of."""

import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files

from game.text.templates import fill
from rules.aegis.book import Book


def phrase_text(book: Book, topic: str, keys: Iterable[str], row: object = None) -> str:
    """Return some of a topic's sentences, as one paragraph."""
    return " ".join(fill(_phrases()[topic][key], book, row) for key in keys)


def keys_that_hold(conditions: Mapping[str, object]) -> list[str]:
    """Return the keys whose conditions hold."""
    return [key for key, holds in conditions.items() if holds]


def paragraphs(*texts: str) -> tuple[str, ...]:
    return tuple(filter(None, texts))


@cache
def _phrases() -> dict[str, dict[str, str]]:
    return tomllib.loads((files("assets") / "aegis" / "phrases.toml").read_text(encoding="utf-8"))
