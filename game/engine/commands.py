"""This module defines the commands that every game shares.

Each is carried out by the unit whose turn it is.
"""

import operator
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Generic, get_args, get_origin

import msgspec
from msgspec import Struct
from typing_extensions import TypeVar

from game.grid.cells import Cell
from rules.names import RuleError
from rules.terms import FireMode, Pace

AimT = TypeVar("AimT", bound=str, default=Any, covariant=True)


class IllegalCommand(RuleError):
    """The message is the reason, in a player's words. Nothing has changed."""


class Command(Struct, frozen=True, tag_field="command"):
    """This is something that a side asks for. Each subclass spells out the tag that it is stored under."""

    UNDOABLE: ClassVar[bool] = True
    """This says whether it can be taken back if it rolled no dice and revealed nothing.

    A search or an area attack can't be, even when nobody is there, as its undo would say so.
    """


CommandT = TypeVar("CommandT", bound=Command, default=Command, covariant=True)


class Targeted(Command, frozen=True):
    """This is a command that is aimed at a unit. Each subclass has a `target` field."""

    if TYPE_CHECKING:

        @property
        def target(self) -> int: ...


class Pointed(Command, frozen=True):
    """This is a command that is aimed at a cell. Each subclass has an `at` field."""

    UNDOABLE = False

    if TYPE_CHECKING:

        @property
        def at(self) -> Cell: ...


class Move(Command, frozen=True, tag="move"):
    to: Cell
    pace: Pace | None = None
    """With None, the move takes the pace that costs least, and the steadiest of those."""


class Attack(Targeted, Generic[AimT], frozen=True, tag="attack"):
    """This is an attack on a unit.

    Each game supplies the enum of what can be aimed at.
    """

    target: int
    weapon: int | None = None
    """This is an index into the unit's weapons. None stands for the one in hand."""
    mode: FireMode = FireMode.SINGLE
    aim: AimT | None = None
    snap: bool = False
    thrown: bool = False


class Treat(Command, frozen=True, tag="treat"):
    target: int


class Draw(Command, frozen=True, tag="draw"):
    weapon: int


class Reload(Command, frozen=True, tag="reload"):
    pass


class TakeCover(Command, frozen=True, tag="takecover"):
    pass


class GoProne(Command, frozen=True, tag="goprone"):
    pass


class Stand(Command, frozen=True, tag="stand"):
    pass


class WorkDoor(Command, frozen=True, tag="workdoor"):
    cell: Cell


class Extract(Command, frozen=True, tag="extract"):
    pass


class Drag(Command, frozen=True, tag="drag"):
    target: int


class LetGo(Command, frozen=True, tag="letgo"):
    pass


class Take(Command, frozen=True, tag="take"):
    """This command picks something up from within reach: off the ground, or from the fallen."""

    item: str


class ClearJam(Command, frozen=True, tag="clearjam"):
    pass


class Place(Command, frozen=True, tag="place"):
    """This command sets one of the side's units down in its zone, before the battle."""

    unit: int
    to: Cell

    UNDOABLE = False


class Ready(Command, frozen=True, tag="ready"):
    """This command ends the side's deployment."""

    UNDOABLE = False


class EndTurn(Command, frozen=True, tag="endturn"):
    """This command ends the turn. On a timing track, it waits for one count."""

    UNDOABLE = False


class Undo(Command, frozen=True, tag="undo"):
    pass


class Concede(Command, frozen=True, tag="concede"):
    """A side may concede whenever no decision is pending, its turn or not."""

    side: str

    UNDOABLE = False


class Answer(Command, frozen=True, tag="answer"):
    """This command settles the pending decision with a choice, or with None leaves it to the game."""

    choice: int | None = None


SharedCommand = (
    Move
    | Treat
    | Draw
    | Reload
    | TakeCover
    | GoProne
    | Stand
    | WorkDoor
    | Extract
    | Drag
    | LetGo
    | Take
    | ClearJam
    | Place
    | Ready
    | EndTurn
    | Undo
    | Concede
    | Answer
)
"""This is the union of the commands that every game shares.

Each adds its own `Attack[...]`.
"""


def types_by_class(union: Any) -> dict[type, Any]:
    """Map each class in a union to its member of the union, which may have type arguments."""
    return {get_origin(member) or member: member for member in get_args(union)}


def with_typed_fields(command: CommandT, types: Mapping[type, Any]) -> CommandT:  # type: ignore[misc]
    """Return a command with each field of its own type, as a program may give "run" for a Pace.

    `types` is from `types_by_class`. Raises IllegalCommand.
    """
    kind = type(command)
    try:
        fields = msgspec.to_builtins(command, enc_hook=operator.index)
        converted: CommandT = msgspec.convert(fields, types.get(kind, kind))
    except (msgspec.ValidationError, TypeError) as error:
        raise IllegalCommand(f"{kind.__name__}: {error}") from None
    return converted
