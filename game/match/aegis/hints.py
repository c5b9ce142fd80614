"""This module words the steps of a hint that only Ash & Aegis has."""

from msgspec.structs import replace

from game.aegis.commands import Board, Throw
from game.aegis.plans.plan_types import SeatPlan
from game.aegis.view import AegisView
from game.engine.commands import Attack, Command
from game.match.hints import command_label, describe_aim
from rules.aegis.terms import Location
from rules.aegis.units.anatomy import location_name


def describe_command(view: AegisView, command: Command) -> str | None:
    if isinstance(command, Attack) and command.aim:
        target = view.units[command.target]
        return describe_aim(target.name, location_name(view.book, target.state, Location(command.aim)))
    if isinstance(command, Throw):
        return f"Throw the {command.item}"
    # A bot may board without naming a seat, but each button names one.
    if (
        isinstance(command, Board)
        and not command.seat
        and isinstance(plan := view.preview(command), SeatPlan)
    ):
        return command_label(view, replace(command, seat=plan.aboard.seat if plan.aboard else None))
    return None
