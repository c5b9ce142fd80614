"""Making an action out of a command."""

from msgspec.structs import replace

from game.battle.commands import Command, IllegalCommand
from game.battle.display import Action, Shelf
from game.battle.view import View


def single(
    view: View, id: str, label: str, hint: str, shelf: Shelf, command: Command, icon: str = ""
) -> Action:
    """A button for one command."""
    action = Action(id, label, icon or id, hint, shelf)
    try:
        return replace(action, cost=f"{view.preview(command).ap} AP", commands=(command,))
    except IllegalCommand as error:
        return replace(action, reason=str(error))
