"""This module finds articles by what someone types."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from game.text.reference.article import Article
from rules.caches import bounded_cache

Word = tuple[str, ...]
"""A word is split into pieces at its hyphens and other marks."""


def search(articles: Iterable[Article], query: str) -> list[Article]:
    """Return the articles in which each word of the query starts a word.

    Matches in the title rank first, and ties keep their order.
    """
    wanted = _words(query)
    found = [article for article in articles if all(_has(_body(article), word) for word in wanted)]
    return sorted(found, key=lambda article: _rank(article, wanted)) if wanted else found


def _rank(article: Article, wanted: Sequence[Word]) -> tuple[bool, int, int, int]:
    title = _index(article.title)
    return (
        _run_together(_words(article.title)) != _run_together(wanted),
        -sum(_has(title, word) for word in wanted),
        -sum(_has(title, word, whole=True) for word in wanted),
        -sum(_has(_body(article), word, whole=True) for word in wanted),
    )


def _has(index: str, word: Word, whole: bool = False) -> bool:
    endings = (" ", "s ") if whole else ("",)
    return any(f" {glue.join(word)}{end}" in index for glue in ("", " ") for end in endings)


@bounded_cache(2048)
def _body(article: Article) -> str:
    rows = (text for row in article.facts for text in row)
    return _index(article.title) + _index(" ".join([article.section, *article.paragraphs, *rows]))


@bounded_cache(4096)
def _index(text: str) -> str:
    """Return the text's words between spaces; then the hyphenated ones, and the first two, run together."""
    words = _words(text)
    pieces = [piece for word in words for piece in word]
    joined = ["".join(word) for word in words if len(word) > 1]
    return f" {' '.join([*pieces, *joined, ''.join(pieces[:2])])} "


def _run_together(words: Iterable[Word]) -> str:
    return "".join(piece for word in words for piece in word)


def _words(text: str) -> list[Word]:
    bare = re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", text).casefold())
    return [pieces for word in bare.split() if (pieces := tuple(re.findall(r"[^\W_]+", word)))]
