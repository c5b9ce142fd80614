"""These functions give the one thing to do next in a lesson, in the words of the device in hand."""

from typing import NamedTuple

import pygame

from game.engine.commands import Command
from game.engine.scenario import LessonTask
from game.engine.view import View
from game.match.click_planner import Planner, Planning
from game.match.tutorial import PACES, Obstacle, Tutorial
from game.ui.toolkit.input import key_labels
from game.ui.toolkit.input.key_bindings import NEXT, PANELS
from game.ui.toolkit.input.key_labels import InputDevice, key_name

END_TURN_BUTTON, RELOAD_BUTTON = "action:end-turn", "action:reload"
COVER_BUTTON, THROW_BUTTON = "action:cover", "action:throw"
BUTTONS = {
    END_TURN_BUTTON: ("End turn", "end your turn"),
    RELOAD_BUTTON: ("Reload", "reload"),
    COVER_BUTTON: ("Take cover", "take cover"),
    THROW_BUTTON: ("the grenade button", "pick up a grenade"),
}
"""What each is called, and what pressing it does."""


class PlayerInput(NamedTuple):
    """How far the player has got with the next step."""

    button: str
    """The hotspot to press, if the step isn't on the board."""
    shortcut: int | None
    """That button's key."""
    focus: str | None
    first_tap: Command | None
    """What a second tap would do."""


def next_button(tutorial: Tutorial, view: View, planner: Planner) -> str:
    """Return the id of the button that the player should press next, or "" if the step is on the board."""
    if tutorial.lesson is None:
        return ""
    task, obstacle = tutorial.lesson.task, tutorial.obstacle(view)
    if obstacle is Obstacle.NEEDS_RELOAD:
        return RELOAD_BUTTON
    if obstacle is Obstacle.NEEDS_NEXT_TURN or task is LessonTask.END_TURN:
        return END_TURN_BUTTON
    if task is LessonTask.INSPECT and key_labels.current.has_no_pointer:
        return next((f"unit:{unit.id}" for unit in tutorial.targets(view)), "")
    if task is LessonTask.THROW and not planner.pointing(view):
        return THROW_BUTTON
    return COVER_BUTTON if task is LessonTask.TAKE_COVER else ""


def next_direction(tutorial: Tutorial, planning: Planning, so_far: PlayerInput) -> str:
    assert tutorial.lesson is not None
    task, actions = tutorial.lesson.task, planning.view.actions
    if so_far.button:
        if so_far.button == END_TURN_BUTTON and task is not LessonTask.END_TURN:
            return f"Not enough AP left. {_to_press(so_far)}"
        return _to_press(so_far)
    if so_far.focus:
        return f"Press {key_name(pygame.K_ESCAPE)} to step off the panels."
    if task is LessonTask.PLAY and not any(action.aimed and action.commands for action in actions):
        return "You have no shot from here. Move, or end your turn."
    if any(each.id == planning.planner.selected and each.aimed and not each.commands for each in actions):
        back = (
            f"Press {key_name(pygame.K_ESCAPE)} to put it away."
            if key_labels.current.has_no_pointer
            else f"{_click_or_tap()} Attack."
        )
        return f"That attack has no target. {back}"
    preview, throwing = planning.preview, planning.planner.pointing(planning.view) is not None
    verb = task.value if task in PACES else "throw" if throwing else "fire"
    ready = tutorial.is_asked_for(planning.view, preview)
    if task is LessonTask.WEIGH and ready:
        return "The odds are at the bottom right."
    if key_labels.current.has_no_pointer:
        return _by_keys(task, verb, ready, throwing)
    return _by_pointing(
        task, verb, ready and preview.command is not None and preview.command == so_far.first_tap
    )


def _click_or_tap() -> str:
    return "Tap" if key_labels.current.device is InputDevice.TOUCH else "Click"


def _to_press(so_far: PlayerInput) -> str:
    name, purpose = BUTTONS.get(so_far.button, ("its portrait", "see its card"))
    if not key_labels.current.has_no_pointer:
        return f"{_click_or_tap()} {name}."
    if so_far.focus == so_far.button:
        return f"Press {key_name(pygame.K_RETURN)} to {purpose}."
    key = key_name(so_far.shortcut) if so_far.shortcut else ""
    if not key and so_far.button == THROW_BUTTON and not so_far.focus:
        key = key_name(NEXT)
    if key:
        return f"Press {key} to {purpose}."
    if so_far.focus:
        return f"Press {key_name(pygame.K_ESCAPE)} to step off the panels."
    return f"Press {key_name(PANELS)} to select {name}."


def _by_keys(task: LessonTask, verb: str, ready: bool, throwing: bool) -> str:
    if ready:
        return f"Press {key_name(pygame.K_RETURN)} to {verb}."
    if task in PACES:
        steering = "the left stick" if key_labels.current.device is InputDevice.PAD else "the arrow keys"
        return f"Steer the cursor onto the marked ground with {steering}."
    return f"Press {key_name(pygame.K_TAB)} to {'aim it' if throwing else 'pick a target'}."


def _by_pointing(task: LessonTask, verb: str, tapped_once: bool) -> str:
    touch = key_labels.current.device is InputDevice.TOUCH
    whom = "an enemy" if task is LessonTask.PLAY else "the target"
    if task is LessonTask.INSPECT:
        return f"{'Hold a finger on' if touch else 'Right-click'} {whom}."
    if task is LessonTask.WEIGH:
        return f"{'Tap' if touch else 'Point at'} {whom}."
    place = "the marked ground" if task in (*PACES, LessonTask.THROW) else whom
    if touch:
        return f"Tap the same place again to {verb}." if tapped_once else f"Tap {place}."
    return f"Click {place} to {verb}."
