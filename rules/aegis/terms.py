"""The rulebook's closed vocabularies."""

from enum import StrEnum


class Term(StrEnum):
    @property
    def label(self) -> str:
        return self.replace("-", " ").capitalize()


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


VITALS = (Location.HEAD, Location.TORSO)
ARMS = (Location.LEFT_ARM, Location.RIGHT_ARM)
LEGS = (Location.LEFT_LEG, Location.RIGHT_LEG)


class Pace(Term):
    WALK = "walk"
    RUN = "run"
    SPRINT = "sprint"
    CRAWL = "crawl"
    BURROW = "burrow"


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


class FireMode(Term):
    SINGLE = "single"
    BURST = "burst"
    FULL_AUTO = "full-auto"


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
    """Outreached by a sword."""
    STAGGERING = "staggering"
    INNATE = "innate"
    """Needs no drawing."""
    NATURAL = "natural"
    LUNGE = "lunge"
    THROWABLE = "throwable"
    POWERED = "powered"


class Manner(Term):
    """How an attack is made."""

    STANDARD = "standard"
    THROWN = "thrown"
    SNAP_SHOT = "snap-shot"
    OVERWATCH = "overwatch"
    DOUBLE_TAP = "double-tap"


class Light(Term):
    DAY = "day"
    DIM = "dim"
    DARK = "dark"


class Payload(Term):
    """What an area attack does."""

    EXPLOSIVE = "explosive"
    CONCUSSION = "concussion"
    SMOKE = "smoke"
    INCENDIARY = "incendiary"
    EMP = "emp"
    ACID = "acid"
    SURGE = "surge"


class Zone(Term):
    CORE = "core"
    OUTER = "outer"


class Direction(Term):
    """Of scatter, as the thrower sees it."""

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


class Remedy(Term):
    DRESSING = "dressing"
    SPLINT = "splint"
    BRACE = "brace"
    TRAUMA_SEAL = "trauma-seal"
    STIM_INJECTOR = "stim-injector"
    STIM_PACK = "stim-pack"
    CLEAR_BLEED = "clear-bleed"
    DECON_FOAM = "decon-foam"
    RAD_FLUSH = "rad-flush"
    HAZWALK = "hazwalk"
    KI_TABLETS = "ki-tablets"
    TOXIN_VIAL = "toxin-vial"
    ANTIDOTE = "antidote"
    HALT_HARD = "halt-hard"
    REPAIR = "repair"
    JURY_RIG = "jury-rig"


class Grade(Term):
    JUVENILE = "juvenile"
    COMMON = "common"
    ELITE = "elite"


class Tier(Term):
    MINOR = "minor"
    STANDARD = "standard"
    MAJOR = "major"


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


class Effect(Term):
    """What a talent changes."""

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
