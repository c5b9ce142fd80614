"""A table's own data files, laid over those that ship."""

from collections.abc import Mapping
from typing import Any

HouseRules = tuple[tuple[str, str], ...]
"""Each file's name and TOML, spelt as ours are. As text it can key a cache, and hold `inf` in JSON."""


def merged(ours: Mapping[str, Any], theirs: Mapping[str, Any]) -> dict[str, Any]:
    """Key by key. A list is replaced whole."""
    both = dict(ours)
    for name, value in theirs.items():
        tables = isinstance(value, dict) and isinstance(ours.get(name), dict)
        both[name] = merged(ours[name], value) if tables else value
    return both
