"""A dialog asks a question, or offers a short menu, over any screen."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import pygame

from game.render.theme import CHOICE
from game.ui.toolkit.buttons import Button, Shortcut
from game.ui.toolkit.canvas import CENTRE, Canvas, Handler
from game.ui.toolkit.input.keys import RULES, SAVE
from game.ui.toolkit.layer import MIDDLE
from game.ui.toolkit.layout import Column, Stack, Widget, render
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


def confirm(id: str, title: str, text: str, on_confirm: Handler | None = None) -> Dialog:
    return Dialog(f"{title}?", text, (DialogButton(id, title, pygame.K_RETURN, on_confirm), BACK))


def curtain(player: str) -> Dialog:
    return Dialog(
        player,
        "Pass the controls, and look away if this is not your side.",
        (DialogButton("seated", "Show my view", pygame.K_RETURN),),
    )


class DialogPopup(Popup):
    def __init__(self, window: Window, dialog: Dialog, answer: Callable[[str], None] | None = None) -> None:
        super().__init__(window)
        self._dialog, self._answer = dialog, answer

    def _choose(self, option: DialogButton) -> None:
        self.window.back()
        if option.on_press:
            option.on_press()
        elif self._answer and option.id != RESUME.id:
            self._answer(option.id)

    def lay_out(self) -> None:
        self.layer.place(self.layer.build(dialog_panel, self._dialog, self._choose), MIDDLE)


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
    panel = Panel(contents, (HUGE, WIDE, HUGE, HUGE), accent=CHOICE)
    return Stack([Shortcut(pygame.K_RETURN, partial(on_choose, first), first.id), panel], width=WIDTH)


def paint_dialog(scale: float, dialog: Dialog) -> Canvas:
    return render(scale, dialog_panel(dialog, lambda _: None))
