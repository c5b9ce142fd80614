"""Questions and menus that stop the battle."""

from collections.abc import Callable
from typing import NamedTuple

import pygame

from game.render.theme import CHOICE, SECONDARY, TEXT, Typeface
from game.ui.toolkit.canvas import CENTRE, Canvas, capitals, leading, wrap
from game.ui.toolkit.input.keys import RULES, SAVE
from game.ui.toolkit.layer import MIDDLE
from game.ui.toolkit.window import Popup, Window

WIDTH, INSET = 560, 32


class DialogButton(NamedTuple):
    id: str
    label: str
    key: int | None = None


class Dialog(NamedTuple):
    title: str
    text: str
    options: tuple[DialogButton, ...]
    """The first is the one that is lit."""


RESUME = DialogButton("resume", "Resume", pygame.K_ESCAPE)
BACK = DialogButton("resume", "Go back", pygame.K_ESCAPE)


def pause(seed: int, can_concede: bool, locked: bool, can_restart: bool = True) -> Dialog:
    options = [
        RESUME,
        *[DialogButton("save", "Save", SAVE), DialogButton("load", "Load", pygame.K_l)] * (not locked),
        DialogButton("rules", "Rules", RULES),
        DialogButton("controls", "Controls", pygame.K_F1),
        *[DialogButton("settings", "Settings", pygame.K_s)] * (not locked),
        *[DialogButton("ask:restart", "Restart", pygame.K_r)] * can_restart,
        *[DialogButton("ask:concede", "Concede", pygame.K_c)] * can_concede,
        DialogButton("ask:quit", "Leave the battle", pygame.K_q),
    ]
    return Dialog("Paused", f"The dice come from seed {seed}.", tuple(options))


def confirm(id: str, title: str, text: str) -> Dialog:
    return Dialog(f"{title}?", text, (DialogButton(id, title, pygame.K_RETURN), BACK))


def curtain(player: str) -> Dialog:
    return Dialog(
        player,
        "Pass the controls, and look away if this is not your side.",
        (DialogButton("seated", "Show my view", pygame.K_RETURN),),
    )


class DialogPopup(Popup):
    """A dialog over any screen."""

    def __init__(self, window: Window, dialog: Dialog, answer: Callable[[str], None]) -> None:
        super().__init__(window)
        self._dialog, self._answer = dialog, answer

    def press(self, id: str) -> None:
        self.window.back()
        if id != RESUME.id:
            self._answer(id)

    def lay_out(self) -> None:
        self.layer.place(self.layer.paint(paint_dialog, self._dialog), MIDDLE)


def paint_dialog(scale: float, dialog: Dialog) -> Canvas:
    inner = WIDTH - 2 * INSET
    lines = wrap(scale, dialog.text, inner, 20)
    buttons_at = 92 + leading(20) * len(lines) + 8
    canvas = Canvas(scale, WIDTH, buttons_at + 58 * len(dialog.options) + INSET - 10)
    canvas.plate(accent=CHOICE)
    canvas.text(capitals(dialog.title), WIDTH / 2, 62, 40, TEXT, Typeface.DISPLAY, CENTRE, room=inner)
    for index, line in enumerate(lines):
        canvas.text(line, WIDTH / 2, 98 + leading(20) * index, 20, SECONDARY, align=CENTRE, room=inner)
    for index, option in enumerate(dialog.options):
        canvas.button(
            option.id, option.label, (INSET, buttons_at + 58 * index, inner, 48), option.key, not index
        )
    canvas.hotspot(dialog.options[0].id, (0, 0, 0, 0), (pygame.K_RETURN,))
    return canvas
