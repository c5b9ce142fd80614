"""These structs are the rows of the data files.

`house` marks what the book leaves to a GM, and we have decided.
"""

from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct

from rules.aetherfall.dice_pools import Notation
from rules.aetherfall.terms import Band, Cover, Fault, School, Skill, Soak, Stat, Subject, Tag

T = TypeVar("T")
Amount = Annotated[int, Meta(ge=0, le=1000)]
Positive = Annotated[int, Meta(ge=1, le=100)]
Shift = Annotated[int, Meta(ge=-100, le=100)]
Metres = Annotated[float, Meta(ge=0, le=100)]
Level = Annotated[int, Meta(ge=0, le=10)]
StatValue = Annotated[int, Meta(ge=-3, le=3)]
Four = tuple[T, T, T, T]


class Row(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, rename="kebab"):
    pass


class Weapon(Row, frozen=True):
    name: str
    skill: Skill
    speed: Positive
    damage: Notation
    brawn: bool = False
    """BR is added to its damage."""
    reach: Band = Band.CLOSE
    soak: Soak = Soak.MARTIAL
    shots: Amount = 0
    """A weapon with 0 never runs out."""
    reload: Amount | None = None
    reliability: Amount | None = None
    rating: Amount = 0
    """A weapon whose rating is above 0 is Galvanic."""
    tags: tuple[Tag, ...] = ()

    @property
    def melee(self) -> bool:
        return self.skill in (Skill.MELEE, Skill.BRAWL)


class Armour(Row, frozen=True):
    name: str
    ballistic: Amount = 0
    martial: Amount = 0
    hinder: Level = 0
    metal: bool = False
    shield: bool = False

    def soak(self, kind: Soak) -> int:
        return self.ballistic if kind is Soak.BALLISTIC else self.martial


class Charm(Row, frozen=True):
    """A charm is the lasting effect that magic leaves on someone."""

    rounds: Notation | None = None
    """With None, the charm lasts the usual number of rounds."""
    lasting: bool = False
    """It lasts for the rest of the battle."""
    times: Positive = 1
    """The roll for `rounds` is multiplied by this."""
    stats: dict[Stat, StatValue] = {}
    rolls: dict[Stat, Shift] = {}
    """Each value is added to every roll that is made with its stat."""
    casting: Shift = 0
    defence: Shift = 0
    reliability: Shift = 0
    soak: Amount = 0
    numbs: Level = 0
    """This many wound tiers bring no penalty."""
    absorbs: Amount = 0
    one_hit: bool = False
    missiles_only: bool = False
    planted: bool = False
    """It ends if its bearer moves, or attacks through it."""
    amplifies: Notation | None = None
    exposes: Notation | None = None
    silences: bool = False
    kills_guns: bool = False
    kills_tech: bool = False
    holds: bool = False
    shelters: bool = False
    senses: Metres = 0
    detects: Metres = 0
    """Within these metres, the bearer knows of whoever can cast or is under a spell."""


class SpellEffect(Row, frozen=True):
    """This is the effect of one tier of a spell, or of a mishap."""

    damage: Notation | None = None
    heals: Notation | None = None
    restores: Notation | None = None
    tires: Notation | None = None
    charm: Charm | None = None
    radius: Metres = 0
    line: bool = False
    others: Level = 0
    """It also affects this many more of the subject's side, the nearest within an area."""
    resisted: bool = False
    """The subject opposes it with a BR roll."""
    countered: bool = False
    """The subject opposes it with a casting roll, if it has one."""
    pushes: Level = 0
    floors: bool = False
    may_floor: bool = False
    disarms: bool = False
    delays: Level = 0
    dispels: Level = 0
    """It ends the charms of this tier and under."""
    unravels: bool = False
    """It ends every charm that the caster has laid, on anyone."""
    jolts: Shift = 0
    """It forces a concentration check, at this modifier."""
    on_subject: bool = False
    """A mishap with this falls on the spell's subject, and not on the caster."""
    house: bool = False


class Spell(Row, frozen=True):
    name: str
    school: School
    counts: Positive
    cost: Literal["A", "B", "C", "D"]
    subject: Subject
    tiers: Four[SpellEffect]
    mishaps: Annotated[tuple[SpellEffect, ...], Meta(min_length=1, max_length=12)]
    """A die picks one."""
    reach: Band = Band.NEAR
    soak: Soak | None = None


class WildEffect(Row, frozen=True):
    name: str
    second: Charm | None = None
    third: Charm | None = None


class Device(Row, frozen=True):
    hp: Positive
    reliability: Amount
    pulse: Shift
    """Each pulse shifts the balance by this much."""
    every: Positive


