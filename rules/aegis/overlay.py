"""Reading a data file, with a table's own laid over it."""

import tomllib
from importlib.resources import files
from typing import Any

from rules.overlay import Overlay, merged


def read_table(table: str, overlay: Overlay = ()) -> dict[str, Any]:
    ours = tomllib.loads((files("rules.aegis") / "data" / f"{table}.toml").read_text(encoding="utf-8"))
    return merged(ours, tomllib.loads(dict(overlay).get(table, "")))
