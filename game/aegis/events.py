"""This module defines the events that only Ash & Aegis has."""

from game.aegis.components import AegisThing
from game.engine.components import Aboard
from game.engine.events import Appeared, Attacked, Event, Noticed, Retellable, Retold, SharedEvent
from game.grid.areas import Cone
from game.grid.cells import Cell, Footprint
from rules.aegis.actions.checks import Check, Roll
from rules.aegis.combat.damage_and_armour import Wound
from rules.aegis.schema.tables import Blast
from rules.aegis.terms import Location, RigSystem, ScatterDirection, Seat


class InitiativeRolled(Event, frozen=True, tag="initiative"):
    unit: int
    die: int
    total: int


class Threw(Event, frozen=True, tag="throw"):
    """This is the roll to put a grenade on a cell, by hand or from a launcher."""

    unit: int
    item: str
    at: Cell
    launched: bool
    chance: float
    roll: Roll
    check: Check
    hit: bool
    lands: Cell
    """This is where it lands before it scatters."""
    ap: int


class Scattered(Event, frozen=True, tag="scatter"):
    item: str
    start: Cell
    end: Cell
    direction: ScatterDirection | None
    """This is None when it is kicked."""
    metres: int
    """This is the distance as rolled. A wall may have stopped it sooner."""


class Sprayed(Event, frozen=True, tag="spray"):
    unit: int
    at: Cell


class Blasted(Event, frozen=True, tag="blast"):
    item: str
    at: Footprint
    blast: Blast
    die: int


class Suppressed(Event, frozen=True, tag="suppress"):
    unit: int
    cone: Cone
    fired: int
    ap: int


class Pinned(Event, frozen=True, tag="pinned"):
    unit: int


class Tunnelled(Event, frozen=True, tag="tunnel"):
    unit: int
    burrowed: bool


class Credited(Event, frozen=True, tag="talent"):
    """A talent made a difference that no TN shows."""

    unit: int
    talent: str
    note: str = ""
    cell: Cell | None = None


class Wounded(Event, frozen=True, tag="wound"):
    unit: int
    location: Location
    wounds: tuple[Wound, ...]
    health: float
    cause: str = ""
    """This says what did it, unless that was the attack just before. `causes` makes and reads the text."""
    location_name: str = ""
    """This is a Chimera's own name for the location."""


class Checked(Event, frozen=True, tag="check"):
    unit: int
    purpose: str
    roll: Roll
    chance: float | None
    """This is None for the roll that sets an opposed check's TN."""
    check: Check


class SystemChecked(Checked, frozen=True, tag="system_check"):
    system: RigSystem


class Boarded(Event, frozen=True, tag="board"):
    unit: int
    aboard: Aboard[Seat] | None
    """This is None when it gets out."""
    footprint: Footprint


class Swept(Event, frozen=True, tag="impact"):
    """This is a ram or a swipe, before anyone dodges."""

    unit: int
    weapon: str
    toward: Cell


AegisEvent = (
    SharedEvent
    | Appeared[Seat]
    | Attacked[Check, Location]
    | Noticed[AegisThing]
    | Retold[Retellable | Appeared[Seat]]
    | InitiativeRolled
    | Threw
    | Scattered
    | Sprayed
    | Blasted
    | Suppressed
    | Pinned
    | Tunnelled
    | Credited
    | Wounded
    | Checked
    | SystemChecked
    | Boarded
    | Swept
)
"""This is the union of every event that an Ash & Aegis save or replay may hold."""
