"""House rules are the players' own data files, laid over those that ship."""

from collections.abc import Mapping
from typing import Any

HouseRules = tuple[tuple[str, str], ...]
"""Each pair is a file's name and its TOML, spelt as ours are.

As text it can key a cache, and hold `inf` in JSON.
"""


def merged(ours: Mapping[str, Any], theirs: Mapping[str, Any]) -> dict[str, Any]:
    """Return our table with theirs laid over it, key by key. A list is replaced whole."""
    both = dict(ours)
    for name, value in theirs.items():
        tables = isinstance(value, dict) and isinstance(ours.get(name), dict)
        both[name] = merged(ours[name], value) if tables else value
    return both
