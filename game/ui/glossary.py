"""What a term on screen means."""

import tomllib
from functools import cache
from importlib.resources import files


def explain(term: str) -> tuple[str, str]:
    """A tooltip's heading and text."""
    return term, _glossary()[term.split()[0].rstrip(":")]


@cache
def _glossary() -> dict[str, str]:
    return tomllib.loads((files("assets") / "glossary.toml").read_text(encoding="utf-8"))
