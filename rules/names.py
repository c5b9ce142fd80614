"""Names as people type them: case, spacing and hyphens don't matter."""

import difflib
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import TypeVar

T = TypeVar("T")


class RuleError(ValueError):
    """Something the rules don't allow. The message is the reason, in a player's words."""


class UnknownName(RuleError):
    def __init__(self, what: str, name: str, known: Iterable[str]) -> None:
        by_key = {key(each): each for each in known}
        nearest = difflib.get_close_matches(key(name)[:80], by_key, n=1, cutoff=0)
        hint = f"; did you mean '{by_key[nearest[0]]}'?" if nearest else ""
        if not difflib.get_close_matches(key(name)[:80], by_key, n=1, cutoff=0.7):
            noun = "keys" if what == "key" else "choices"
            hint += f" The {noun} here are {', '.join(by_key.values())}" * (1 < len(by_key) <= 24)
        super().__init__(f"unknown {what} '{name[:80]}'{hint}")


@lru_cache(1024)
def key(name: str) -> str:
    """What is left of a name when case, spacing and punctuation are set aside. A number keeps its sign."""
    return name.strip() if re.fullmatch(r"\s*-?[\d.]+\s*", name) else re.sub(r"[\W_]+", "", name.casefold())


def slug(name: str) -> str:
    return re.sub(r"[\W_]+", "-", name.casefold()).strip("-")


def match(what: str, name: str, known: Iterable[str]) -> str:
    """The known spelling of `name`. Raises UnknownName."""
    return Catalogue(what, {each: each for each in known})[name]


class Catalogue(Mapping[str, T]):
    """A table looked up by loosely typed names. A miss raises UnknownName."""

    def __init__(self, what: str, entries: Mapping[str, T]) -> None:
        self._what = what
        self._entries = dict(entries)
        self._by_key = {key(name): entry for name, entry in entries.items()}

    def __getitem__(self, name: str) -> T:
        if name in self._entries:
            return self._entries[name]
        if name not in self:
            raise UnknownName(self._what, name, self._entries)
        return self._by_key[key(name)]

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and key(name) in self._by_key

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)


class SheetError(RuleError):
    def __init__(self, place: str, cause: str) -> None:
        super().__init__(f"{place}: {cause}")
        self.cause = cause


@contextmanager
def at(place: str) -> Iterator[None]:
    try:
        yield
    except RuleError as error:
        raise SheetError(place, str(error)) from None
