"""The shape of each table in data/."""

import math

from msgspec import Struct

from rules.aegis.terms import (
    ARMS,
    Attribute,
    Band,
    Bulk,
    Cover,
    Effect,
    FireMode,
    Instinct,
    Location,
    Pace,
    Tag,
)


class Row(Struct, frozen=True, kw_only=True, rename="kebab", forbid_unknown_fields=True, omit_defaults=True):
    house: bool = False
    """Holds values that are ours rather than the SRD's."""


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
    reach_tn: int = 0
    bands: tuple[int, ...] = ()
    max_range: float | None = None
    modes: tuple[FireMode, ...] = (FireMode.SINGLE,)
    magazine: int = 0
    spares: int | None = None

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


class Pack(Row, frozen=True):
    holds: float
    relief: float
    ap: int


class Equipment(Row, frozen=True):
    name: str
    kg: float
    equip_mod: int = 0
    supply: int = 0
    trauma: bool = False
    """Can stabilise the Dying and pull back the Critical."""
    pack: Pack | None = None


class Skill(Row, frozen=True):
    name: str
    attribute: Attribute
    specialties: tuple[str, ...] = ()

    @property
    def entries(self) -> list[str]:
        """The names under which it is ranked."""
        return [f"{self.name}: {specialty}" for specialty in self.specialties] or [self.name]


class Talent(Row, frozen=True):
    name: str
    xp: int
    effect: Effect | None = None
    amount: int = 1
    cancels: str | None = None


class Form(Row, frozen=True):
    """A Chimera's card."""

    name: str
    attributes: dict[Attribute, tuple[int, int]]
    natural_dr: tuple[int, int]
    weapons: tuple[str, ...]
    instincts: tuple[Instinct, ...]


class Sheet(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A unit as its file describes it."""

    name: str
    format: int = 1
    form: str | None = None
    miniature: str | None = None
    attributes: dict[Attribute, int] = {}
    skills: dict[str, int] = {}
    talents: tuple[str, ...] = ()
    gear: tuple[str, ...] = ()
    packed: tuple[str, ...] = ()


class Checks(Row, frozen=True):
    die: int
    attack: int
    untrained: int
    stagger: int
    critical: int
    stabilise: int
    stabilise_internal: int
    recover_critical: int


class AttributeLimits(Row, frozen=True):
    baseline: int
    max_rank: int


class Costs(Row, frozen=True):
    attack: int
    heavy_attack: int
    aimed: int
    draw: int
    reload: int
    heavy_reload: int
    take_cover: int
    prone: int
    stand: int
    equipment: int
    recover: int
    simple_task: int
    resist_rend: int
    retrieve_unwieldy: int


class PaceRow(Row, frozen=True):
    metres: int
    ap: int
    own_tn: int = 0
    target_tn: int = 0


class FireModeRow(Row, frozen=True):
    ap: int
    tn: int
    rounds: int
    bullets: tuple[int, int]


class Wounds(Row, frozen=True):
    moderate_bypass: int
    severe_bypass: int
    stagger_ap: int
    concussed_ap: int
    concussed_awr: int
    critical_rolls: int
    broken_leg_ap: int
    broken_leg_distance: float


class Load(Row, frozen=True):
    name: str
    kg: float = math.inf
    ap: int = 0
    sprint_charges: float = 1
    tn: int = 0
    moves: bool = True


class MobStrike(Row, frozen=True):
    bonus: int
    tn: int


class Rulings(Row, frozen=True):
    minimum_ap: int
    difficult_ground: int
    climb: float
    large_reach: float
    prone_tn: int
    prone_beyond: float
    prone_melee_tn: int
    one_arm_tn: int
    into_melee_tn: int
    internal_bypasses: int
    hiding_tn: int
    always_found_within: float
    spare_magazines: int
    powered_assist: float
    lunge_step: float
    fall_back: float
    rend_release: int


class Core(Row, frozen=True):
    checks: Checks
    attributes: AttributeLimits
    ap: Costs
    paces: dict[Pace, PaceRow]
    bands: dict[Band, float]
    cover: dict[Cover, int]
    fire_modes: dict[FireMode, FireModeRow]
    hit_locations: dict[Location, tuple[int, ...]]
    pools: dict[Location, tuple[float, float]]
    wounds: Wounds
    loads: tuple[Load, ...]
    mob_strike: MobStrike
    rulings: Rulings
