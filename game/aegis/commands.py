"""This module defines the commands that only Ash & Aegis has."""

from game.engine.commands import Attack, Command, Pointed, SharedCommand, Targeted
from game.grid.cells import Cell
from rules.aegis.terms import Location, Remedy, RigSystem, Seat


class Rend(Targeted, frozen=True, tag="rend"):
    target: int


class BreakFree(Command, frozen=True, tag="breakfree"):
    pass


class Recover(Command, frozen=True, tag="recover"):
    pass


class Hide(Command, frozen=True, tag="hide"):
    pass


class Search(Command, frozen=True, tag="search"):
    UNDOABLE = False


class Choose(Command, frozen=True, tag="choose"):
    """This command sets where this unit's hits land when the location die gives it the choice."""

    location: Location


class Throw(Pointed, frozen=True, tag="throw"):
    item: str
    at: Cell


class Launch(Pointed, frozen=True, tag="launch"):
    at: Cell
    weapon: int | None = None


class Plant(Pointed, frozen=True, tag="plant"):
    """This command sets a Breaching Charge against the obstacle in a neighbouring cell."""

    at: Cell


class Spray(Pointed, frozen=True, tag="spray"):
    at: Cell


class Suppress(Pointed, frozen=True, tag="suppress"):
    """The cone is centred on the line to a cell."""

    at: Cell


class Smash(Command, frozen=True, tag="smash"):
    """This command attacks a lure or a trigger."""

    at: Cell


class Overwatch(Command, frozen=True, tag="overwatch"):
    pass


class Disarm(Targeted, frozen=True, tag="disarm"):
    target: int


class Apply(Command, frozen=True, tag="apply"):
    remedy: Remedy
    target: int
    location: Location | None = None


class Dose(Command, frozen=True, tag="dose"):
    drug: str


class Drop(Command, frozen=True, tag="drop"):
    item: str


class PushHardware(Command, frozen=True, tag="pushhardware"):
    """This command uses Overclock Hardware on a Frame's system, or with None on a failed weapon."""

    system: RigSystem | None = None


class Reboot(Command, frozen=True, tag="reboot"):
    pass


class Urge(Command, frozen=True, tag="urge"):
    """This command uses Voice of Command: an ally acts at once, until the side next ends a turn."""

    target: int


class Kicking(Command, frozen=True, tag="kicking"):
    """This command sets whether this unit tries to kick grenades clear."""

    tries: bool


class Burrow(Command, frozen=True, tag="burrow"):
    pass


class Undermine(Command, frozen=True, tag="undermine"):
    pass


class Emerge(Command, frozen=True, tag="emerge"):
    UNDOABLE = False


class Board(Command, frozen=True, tag="board"):
    """This command mounts a Frame, gets into a vehicle, or changes seats.

    With no seat, the first that is free.
    """

    target: int
    seat: Seat | None = None


class Dismount(Command, frozen=True, tag="dismount"):
    """This command gets out, on the side away from the enemy."""


class Link(Command, frozen=True, tag="link"):
    state: int


class Overclock(Command, frozen=True, tag="overclock"):
    """This command Overclocks for 1 AP. The other Overclocks are offered when they would help."""


class Rest(Command, frozen=True, tag="rest"):
    """This command sheds Bleed."""


class DamageControl(Command, frozen=True, tag="damagecontrol"):
    system: RigSystem


class Compensate(Command, frozen=True, tag="compensate"):
    system: RigSystem


class Reacting(Command, frozen=True, tag="reacting"):
    """This command sets whether Reactive Systems meets the next bypass."""

    ready: bool


class Adapt(Command, frozen=True, tag="adapt"):
    """This command changes between two legs and four."""


class Carry(Command, frozen=True, tag="carry"):
    """This command lifts another Frame, or sets it down."""

    target: int


class Resupply(Command, frozen=True, tag="resupply"):
    pass


class Ram(Command, frozen=True, tag="ram"):
    target: int


class RegainControl(Command, frozen=True, tag="regaincontrol"):
    pass


class Tread(Command, frozen=True, tag="tread"):
    """A Behemoth walks the path that it has shown."""

    UNDOABLE = False


class Swipe(Pointed, frozen=True, tag="swipe"):
    at: Cell


class Steer(Pointed, frozen=True, tag="steer"):
    """This command sets where a Behemoth's next path leads. It can't tread afterwards in the same turn."""

    at: Cell


AegisCommand = (
    SharedCommand
    | Attack[Location]
    | Rend
    | BreakFree
    | Recover
    | Hide
    | Search
    | Choose
    | Throw
    | Launch
    | Plant
    | Spray
    | Suppress
    | Smash
    | Overwatch
    | Disarm
    | Apply
    | Dose
    | Drop
    | PushHardware
    | Reboot
    | Urge
    | Kicking
    | Burrow
    | Undermine
    | Emerge
    | Board
    | Dismount
    | Link
    | Overclock
    | Rest
    | DamageControl
    | Compensate
    | Reacting
    | Adapt
    | Carry
    | Resupply
    | Ram
    | RegainControl
    | Tread
    | Swipe
    | Steer
)
"""This is the union of every command that an Ash & Aegis save may hold."""
