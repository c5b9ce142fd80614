"""A popup asks how much ground to add or remove at each edge of the map."""

from collections.abc import Callable
from functools import partial

import pygame

from game.grid.cells import Area
from game.ui.screens.editor.number_entry import ask_for_number, number_stepper
from game.ui.toolkit.buttons import Button
from game.ui.toolkit.choices_and_sliders import FormRow
from game.ui.toolkit.layout import Column, Widget
from game.ui.toolkit.panels import PopupPanel
from game.ui.toolkit.style import MEDIUM, MUTED, NAME
from game.ui.toolkit.text import Paragraph, Text
from game.ui.toolkit.window import Popup, Window

EDGES = ("Left", "Top", "Right", "Bottom")
NOTE = "These are the metres to add at each edge. A minus removes ground."


class ResizePopup(Popup):
    def __init__(self, window: Window, size: tuple[int, int], on_done: Callable[[Area], None]) -> None:
        super().__init__(window)
        self._size, self._on_done = size, on_done
        self._added = dict.fromkeys(EDGES, 0)

    @property
    def _extent(self) -> Area:
        left, top, right, bottom = self._added.values()
        return Area(-left, -top, self._size[0] + left + right, self._size[1] + top + bottom)

    def _set(self, edge: str, metres: float | None) -> None:
        self._added = self._added | {edge: round(metres or 0)}

    def _step(self, edge: str, way: int) -> None:
        self._set(edge, self._added[edge] + way)

    def _finish(self) -> None:
        self.window.back()
        self._on_done(self._extent)

    def lay_out(self) -> None:
        self.place_panel(self._panel, self._added)

    def _panel(self, added: dict[str, int]) -> Widget:
        def row(edge: str, metres: int) -> Widget:
            type_it = partial(ask_for_number, self.window, edge, metres, partial(self._set, edge))
            return FormRow(edge, number_stepper(f"{metres:+} m", partial(self._step, edge), type_it, edge))

        size = Text("{} × {} becomes {} × {}".format(*self._size, *self._extent[2:]), NAME)
        done = Button("Resize", self._finish, id="done", key=pygame.K_RETURN, primary=True)
        body = Column([Paragraph(NOTE, MUTED), *(row(*each) for each in added.items()), size, done], MEDIUM)
        return PopupPanel("Resize", body, self.window.back, "Cancel", width=620)
