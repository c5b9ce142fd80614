"""The battle's dialogs are drawn by its own screen, so that they can stay up under a popup."""

from collections.abc import Callable, Collection

import pygame
from pygame import Event, Surface

from game.ui.sound import Cue
from game.ui.toolkit.dialogs import Dialog, DialogButton, dialog_panel
from game.ui.toolkit.input.key_bindings import ARROWS
from game.ui.toolkit.layer import MIDDLE, PanelLayer
from game.ui.toolkit.window import DIMMED, SMALLEST_LAYOUT, Window


class DialogLayer:
    """It shows one dialog at a time, during which the battle is paused."""

    def __init__(self, window: Window, release_input: Callable[[], None]) -> None:
        self.layer = PanelLayer()
        self.showing: Dialog | None = None
        self._window, self._release_input = window, release_input
        self._stays_open_for: Collection[DialogButton] = ()
        self._delay = 0.0

    def open(self, dialog: Dialog, stays_open_for: Collection[DialogButton] = (), delay: float = 0) -> None:
        """Show a dialog, whose buttons can be pressed after `delay` seconds."""
        self.showing, self._stays_open_for, self._delay = dialog, stays_open_for, delay
        self.layer.placed, self.layer.focus = [], None
        self._release_input()

    def close(self) -> None:
        self.showing = None

    def offers(self, button: DialogButton) -> bool:
        return self.showing is not None and button in self.showing.options

    def update(self, seconds: float) -> None:
        self._delay -= seconds

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and event.key in ARROWS:
            self.layer.step(ARROWS[event.key])
        elif self._delay <= 0 and (pressed := self.layer.pressed_hotspot(event)) and pressed.on_press:
            self._window.sound(Cue.PRESS)
            pressed.on_press()

    def _choose(self, button: DialogButton) -> None:
        if button not in self._stays_open_for:
            self.close()
        self._release_input()
        if button.on_press:
            button.on_press()

    def draw(self, screen: Surface) -> None:
        if self.showing:
            screen.fill(DIMMED, special_flags=pygame.BLEND_RGB_MULT)
            self.layer.begin(screen.size, self._window.settings.ui_scale / 100, SMALLEST_LAYOUT)
            self.layer.place(self.layer.build(dialog_panel, self.showing, self._choose), MIDDLE)
            self.layer.draw(screen, self._window.pointer)
