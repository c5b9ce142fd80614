"""This module makes an action out of a command."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.engine.commands import Command, Extract, IllegalCommand, WorkDoor
from game.engine.display import Action, ActionGroup
from game.engine.view import View
from game.grid.cells import Footprint, adjacent


def single(
    view: View, id: str, label: str, hint: str, shelf: ActionGroup, command: Command, icon: str = ""
) -> Action:
    """Return a button for one command."""
    action = Action(id, label, icon or id, hint, shelf)
    try:
        return replace(action, cost=view.preview(command).price, commands=(command,))
    except IllegalCommand as error:
        return replace(action, reason=str(error))


def doors(view: View) -> Iterator[Action]:
    for x, y in sorted(view.terrain.doors):
        if adjacent(view.actor.footprint, Footprint(x, y)):
            label = "Shut door" if (x, y) in view.terrain.open_doors else "Open door"
            hint = "A shut door blocks sight. Moving through one opens it."
            yield single(view, f"door-{x}-{y}", label, hint, ActionGroup.TIMELY, WorkDoor((x, y)), "door")


def way_out(view: View) -> Iterator[Action]:
    if any(row.objective.terms.leaving for row in view.errands):
        hint = "Leave the field for good, with all that you carry or drag."
        yield single(view, "extract", "Get out", hint, ActionGroup.TIMELY, Extract())
