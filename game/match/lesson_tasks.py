"""This module sorts the tasks of lessons by how they are done, and says which commands serve each."""

from collections.abc import Callable
from typing import Any

from game.engine import commands
from game.engine.commands import Attack, Command, Move
from game.engine.scenario import LessonTask
from game.engine.view import View
from rules.terms import FireMode, Pace

OrderTest = Callable[[Any, Command], bool]
"""It takes a game's own view, and says whether a command is of the right kind, wherever it is aimed."""

PACES = {LessonTask.WALK: Pace.WALK, LessonTask.RUN: Pace.RUN, LessonTask.SPRINT: Pace.SPRINT}
MOVING = (*PACES, LessonTask.MOVE, LessonTask.EVADE)
TABLE_ROWS = (LessonTask.BURST, LessonTask.HEAD_SHOT, LessonTask.BUILT_IN_GUN)
"""Each of these is one attack, from a row of the table that a plain click doesn't use."""
SHOOTING = (LessonTask.WEIGH, LessonTask.ATTACK, LessonTask.DROP, LessonTask.FIRE, *TABLE_ROWS)
POINTED = (LessonTask.THROW, LessonTask.SUPPRESS)
ENDING_TURNS = (LessonTask.END_TURN, LessonTask.BE_ATTACKED, LessonTask.SIGNAL)
BUTTON_PRESSES = (
    LessonTask.TAKE_COVER,
    LessonTask.STABILISE,
    LessonTask.MOUNT,
    LessonTask.DRIVER_SEAT,
    LessonTask.GUNNER_SEAT,
    LessonTask.LINK,
    LessonTask.OVERCLOCK,
    LessonTask.DISMOUNT,
)
DONE_BY_RESULT = (
    LessonTask.WEIGH,
    LessonTask.ATTACK,
    LessonTask.DROP,
    LessonTask.BE_ATTACKED,
    LessonTask.STABILISE,
)
"""These are done by what comes of the orders that serve them. For any other, one such order is enough."""


def is_a(kind: type[Command]) -> OrderTest:
    return lambda view, command: type(command) is kind


def _fires(mode: FireMode) -> OrderTest:
    return lambda view, command: isinstance(command, Attack) and command.mode == mode and not command.aim


def _attacks_or_ducks(view: View, command: Command) -> bool:
    return isinstance(command, Attack | commands.TakeCover)


SHARED_ORDERS: dict[LessonTask, OrderTest] = {
    **dict.fromkeys(MOVING, is_a(Move)),
    **dict.fromkeys(ENDING_TURNS, is_a(commands.EndTurn)),
    LessonTask.TAKE_COVER: is_a(commands.TakeCover),
    LessonTask.WEIGH: _fires(FireMode.SINGLE),
    LessonTask.ATTACK: _fires(FireMode.SINGLE),
    LessonTask.BURST: _fires(FireMode.BURST),
    LessonTask.FIRE: is_a(Attack),
    LessonTask.DROP: _attacks_or_ducks,
}
