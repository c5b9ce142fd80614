"""These structs hold a body or a hull: its locations, and all that has been done to it."""

from enum import IntEnum

from msgspec import Struct
from msgspec.structs import replace

from rules.aegis.schema.tables import DrugEffect, Stage
from rules.aegis.terms import (
    BIPED,
    BodyType,
    DrugPhase,
    Location,
    Remedy,
    Track,
)
from rules.aegis.value import Value
from rules.terms import Term

_LOCATIONS = {location: index for index, location in enumerate(Location)}


class ArmourLayer(Struct, frozen=True):
    """This is one piece of armour at one location."""

    dr: int
    integrity: int
    full_integrity: int


class PoolState(IntEnum):
    SOUND = 0
    DEPLETED = 1
    GONE = 2


class BodyPart(Value, frozen=True):
    """This is one location: its two pools, and what protects it (SRD §23, Wound Conditions)."""

    first: int
    second: int
    full: tuple[int, int]
    layers: tuple[ArmourLayer, ...] = ()
    natural_dr: int = 0
    fix: Remedy | None = None
    """This remedy keeps it working though Depleted, until it is hurt again."""
    burning: bool = False
    build: BodyType = BodyType.FLESH
    redundancy: int = 0
    cushion: int = 0
    """Reactive Systems will take this much off the next bypass."""

    @property
    def share(self) -> float:
        return (self.first + self.second) / sum(self.full)

    @property
    def dr(self) -> int:
        return self.natural_dr + sum(layer.dr for layer in self.layers if layer.integrity)

    @property
    def state(self) -> PoolState:
        return PoolState.SOUND if self.first else PoolState.DEPLETED if self.second else PoolState.GONE


class Life(Term):
    CONSCIOUS = "conscious"
    DYING = "dying"
    STABILISED = "stabilised"
    DEAD = "dead"


class LaceState(Struct, frozen=True):
    """This records what a person's neural lace has been through in this scene (SRD §5, §6)."""

    strain: int = 0
    """This is all the Bleed that it has been dealt, before any trait changed the rate."""
    overclocks: int = 0
    merged_rounds: int = 0
    linked: bool = False
    scrambled: bool = False


class DrugInfluence(Struct, frozen=True):
    """This is a drug in the blood, or the want of it (SRD §26)."""

    drug: str
    phase: DrugPhase
    sway: DrugEffect

    @property
    def label(self) -> str:
        forms = {
            DrugPhase.DOSED: "On {}",
            DrugPhase.CRAVING: "Craving {}",
            DrugPhase.MILD: "Mild {} withdrawal",
        }
        return forms.get(self.phase, "Full {} withdrawal").format(self.drug)


class Body(Value, frozen=True):
    parts: tuple[BodyPart, ...]
    """There is one for each location, or just one for a hull's Integrity or a Behemoth's Vitality."""
    life: Life = Life.CONSCIOUS
    clock: int = 0
    """A Dying character has this many rounds left."""
    staggered: bool = False
    torso_bypasses: int = 0
    pulled_back: bool = False
    """It has been treated for Critical, and not hit in the torso since."""
    sprints: int = 0
    """This many Sprint Charges have been spent."""
    bleed: int = 0
    sealed: int = 0
    """A Trauma Seal will hold for this many rounds."""
    ap_due: tuple[tuple[str, int], ...] = ()
    """These are gains and losses for its next turn, each with its cause."""
    stages: tuple[Stage, ...] = ()
    exposures: tuple[str, ...] = ()
    """It has been checked against these contaminants in this scene."""
    acid_stages: int = 0
    """This many of its Soft stages came from Corroder Acid."""
    guards: tuple[Remedy, ...] = ()
    """These treatments last for the scene."""
    poisoned: int = 0
    """This is the round of Chimera Toxin that it is in."""
    used: tuple[str, ...] = ()
    """It has done these things, which it may do only once a scene."""
    lace: LaceState = LaceState()
    quad: bool = False
    influences: tuple[DrugInfluence, ...] = ()
    iodine: int = 0
    """This many of its Hard stages are from I-131, and so fresh that KI Tablets would undo them."""

    @property
    def build(self) -> BodyType:
        return self.parts[0].build

    @property
    def locations(self) -> tuple[Location, ...]:
        return (Location.TORSO,) if len(self.parts) == 1 else tuple(Location) if self.quad else BIPED

    def __getitem__(self, location: Location) -> BodyPart:
        return self.parts[_LOCATIONS[location] if len(self.parts) > 1 else 0]

    def with_part(self, location: Location, part: BodyPart) -> "Body":
        index = _LOCATIONS[location] if len(self.parts) > 1 else 0
        return replace(self, parts=(*self.parts[:index], part, *self.parts[index + 1 :]))

    def out(self, locations: tuple[Location, ...]) -> int:
        """Count the locations that are Depleted or Gone, with no field fix. Only flesh is hindered so."""
        if self.build is not BodyType.FLESH:
            return 0
        return len([part for part in map(self.__getitem__, locations) if not (part.first or part.fix)])

    def fixed(self, locations: tuple[Location, ...], fix: Remedy) -> int:
        return sum(self[location].fix is fix for location in locations)

    def stage(self, track: Track) -> int:
        return next((stage.number for stage in self.stages if stage.track is track), 0)
