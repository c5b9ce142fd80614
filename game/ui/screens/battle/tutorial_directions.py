"""These functions give the one thing to do next in a lesson, in the words of the device in hand."""

from typing import NamedTuple

import pygame

from game.engine.commands import Command
from game.engine.scenario import LessonTask
from game.engine.view import View
from game.match.attack_choice import choice_of
from game.match.click_planner import Planner, Planning
from game.match.lesson_tasks import BUTTON_PRESSES, ENDING_TURNS, MOVING, PACES, POINTED, TABLE_ROWS
from game.match.tutorial import Obstacle, Tutorial
from game.ui.hud.action_bar import GROUP_TOGGLES
from game.ui.hud.handlers import attack_row_id
from game.ui.toolkit.input import key_labels
from game.ui.toolkit.input.key_bindings import CARD, NEXT, PANELS
from game.ui.toolkit.input.key_labels import InputDevice, key_name


class Step(NamedTuple):
    """This is a part of a panel that the player should use next."""

    id: str
    name: str
    purpose: str
    """This says what using it does."""
    cycled: bool = False
    """This is set if the key for the next action selects it."""
    row_of: str = ""
    """A row of the table of attacks names the hotspot of the bar that has its key."""


END_TURN = Step("action:end-turn", "End turn", "end your turn")
RELOAD = Step("action:reload", "Reload", "reload")
GRENADE = Step("action:throw", "the grenade button", "pick up a grenade", cycled=True)
OWN_CARD = Step("name", "the card at the bottom left", "see the whole card")
PURPOSES = {
    LessonTask.TAKE_COVER: "take cover",
    LessonTask.STABILISE: "stabilise them",
    LessonTask.MOUNT: "mount it",
    LessonTask.DRIVER_SEAT: "take the wheel",
    LessonTask.GUNNER_SEAT: "take the gun",
    LessonTask.LINK: "link",
    LessonTask.OVERCLOCK: "Overclock",
    LessonTask.DISMOUNT: "get down",
}
VERBS = {
    **{task: task.value for task in (*PACES, LessonTask.THROW)},
    LessonTask.MOVE: "move",
    LessonTask.EVADE: "move",
    LessonTask.SUPPRESS: "suppress",
}


class PlayerInput(NamedTuple):
    """How far the player has got with the next step."""

    step: Step | None
    """This is None if the next thing to do is on the board."""
    shortcut: int | None
    """The key of that step's button."""
    focus: str | None
    first_tap: Command | None
    """What a second tap would do."""


def next_step(tutorial: Tutorial, view: View, planner: Planner) -> Step | None:
    """Return the part of a panel that the player should use next, or None if that is on the board."""
    if tutorial.lesson is None:
        return None
    task, obstacle = tutorial.lesson.task, tutorial.obstacle(view)
    if obstacle is Obstacle.NEEDS_RELOAD:
        return RELOAD
    if obstacle is not None or task in ENDING_TURNS:
        return END_TURN
    if task is LessonTask.READ_CARD:
        return OWN_CARD
    if task is LessonTask.INSPECT and key_labels.current.has_no_pointer:
        return Step(f"unit:{tutorial.targets(view)[0].id}", "its portrait", "see its card")
    if task not in (*POINTED, *TABLE_ROWS, *BUTTON_PRESSES) or (action := tutorial.action(view)) is None:
        return None
    button = Step(f"action:{action.id}", action.label, f"choose {action.label}", cycled=True)
    if task in POINTED:
        return None if planner.pointing(view) else GRENADE if task is LessonTask.THROW else button
    if task in TABLE_ROWS:
        choice = choice_of(action, None)
        name = choice.aim.capitalize() if choice.aim else action.label
        row = Step(attack_row_id(choice), f"{name} in the table", f"choose {name}", True, button.id)
        if key_labels.current.has_no_pointer:
            return row if planner.target and planner.attacks(view)[0] != action else None
        return row if any(unit.id == planner.focused for unit in tutorial.targets(view)) else None
    if (toggle := GROUP_TOGGLES.get(action.menu_group)) and planner.menu_group is not action.menu_group:
        return Step(f"action:{toggle.id}", toggle.label, f"open {toggle.label}")
    return button._replace(purpose=PURPOSES[task], cycled=False)


