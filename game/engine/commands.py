"""What a side can ask for. Each is carried out by the unit whose turn it is."""

import operator
from typing import TypeVar

import msgspec
from msgspec import Struct

from game.grid.cells import Cell
from rules.aegis.terms import FireMode, Location, Remedy, RigSystem, Seat
from rules.aetherfall.terms import Guard
from rules.names import RuleError
from rules.terms import Pace

__all__ = [
    "Abandon",
    "Adapt",
    "Answer",
    "Apply",
    "Attack",
    "Board",
    "BreakFree",
    "Burrow",
    "Carry",
    "Cast",
    "Choose",
    "ClearJam",
    "Compensate",
    "Concede",
    "DamageControl",
    "Defend",
    "Disarm",
    "Dismount",
    "Dose",
    "Drag",
    "Draw",
    "Drop",
    "Emerge",
    "EndTurn",
    "Extract",
    "FireMode",
    "GoProne",
    "Guard",
    "Hide",
    "Kicking",
    "Launch",
    "LetGo",
    "Link",
    "Location",
    "Move",
    "Overclock",
    "Overwatch",
    "Pace",
    "Place",
    "Plant",
    "PushHardware",
    "Ram",
    "Reacting",
    "Ready",
    "Reboot",
    "Recover",
    "RegainControl",
    "Reload",
    "Remedy",
    "Rend",
    "Rest",
    "Resupply",
    "RigSystem",
    "Search",
    "Seat",
    "Smash",
    "Spray",
    "Stand",
    "Steer",
    "Suppress",
    "Swipe",
    "Take",
    "TakeAim",
    "TakeCover",
    "Throw",
    "Tread",
    "Treat",
    "Undermine",
    "Undo",
    "Urge",
    "WorkDoor",
]


class IllegalCommand(RuleError):
    """The message is the reason, in a player's words. Nothing has changed."""


class _Command(Struct, frozen=True, tag_field="command", tag=str.lower):
    pass


class Move(_Command, frozen=True):
    to: Cell
    pace: Pace | None = None
    """With none, the pace that costs least, and the steadiest of those."""


class Attack(_Command, frozen=True):
    target: int
    weapon: int | None = None
    """An index into the unit's weapons. With none, the one in hand."""
    mode: FireMode = FireMode.SINGLE
    aim: Location | None = None
    snap: bool = False
    thrown: bool = False


class Rend(_Command, frozen=True):
    target: int


class BreakFree(_Command, frozen=True):
    pass


class Treat(_Command, frozen=True):
    target: int


class Draw(_Command, frozen=True):
    weapon: int


class Reload(_Command, frozen=True):
    pass


class TakeCover(_Command, frozen=True):
    pass


class GoProne(_Command, frozen=True):
    pass


class Stand(_Command, frozen=True):
    pass


class Recover(_Command, frozen=True):
    pass


class Hide(_Command, frozen=True):
    pass


class Search(_Command, frozen=True):
    pass


class WorkDoor(_Command, frozen=True):
    cell: Cell


class Extract(_Command, frozen=True):
    pass


class Choose(_Command, frozen=True):
    """Sets where this unit's hits land when the location die gives it the choice."""

    location: Location


class Throw(_Command, frozen=True):
    item: str
    at: Cell


class Launch(_Command, frozen=True):
    at: Cell
    weapon: int | None = None


class Plant(_Command, frozen=True):
    """Sets a Breaching Charge against the obstacle in a neighbouring cell."""

    at: Cell


class Spray(_Command, frozen=True):
    at: Cell


class Suppress(_Command, frozen=True):
    """The cone is centred on the line to a cell."""

    at: Cell


class Smash(_Command, frozen=True):
    """Attacks a lure or a trigger."""

    at: Cell


class Overwatch(_Command, frozen=True):
    pass


class Disarm(_Command, frozen=True):
    target: int


class Apply(_Command, frozen=True):
    remedy: Remedy
    target: int
    location: Location | None = None


class Dose(_Command, frozen=True):
    drug: str


class Drag(_Command, frozen=True):
    target: int


class LetGo(_Command, frozen=True):
    pass


class Take(_Command, frozen=True):
    """Picks something up from within reach: off the ground, or from the fallen."""

    item: str


class Drop(_Command, frozen=True):
    item: str


