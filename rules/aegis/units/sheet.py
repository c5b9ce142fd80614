"""A unit's file."""

from typing import ClassVar

from msgspec import Struct

from rules.aegis.schema.tables import Coverage
from rules.aegis.terms import (
    Attribute,
    Condition,
    Grade,
    Location,
    Phase,
    Quirk,
    RigSystem,
    Track,
)


class Sheet(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A unit as its file describes it."""

    SYNONYMS: ClassVar[dict[str, str]] = {"traits": "talents"}
    """The book lists traits apart from talents, and so may a file."""

    name: str
    format: int = 1
    form: str | None = None
    grade: Grade = Grade.COMMON
    miniature: str | None = None
    attributes: dict[Attribute, int] = {}
    skills: dict[str, int] = {}
    talents: tuple[str, ...] = ()
    gear: tuple[str, ...] = ()
    packed: tuple[str, ...] = ()
    contamination: dict[Track, int] = {}
    power: int | None = None
    """The charges left in its Exo-Frame. With none, it is full."""
    vehicle: str | None = None
    platform: str | None = None
    """Makes it a Frame's card, which the keys down to `rerouted` belong to."""
    dr: Coverage | None = None
    redundancy: Coverage | None = None
    quirks: tuple[Quirk, ...] = ()
    jumps: int = 0
    jumped: int = 0
    """The jump charges that have been used."""
    systems: dict[RigSystem, Condition] = {}
    rerouted: dict[Location, int] = {}
    """The redundancy that has been used up."""
    wounds: dict[Location, int] = {}
    """The HP lost. This and the rest are what earlier battles have left, on any kind of unit."""
    wear: dict[str, dict[Location, int]] = {}
    """The Integrity that each piece of armour has lost."""
    spent: dict[str, int] = {}
    """The rounds or uses gone from all its gear of a name."""
    broken: tuple[str, ...] = ()
    sprints: int = 0
    """The Sprint Charges spent."""
    dosed: tuple[str, ...] = ()
    withdrawal: dict[str, Phase] = {}

    @property
    def machine(self) -> bool:
        return bool(self.platform or self.vehicle)

    @property
    def kind(self) -> str:
        return (
            "frame"
            if self.platform
            else "vehicle"
            if self.vehicle
            else "chimera"
            if self.form
            else "character"
        )
