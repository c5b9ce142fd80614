"""This module defines the rulebook's closed vocabularies."""

from enum import IntEnum, StrEnum

from rules.terms import Term


class Attribute(StrEnum):
    STR = "STR"
    AGI = "AGI"
    FOR = "FOR"
    INT = "INT"
    CHA = "CHA"
    AWR = "AWR"


class Location(Term):
    HEAD = "head"
    TORSO = "torso"
    LEFT_ARM = "left-arm"
    RIGHT_ARM = "right-arm"
    LEFT_LEG = "left-leg"
    RIGHT_LEG = "right-leg"
    FRONT_LEFT_LEG = "front-left-leg"
    FRONT_RIGHT_LEG = "front-right-leg"


VITALS = (Location.HEAD, Location.TORSO)
ARMS = (Location.LEFT_ARM, Location.RIGHT_ARM)
LEGS = (Location.LEFT_LEG, Location.RIGHT_LEG)
BIPED = (*VITALS, *ARMS, *LEGS)
FORELEGS = {Location.LEFT_LEG: Location.FRONT_LEFT_LEG, Location.RIGHT_LEG: Location.FRONT_RIGHT_LEG}


class BodyType(Term):
    """This says what something is made of, and so how it takes damage."""

    FLESH = "flesh"
    CHASSIS = "chassis"
    HULL = "hull"
    VITALITY = "vitality"


class Stability(Term):
    STEADY = "steady"
    MOVING = "moving"
    SPRINTING = "sprinting"


class Band(Term):
    CLOSE = "close"
    SHORT = "short"
    MEDIUM = "medium"
    LONG = "long"


class Cover(Term):
    NONE = "none"
    PARTIAL = "partial"
    FULL = "full"


class Bulk(Term):
    LIGHT = "light"
    MEDIUM = "medium"
    HEAVY = "heavy"


class Tag(Term):
    ONE_HAND = "one-hand"
    HEAVY = "heavy"
    UNWIELDY = "unwieldy"
    STEADY_ONLY = "steady-only"
    NO_AIM = "no-aim"
    SHORT = "short"
    """It is outreached by a sword."""
    STAGGERING = "staggering"
    INNATE = "innate"
    """It needs no drawing."""
    NATURAL = "natural"
    LUNGE = "lunge"
    THROWABLE = "throwable"
    POWERED = "powered"
    IMPACT = "impact"
    """Its target rolls to dodge, and its user doesn't roll."""


class Mount(Term):
    HELD = "held"
    FIXED = "fixed"
    INTEGRATED = "integrated"


class OutrightEffect(Term):
    """This says what a Frame-scale hit does to a personal-scale target, with no damage roll."""

    DROPS = "drops"
    KILLS = "kills"


class Payload(Term):
    """This says what an area attack does."""

    EXPLOSIVE = "explosive"
    CONCUSSION = "concussion"
    SMOKE = "smoke"
    INCENDIARY = "incendiary"
    EMP = "emp"
    ACID = "acid"
    SURGE = "surge"


class BlastZone(Term):
    CORE = "core"
    OUTER = "outer"


class ScatterDirection(Term):
    """This is the direction of scatter, as the thrower sees it."""

    LONG = "long"
    RIGHT = "right"
    SHORT = "short"
    LEFT = "left"


class Track(Term):
    SOFT = "soft"
    HARD = "hard"


class Protection(Term):
    SEALED = "sealed"
    HAZ_FILTER = "haz-filter"
    RAD_RESIST = "rad-resist"
    THERMAL = "thermal"


class Remedy(Term):
    DRESSING = "dressing"
    SPLINT = "splint"
    BRACE = "brace"
    TRAUMA_SEAL = "trauma-seal"
    STIM_INJECTOR = "stim-injector"
    STIM_PACK = "stim-pack"
    CLEAR_BLEED = "clear-bleed"
    CALIBRATE = "calibrate"
    DECON_FOAM = "decon-foam"
    RAD_FLUSH = "rad-flush"
    HAZWALK = "hazwalk"
    KI_TABLETS = "ki-tablets"
    TOXIN_VIAL = "toxin-vial"
    ANTIDOTE = "antidote"
    HALT_HARD = "halt-hard"
    REPAIR = "repair"
    JURY_RIG = "jury-rig"


class Availability(Term):
    """This is the tier of a piece of gear (SRD §7)."""

    STANDARD = "standard"
    PROFESSIONAL = "professional"
    RESTRICTED = "restricted"
    RARE = "rare"


class DrugPhase(Term):
    """This says how a drug, or the lack of it, bears on a scene (SRD §26)."""

    DOSED = "dosed"
    CRAVING = "craving"
    MILD = "mild"
    FULL = "full"


class Grade(Term):
    JUVENILE = "juvenile"
    COMMON = "common"
    ELITE = "elite"


class Tier(Term):
    MINOR = "minor"
    STANDARD = "standard"
    MAJOR = "major"
    APEX = "apex"
    BEHEMOTH = "behemoth"


class Instinct(Term):
    MOB_STRIKE = "mob-strike"
    FIXATE = "fixate"
    FALLS_BACK = "falls-back"
    AMBUSH = "ambush"
    REND = "rend"
    BURROWS = "burrows"
    CAUSTIC = "caustic"
    TERRITORIAL = "territorial"
    HARVESTS = "harvests"
    SIEGE = "siege"


