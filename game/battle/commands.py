"""What a side can ask for. Each is carried out by the unit whose turn it is."""

from msgspec import Struct

from game.grid.cells import Cell
from rules.aegis.terms import FireMode, Location, Pace
from rules.names import RuleError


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


class EndTurn(_Command, frozen=True):
    pass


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
    | EndTurn
    | Undo
    | Concede
    | Answer
)


class Decision(Struct, frozen=True):
    """A question that stops a command until `side` gives an Answer."""

    side: str
    prompt: str
    choices: tuple[int, ...]