class ClearJam(_Command, frozen=True):
    pass


class PushHardware(_Command, frozen=True):
    """Overclock Hardware, on one of a Frame's systems, or with none on the weapon that won't work."""

    system: RigSystem | None = None


class Reboot(_Command, frozen=True):
    pass


class Urge(_Command, frozen=True):
    """Voice of Command: an ally acts at once, until the side next ends a turn."""

    target: int


class Kicking(_Command, frozen=True):
    """Sets whether this unit tries to kick grenades clear."""

    tries: bool


class Burrow(_Command, frozen=True):
    pass


class Undermine(_Command, frozen=True):
    pass


class Emerge(_Command, frozen=True):
    pass


class Board(_Command, frozen=True):
    """Mounts a Frame, gets into a vehicle, or changes seats. With no seat, the first that is free."""

    target: int
    seat: Seat | None = None


class Dismount(_Command, frozen=True):
    """Gets out, on the side away from the enemy."""


class Link(_Command, frozen=True):
    state: int


class Overclock(_Command, frozen=True):
    """For 1 AP. The other Overclocks are offered when they would help."""


class Rest(_Command, frozen=True):
    """Sheds Bleed."""


class DamageControl(_Command, frozen=True):
    system: RigSystem


class Compensate(_Command, frozen=True):
    system: RigSystem


class Reacting(_Command, frozen=True):
    """Sets whether Reactive Systems meets the next bypass."""

    ready: bool


class Adapt(_Command, frozen=True):
    """Changes between two legs and four."""


class Carry(_Command, frozen=True):
    """Lifts another Frame, or sets it down."""

    target: int


class Resupply(_Command, frozen=True):
    pass


class Ram(_Command, frozen=True):
    target: int


class RegainControl(_Command, frozen=True):
    pass


class Tread(_Command, frozen=True):
    """A Behemoth walks the path that it has shown."""


class Swipe(_Command, frozen=True):
    at: Cell


class Steer(_Command, frozen=True):
    """Sets where a Behemoth's next path leads. It can't tread afterwards in the same turn."""

    at: Cell


class TakeAim(_Command, frozen=True):
    """Aetherfall's aimed shot, with the weapon in hand."""

    target: int


class Cast(_Command, frozen=True):
    spell: str
    target: int


class Defend(_Command, frozen=True):
    """Sets what this unit makes an active defence against."""

    against: Guard


class Abandon(_Command, frozen=True):
    """Has an ally drop the action that it has on the timing track, and declare again."""

    unit: int


class Place(_Command, frozen=True):
    """Before the battle, sets one of the side's units down in its zone."""

    unit: int
    to: Cell


class Ready(_Command, frozen=True):
    """Ends the side's deployment."""


class EndTurn(_Command, frozen=True):
    """On a timing track, waits for one count."""


class Undo(_Command, frozen=True):
    pass


class Concede(_Command, frozen=True):
    """A side may concede whenever no decision is pending, its turn or not."""

    side: str


class Answer(_Command, frozen=True):
    """Settles the pending decision with one of its choices, or with None leaves it to the game."""

    choice: int | None = None


Command = (
    Move
    | Attack
    | Rend
    | BreakFree
    | Treat
    | Draw
    | Reload
    | TakeCover
    | GoProne
    | Stand
    | Recover
    | Hide
    | Search
    | WorkDoor
    | Extract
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
    | Drag
    | LetGo
    | Take
    | Drop
    | ClearJam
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
    | TakeAim
    | Cast
    | Defend
    | Abandon
    | Place
    | Ready
    | EndTurn
    | Undo
    | Concede
    | Answer
)
Targeted = Attack | Rend | Disarm | TakeAim | Cast
"""The commands that are aimed at a unit."""
Pointed = Throw | Launch | Plant | Spray | Suppress | Swipe | Steer
"""Those that are aimed at a cell."""
C = TypeVar("C", bound=Command)


def checked(command: C) -> C:
    """With each field of its own type: a program may have given "run" for a Pace. Raises IllegalCommand."""
    try:
        return msgspec.convert(msgspec.to_builtins(command, enc_hook=operator.index), type(command))
    except (msgspec.ValidationError, TypeError) as error:
        raise IllegalCommand(f"{type(command).__name__}: {error}") from None
