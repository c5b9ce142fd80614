"""A dialog asks a question, or offers a short menu, over any screen."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import pygame

from game.render.theme import HIGHLIGHT
from game.ui.toolkit.buttons import Button, Shortcut
from game.ui.toolkit.canvas import CENTRE, Handler
from game.ui.toolkit.layout import Column, Stack, Widget
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.style import HUGE, MUTED, SMALL, TITLE, WIDE
from game.ui.toolkit.text import Paragraph, Text
from game.ui.toolkit.window import Popup, Window

WIDTH = 560


class DialogButton(NamedTuple):
    id: str
    label: str
    key: int | None = None
    on_press: Handler | None = None
    """What is done once the dialog has closed."""


class Dialog(NamedTuple):
    title: str
    text: str
    options: tuple[DialogButton, ...]
    """The first is the one that is lit."""


RESUME = DialogButton("resume", "Resume", pygame.K_ESCAPE)
BACK = DialogButton("resume", "Go back", pygame.K_ESCAPE)


def confirm(id: str, title: str, text: str, on_confirm: Handler | None = None) -> Dialog:
    return Dialog(f"{title}?", text, (DialogButton(id, title, pygame.K_RETURN, on_confirm), BACK))


class DialogPopup(Popup):
    def __init__(self, window: Window, dialog: Dialog) -> None:
        super().__init__(window)
        self._dialog = dialog

    def _choose(self, option: DialogButton) -> None:
        self.window.back()
        if option.on_press:
            option.on_press()

    def lay_out(self) -> None:
        self.place_panel(dialog_panel, self._dialog, self._choose)


def dialog_panel(dialog: Dialog, on_choose: Callable[[DialogButton], object]) -> Widget:
    first = dialog.options[0]
    title, text = (
        Text(dialog.title, TITLE, align=CENTRE),
        Paragraph(dialog.text, MUTED, size=20, align=CENTRE),
    )
    buttons = [
        Button(
            option.label, partial(on_choose, option), id=option.id, key=option.key, primary=option is first
        )
        for option in dialog.options
    ]
    contents = Column([Column([title, text], gap=SMALL), Column(buttons, gap=10)], gap=WIDE)
    panel = Panel(contents, (HUGE, WIDE, HUGE, HUGE), accent=HIGHLIGHT)
    return Stack([Shortcut(pygame.K_RETURN, partial(on_choose, first), first.id), panel], width=WIDTH)
