"""The one thing to do next in a lesson, in the words of the device in hand."""

from typing import NamedTuple

import pygame

from game.battle.commands import Command
from game.battle.scenario import Task
from game.ui.coach import COVER, END_TURN, PACES, RELOAD, THROW, Coach
from game.ui.input import legend
from game.ui.input.keys import NEXT, PANELS
from game.ui.input.legend import Device, key_name
from game.ui.planner import Planning

BUTTONS = {
    END_TURN: ("End turn", "end your turn"),
    RELOAD: ("Reload", "reload"),
    COVER: ("Take cover", "take cover"),
    THROW: ("the grenade button", "pick up a grenade"),
}
"""What each is called, and what pressing it does."""


class Hand(NamedTuple):
    """How far the player has got with the next step."""

    button: str
    """The hotspot to press, if the step isn't on the board."""
    shortcut: int | None
    """That button's key."""
    focus: str | None
    armed: Command | None
    """What a second tap would do."""


def direct(coach: Coach, planning: Planning, hand: Hand) -> str:
    assert coach.lesson is not None
    task, actions = coach.lesson.task, planning.view.actions
    if hand.button:
        spent = hand.button == END_TURN and task is not Task.END_TURN
        return "Not enough AP left. " * spent + _to_press(hand)
    if hand.focus:
        return f"Press {key_name(pygame.K_ESCAPE)} to step off the panels."
    if task is Task.PLAY and not any(action.aimed and action.commands for action in actions):
        return "You have no shot from here. Move, or end your turn."
    if any(each.id == planning.planner.selected and each.aimed and not each.commands for each in actions):
        back = (
            f"Press {key_name(pygame.K_ESCAPE)} to put it away."
            if legend.current.keyed
            else f"{_press()} Fire."
        )
        return f"That attack has no target. {back}"
    forecast, throwing = planning.forecast, planning.planner.pointing(planning.view) is not None
    verb = task.value if task in PACES else "throw" if throwing else "fire"
    ready = coach.on_the_mark(planning.view, forecast)
    if task is Task.WEIGH and ready:
        return "The odds are at the bottom right."
    if legend.current.keyed:
        return _by_keys(task, verb, ready)
    return _by_pointing(task, verb, ready and forecast.command is not None and forecast.command == hand.armed)


def _press() -> str:
    return "Tap" if legend.current.device is Device.TOUCH else "Click"


def _to_press(hand: Hand) -> str:
    name, purpose = BUTTONS.get(hand.button, ("its portrait", "see its card"))
    if not legend.current.keyed:
        return f"{_press()} {name}."
    if hand.focus == hand.button:
        return f"Press {key_name(pygame.K_RETURN)} to {purpose}."
    shortcut = key_name(hand.shortcut) if hand.shortcut else ""
    if key := shortcut or key_name(NEXT) * (hand.button == THROW and not hand.focus):
        return f"Press {key} to {purpose}."
    if hand.focus:
        return f"Press {key_name(pygame.K_ESCAPE)} to step off the panels."
    return f"Press {key_name(PANELS)} to select {name}."


def _by_keys(task: Task, verb: str, ready: bool) -> str:
    if ready:
        return f"Press {key_name(pygame.K_RETURN)} to {verb}."
    if task in PACES:
        steering = "the left stick" if legend.current.device is Device.PAD else "the arrow keys"
        return f"Steer the cursor onto the marked ground with {steering}."
    return f"Press {key_name(pygame.K_TAB)} to {'aim it' if verb == 'throw' else 'pick a target'}."


def _by_pointing(task: Task, verb: str, armed: bool) -> str:
    touch = legend.current.device is Device.TOUCH
    whom = "an enemy" if task is Task.PLAY else "the target"
    if task is Task.INSPECT:
        return f"{'Hold a finger on' if touch else 'Right-click'} {whom}."
    if task is Task.WEIGH:
        return f"{'Tap' if touch else 'Point at'} {whom}."
    place = "the marked ground" if task in (*PACES, Task.THROW) else whom
    if touch:
        return f"Tap the same place again to {verb}." if armed else f"Tap {place}."
    return f"Click {place} to {verb}."
