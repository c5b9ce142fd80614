"""What happened. Each event carries its resulting values, and the sides that perceived it."""

from msgspec import Struct

from game.battle.components import Identity, Outcome
from game.grid.cells import Cell, Footprint
from rules.aegis.checks import Modifier, Roll
from rules.aegis.damage import Wound
from rules.aegis.terms import FireMode, Location, Pace


class _Event(Struct, frozen=True, kw_only=True, tag_field="event"):
    seen_by: tuple[str, ...] = ()


class RoundBegan(_Event, frozen=True, tag="round"):
    round: int


class TurnBegan(_Event, frozen=True, tag="turn"):
    unit: int
    ap: int
    losses: tuple[Modifier, ...]


class InitiativeRolled(_Event, frozen=True, tag="initiative"):
    unit: int
    die: int
    total: int


class Appeared(_Event, frozen=True, tag="appear"):
    """A unit arrived, to its own side, or came into an enemy's sight."""

    unit: int
    identity: Identity
    footprint: Footprint
    able: bool


class Vanished(_Event, frozen=True, tag="vanish"):
    unit: int


class Announced(_Event, frozen=True, tag="announce"):
    text: str


class Moved(_Event, frozen=True, tag="move"):
    unit: int
    path: tuple[Cell, ...]
    pace: Pace
    ap: int

    def continues(self, other: "Moved") -> bool:
        return (self.unit, self.pace, self.path[0]) == (other.unit, other.pace, other.path[-1])


class DoorWorked(_Event, frozen=True, tag="door"):
    cell: Cell
    open: bool


class Acted(_Event, frozen=True, tag="act"):
    """Something done without a roll."""

    unit: int
    deed: str
    ap: int


class Attacked(_Event, frozen=True, tag="attack"):
    unit: int
    target: int
    weapon: str
    melee: bool
    mode: FireMode
    chance: float
    dice: tuple[int, int]
    bonus: int
    tn: int
    hit: bool
    critical: bool
    location: Location | None
    location_die: int | None
    ap: int
    fired: int
    rounds: int
    """Left in the magazine."""


class Wounded(_Event, frozen=True, tag="wound"):
    unit: int
    location: Location
    wounds: tuple[Wound, ...]
    health: float


class Checked(_Event, frozen=True, tag="check"):
    unit: int
    purpose: str
    roll: Roll
    chance: float | None
    """None for the roll that sets an opposed check's TN."""


class Afflicted(_Event, frozen=True, tag="condition"):
    unit: int
    condition: str
    able: bool


class Extracted(_Event, frozen=True, tag="extract"):
    unit: int


class Progressed(_Event, frozen=True, tag="objective"):
    side: str
    label: str
    have: int
    need: int
    side_name: str


class Undone(_Event, frozen=True, tag="undo"):
    pass


class Ended(_Event, frozen=True, tag="end"):
    outcome: Outcome


Event = (
    RoundBegan
    | TurnBegan
    | InitiativeRolled
    | Appeared
    | Vanished
    | Announced
    | Moved
    | DoorWorked
    | Acted
    | Attacked
    | Wounded
    | Checked
    | Afflicted
    | Extracted
    | Progressed
    | Undone
    | Ended
)
