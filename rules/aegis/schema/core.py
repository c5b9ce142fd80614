"""These structs give the shape of data/core.toml: the numbers of play."""

import math

from rules.aegis.schema.tables import Blast, FormLocation, Row
from rules.aegis.terms import Band, BlastZone, Cover, Location, ScatterDirection
from rules.terms import FireMode, Light, Pace


class CheckRules(Row, frozen=True):
    die: int
    attack: int
    untrained: int
    stagger: int
    critical: int
    stabilise: int
    stabilise_internal: int
    recover_critical: int
    pinned: int
    dive: int
    kick: int
    halt_hard: int
    jury_rig: int
    emp: dict[BlastZone, int]


class AttributeLimits(Row, frozen=True):
    baseline: int
    max_rank: int


class ActionCosts(Row, frozen=True):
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
    snap_shot: int
    suppress: int
    overwatch: int
    pinned: int
    kick: int
    reboot: int
    stim_pack: int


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


class WoundRules(Row, frozen=True):
    moderate_bypass: int
    severe_bypass: int
    stagger_ap: int
    concussed_ap: int
    concussed_awr: int
    critical_rolls: int
    broken_leg_ap: int
    broken_leg_distance: float
    bleed: tuple[int, ...]
    stim_bleed: int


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


class Suppression(Row, frozen=True):
    rounds: int
    arc: float


class ThrowingRules(Row, frozen=True):
    strength: dict[Band, int]
    scatter_margins: tuple[int, ...]
    scatter_die: int
    directions: dict[ScatterDirection, tuple[int, ...]]
    hard_cover_dr: int
    dive: float
    smoke_tn: int
    cloud_rounds: int
    fire_damage: int


class ChimeraRules(Row, frozen=True):
    """These are the numbers on the Chimera's cards."""

    surge: Blast
    surge_tn: int
    ground_pull_tn: int
    ground_pull_ap: int
    spray: Blast
    spray_range: Band
    acid_damage: int
    territorial_tn: int
    hold_position_tn: int
    hold_position_bonus: int
    hold_position_defence: int
    juvenile_attributes: int
    juvenile_dr: int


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
    smoke_hides: float
    throw_apex: float
    launch_apex: float
    kick_dice: int
    suppression_range: float
    drag_pace: float
    field_tn: int
    repair_integrity: int
    sensor_finds: float
    sensor_tracks: float
    tremor_sense: float
    chimera_sign: float
    wakes_within: float
    spray_ap: int
    burrow_ap: int
    ventral_dr: float
    toxin_damage: int
    pearls: int
    firelight: float
    dead_ground: float


class Core(Row, frozen=True):
    checks: CheckRules
    attributes: AttributeLimits
    ap: ActionCosts
    paces: dict[Pace, PaceRow]
    bands: dict[Band, float]
    cover: dict[Cover, int]
    fire_modes: dict[FireMode, FireModeRow]
    hit_locations: dict[Location, tuple[int, ...]]
    pools: dict[Location, tuple[float, float]]
    wounds: WoundRules
    loads: tuple[Load, ...]
    mob_strike: MobStrike
    light: dict[Light, int]
    suppression: Suppression
    throwing: ThrowingRules
    cards: ChimeraRules
    anatomy: dict[Location, FormLocation]
    strengths: dict[str, int]
    rulings: Rulings
