"""This module defines the events that every game shares.

Each carries its resulting values, and the sides that perceived it.
"""

from typing import Any, Generic

from msgspec import Struct
from typing_extensions import TypeVar

from game.engine.commands import AimT
from game.engine.components import Aboard, Cloud, Identity, Outcome, SeatT, ThingT
from game.grid.cells import Cell, Footprint
from rules.terms import AttackKind, FireMode, Modifier, Pace

CheckT = TypeVar("CheckT", default=Any, covariant=True)


class Event(Struct, frozen=True, kw_only=True, tag_field="event"):
    """This is something that happened. Each subclass spells out the tag that it is stored under."""

    seen_by: tuple[str, ...] = ()


EventT = TypeVar("EventT", bound=Event, default=Event, covariant=True)


class RoundBegan(Event, frozen=True, tag="round"):
    round: int


class TurnBegan(Event, frozen=True, tag="turn"):
    unit: int
    ap: int
    losses: tuple[Modifier, ...]


class Appeared(Event, Generic[SeatT], frozen=True, tag="appear"):
    """A unit arrived, to its own side, or came into an enemy's sight."""

    unit: int
    identity: Identity
    footprint: Footprint
    able: bool
    burrowed: bool = False
    aboard: Aboard[SeatT] | None = None


class Vanished(Event, frozen=True, tag="vanish"):
    unit: int


class Announced(Event, frozen=True, tag="announce"):
    text: str


class Moved(Event, frozen=True, tag="move"):
    unit: int
    path: tuple[Cell, ...]
    pace: Pace
    ap: int

    def continues(self, other: "Moved") -> bool:
        return (self.unit, self.pace, self.path[0]) == (other.unit, other.pace, other.path[-1])


class DoorWorked(Event, frozen=True, tag="door"):
    cell: Cell
    open: bool


class Acted(Event, frozen=True, tag="act"):
    """This is something done without a roll."""

    unit: int
    deed: str
    ap: int


class Attacked(Event, Generic[CheckT, AimT], frozen=True, tag="attack"):
    unit: int
    target: int
    weapon: str
    melee: bool
    mode: FireMode
    chance: float
    dice: tuple[int, ...]
    bonus: int
    tn: int
    hit: bool
    critical: bool
    location: AimT | None
    location_die: int | None
    ap: int
    fired: int
    rounds: int
    """This is how many rounds are left in the magazine."""
    manner: AttackKind
    check: CheckT
    """This is the game's own account of the roll.

    In a d100 game, `dice` is one die, to be at or under `tn`.
    """
    rerolled: bool = False
    location_name: str = ""
    """This is the target's own name for the location, if it has one."""


class Demolished(Event, frozen=True, tag="rubble"):
    cells: tuple[Cell, ...]
    kinds: tuple[str, ...]
    crushed: bool = False


class GroundNoticed(Event, frozen=True, tag="ground"):
    """A side has come in sight of rubble or wrecks that were left while it couldn't see them."""

    rubble: tuple[Cell, ...]
    wrecks: tuple[Cell, ...]


class CloudFormed(Event, frozen=True, tag="cloud"):
    cloud: Cloud


class CloudCleared(Event, frozen=True, tag="clear"):
    cloud: Cloud


class Shifted(Event, frozen=True, tag="shift"):
    """A unit was dragged or thrust aside."""

    unit: int
    to: Cell


class Noticed(Event, Generic[ThingT], frozen=True, tag="things"):
    """This lists all the things that a side now knows to be lying about."""

    things: tuple[ThingT, ...]


class Rolled(Event, frozen=True, tag="die"):
    """This is one die that is not a check."""

    unit: int
    purpose: str
    face: int
    result: str


class Afflicted(Event, frozen=True, tag="condition"):
    unit: int
    condition: str
    able: bool
    clock: int = 0
    """This is how many rounds it has to live, if it is dying and its game counts them."""
    dead: bool = False


class Extracted(Event, frozen=True, tag="extract"):
    unit: int


class Progressed(Event, frozen=True, tag="objective"):
    side: str
    label: str
    have: int
    need: int
    side_name: str
    at_least: bool = False
    """This says whether `need` counts only the enemies that are known of."""


class BonusDecided(Event, frozen=True, tag="bonus"):
    """A side has met one of its bonus goals, or can no longer meet it. No other side is told."""

    side: str
    label: str
    met: bool


class Retold(Event, Generic[EventT], frozen=True, tag="retold"):
    """This is an event as some sides perceived it: in part, or later than it happened.

    A side's history has the `version` in its place. Whatever reads the whole record can pass over it.
    """

    version: EventT


class Undone(Event, frozen=True, tag="undo"):
    pass


class Ended(Event, frozen=True, tag="end"):
    outcome: Outcome


SharedEvent = (
    RoundBegan
    | TurnBegan
    | Vanished
    | Announced
    | Moved
    | DoorWorked
    | Acted
    | Demolished
    | GroundNoticed
    | CloudFormed
    | CloudCleared
    | Shifted
    | Rolled
    | Afflicted
    | Extracted
    | Progressed
    | BonusDecided
    | Undone
    | Ended
)
"""This is the part of a game's union of events that is the same in every game. Each adds the generic ones."""

Retellable = Acted | Announced | CloudCleared | CloudFormed | Demolished | Progressed
"""These are the events that the engine may wrap in a `Retold`, beside `Appeared`."""
