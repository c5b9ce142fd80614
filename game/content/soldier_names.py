"""This module makes up names for soldiers."""

import tomllib
from collections.abc import Collection
from functools import cache
from importlib.resources import files
from random import Random


def draw_names(draws: Random, count: int, taken: Collection[str] = ()) -> list[str]:
    """Return names that are not taken. While the alphabet lasts, no two begin with the same letter."""
    names: list[str] = []
    for _ in range(count):
        free = [name for name in _names() if name not in taken and name not in names]
        initials = {name[:1] for name in (*taken, *names)}
        names.append(draws.choice([name for name in free if name[0] not in initials] or free or _names()))
    return names


@cache
def _names() -> list[str]:
    return list(tomllib.loads((files("assets") / "soldier_names.toml").read_text("utf-8"))["names"])
