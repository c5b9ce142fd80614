"""What happened. Each event carries its resulting values, and the sides that perceived it."""

from msgspec import Struct

from game.engine.components import Aboard, Cloud, Identity, Outcome, Thing
from game.grid.areas import Cone
from game.grid.cells import Cell, Footprint
from rules.aegis.actions.checks import Check, Roll
from rules.aegis.combat.damage import Wound
from rules.aegis.schema.tables import Blast
from rules.aegis.terms import Direction, FireMode, Location, Manner, RigSystem
from rules.aetherfall.d100 import Percentile, Roll as PercentileRoll
from rules.aetherfall.damage import Harm
from rules.aetherfall.terms import Fault, School, Tier
from rules.terms import Modifier, Pace

__all__ = [
    "Acted",
    "Afflicted",
    "Announced",
    "Appeared",
    "Attacked",
    "Backlashed",
    "Blasted",
    "Boarded",
    "Checked",
    "CloudCleared",
    "CloudFormed",
    "Concentrated",
    "Counted",
    "Credited",
    "Declared",
    "Demolished",
    "DoorWorked",
    "Ended",
    "Extracted",
    "GroundNoticed",
    "Harmed",
    "InitiativeRolled",
    "Malfunctioned",
    "Moved",
    "Noticed",
    "Pinned",
    "Progressed",
    "Restored",
    "Retold",
    "Rolled",
    "RoundBegan",
    "Scattered",
    "Shifted",
    "SpellCast",
    "SpellLoosed",
    "Sprayed",
    "Suppressed",
    "Swept",
    "SystemChecked",
    "Tested",
    "Threw",
    "Tipped",
    "Tunnelled",
    "TurnBegan",
    "Undone",
    "Vanished",
    "Wounded",
]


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
    burrowed: bool = False
    aboard: Aboard | None = None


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
    dice: tuple[int, ...]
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
    manner: Manner
    check: Check | Percentile
    """With a Percentile, `dice` is one d100, to be rolled at or under `tn`."""
    rerolled: bool = False


class Threw(_Event, frozen=True, tag="throw"):
    """The roll to put a grenade on a cell, by hand or from a launcher."""

    unit: int
    item: str
    at: Cell
    launched: bool
    chance: float
    roll: Roll
    check: Check
    hit: bool
    lands: Cell
    """Before it scatters."""
    ap: int


class Scattered(_Event, frozen=True, tag="scatter"):
    item: str
    start: Cell
    end: Cell
    direction: Direction | None
    """None when it is kicked."""
    metres: int
    """As rolled. A wall may have stopped it sooner."""


class Sprayed(_Event, frozen=True, tag="spray"):
    unit: int
    at: Cell


class Blasted(_Event, frozen=True, tag="blast"):
    item: str
    at: Footprint
    blast: Blast
    die: int


class Demolished(_Event, frozen=True, tag="rubble"):
    cells: tuple[Cell, ...]
    kinds: tuple[str, ...]
    crushed: bool = False


class GroundNoticed(_Event, frozen=True, tag="ground"):
    """A side has come in sight of rubble or wrecks that were left while it couldn't see them."""

    rubble: tuple[Cell, ...]
    wrecks: tuple[Cell, ...]


class CloudFormed(_Event, frozen=True, tag="cloud"):
    cloud: Cloud


class CloudCleared(_Event, frozen=True, tag="clear"):
    cloud: Cloud


class Suppressed(_Event, frozen=True, tag="suppress"):
    unit: int
    cone: Cone
    fired: int
    ap: int


class Pinned(_Event, frozen=True, tag="pinned"):
    unit: int


class Shifted(_Event, frozen=True, tag="shift"):
    """A unit was dragged or thrust aside."""

    unit: int
    to: Cell


class Tunnelled(_Event, frozen=True, tag="tunnel"):
    unit: int
    burrowed: bool


class Noticed(_Event, frozen=True, tag="things"):
    """All the things that a side now knows to be lying about."""

    things: tuple[Thing, ...]


class Credited(_Event, frozen=True, tag="talent"):
    """A talent made a difference that no TN shows."""

    unit: int
    talent: str
    note: str = ""
    cell: Cell | None = None


class Wounded(_Event, frozen=True, tag="wound"):
    unit: int
    location: Location
    wounds: tuple[Wound, ...]
    health: float
    cause: str = ""
    """What did it, unless that was the attack just before."""


class Checked(_Event, frozen=True, tag="check"):
    unit: int
    purpose: str
    roll: Roll
    chance: float | None
    """None for the roll that sets an opposed check's TN."""
    check: Check


class SystemChecked(Checked, frozen=True, tag="system_check"):
    system: RigSystem


class Rolled(_Event, frozen=True, tag="die"):
    """One die that is not a check."""

    unit: int
    purpose: str
    face: int
    result: str


class Boarded(_Event, frozen=True, tag="board"):
    unit: int
    aboard: Aboard | None
    """None when it gets out."""
    footprint: Footprint


class Swept(_Event, frozen=True, tag="impact"):
    """A ram or a swipe, before anyone dodges."""

    unit: int
    weapon: str
    toward: Cell


class Counted(_Event, frozen=True, tag="count"):
    count: int


class Declared(_Event, frozen=True, tag="declare"):
    unit: int
    label: str
    lands: int


class Tested(_Event, frozen=True, tag="percentile"):
    """A d100 that is neither an attack nor a casting."""

    unit: int
    check: Percentile
    roll: PercentileRoll
    chance: float
    verdict: str
    good: bool


class Concentrated(Tested, frozen=True, tag="concentration"):
    pass


class Malfunctioned(_Event, frozen=True, tag="malfunction"):
    unit: int
    weapon: str
    die: int
    severity: int
    fault: Fault


class SpellCast(_Event, frozen=True, tag="cast"):
    unit: int
    spell: str
    chance: float
    dice: tuple[int, ...]
    roll: PercentileRoll
    check: Percentile
    tier: Tier | None
    """As rolled. None for a misfire."""


class SpellLoosed(_Event, frozen=True, tag="spell"):
    unit: int
    target: int
    spell: str
    school: School
    tier: Tier
    pushed: bool
    radius: float


class Backlashed(_Event, frozen=True, tag="backlash"):
    unit: int
    effect: str
    """The wild effect, if there is one."""


class Harmed(_Event, frozen=True, tag="harm"):
    unit: int
    by: int | None
    """None for a side that doesn't know who did it."""
    harm: Harm
    hp: int
    health: float


class Restored(_Event, frozen=True, tag="track"):
    """HP or EP came back, or EP were spent."""

    unit: int
    cause: str
    hp: int
    ep: int
    """Each is the change."""
    health: float
    able: bool


class Tipped(_Event, frozen=True, tag="balance"):
    shift: int
    net: int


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
    at_least: bool = False
    """Whether `need` counts only the enemies that are known of."""


Retellable = Acted | Announced | Appeared | CloudCleared | CloudFormed | Demolished | Harmed | Progressed


class Retold(_Event, frozen=True, tag="retold"):
    """An event as some sides perceived it: in part, or later than it happened.

    A side's history has the `version` in its place. Whatever reads the whole record can pass over it.
    """

    version: Retellable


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
    | SystemChecked
    | Rolled
    | Boarded
    | Swept
    | Afflicted
    | Extracted
    | Progressed
    | Threw
    | Scattered
    | Sprayed
    | Blasted
    | Demolished
    | GroundNoticed
    | CloudFormed
    | CloudCleared
    | Suppressed
    | Pinned
    | Shifted
    | Tunnelled
    | Noticed
    | Credited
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
    | Retold
    | Undone
    | Ended
)
