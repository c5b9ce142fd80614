"""All that the rules keep about one creature or machine. Each part is a value: rules return new ones."""

from enum import IntEnum
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules.aegis.tables import Equipment, Exo, Pack, Platform, Stage, Sway, Talent, Vehicle, Weapon
from rules.aegis.terms import (
    BIPED,
    Attribute,
    Build,
    Condition,
    Effect,
    Instinct,
    Location,
    Phase,
    Protection,
    Quirk,
    Remedy,
    RigSystem,
    Seat,
    Stability,
    Tier,
    Track,
)
from rules.terms import Term

_ATTRIBUTES = {attribute: index for index, attribute in enumerate(Attribute)}
_LOCATIONS = {location: index for index, location in enumerate(Location)}
_SYSTEMS = {system: index for index, system in enumerate(RigSystem)}


def covers(skill: str, entry: str) -> bool:
    """Whether an entry is this skill, or a specialty of it."""
    return skill in (entry, entry.partition(": ")[0])


class _Value(Struct, frozen=True, cache_hash=True):
    """Rules that are asked the same thing often keep their answers, by these."""


class Character(_Value, frozen=True):
    """What doesn't change in a fight (SRD §2, §4, §9)."""

    attributes: tuple[int, ...]
    skills: tuple[tuple[str, int], ...] = ()
    talents: tuple[Talent, ...] = ()
    form: str | None = None
    """The role-form of a Chimera."""
    instincts: tuple[Instinct, ...] = ()
    tier: Tier | None = None
    platform: Platform | None = None
    quirks: tuple[Quirk, ...] = ()
    jumps: int = 0
    vehicle: Vehicle | None = None

    @property
    def machine(self) -> bool:
        return self.platform is not None or self.vehicle is not None

    @property
    def person(self) -> bool:
        return not (self.form or self.machine)

    @property
    def personal_scale(self) -> bool:
        return self.person or self.tier in (Tier.MINOR, Tier.STANDARD)

    def __getitem__(self, attribute: Attribute) -> int:
        return self.attributes[_ATTRIBUTES[attribute]]

    def rank(self, skill: str) -> int:
        return dict(self.skills).get(skill, 0)

    def best(self, skill: str) -> str:
        """Its highest-ranked specialty of a skill, or the bare skill if it has none."""
        return max((name for name, _ in self.skills if covers(skill, name)), key=self.rank, default=skill)

    def talents_for(self, effect: Effect) -> list[Talent]:
        return [talent for talent in self.talents if talent.effect is effect]

    def effect(self, effect: Effect) -> int:
        return sum([talent.amount for talent in self.talents if talent.effect is effect])


class Layer(Struct, frozen=True):
    """One piece of armour at one location."""

    dr: int
    integrity: int
    full_integrity: int


class State(IntEnum):
    SOUND = 0
    DEPLETED = 1
    GONE = 2


class Part(_Value, frozen=True):
    """One location: its two pools, and what protects it (SRD §23, Wound Conditions)."""

    first: int
    second: int
    full: tuple[int, int]
    layers: tuple[Layer, ...] = ()
    natural_dr: int = 0
    fix: Remedy | None = None
    """What keeps it working though Depleted, until it is hurt again."""
    burning: bool = False
    build: Build = Build.FLESH
    redundancy: int = 0
    cushion: int = 0
    """What Reactive Systems will take off the next bypass."""

    @property
    def share(self) -> float:
        return (self.first + self.second) / sum(self.full)

    @property
    def dr(self) -> int:
        return self.natural_dr + sum(layer.dr for layer in self.layers if layer.integrity)

    @property
    def state(self) -> State:
        return State.SOUND if self.first else State.DEPLETED if self.second else State.GONE


class Life(Term):
    CONSCIOUS = "conscious"
    DYING = "dying"
    STABILISED = "stabilised"
    DEAD = "dead"


class Lace(Struct, frozen=True):
    """What a person's neural lace has been through in this scene (SRD §5, §6)."""

    strain: int = 0
    """All the Bleed that it has been dealt, before any trait changed the rate."""
    overclocks: int = 0
    merged_rounds: int = 0
    linked: bool = False
    scrambled: bool = False


class Influence(Struct, frozen=True):
    """A drug in the blood, or the want of it (SRD §26)."""

    drug: str
    phase: Phase
    sway: Sway

    @property
    def label(self) -> str:
        forms = {Phase.DOSED: "On {}", Phase.CRAVING: "Craving {}", Phase.MILD: "Mild {} withdrawal"}
        return forms.get(self.phase, "Full {} withdrawal").format(self.drug)


