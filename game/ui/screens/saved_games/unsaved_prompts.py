"""What the window asks when play can't be saved."""

from collections.abc import Callable
from typing import Any

import pygame

from game.files.reading import BadInput
from game.match.autosave import Autosave
from game.ui.screens.saved_games.file_lists import load
from game.ui.toolkit.dialogs import Dialog, DialogButton, DialogPopup
from game.ui.toolkit.window import Window

STAY = DialogButton("resume", "Stay", pygame.K_ESCAPE)
KEEP_BOTH = DialogButton("both", "Keep both", pygame.K_k)


class SaveQuestion(DialogPopup):
    """Only one is open at a time."""


def ask_about_conflict(window: Window, autosave: Autosave[Any]) -> None:
    """Ask which game goes on, now that something else has written its file."""

    def answer(id: str) -> None:
        if id == KEEP_BOTH.id:
            autosave.move_to_new_file()
        elif path := autosave.conflict:
            try:
                load(window, path, in_place_of=autosave)
            except BadInput as error:
                window.show_error(error)

    text = (
        "This game’s save has been changed, perhaps by another copy of the game. "
        "Nothing has been overwritten. Keep both puts this window’s game in a new file."
    )
    options = (
        KEEP_BOTH,
        DialogButton("other", "Open the other one instead", pygame.K_o),
        STAY._replace(label="Not now"),
    )
    _ask(window, Dialog("Saved elsewhere", text, options), answer)


def ask_before_leaving(window: Window, autosave: Autosave[Any], leave: Callable[[], None]) -> None:
    def answer(id: str) -> None:
        if id == KEEP_BOTH.id:
            autosave.move_to_new_file()
        elif id == "discard":
            autosave.discard()
        window.leave(leave)

    retry = KEEP_BOTH if autosave.conflict else DialogButton("retry", "Try again", pygame.K_t)
    text = f"The latest play is not saved, and will be lost if you leave. {autosave.reason}"
    options = STAY, retry, DialogButton("discard", "Leave without saving", pygame.K_l)
    _ask(window, Dialog("Not saved", text, options), answer)


def _ask(window: Window, dialog: Dialog, answer: Callable[[str], None]) -> None:
    if isinstance(window.scene, SaveQuestion):
        window.back()
    window.open(SaveQuestion(window, dialog, answer))