class RigSystem(Term):
    SENSORS = "sensors"
    COMMS = "comms"
    LIFE_SUPPORT = "life-support"
    REACTOR = "reactor"
    LACE = "lace"
    LEFT_HARDPOINT = "left-hardpoint"
    RIGHT_HARDPOINT = "right-hardpoint"
    LEFT_MOBILITY = "left-mobility"
    RIGHT_MOBILITY = "right-mobility"


HARDPOINTS = (RigSystem.RIGHT_HARDPOINT, RigSystem.LEFT_HARDPOINT)
MOBILITY = (RigSystem.LEFT_MOBILITY, RigSystem.RIGHT_MOBILITY)


class SystemCondition(IntEnum):
    SOUND = 0
    DEGRADED = 1
    OFFLINE = 2
    DESTROYED = 3

    @property
    def label(self) -> str:
        return self.name.capitalize()


class Quirk(Term):
    THERMAL_MASKING = "thermal-masking"
    HARDENED_REACTOR = "hardened-reactor"
    REINFORCED_CAPSULE = "reinforced-capsule"
    OVERBUILT = "overbuilt"
    QUAD_LEGS = "quad-legs"
    LONG_RANGE_LOADOUT = "long-range-loadout"
    JURY_RIGGED = "jury-rigged"
    DEAD_WEIGHT = "dead-weight"
    ADAPTABLE = "adaptable"
    AGGRESSIVE_ACTUATORS = "aggressive-actuators"
    VETERAN_MACHINE = "veteran-machine"
    SIEGE_MODE = "siege-mode"
    SYMPATHETIC_CASCADE = "sympathetic-cascade"
    LACE_AFFINITY = "lace-affinity"
    LAST_STAND = "last-stand"
    EIDOLON_COMPENSATION = "eidolon-compensation"

    @property
    def label(self) -> str:
        return super().label.title()


class OverclockBenefit(Term):
    """This says what an Overclock buys."""

    AP = "ap"
    REROLL = "reroll"
    EXTEND_MERGE = "extend-merge"
    SYSTEM_REROLL = "system-reroll"


class Seat(Term):
    PILOT = "pilot"
    DRIVER = "driver"
    GUNNER = "gunner"
    CO_PILOT = "co-pilot"
    PASSENGER = "passenger"
    CARRIED = "carried"

    @property
    def label(self) -> str:
        return self.capitalize()


class Speed(Term):
    CREEP = "creep"
    SLOW = "slow"
    MED = "med"
    FAST = "fast"

    @property
    def step(self) -> int:
        return list(Speed).index(self)


class TalentEffect(Term):
    """This says what a talent changes."""

    RECOVERY = "recovery"
    SPRINT_CHARGES = "sprint-charges"
    SPRINT_AP = "sprint-ap"
    RUN_TN = "run-tn"
    IGNORES_DIFFICULT_GROUND = "ignores-difficult-ground"
    RUNS_HIDDEN = "runs-hidden"
    FREE_DRAW = "free-draw"
    AIMED_AP = "aimed-ap"
    FIRST_RELOAD_AP = "first-reload-ap"
    FIELD_CARE_AP = "field-care-ap"
    INITIATIVE = "initiative"
    FIRST_ROUND_AP = "first-round-ap"
    NEVER_AIMS = "never-aims"
    RESISTANCE = "resistance"
    CALM = "calm"
    CHIMERA_TOUCHED = "chimera-touched"
    CHRONIC_INJURY = "chronic-injury"
    GLASS_JAW = "glass-jaw"
    NO_REST = "no-rest"
    CHIMERA_TN = "chimera-tn"
    HAZARD_TN = "hazard-tn"
    SNAP_SHOT = "snap-shot"
    RATTLES = "rattles"
    URGES = "urges"
    DEAD_GROUND = "dead-ground"
    JURY_RIG = "jury-rig"
    DEMOLITIONS = "demolitions"
    READS_SIGN = "reads-sign"
    TRIAGE = "triage"
    STEADY_HANDS = "steady-hands"
    RETENTION = "retention"
    DOUBLE_TAP = "double-tap"
    EXECUTIONER = "executioner"
    OVERWATCH = "overwatch"
    SPRINTS_HIDDEN = "sprints-hidden"
    PUSHES_HARDWARE = "pushes-hardware"
    IRON_STOMACH = "iron-stomach"
    SURGEON = "surgeon"
    TUNNEL_VISION = "tunnel-vision"
    FINE_MOTOR_TN = "fine-motor-tn"
    JAMS = "jams"
    ONE_TRY = "one-try"
    HALF_BLEED = "half-bleed"
    MORE_BLEED = "more-bleed"
    MERGES = "merges"
    LACE_AVERSE = "lace-averse"
    LACE_DEPENDENT = "lace-dependent"
    OVERCLOCKS = "overclocks"
    FREE_OVERCLOCK = "free-overclock"
    FRAME_SENSE = "frame-sense"
    FREE_SHIFT = "free-shift"
    WEAPONS_FREE = "weapons-free"
    CUSHION = "cushion"
    MERGE_ROUNDS = "merge-rounds"
    COMBAT_SYNC = "combat-sync"
    HANDLING_TN = "handling-tn"
    EVASIVE = "evasive"
    WARD_SOCIAL = "ward-social"
    WARD_SOCIAL_TN = "ward-social-tn"
    DECEPTION_TN = "deception-tn"
    RECALLS = "recalls"
    SECOND_TRY = "second-try"
    FAST_TALK = "fast-talk"
    READS_ROOM = "reads-room"
    READS_CROWD = "reads-crowd"
    READS_CLUES = "reads-clues"
    AUGMENTED = "augmented"