def next_direction(tutorial: Tutorial, planning: Planning, so_far: PlayerInput) -> str:
    assert tutorial.lesson is not None
    task, actions = tutorial.lesson.task, planning.view.actions
    if tutorial.obstacle(planning.view) is Obstacle.WAITING:
        return ""
    if task is LessonTask.READ_CARD and tutorial.is_being_read:
        return "The whole card is at the bottom left."
    if step := so_far.step:
        if step is END_TURN and task not in ENDING_TURNS:
            return f"Not enough AP left. {_to_press(step, so_far)}"
        return _to_read_card(so_far) if step is OWN_CARD else _to_press(step, so_far)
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
    preview, pointing = planning.preview, planning.planner.pointing(planning.view) is not None
    verb, ready = VERBS.get(task, "fire"), tutorial.is_asked_for(planning.view, preview)
    if task is LessonTask.WEIGH and ready:
        return "The odds are at the bottom right."
    if key_labels.current.has_no_pointer:
        return _by_keys(task, verb, ready, pointing)
    return _by_pointing(
        task, verb, ready and preview.command is not None and preview.command == so_far.first_tap
    )


def _click_or_tap() -> str:
    return "Tap" if key_labels.current.device is InputDevice.TOUCH else "Click"


def _to_read_card(so_far: PlayerInput) -> str:
    device = key_labels.current.device
    if device is InputDevice.KEYBOARD:
        return f"Press {key_name(CARD)} to {OWN_CARD.purpose}."
    if device is not InputDevice.PAD:
        return f"{'Tap' if device is InputDevice.TOUCH else 'Point at'} {OWN_CARD.name}."
    if so_far.focus:
        return f"Press {key_name(pygame.K_ESCAPE)} to step off the panels."
    return f"Press {key_name(PANELS)} to {OWN_CARD.purpose}."


def _to_press(step: Step, so_far: PlayerInput) -> str:
    if key_labels.current.device is InputDevice.TOUCH and step.row_of:
        return f"Tap {step.name}, twice."
    if not key_labels.current.has_no_pointer:
        return f"{_click_or_tap()} {step.name}."
    if so_far.focus == step.id:
        return f"Press {key_name(pygame.K_RETURN)} to {step.purpose}."
    key = key_name(so_far.shortcut) if so_far.shortcut else ""
    if not key and step.cycled and not so_far.focus:
        key = key_name(NEXT)
    if key:
        return f"Press {key} to {step.purpose}."
    if so_far.focus:
        return f"Press {key_name(pygame.K_ESCAPE)} to step off the panels."
    return f"Press {key_name(PANELS)} to select {step.name}."


def _ground(task: LessonTask) -> str:
    return "a blue cell" if task is LessonTask.EVADE else "the marked ground"


def _by_keys(task: LessonTask, verb: str, ready: bool, pointing: bool) -> str:
    if ready:
        return f"Press {key_name(pygame.K_RETURN)} to {verb}."
    if task in MOVING:
        steering = "the left stick" if key_labels.current.device is InputDevice.PAD else "the arrow keys"
        return f"Steer the cursor onto {_ground(task)} with {steering}."
    return f"Press {key_name(pygame.K_TAB)} to {'aim it' if pointing else 'pick a target'}."


def _by_pointing(task: LessonTask, verb: str, tapped_once: bool) -> str:
    touch = key_labels.current.device is InputDevice.TOUCH
    whom = "an enemy" if task in (LessonTask.PLAY, LessonTask.SUPPRESS) else "the target"
    if task is LessonTask.INSPECT:
        return f"{'Hold a finger on' if touch else 'Right-click'} {whom}."
    if task in (LessonTask.WEIGH, *TABLE_ROWS):
        return f"{'Tap' if touch else 'Point at'} {whom}."
    place = _ground(task) if task in (*MOVING, LessonTask.THROW) else whom
    if touch:
        return f"Tap the same place again to {verb}." if tapped_once else f"Tap {place}."
    return f"Click {place} to {verb}."
