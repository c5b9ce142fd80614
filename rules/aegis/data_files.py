"""This module reads a data file, with any house rules laid over it."""

import tomllib
from importlib.resources import files
from typing import Any

from rules.house_rules import HouseRules, merged


def read_table(table: str, house_rules: HouseRules = ()) -> dict[str, Any]:
    ours = tomllib.loads((files("rules.aegis") / "data" / f"{table}.toml").read_text(encoding="utf-8"))
    return merged(ours, tomllib.loads(dict(house_rules).get(table, "")))
