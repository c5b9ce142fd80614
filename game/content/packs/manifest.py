"""A pack's manifest says what the pack holds."""

from enum import StrEnum

from msgspec import Struct

MANIFEST, RULES_FOLDER = "pack.toml", "rules"


class PackKind(StrEnum):
    SCENARIO = "scenario"
    CAMPAIGN = "campaign"


class Manifest(Struct, frozen=True, forbid_unknown_fields=True):
    kind: PackKind
    file: str
    """This is the name of the scenario's or the campaign's file in the pack."""
    format: int = 1
