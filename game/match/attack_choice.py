"""An attack choice names one way to attack, and this module says which a plain click on an enemy uses."""

from typing import NamedTuple

from msgspec.structs import replace

from game.engine.card_and_action_types import Action, ActionGroup
from game.engine.commands import Attack, Command, Pointed
from game.engine.plans import Plan
from game.engine.unit import Unit
from game.engine.view import View
from game.engine.view_cache import once_per_view


class AttackChoice(NamedTuple):
    action: str
    aim: str | None = None
    """The part of the target that it is aimed at, if the action is aimed at one."""


def choice_of(action: Action, aim: str | None) -> AttackChoice:
    """Return the choice of an action, with the aim only if it takes one."""
    if isinstance(action.aimed, Attack) and action.aimed.aim:
        return AttackChoice(action.id, aim or action.aimed.aim)
    return AttackChoice(action.id)


def action_of(view: View, choice: AttackChoice) -> Action | None:
    """Return a choice's action, unless the actor no longer has it."""
    return next((action for action in view.actions if action.id == choice.action), None)


def action_for(view: View, command: Command) -> Action | None:
    """Return the action on the bar that gives a command, if there is one."""
    for action in view.actions:
        if action.pointed and isinstance(command, Pointed):
            if replace(action.pointed, at=command.at) == command:
                return action
        elif command in action.commands:
            return action
    return None


def takes_aim(action: Action) -> bool:
    return choice_of(action, None).aim is not None


def command_on(action: Action, aim: str | None, target: Unit) -> Command:
    """Return an action's command against a unit, or against its cell if it is aimed at the ground."""
    if action.pointed:
        return replace(action.pointed, at=target.footprint.cell)
    assert action.aimed is not None
    if aim := choice_of(action, aim).aim:
        return replace(action.aimed, target=target.id, aim=aim)
    return replace(action.aimed, target=target.id)


def has_attack_table(view: View) -> bool:
    return any(action.menu_group is ActionGroup.ATTACK for action in view.actions)


def is_repeatable(action: Action) -> bool:
    """Return whether an action is worth remembering, as a thrown blade or a Snap Shot is not."""
    command = action.aimed
    once = isinstance(command, Attack) and (command.thrown or command.snap)
    return command is not None and action.targets is None and not once


def attacks_to_try(view: View, last: AttackChoice | None) -> list[Action]:
    """Return the attacks that a plain click tries in turn.

    They are the unit's last, the lighter modes of that gun, its usual attack, and a Snap Shot.
    """
    attacks = [action for action in view.actions if action.aimed]
    if not attacks:
        return []
    usual = next((action for action in attacks if action.targets is None), attacks[0])
    first = next((action for action in attacks if last and action.id == last.action), usual)
    lighter = [action for action in attacks[: attacks.index(first)] if _differs_only_in_mode(action, first)]
    snaps = [action for action in attacks if isinstance(action.aimed, Attack) and action.aimed.snap]
    return list({action.id: action for action in (first, *reversed(lighter), usual, *snaps)}.values())


def _differs_only_in_mode(one: Action, other: Action) -> bool:
    if isinstance(one.aimed, Attack) and isinstance(other.aimed, Attack):
        return replace(one.aimed, mode=other.aimed.mode) == other.aimed
    return False


def weigh(view: View, command: Command) -> tuple[Plan | None, str | None]:
    """Return a command's plan, and why it can't be played now. If there are both, the plan is next turn's."""
    if (objection := view.objection(command)) is None:
        return view.preview(command), None
    later = _next_turn(view)
    if lasting := later.objection(command):
        return None, lasting
    return later.preview(command), objection


@once_per_view
def _next_turn(view: View) -> View:
    return view.next_turn()
