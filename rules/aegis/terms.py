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


class Instinct(Term):
    MOB_STRIKE = "mob-strike"
    FIXATE = "fixate"
    FALLS_BACK = "falls-back"
    AMBUSH = "ambush"
    REND = "rend"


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
