"""These structs give the shape of data/machinery.toml: the numbers of lace, Frames, vehicles and the
Behemoth.
"""

from rules.aegis.schema.tables import Blast, Row
from rules.aegis.terms import Location, OverclockBenefit, Quirk, RigSystem, Speed


class LinkState(Row, frozen=True):
    name: str
    awareness: int = 0
    specialty: str = ""
    rank: int = 0
    ap: int = 0
    bleed: int = 0


class LaceRules(Row, frozen=True):
    states: tuple[LinkState, ...]
    shift_ap: int
    overclock_state: int
    overclock_limit: int
    overclock_bleed: dict[OverclockBenefit, int]
    eased: int
    strain_tn: int
    strain_damage: int
    strain_bleed: int
    severe_bleed: int
    critical_bleed: int
    emp_ranks: int
    synced_state: int


class FrameRules(Row, frozen=True):
    system_tn: int
    cascade_tn: int
    sensors_degraded: int
    sensors_offline: int
    hardpoint_degraded: int
    reactor_ap: int
    mobility_ap: int
    capsule_damage: int
    capsule: tuple[float, float]
    reinforced_capsule: tuple[float, float]
    restored: float
    most_quirks: int
    quad_load: int
    jump_ap: int
    jump_metres: float
    jump_rise: float
    fewest_jumps: int
    most_jumps: int
    quirks: dict[Quirk, int]


class VehicleRules(Row, frozen=True):
    thresholds: tuple[float, float]
    passenger_tn: int
    stability_net: int
    stability_tn: int
    skid_die: int
    skid_metres: int


class BehemothRules(Row, frozen=True):
    vitality: int
    thresholds: tuple[float, float, float]
    dodge_tn: int
    pressure_metres: float
    pressure_tn: int
    swipe_metres: float


class MachineRulings(Row, frozen=True):
    mount_ap: int
    board_ap: int
    sync_floor: int
    severance_tn: int
    disorientation_tn: int
    disoriented_ap: int
    rest_ap: int
    damage_control_ap: int
    damage_control_tn: int
    small_target_tn: int
    carry_ap: int
    resupply_ap: int
    resupply_metres: float
    breach_on: int
    reactor_breach: Blast
    cell_breach: Blast
    picks: dict[Location, dict[RigSystem, tuple[int, ...]]]
    speeds: dict[Speed, int]
    driving_ap: int
    handling_tn: tuple[int, int]
    crash_die: int
    ram_ap: int
    ram_tn: int
    tread_metres: float
    slowed: float
    swipe_arc: float
    aggravated_tn: int
    aggravated_metres: float
    pressure_ap: int
    coordinated_frames: int
    distress_metres: float
    corpse_metres: float


class Machinery(Row, frozen=True):
    lace: LaceRules
    frames: FrameRules
    vehicles: VehicleRules
    behemoth: BehemothRules
    rulings: MachineRulings
