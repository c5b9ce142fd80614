"""This module defines what a game tells the standing orders that a player gives in it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from game.engine.commands import Command, Move
from game.engine.events import Event
from game.engine.plans import Route
from game.grid.cells import Cell
from game.grid.pathfinding import Mobility
from game.grid.terrain import Mask
from rules.terms import Pace


class OrderRules(NamedTuple):
    """Each function that takes a view takes that game's own, and answers for its actor."""

    travel_pace: Pace
    """A way of several turns is taken at this pace, unless the player fixes another."""
    moves_per_turn: float
    mobility: Callable[[Any], Mobility]
    moves_to: Callable[[Any, Cell, Sequence[Pace]], Iterable[tuple[Move, ...]]]
    """This offers moves at some paces that may reach a cell in this turn, the best first."""
    total: Callable[[Sequence[Any], Any], Route]
    """This gives a route the cost of all the plans of moves that it was joined from."""
    attacker: Callable[[Event], int | None]
    """This says whose attack an event is, if it is one."""
    hazards: Callable[[Any], Mask] | None = None
    """This marks the cells that a long way goes round."""
    guard: Callable[[Any], tuple[Command, ...]] = lambda view: ()
    """This lists the commands that would renew the guard that the actor has put up in this turn."""
    machine_to_mount: Callable[[Any, int], str | None] = lambda view, unit: None
    """This names an empty machine that a unit is beside and could pilot, and so shouldn't be led from."""