class Profile(Row, frozen=True, omit_defaults=False):
    """A profile is a unit as its file describes it."""

    name: str
    ruleset: str = "aetherfall"
    format: int = 1
    miniature: str | None = None
    stats: dict[Stat, StatValue] = {}
    skills: dict[Skill, Level] = {}
    weapons: Annotated[tuple[str, ...], Meta(max_length=6)] = ()
    """Each may add tags: `Shotgun (Sawn-Off)`. The first is in hand."""
    armour: Annotated[tuple[str, ...], Meta(max_length=2)] = ()
    items: Annotated[tuple[str, ...], Meta(max_length=20)] = ()
    spells: tuple[str, ...] = ()
    schools: tuple[School, ...] = ()
    wounds: Amount = 0
    exhaustion: Amount = 0
    rested: Level = 0
    """It has had this many hours of rest, which are rolled for as the battle starts."""
    tended: bool = False
    device: Device | None = None

    @property
    def machine(self) -> bool:
        return self.device is not None

    @property
    def kind(self) -> str:
        return "device" if self.device else "character"

    @property
    def gear(self) -> tuple[str, ...]:
        return *self.weapons, *self.armour, *self.items


class SkillRollRules(Row, frozen=True):
    skilled: Amount
    per_level: Amount
    unskilled: Amount
    unskilled_times: Amount
    crit_step: Positive
    hinder: Shift
    stats: dict[Skill, Stat]


class TrackRules(Row, frozen=True):
    per_tier: Annotated[int, Meta(ge=4, le=100)]
    penalties: Four[Shift]
    wounds: Four[str]
    exhaustion: Four[str]
    save_every: Positive
    save_under: Positive
    strikes: Positive
    natural_hp: Notation
    tended_hp: Notation
    natural_ep: Notation


class ActionCounts(Row, frozen=True):
    round: Positive
    draw: Positive
    draw_concealable: Positive
    take_cover: Positive
    stand: Positive
    door: Positive
    pick_up: Positive
    sprint: Positive
    stabilise: Positive
    climb: Positive
    clear_jam: Positive
    aim: Amount
    defence: Amount
    dropping: Amount
    wait: Positive
    go_prone: Positive
    vault: Positive


class Distances(Row, frozen=True):
    close: Metres
    near: Metres
    far: Metres
    sprint: Annotated[float, Meta(ge=2, le=100)]
    walk: Annotated[float, Meta(ge=1.5, le=100)]
    step: Metres
    area: Metres
    ledge: Metres
    difficult: Annotated[int, Meta(ge=1, le=4)]
    dragging: Positive
    line: Metres
    """A line strikes within these metres to either side."""


class ToHitRules(Row, frozen=True):
    aimed: Shift
    into_melee: Shift
    prone_melee: Shift
    prone_ranged: Shift
    cover: dict[Cover, Shift]
    bands: dict[Band, Shift]


class TagRules(Row, frozen=True):
    accurate: Shift
    armour_breaker: Amount
    piercing: Amount
    shocking: Amount
    burst: Positive
    crushing: Amount
    parrying: Shift
    reliable: Shift
    stun: Amount
    throwing: Amount
    sawn_off: Amount
    scatter: Notation
    suppressing: Amount
    unstable: Amount


class MalfunctionRules(Row, frozen=True):
    die: Positive
    galvanic: Amount
    least: dict[Fault, Amount]
    """Each fault applies from this severity upward."""
    catastrophe: Notation


class CastingRules(Row, frozen=True):
    wild_bonus: Shift
    margins: Four[Amount]
    """Each is the least margin for a tier, and also the least target that can reach that tier."""
    scholarly_backlash: Four[Amount]
    wild_backlash: Four[Amount]
    push_backlash: Positive
    shifts: Four[Amount]
    costs: dict[str, Four[Amount]]
    wild_lowering: tuple[Amount, ...]
    """From each of these targets upward, a wild caster may go down one tier more."""
    concentration: Amount
    concentration_times: Amount
    fizzle_backlash: Amount
    burn: Notation
    wild_effect: Amount
    charm_rounds: Positive


class BalanceRules(Row, frozen=True):
    per_point: Amount
    drift_every: Annotated[int, Meta(ge=1, le=1000)]


class Creation(Row, frozen=True):
    stat_sum: Shift
    level: Level
    points: Amount
    spells: Amount


class Core(Row, frozen=True):
    rolls: SkillRollRules
    tracks: TrackRules
    counts: ActionCounts
    ground: Distances
    to_hit: ToHitRules
    tags: TagRules
    wear: Amount
    malfunctions: MalfunctionRules
    casting: CastingRules
    balance: BalanceRules
    creation: Creation
    wild_effects: Annotated[tuple[WildEffect, ...], Meta(min_length=1, max_length=12)]
