"""The window asks these questions when play can't be saved."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pygame

from game.files.reading import BadInput
from game.match.autosave_file import Autosave
from game.ui.screens.saved_games.file_lists import load
from game.ui.toolkit.canvas import Handler
from game.ui.toolkit.dialogs import Dialog, DialogButton, DialogPopup
from game.ui.toolkit.window import Window

STAY = DialogButton("resume", "Stay", pygame.K_ESCAPE)


class SaveQuestion(DialogPopup):
    """A dialog about the autosave, of which only one is open at a time."""


def ask_about_conflict(window: Window, autosave: Autosave[Any]) -> None:
    """Ask which game goes on, now that something else has written its file."""

    def open_other() -> None:
        try:
            if path := autosave.conflict:
                load(window, path, in_place_of=autosave)
        except BadInput as error:
            window.show_error(error)

    text = (
        "This game’s save has been changed, perhaps by another copy of the game. "
        "Nothing has been overwritten. Keep both puts this window’s game in a new file."
    )
    options = (
        _keep_both(autosave.move_to_new_file),
        DialogButton("other", "Open the other one instead", pygame.K_o, open_other),
        STAY._replace(label="Not now"),
    )
    _ask(window, Dialog("Saved elsewhere", text, options))


def ask_before_leaving(window: Window, autosave: Autosave[Any], leave: Callable[[], None]) -> None:
    def leave_after(action: Handler) -> None:
        action()
        window.leave(leave)

    if autosave.conflict:
        retry = _keep_both(partial(leave_after, autosave.move_to_new_file))
    else:
        retry = DialogButton("retry", "Try again", pygame.K_t, partial(window.leave, leave))
    discard = DialogButton(
        "discard", "Leave without saving", pygame.K_l, partial(leave_after, autosave.discard)
    )
    text = f"The latest play is not saved, and will be lost if you leave. {autosave.reason}"
    _ask(window, Dialog("Not saved", text, (STAY, retry, discard)))


def _keep_both(on_press: Handler) -> DialogButton:
    return DialogButton("both", "Keep both", pygame.K_k, on_press)


def _ask(window: Window, dialog: Dialog) -> None:
    if isinstance(window.top_screen, SaveQuestion):
        window.back()
    window.open(SaveQuestion(window, dialog))
