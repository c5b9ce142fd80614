"""These structs give the shape of each table in data/."""

from msgspec import Struct

from rules.aegis.terms import (
    ARMS,
    Attribute,
    Availability,
    Bulk,
    Instinct,
    Location,
    Mount,
    OutrightEffect,
    Payload,
    Protection,
    Remedy,
    RigSystem,
    Seat,
    Speed,
    Tag,
    TalentEffect,
    Tier,
    Track,
)
from rules.terms import FireMode


class Row(
    Struct,
    frozen=True,
    cache_hash=True,
    kw_only=True,
    rename="kebab",
    forbid_unknown_fields=True,
    omit_defaults=True,
):
    house: bool = False
    """The row holds values that are ours rather than the SRD's."""


class Blast(Row, frozen=True):
    """A blast is an area attack. Its radii are in metres."""

    core: float
    payload: Payload = Payload.EXPLOSIVE
    outer: float = 0
    base: int = 0
    die: int = 0
    structural: int = 0
    """This is added to the damage against obstacles in its Core."""
    outright: OutrightEffect | None = None
    """This applies only in its Core."""

    @property
    def radius(self) -> float:
        return max(self.core, self.outer)


class Penetration(Row, frozen=True):
    """A damage die that shows `face` or more ignores `dr` of the target's DR."""

    face: int
    dr: int


class Weapon(Row, frozen=True):
    name: str
    base: int
    die: int
    skill: str | None = None
    equip_mod: int = 0
    kg: float = 0
    tags: tuple[Tag, ...] = ()
    aliases: tuple[str, ...] = ()
    ignores_dr: int = 0
    penetration: Penetration | None = None
    reach_tn: int = 0
    unaimed_tn: int = 0
    """This is added to the TN of any shot but an Aimed Shot."""
    bands: tuple[int, ...] = ()
    max_range: float | None = None
    modes: tuple[FireMode, ...] = (FireMode.SINGLE,)
    magazine: int = 0
    spares: int | None = None
    suppresses_to: float | None = None
    blast: Blast | None = None
    mount: Mount | None = None
    """Only a Frame's weapons have one."""
    hardpoints: tuple[RigSystem, ...] = ()
    """It works as well as the best of these."""
    outright: OutrightEffect | None = None
    tier: Availability | None = None
    """A weapon with no tier is not for sale, and the same goes for all gear."""

    @property
    def melee(self) -> bool:
        return not self.bands


class Coverage(Row, frozen=True):
    head: int = 0
    torso: int = 0
    arms: int = 0
    legs: int = 0

    def at(self, location: Location) -> int:
        if location is Location.HEAD:
            return self.head
        if location is Location.TORSO:
            return self.torso
        return self.arms if location in ARMS else self.legs


class Armour(Row, frozen=True):
    name: str
    dr: Coverage
    integrity: int
    bulk: Bulk
    kg: float
    powered_assist: bool = False
    charges: int = 0
    """Its Powered Assist holds this many. With 0, it never runs down."""
    aliases: tuple[str, ...] = ()
    protections: tuple[Protection, ...] = ()
    tier: Availability | None = None


class Exo(Row, frozen=True):
    name: str
    boosts: tuple[tuple[Attribute, int], ...]
    dr: Coverage
    charges: int
    integrity: int
    kg: float
    """This weight counts only while it has no power."""
    load_times: int = 1
    load_per_str: int = 0
    sprints: bool = True
    protections: tuple[Protection, ...] = ()
    tier: Availability | None = None


class Platform(Row, frozen=True):
    """A platform is a tier of Frame, with the range of each figure on its cards."""

    name: str
    skill: str
    strength: tuple[int, int]
    agility: tuple[int, int]
    fortitude: tuple[int, int]
    awareness: tuple[int, int]
    dr: tuple[int, int]
    size: int
    height: float
    eidolon: bool = False
    miniature: str | None = None
    redundancy: tuple[int, int] = (0, 0)

    @property
    def ranges(self) -> dict[Attribute, tuple[int, int]]:
        return {
            Attribute.STR: self.strength,
            Attribute.AGI: self.agility,
            Attribute.FOR: self.fortitude,
            Attribute.AWR: self.awareness,
        }


class Vehicle(Row, frozen=True):
    name: str
    dr: int
    integrity: int
    speed: Speed
    capacity: int
    """It seats this many besides the driver."""
    hover: bool = False
    open: bool = False
    """Those aboard can shoot, and be shot."""
    protections: tuple[Protection, ...] = ()
    mounts: tuple[str, ...] = ()
    fires_steady: bool = False
    sensor_mod: int = 0
    supplies: bool = False
    size: int = 3
    height: float = 2
    miniature: str | None = None

    @property
    def seats(self) -> list[Seat]:
        crew = [Seat.DRIVER, *[Seat.GUNNER] * len(self.mounts), Seat.CO_PILOT]
        return [*crew, *[Seat.PASSENGER] * self.capacity][: 1 + self.capacity]


