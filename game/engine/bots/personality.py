"""A personality is the weights that make one veteran play differently from another."""

import tomllib
from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct

from rules.names import Catalogue

DEFAULT_PERSONALITY = "balanced"


class Personality(Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    summary: str
    aggression: float
    caution: float
    frame_caution: float
    haste: float
    pursuit: float
    holding: float
    company: float
    loyalty: float
    spacing: float
    shelter: float
    thrift: float
    friendly_fire: float


@cache
def personalities() -> Catalogue[Personality]:
    rows = tomllib.loads((files("assets") / "personalities.toml").read_text("utf-8"))
    return Catalogue(
        "personality",
        {name: msgspec.convert(rows[DEFAULT_PERSONALITY] | row, Personality) for name, row in rows.items()},
    )
