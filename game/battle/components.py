"""The data that entities hold, beside the five parts of the rules core's Combatant."""

from msgspec import Struct

from game.grid.cells import Cell, Footprint
from rules.aegis.combatant import Body, Character, Loadout, Stance, Turn


class Identity(Struct, frozen=True):
    name: str
    side: str
    miniature: str
    number: int
    """Its place on its side's roster, from 1."""
    wave: int
    """Which arrival it came with: 0 for those who start on the field."""


class Held(Struct, frozen=True):
    by: int


class Steadfast(Struct, frozen=True):
    """Its pack has had its first death, and won't fall back again."""


class Sighting(Struct, frozen=True):
    """Where an enemy was last seen."""

    unit: int
    identity: Identity
    footprint: Footprint
    round: int
    able: bool


class Knowledge(Struct, frozen=True):
    side: str
    open_doors: frozenset[Cell]
    seen: frozenset[int] = frozenset()
    """The enemies in sight now."""
    sightings: tuple[Sighting, ...] = ()


class Standing(Struct, frozen=True):
    """How a side is doing."""

    progress: tuple[int, ...]
    """Toward each of its objectives."""
    waves_arrived: tuple[int, ...] = ()
    conceded: bool = False


class Clock(Struct, frozen=True):
    round: int = 0
    order: tuple[int, ...] = ()
    active: int | None = None
    waiting: tuple[int, ...] = ()
    """Those still to act this round."""


class Doors(Struct, frozen=True):
    open: frozenset[Cell]


class Outcome(Struct, frozen=True):
    winner: str | None
    reason: str
    rounds: int


class Entity(Struct, frozen=True, omit_defaults=True):
    """Every component that an entity may hold, as it is stored."""

    identity: Identity | None = None
    footprint: Footprint | None = None
    character: Character | None = None
    body: Body | None = None
    loadout: Loadout | None = None
    turn: Turn | None = None
    stance: Stance | None = None
    held: Held | None = None
    steadfast: Steadfast | None = None
    knowledge: Knowledge | None = None
    standing: Standing | None = None
    clock: Clock | None = None
    doors: Doors | None = None
    outcome: Outcome | None = None
