"""This module defines the events that only Aetherfall has."""

from game.engine.events import Appeared, Attacked, Event, Retellable, Retold, SharedEvent
from rules.aetherfall.d100 import PercentileCheck, Roll
from rules.aetherfall.damage import DamageResult
from rules.aetherfall.terms import Fault, School, Tier

WAIT_LABEL = "Wait"
"""Saves and replays tell a wait from other declared actions by this label, so it must not change."""


class Counted(Event, frozen=True, tag="count"):
    count: int


class Declared(Event, frozen=True, tag="declare"):
    unit: int
    label: str
    lands: int


class Tested(Event, frozen=True, tag="percentile"):
    """This is a d100 that is neither an attack nor a casting."""

    unit: int
    check: PercentileCheck
    roll: Roll
    chance: float
    verdict: str
    good: bool


class Concentrated(Tested, frozen=True, tag="concentration"):
    pass


class Malfunctioned(Event, frozen=True, tag="malfunction"):
    unit: int
    weapon: str
    die: int
    severity: int
    fault: Fault


class SpellCast(Event, frozen=True, tag="cast"):
    unit: int
    spell: str
    chance: float
    dice: tuple[int, ...]
    roll: Roll
    check: PercentileCheck
    tier: Tier | None
    """This is the tier as rolled, or None for a misfire."""


class SpellLoosed(Event, frozen=True, tag="spell"):
    unit: int
    target: int
    spell: str
    school: School
    tier: Tier
    pushed: bool
    radius: float


class Backlashed(Event, frozen=True, tag="backlash"):
    unit: int
    effect: str
    """This is the wild effect, if there is one."""


class Harmed(Event, frozen=True, tag="harm"):
    unit: int
    by: int | None
    """This is None for a side that doesn't know who did it."""
    harm: DamageResult
    hp: int
    health: float


class Restored(Event, frozen=True, tag="track"):
    """HP or EP came back, or EP were spent."""

    unit: int
    cause: str
    hp: int
    ep: int
    """`hp` and `ep` are each the change, not the total."""
    health: float
    able: bool


class Tipped(Event, frozen=True, tag="balance"):
    shift: int
    net: int


AetherfallEvent = (
    SharedEvent
    | Appeared[str]
    | Attacked[PercentileCheck, str]
    | Retold[Retellable | Appeared[str] | Harmed]
    | Counted
    | Declared
    | Tested
    | Concentrated
    | Malfunctioned
    | SpellCast
    | SpellLoosed
    | Backlashed
    | Harmed
    | Restored
    | Tipped
)
"""This is the union of every event that an Aetherfall save or replay may hold."""