class Body(_Value, frozen=True):
    parts: tuple[Part, ...]
    """One for each location; or just one, for a hull's Integrity or a Behemoth's Vitality."""
    life: Life = Life.CONSCIOUS
    clock: int = 0
    """Rounds left to a Dying character."""
    staggered: bool = False
    torso_bypasses: int = 0
    pulled_back: bool = False
    """Treated for Critical, and not hit in the torso since."""
    sprints: int = 0
    """Sprint Charges spent."""
    bleed: int = 0
    sealed: int = 0
    """Rounds for which a Trauma Seal will hold."""
    ap_due: tuple[tuple[str, int], ...] = ()
    """Gains and losses for its next turn, each with its cause."""
    stages: tuple[Stage, ...] = ()
    exposures: tuple[str, ...] = ()
    """The contaminants that it has been checked against in this scene."""
    acid_stages: int = 0
    """How many of its Soft stages came from Corroder Acid."""
    guards: tuple[Remedy, ...] = ()
    """The treatments that last for the scene."""
    poisoned: int = 0
    """The round of Chimera Toxin that it is in."""
    used: tuple[str, ...] = ()
    """What it may do only once a scene, and has done."""
    lace: Lace = Lace()
    quad: bool = False
    influences: tuple[Influence, ...] = ()

    @property
    def build(self) -> Build:
        return self.parts[0].build

    @property
    def locations(self) -> tuple[Location, ...]:
        return (Location.TORSO,) if len(self.parts) == 1 else tuple(Location) if self.quad else BIPED

    def __getitem__(self, location: Location) -> Part:
        return self.parts[_LOCATIONS[location] * (len(self.parts) > 1)]

    def with_part(self, location: Location, part: Part) -> "Body":
        index = _LOCATIONS[location] * (len(self.parts) > 1)
        return replace(self, parts=(*self.parts[:index], part, *self.parts[index + 1 :]))

    def out(self, locations: tuple[Location, ...]) -> int:
        """How many of these locations are Depleted or Gone, with no field fix. Only flesh is hindered so."""
        if self.build is not Build.FLESH:
            return 0
        return len([part for part in map(self.__getitem__, locations) if not (part.first or part.fix)])

    def fixed(self, locations: tuple[Location, ...], fix: Remedy) -> int:
        return sum(self[location].fix is fix for location in locations)

    def stage(self, track: Track) -> int:
        return next((stage.number for stage in self.stages if stage.track is track), 0)


class Fault(Term):
    JAMMED = "jammed"
    PUSHED = "pushed"
    """It works once more, and is then broken."""
    BROKEN = "broken"


class Carried(_Value, frozen=True):
    weapon: Weapon
    rounds: int = 0
    spares: tuple[int, ...] = ()
    """The rounds in each spare magazine."""
    packed: bool = False
    fault: Fault | None = None
    mounted: bool = False
    """It is a vehicle's, and goes with the gunner's seat."""

    @property
    def name(self) -> str:
        return self.weapon.name


class Kit(Struct, frozen=True):
    item: Equipment
    supply: int = 0
    packed: bool = False

    @property
    def name(self) -> str:
        return self.item.name


class Loadout(_Value, frozen=True):
    weapons: tuple[Carried, ...]
    ready: int = 0
    """Which weapon is in hand."""
    kits: tuple[Kit, ...] = ()
    armour_kg: float = 0
    pack: Pack | None = None
    reloaded: bool = False
    assisted_kg: float = 0
    """The armour's weight that Powered Assist bears."""
    protections: tuple[Protection, ...] = ()
    """Those of its armour."""
    fouled: bool = False
    """Acid has ruined its Haz-Filter."""
    offline: bool = False
    bulky: bool = False
    """It wears Heavy armour."""
    exo: Exo | None = None
    power: int = 0
    """The charges that its Exo-Frame had as the scene began."""

    @property
    def powered_exo(self) -> Exo | None:
        return self.exo if self.power and not self.offline else None

    def boost(self, attribute: Attribute) -> int:
        exo = self.powered_exo
        return sum(amount for which, amount in exo.boosts if which is attribute) if exo else 0

    @property
    def laced(self) -> bool:
        return any(kit.item.lace for kit in self.kits)

    @property
    def in_hand(self) -> Carried:
        return self.weapons[self.ready]

    def with_weapon(self, index: int, carried: Carried) -> "Loadout":
        return replace(self, weapons=(*self.weapons[:index], carried, *self.weapons[index + 1 :]))


class Turn(_Value, frozen=True):
    """What a creature has done in its latest turn. It lasts until its next one (SRD §3)."""

    ap: int = 0
    full_ap: int = 0
    run_ap: int = 0
    sprinted: bool = False
    stays_steady: bool = False
    metres: float = 0
    """Paid for and not yet moved."""
    limped: bool = False
    drew: bool = False
    taking_cover: bool = False
    attacks: int = 0
    began_steady: bool = True
    """Its turn before this one had no Run or Sprint in it."""
    snapped: bool = False
    overwatch: bool = False
    tapped: bool = False
    follow_up: tuple[int, ...] = ()
    """Those at whom its next shot would be a Double Tap."""
    disengaging: bool = False
    """The metres that it has in hand draw no reaction."""
    sprayed: bool = False
    undermined: bool = False
    reared: bool = False
    """Has burst from the ground, and shows its underside."""
    moved: bool = False
    jumped: bool = False
    overclocked: bool = False
    rested: bool = False
    rammed: bool = False
    driven: int = 0
    """AP spent at the wheel."""

    @property
    def stability(self) -> Stability:
        return Stability.SPRINTING if self.sprinted else Stability.MOVING if self.run_ap else Stability.STEADY


