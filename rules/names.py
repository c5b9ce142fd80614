"""This module matches names as people type them, whatever their case, spacing and hyphens."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from rules.caches import bounded_cache

T = TypeVar("T", covariant=True)

LONG_NAME = 7
"""A name with this many letters may hold two slips and still be taken for a known one."""


class RuleError(ValueError):
    """The rules don't allow something. The message is the reason, in a player's words."""


class UnknownName(RuleError):
    def __init__(self, what: str, name: str, known: Iterable[str]) -> None:
        by_key = {name_key(each): each for each in known}
        nearest = difflib.get_close_matches(name_key(name)[:80], by_key, n=1, cutoff=0)
        hint = f"; did you mean '{by_key[nearest[0]]}'?" if nearest else ""
        if 1 < len(by_key) <= 24 and not difflib.get_close_matches(
            name_key(name)[:80], by_key, n=1, cutoff=0.7
        ):
            noun = "keys" if what == "key" else "choices"
            hint += f" The {noun} here are {', '.join(by_key.values())}"
        super().__init__(f"unknown {what} '{name[:80]}'{hint}")


class AmbiguousName(RuleError):
    def __init__(self, name: str, spellings: Iterable[str]) -> None:
        choices = " or ".join(f"'{each}'" for each in spellings)
        super().__init__(f"'{name[:80]}' could mean more than one thing: write {choices}")


def caseless(name: str) -> str:
    """Return a spelling that is the same in any letter case and Unicode form."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", name).casefold())


def _words(name: str, symbols: str = "") -> list[str]:
    """Split a name at spaces and punctuation. Accents, vowel signs and emoji are part of a word."""
    text = caseless(unicodedata.normalize("NFKC", name))
    if not text.isascii():
        text = "".join(" " if unicodedata.category(each)[0] in "PZC" else each for each in text)
    return re.findall(rf"[a-z0-9{symbols}\x80-\U0010ffff]+", text)


@bounded_cache(8192)
def name_key(name: str) -> str:
    """Return what is left of a name without its case, spacing and punctuation.

    A number keeps its sign, and two numbers stay apart, so that "Squad 1-2" is not "Squad 12".
    A plus or a sharp counts, as in "Grade A+".
    """
    if re.fullmatch(r"\s*-?[\d.]+\s*", name):
        return name.strip()
    return re.sub(r"(?<!\d)-|-(?!\d)", "", "-".join(_words(name, "+#")))


def slug(name: str) -> str:
    return "-".join(_words(name))


def near_miss(name: str, known: Iterable[str]) -> str | None:
    """Return the known name that is only a slip of the fingers away, if there is one."""
    typed = name_key(name)

    def slips(other: str) -> int:
        if sorted(typed) == sorted(other):
            return 1
        changes = difflib.SequenceMatcher(None, typed, other).get_opcodes()
        return sum(max(b - a, d - c) for tag, a, b, c, d in changes if tag != "equal")

    nearest = min(known, key=lambda each: slips(name_key(each)), default=None)
    allowed = 1 if len(typed) < LONG_NAME else 2
    return nearest if nearest is not None and slips(name_key(nearest)) <= allowed else None


def known_spelling(what: str, name: str, known: Iterable[str]) -> str:
    """Return the known spelling of `name`. Raises UnknownName."""
    return Catalogue(what, {each: each for each in known})[name]


class Catalogue(Mapping[str, T]):
    """A catalogue is looked up by loosely typed names. It raises UnknownName or AmbiguousName."""

    def __init__(self, what: str, entries: Mapping[str, T]) -> None:
        self.what = what
        self._entries = dict(entries)
        self._by_key: dict[str, list[str]] = {}
        for name in entries:
            self._by_key.setdefault(name_key(name), []).append(name)

    def __getitem__(self, name: str) -> T:
        if name in self._entries:
            return self._entries[name]
        if name not in self:
            raise UnknownName(self.what, name, self._entries)
        alike = self._by_key[name_key(name)]
        if len(alike) > 1:
            alike = [each for each in alike if caseless(each) == caseless(name)] or alike
        first, *others = (self._entries[each] for each in alike)
        if any(other != first for other in others):
            raise AmbiguousName(name, alike)
        return first

    def get(self, name: str, default: Any = None) -> Any:
        return self[name] if name in self else default  # noqa: SIM401

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and name_key(name) in self._by_key

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)


class SheetError(RuleError):
    """A unit's sheet has a fault, at the key that `place` names."""

    def __init__(self, place: str, cause: str) -> None:
        super().__init__(f"{place}: {cause}")
        self.place, self.cause = place, cause


@contextmanager
def sheet_key(place: str) -> Iterator[None]:
    """Turn a RuleError that the block raises into a SheetError at this key."""
    try:
        yield
    except RuleError as error:
        raise SheetError(place, str(error)) from None
