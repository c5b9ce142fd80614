"""This module defines the Quick Reference's closed vocabularies."""

from enum import IntEnum, StrEnum

from rules.terms import Term


class Stat(StrEnum):
    BR = "BR"
    PC = "PC"
    IN = "IN"
    SP = "SP"
    AW = "AW"
    PW = "PW"


class Skill(Term):
    MELEE = "melee"
    BRAWL = "brawl"
    ATHLETICS = "athletics"
    FIREARMS = "firearms"
    RANGED = "ranged"
    MEDICINE = "medicine"
    SCHOLARLY = "scholarly-casting"
    WILD = "wild-casting"
    RESOLVE = "resolve"


class Tier(IntEnum):
    WEAK = 1
    STANDARD = 2
    STRONG = 3
    SPECTACULAR = 4

    @property
    def label(self) -> str:
        return self.name.capitalize()


class Band(Term):
    CLOSE = "close"
    NEAR = "near"
    FAR = "far"
    DISTANT = "distant"

    def beyond(self, other: "Band") -> bool:
        return BANDS.index(self) > BANDS.index(other)


BANDS = tuple(Band)
"""These are in order of distance."""


class Cover(Term):
    NONE = "none"
    PARTIAL = "partial"
    HEAVY = "heavy"


class Soak(Term):
    BALLISTIC = "ballistic"
    MARTIAL = "martial"


class Life(Term):
    UP = "up"
    DYING = "dying"
    STABLE = "stable"
    DEAD = "dead"


class Guard(Term):
    """This says which attacks a unit makes an active defence against."""

    NOTHING = "nothing"
    MELEE = "melee"
    EVERYTHING = "everything"


class Fault(Term):
    CLICK = "click"
    JAM = "jam"
    STRAY_SHOT = "stray-shot"
    FAILURE = "mechanical-failure"
    CATASTROPHE = "catastrophic"


class School(Term):
    MANIPULATION = "aetheric-manipulation"
    VIVIMANCY = "vivimancy"
    WARDING = "warding"
    DIVINATION = "divination"
    TRANSMUTATION = "transmutation"
    LEY_WEAVING = "ley-weaving"


class Subject(Term):
    """This says whom a spell is cast on."""

    ENEMY = "enemy"
    FRIEND = "friend"
    ANYONE = "anyone"
    SELF = "self"


class Tag(Term):
    ACCURATE = "accurate"
    ARCING = "arcing"
    ARMOUR_BREAKER = "armour-breaker"
    BURST = "burst"
    CONCEALABLE = "concealable"
    CRUSHING = "crushing"
    ENTANGLING = "entangling"
    LANCING = "lancing"
    PARRYING = "parrying"
    PIERCING = "piercing"
    QUICK_RELOAD = "quick-reload"
    REACH = "reach"
    RELIABLE = "reliable"
    SAWN_OFF = "sawn-off"
    SCATTER = "scatter"
    SHOCKING = "shocking"
    SILENT = "silent"
    STUN = "stun"
    SUPPRESSING = "suppressing"
    THROWABLE = "throwable"
    TWO_HANDED = "two-handed"
    UNSTABLE = "unstable"
    VERSATILE = "versatile"