class Stance(_Value, frozen=True):
    prone: bool = False
    hidden: bool = False
    handled: int = 0
    """The AP that a machine was worked for, this round, by someone who has left its controls."""
    choice: Location = Location.HEAD
    """Where its hits land when the location die gives it the choice."""
    mobbed_by: tuple[int, ...] = ()
    """The Pack Hunters that have attacked it this round."""
    pinned: bool = False
    rattled: tuple[str, int] | None = None
    """What a near miss adds to the TN of its next attack this round."""
    kicks: bool = True
    """Tries to kick a grenade clear."""
    dragging: int | None = None
    burrowed: bool = False
    undermining: bool = False
    dormant: bool = False
    provoked: bool = False
    """Has attacked something in this scene."""
    credits: tuple[str, ...] = ()
    """The talents that have just made a difference, until they are reported."""
    reacts: bool = True
    """Spends Reactive Systems on the first bypass."""
    jolted: bool = False
    """Owes a Stability Check."""
    unstable: bool = False
    battered_by: tuple[int, ...] = ()
    """The Frames that have bypassed its hide this round."""
    grudge: int | None = None
    """Who last hurt it."""


class Systems(Struct, frozen=True):
    """The state of a Frame's nine systems (SRD §15)."""

    conditions: tuple[Condition, ...] = (Condition.SOUND,) * len(RigSystem)
    grace: bool = False
    """Veteran Machine has yet to be used."""
    compensated: RigSystem | None = None

    def actual(self, system: RigSystem) -> Condition:
        return self.conditions[_SYSTEMS[system]]

    def __getitem__(self, system: RigSystem) -> Condition:
        """As it works just now."""
        return Condition(max(0, self.actual(system) - (system is self.compensated)))

    def put(self, system: RigSystem, condition: Condition) -> "Systems":
        index = _SYSTEMS[system]
        return replace(self, conditions=(*self.conditions[:index], condition, *self.conditions[index + 1 :]))


class Frame(Struct, frozen=True):
    systems: Systems = Systems()
    link: int = 0
    jumps: int = 0
    last_stand: bool = False
    cells_shaken: bool = False
    """A torso System Check has failed with its jump jets charged, and a breach is still to be rolled for."""


class Ride(Struct, frozen=True):
    seat: Seat
    carrier: "Combatant"

    @property
    def open(self) -> bool:
        vehicle = self.carrier.character.vehicle
        return vehicle.open if vehicle else self.seat is Seat.CARRIED


class Combatant(_Value, frozen=True):
    character: Character
    body: Body
    loadout: Loadout
    turn: Turn = Turn()
    stance: Stance = Stance()
    frame: Frame | None = None
    pilot: "Combatant | None" = None
    """Whoever is at a Frame's or a vehicle's controls."""
    ride: Ride | None = None

    @property
    def mind(self) -> "Combatant":
        """Whose skills and talents count."""
        return self.pilot or self

    def system(self, system: RigSystem) -> Condition:
        return self.frame.systems[system] if self.frame else Condition.SOUND

    def has(self, quirk: Quirk) -> bool:
        return quirk in self.character.quirks

    @property
    def conscious(self) -> bool:
        return self.body.life is Life.CONSCIOUS

    def __getitem__(self, attribute: Attribute) -> int:
        """An attribute as contamination and an Exo-Frame have left it."""
        value = self.character[attribute]
        for stage in self.body.stages:
            value -= sum(loss for which, loss in stage.losses if which is attribute)
        return max(1, value) + self.loadout.boost(attribute)

    def credit(self, effect: Effect, applies: object = True) -> "Combatant":
        talents = self.mind.character.talents_for(effect) if applies else ()
        return self.cite(*(talent.name for talent in talents)) if talents else self

    def cite(self, *names: str) -> "Combatant":
        fresh = [name for name in names if name not in self.stance.credits]
        return self.with_stance(credits=(*self.stance.credits, *fresh)) if fresh else self

    def with_frame(self, **changes: Any) -> "Combatant":
        assert self.frame is not None
        return replace(self, frame=replace(self.frame, **changes))

    def with_mind(self, mind: "Combatant") -> "Combatant":
        return replace(self, pilot=mind) if self.pilot else mind

    def with_lace(self, **changes: Any) -> "Combatant":
        return self.with_mind(self.mind.with_body(lace=replace(self.mind.body.lace, **changes)))

    def with_part(self, location: Location, **changes: Any) -> "Combatant":
        return replace(self, body=self.body.with_part(location, replace(self.body[location], **changes)))

    def with_body(self, **changes: Any) -> "Combatant":
        return replace(self, body=replace(self.body, **changes))

    def with_loadout(self, **changes: Any) -> "Combatant":
        return replace(self, loadout=replace(self.loadout, **changes))

    def with_turn(self, **changes: Any) -> "Combatant":
        return replace(self, turn=replace(self.turn, **changes))

    def with_stance(self, **changes: Any) -> "Combatant":
        return replace(self, stance=replace(self.stance, **changes))
