"""This module defines the contents of a unit's file."""

from typing import ClassVar

from msgspec import Struct
from msgspec.structs import force_setattr

from rules.aegis.schema.tables import Coverage
from rules.aegis.terms import (
    Attribute,
    DrugPhase,
    Grade,
    Location,
    Quirk,
    RigSystem,
    SystemCondition,
    Track,
)
from rules.looks import Looks

_NO_LOOKS = Looks()


class Sheet(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A sheet is a unit as its file describes it."""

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
    """These charges are left in its Exo-Frame or Powered Assist. With None, it is full."""
    vehicle: str | None = None
    platform: str | None = None
    """This makes the sheet a Frame's card. The keys down to `rerouted` belong to such a card."""
    dr: Coverage | None = None
    redundancy: Coverage | None = None
    quirks: tuple[Quirk, ...] = ()
    jumps: int = 0
    jumped: int = 0
    """This many jump charges have been used."""
    systems: dict[RigSystem, SystemCondition] = {}
    rerouted: dict[Location, int] = {}
    """This much redundancy has been used up at each location."""
    wounds: dict[Location, int] = {}
    """These are the HP lost. This key and the rest are what earlier battles have left, on any unit."""
    wear: dict[str, dict[Location, int]] = {}
    """This is the Integrity that each piece of armour has lost."""
    spent: dict[str, int] = {}
    """This many rounds or uses are gone from all its gear of each name."""
    broken: tuple[str, ...] = ()
    sprints: int = 0
    """This many Sprint Charges have been spent."""
    iodine: int = 0
    """This many of its Hard stages are from I-131 in the last day, and KI Tablets would undo them."""
    dosed: tuple[str, ...] = ()
    withdrawal: dict[str, DrugPhase] = {}
    looks: Looks = _NO_LOOKS
    callsign: str = ""
    scars: tuple[Location, ...] = ()

    def __post_init__(self) -> None:
        # msgspec leaves a default out of a file only if it is the very same object.
        if self.looks == _NO_LOOKS:
            force_setattr(self, "looks", _NO_LOOKS)

    @property
    def machine(self) -> bool:
        return bool(self.platform or self.vehicle)

    @property
    def kind(self) -> str:
        if self.platform:
            return "frame"
        if self.vehicle:
            return "vehicle"
        return "chimera" if self.form else "character"
