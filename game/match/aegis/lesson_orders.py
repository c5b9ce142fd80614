"""This module says which commands serve the lessons that only Ash & Aegis has."""

from game.aegis.commands import Board, Dismount, Link, Overclock, Suppress, Throw
from game.aegis.view import AegisView
from game.engine.commands import Attack, Command, Treat
from game.engine.scenario import LessonTask
from game.match.lesson_tasks import OrderTest, is_a
from rules.aegis.terms import Location, Seat


def _takes(seat: Seat) -> OrderTest:
    return lambda view, command: isinstance(command, Board) and command.seat is seat


def _aims_at_head(view: AegisView, command: Command) -> bool:
    return isinstance(command, Attack) and command.aim == Location.HEAD and not command.thrown


def _fires_built_in_gun(view: AegisView, command: Command) -> bool:
    return (
        isinstance(command, Attack)
        and command.weapon is not None
        and not (command.thrown or view.actor.strikes_with(command.weapon))
    )


def _stabilises(view: AegisView, command: Command) -> bool:
    return isinstance(command, Treat) and command.target in view.units and not view.units[command.target].able


def _links_deep_enough_to_overclock(view: AegisView, command: Command) -> bool:
    return isinstance(command, Link) and command.state >= view.book.machinery.lace.overclock_state


LESSON_ORDERS: dict[LessonTask, OrderTest] = {
    LessonTask.THROW: is_a(Throw),
    LessonTask.HEAD_SHOT: _aims_at_head,
    LessonTask.BUILT_IN_GUN: _fires_built_in_gun,
    LessonTask.SUPPRESS: is_a(Suppress),
    LessonTask.STABILISE: _stabilises,
    LessonTask.MOUNT: _takes(Seat.PILOT),
    LessonTask.DRIVER_SEAT: _takes(Seat.DRIVER),
    LessonTask.GUNNER_SEAT: _takes(Seat.GUNNER),
    LessonTask.LINK: _links_deep_enough_to_overclock,
    LessonTask.OVERCLOCK: is_a(Overclock),
    LessonTask.DISMOUNT: is_a(Dismount),
}
