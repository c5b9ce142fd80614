"""This module words the steps of a hint that only Aetherfall has."""

from game.aetherfall.commands import Cast, TakeAim
from game.aetherfall.view import AetherfallView
from game.engine.commands import Command


def describe_command(view: AetherfallView, command: Command) -> str | None:
    if isinstance(command, Cast):
        return f"Cast {command.spell} on {view.units[command.target].name}"
    if isinstance(command, TakeAim):
        return f"Aim at {view.units[command.target].name}"
    return None
