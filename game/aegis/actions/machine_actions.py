"""This module offers the actions of pilots, crews and the Behemoth."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from game.aegis import commands
from game.aegis.actions.attack_actions import ANYWHERE, with_cost_and_commands
from game.aegis.actions.frame_actions import NEARBY_METRES, frame_actions, rest_action
from game.aegis.plans.boarding_plans import open_seats
from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.engine.actions import command_action
from game.engine.card_and_action_types import Action, ActionGroup
from game.engine.commands import Move
from game.grid.cells import distance
from rules.aegis.chimera import behemoth
from rules.aegis.movement.rams_and_treads import RAM
from rules.aegis.terms import Seat
from rules.terms import Pace

SEAT_HINTS = {
    Seat.PILOT: "Take its controls. It acts on what is left of your turn.",
    Seat.DRIVER: "Drive, on your own AP.",
    Seat.GUNNER: "Fire its mount, on your own AP.",
    Seat.CO_PILOT: "Work its sensors, which find the hidden and track what burrows.",
    Seat.PASSENGER: "Ride. Only from an open vehicle can you shoot, or be shot.",
}


def jump_actions(view: AegisView) -> Iterator[Action]:
    unit, rules = view.actor, view.book.machinery.frames
    if unit.state.frame and unit.state.character.jumps:
        hint = (
            f"Up to {rules.jump_metres:g} m, over anything and onto roofs. It lands Moving, and can't Sprint."
        )
        action = Action(
            "jump", f"Jump ×{unit.state.frame.jumps}", "jump", hint, ActionGroup.MAIN, pace=Pace.JUMP
        )
        gait = view.reach.jump
        if gait is None:
            yield replace(action, reason=view.objection(Move(unit.footprint.cell, Pace.JUMP)))
        else:
            short = unit.state.turn.ap < gait.ap
            yield (
                replace(action, reason=f"Needs {gait.ap} AP")
                if short
                else replace(action, cost=f"{gait.ap} AP", costs_nothing=gait.ap == 0)
            )


def crew_actions(view: AegisView) -> Iterator[Action]:
    unit = view.actor
    if unit.state.frame:
        yield from frame_actions(view)
    elif unit.state.character.person:
        yield from _seat_actions(view, unit)
    if unit.state.mind.body.bleed:
        yield rest_action(view)
    if unit.aboard and unit.aboard.seat is Seat.DRIVER:
        yield from _driving_actions(view, unit)


def _seat_actions(view: AegisView, unit: AegisUnit) -> Iterator[Action]:
    if unit.aboard:
        yield command_action(
            view,
            "dismount",
            "Climb out",
            "Out, on the side away from the enemy.",
            ActionGroup.TIMELY,
            commands.Dismount(),
        )
    for machine in view.allies:
        if (
            not machine.machine
            or distance(machine.footprint, unit.footprint) > NEARBY_METRES
            or unit.mover not in (unit.id, machine.id)
        ):
            continue
        for seat in dict.fromkeys(open_seats(machine)):
            if (seat is Seat.PILOT and not unit.state.loadout.laced) or (
                unit.aboard and unit.aboard.seat is seat
            ):
                continue
            label = f"Mount {machine.name}" if seat is Seat.PILOT else f"{machine.name}: {seat}"
            board = commands.Board(machine.id, seat)
            # A seat that is out of reach is in plain sight only if the machine is useless without it.
            timely = not unit.aboard and (seat in (Seat.PILOT, Seat.DRIVER) or not view.objection(board))
            action = command_action(
                view,
                f"board-{machine.id}-{seat}",
                label,
                SEAT_HINTS[seat],
                ActionGroup.TIMELY if timely else ActionGroup.MORE,
                board,
                "mount" if seat is Seat.PILOT else "seat",
                family="board",
            )
            yield action
            if action.reason and not unit.aboard:
                break


def _driving_actions(view: AegisView, unit: AegisUnit) -> Iterator[Action]:
    if view.units[unit.mover].state.stance.unstable:
        hint = "A Piloting check. Until it is passed, the vehicle is Slow."
        yield command_action(
            view,
            "regain",
            "Regain control",
            hint,
            ActionGroup.TIMELY,
            commands.RegainControl(),
            "stabilise",
            urgent=True,
        )
    ram = view.book.weapons[RAM]
    hint = f"{ram.base} + d{ram.die} unless it dodges. It dents your own hull, and ends this turn's driving."
    for enemy in view.enemies:
        action = command_action(
            view,
            f"ram-{enemy.id}",
            f"Ram {enemy.name}",
            hint,
            ActionGroup.TIMELY,
            commands.Ram(enemy.id),
            "ram",
        )
        if action.commands:
            yield action


def behemoth_actions(view: AegisView) -> Iterator[Action]:
    state, reach = view.actor.state, view.book.machinery.behemoth.pressure_metres
    hint = f"Walk the marked path, through anything on it. All within {reach:g} m check against the tremor."
    yield command_action(view, "tread", "Tread", hint, ActionGroup.MAIN, commands.Tread(), "tremor")
    swipe = view.book.weapons[behemoth.SWIPE]
    hint = f"In place of a tread: all in its arc dodge, or take {swipe.base} + d{swipe.die}."
    action = Action("swipe", "Swipe", "swipe", hint, ActionGroup.MAIN, pointed=commands.Swipe(ANYWHERE))
    yield with_cost_and_commands(view, action, partial(behemoth.swipe, view.book, state))
    hint = "Choose where next turn's path leads. Do it last: it ends this turn's tread."
    action = Action("steer", "Steer", "move", hint, ActionGroup.MAIN, pointed=commands.Steer(ANYWHERE))
    yield with_cost_and_commands(view, action, partial(behemoth.steer, state))