class Pack(Row, frozen=True):
    holds: float
    relief: float
    ap: int


class DrugEffect(Row, frozen=True):
    """This holds what is added to the rolls of some attributes, and to each turn's AP."""

    rolls: tuple[tuple[Attribute, int], ...] = ()
    ap: int = 0


class Drug(Row, frozen=True):
    rating: int
    tn: int
    high: DrugEffect
    mild: DrugEffect
    full: DrugEffect
    harm: Attribute
    """It falls by 1, for good, each time that Dependency reaches its last level."""
    uses: int = 1
    """This many uses go by between addiction checks."""


class Equipment(Row, frozen=True):
    name: str
    kg: float
    equip_mod: int = 0
    supply: int = 0
    trauma: bool = False
    """It can stabilise the Dying and pull back the Critical."""
    pack: Pack | None = None
    aliases: tuple[str, ...] = ()
    remedies: tuple[Remedy, ...] = ()
    protections: tuple[Protection, ...] = ()
    sensor: bool = False
    lace: bool = False
    blast: Blast | None = None
    planted: bool = False
    """Its blast is set against an obstacle, not thrown."""
    drug: Drug | None = None
    cell: bool = False
    """Each use is a charge for an Exo-Frame or Powered Assist that has run down."""
    aids: tuple[str, ...] = ()
    """Its EquipMod is added to these skills between battles."""
    story: bool = False
    """It changes no roll."""
    tier: Availability | None = None


class Skill(Row, frozen=True):
    name: str
    attribute: Attribute
    specialties: tuple[str, ...] = ()
    social: bool = False

    @property
    def entries(self) -> list[str]:
        """Return the names under which it is ranked."""
        return [f"{self.name}: {specialty}" for specialty in self.specialties] or [self.name]


class Talent(Row, frozen=True):
    name: str
    xp: int
    effect: TalentEffect | None = None
    amount: int = 1
    cancels: str | None = None
    location: Location | None = None
    trait: bool = False
    story: bool = False
    """It changes no roll, though a campaign's events may ask for it."""
    attribute: tuple[Attribute, int] | None = None
    skill: tuple[str, int] | None = None
    """This is a prerequisite, as `attribute` is. Any specialty will do for a bare skill."""
    after: tuple[str, ...] = ()
    """It needs one of these."""
    removed_with: str | None = None
    """It can't be bought off without this trait."""


class FormLocation(Row, frozen=True):
    """This is a Chimera's name for a location, and what losing it costs besides its Wound Condition."""

    name: str
    condition: str = "Maimed"
    pace: float = 1
    """It moves this share as far."""
    to_hit: int = 0
    """This comes off its attack rolls."""
    damage: int = 0
    """This comes off the damage of its attacks."""
    spray: float = 0
    """Its spray reaches only this many metres. With 0, it is unchanged."""


class Form(Row, frozen=True):
    """A form is a Chimera's card."""

    name: str
    attributes: dict[Attribute, tuple[int, int]]
    natural_dr: tuple[int, int]
    weapons: tuple[str, ...]
    instincts: tuple[Instinct, ...]
    common: Tier = Tier.STANDARD
    elite: Tier = Tier.STANDARD
    size: int = 1
    height: float | None = None
    home: float | None = None
    """This is the radius of the ground that it never leaves."""
    miniature: str | None = None
    """With None, it uses the miniature of its own name."""
    anatomy: dict[Location, FormLocation] = {}


class Stage(Row, frozen=True):
    """This is one stage of a contamination track."""

    track: Track
    number: int
    name: str
    losses: tuple[tuple[Attribute, int], ...] = ()
    concentration_tn: int = 0
    concusses: bool = False
    critical: bool = False
    tn: int = 0
    """This is the TN of the FOR check as a scene starts, if there is one."""
    damage: tuple[Location, int] | None = None
    """Failing that check deals this damage. With None, the character is Dying."""

    @property
    def label(self) -> str:
        return f"{self.track.label} {self.number}: {self.name}"


class Contaminant(Row, frozen=True):
    name: str
    track: Track
    tn: int
    every_round: bool = False
    chimeric: bool = False
    burns: bool = False
    poisons: bool = False
    sealed_out: bool = False
    halted_by: tuple[Remedy, ...] = ()
    bonuses: dict[Protection, int] = {}
    filtered_tn: int | None = None
    ki_bonus: int = 0
    ki_prevents: int = 0
    """KI Tablets keep off the stages up to this one."""
    antidote_rounds: int = 0
    foam_clears: int = 0
