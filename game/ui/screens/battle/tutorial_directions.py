"""The one thing to do next in a lesson, in the words of the device in hand."""

from typing import NamedTuple

import pygame

from game.engine.commands import Command
from game.engine.scenario import Task
from game.match.planner import Planning
from game.match.tutorial import COVER, END_TURN, PACES, RELOAD, THROW, Tutorial
from game.ui.toolkit.input import key_labels
from game.ui.toolkit.input.key_labels import InputDevice, key_name
from game.ui.toolkit.input.keys import NEXT, PANELS

BUTTONS = {
    END_TURN: ("End turn", "end your turn"),
    RELOAD: ("Reload", "reload"),
    COVER: ("Take cover", "take cover"),
    THROW: ("the grenade button", "pick up a grenade"),
}
"""What each is called, and what pressing it does."""


class PlayerInput(NamedTuple):
    """How far the player has got with the next step."""

    button: str
    """The hotspot to press, if the step isn't on the board."""
    shortcut: int | None
    """That button's key."""
    focus: str | None
    armed: Command | None
    """What a second tap would do."""


def direct(coach: Tutorial, planning: Planning, hand: PlayerInput) -> str:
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
            if key_labels.current.keyed
            else f"{_press()} Fire."
        )
        return f"That attack has no target. {back}"
    forecast, throwing = planning.forecast, planning.planner.pointing(planning.view) is not None
    verb = task.value if task in PACES else "throw" if throwing else "fire"
    ready = coach.on_the_mark(planning.view, forecast)
    if task is Task.WEIGH and ready:
        return "The odds are at the bottom right."
    if key_labels.current.keyed:
        return _by_keys(task, verb, ready)
    return _by_pointing(task, verb, ready and forecast.command is not None and forecast.command == hand.armed)


def _press() -> str:
    return "Tap" if key_labels.current.device is InputDevice.TOUCH else "Click"


def _to_press(hand: PlayerInput) -> str:
    name, purpose = BUTTONS.get(hand.button, ("its portrait", "see its card"))
    if not key_labels.current.keyed:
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
        steering = "the left stick" if key_labels.current.device is InputDevice.PAD else "the arrow keys"
        return f"Steer the cursor onto the marked ground with {steering}."
    return f"Press {key_name(pygame.K_TAB)} to {'aim it' if verb == 'throw' else 'pick a target'}."


def _by_pointing(task: Task, verb: str, armed: bool) -> str:
    touch = key_labels.current.device is InputDevice.TOUCH
    whom = "an enemy" if task is Task.PLAY else "the target"
    if task is Task.INSPECT:
        return f"{'Hold a finger on' if touch else 'Right-click'} {whom}."
    if task is Task.WEIGH:
        return f"{'Tap' if touch else 'Point at'} {whom}."
    place = "the marked ground" if task in (*PACES, Task.THROW) else whom
    if touch:
        return f"Tap the same place again to {verb}." if armed else f"Tap {place}."
    return f"Click {place} to {verb}."
