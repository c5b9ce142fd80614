"""This module names places in a data file."""

from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import Any, NamedTuple


class KeyPath(NamedTuple):
    table: str
    steps: tuple[str | int, ...] = ()

    def at(self, *steps: str | int) -> "KeyPath":
        return KeyPath(self.table, (*self.steps, *steps))

    def fits(self, *patterns: str) -> bool:
        """Say whether this place matches any pattern.

        A pattern is like `weapons/*/die`, and holds for every item of a list.
        """
        keys = "/".join([self.table, *(step for step in self.steps if isinstance(step, str))])
        return any(fnmatchcase(keys, pattern) for pattern in patterns)

    def __str__(self) -> str:
        return "".join(f"[{each}]" if isinstance(each, int) else f".{each}" for each in self.steps)[1:]


Findings = Iterator[tuple[KeyPath, str]]
"""These are faults, each as its place and its cause."""


def entries(place: KeyPath, holder: Any) -> Iterator[tuple[KeyPath, Any, Any]]:
    """Yield everything in a table or a list, at any depth, with what holds it."""
    if isinstance(holder, dict | list):
        for step in list(holder) if isinstance(holder, dict) else range(len(holder)):
            yield place.at(step), holder[step], holder
            yield from entries(place.at(step), holder[step])
