"""This module makes an action out of a command."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.engine.card_and_action_types import Action, ActionGroup
from game.engine.commands import Command, Extract, IllegalCommand, WorkDoor
from game.engine.view import View
from game.grid.cells import Footprint, adjacent


def command_action(
    view: View,
    id: str,
    label: str,
    hint: str,
    menu_group: ActionGroup,
    command: Command,
    icon: str = "",
    *,
    family: str = "",
    urgent: bool = False,
) -> Action:
    """Return a button for one command."""
    action = Action(id, label, icon or id, hint, menu_group, family=family, urgent=urgent)
    try:
        return replace(action, cost=view.preview(command).price, commands=(command,))
    except IllegalCommand as error:
        return replace(action, reason=str(error))


def door_actions(view: View) -> Iterator[Action]:
    for x, y in sorted(view.terrain.doors):
        if adjacent(view.actor.footprint, Footprint(x, y)):
            label = "Shut door" if (x, y) in view.terrain.open_doors else "Open door"
            hint = "A shut door blocks sight. Moving through one opens it."
            yield command_action(
                view,
                f"door-{x}-{y}",
                label,
                hint,
                ActionGroup.TIMELY,
                WorkDoor((x, y)),
                "door",
                family="door",
            )


def exit_actions(view: View) -> Iterator[Action]:
    if any(row.objective.terms.leaving for row in view.open_objectives):
        hint = (
            "Leave the field for good, with all that you carry or drag. If that wins, nobody is left behind."
        )
        yield command_action(view, "extract", "Get out", hint, ActionGroup.TIMELY, Extract(), urgent=True)
