"""The organiser's menu, which a chord opens, does what a kiosk's players are kept from doing."""

from functools import partial

import pygame

from game.content.kiosk_scores import Score
from game.ui import routes
from game.ui.screens.kiosk.scoreboard import DayScores
from game.ui.toolkit.canvas import Handler
from game.ui.toolkit.dialogs import RESUME, Dialog, DialogButton, DialogPopup, confirm
from game.ui.toolkit.picker import PickerPopup
from game.ui.toolkit.window import Popup, Screen, Window


class OrganiserMenu:
    def __init__(self, window: Window, board: DayScores, on_attract: Handler, on_opened: Handler) -> None:
        self._window, self._board = window, board
        self._on_attract, self._on_opened = on_attract, on_opened
        self._last_popup: Screen | None = None

    @property
    def is_open(self) -> bool:
        """Return whether the menu is up, or a popup that it led to."""
        return self._last_popup in self._window.screens

    def open(self, note: str, on_stage: Handler | None) -> None:
        if self._window.top_screen is None or self.is_open:
            return
        buttons = [RESUME]
        if on_stage:
            buttons.append(DialogButton("stage", "Stage this battle", pygame.K_t, on_stage))
        buttons.append(DialogButton("settings", "Settings", pygame.K_s, self._open_settings))
        if self._board.today():
            buttons.append(DialogButton("ask:strike", "Strike a score off", pygame.K_x, self._pick_score))
        buttons += [
            DialogButton("ask:reset", "Reset today's scores", pygame.K_r, self._ask_to_reset),
            DialogButton("attract", "Back to the attract loop", pygame.K_a, self._on_attract),
            DialogButton("quit", "Quit the kiosk", pygame.K_q, partial(self._window.show, None)),
        ]
        self._open_popup(DialogPopup(self._window, Dialog("Organiser", note, tuple(buttons))))

    def _open_settings(self) -> None:
        routes.settings(self._window)
        self._note_opened()

    def _pick_score(self) -> None:
        best = self._board.today()
        names = {str(place): f"{each.name}, {each.points:,}" for place, each in enumerate(best)}
        picker = PickerPopup(
            self._window, "Strike off", names, lambda key: self._ask_to_strike(best[int(key)])
        )
        self._open_popup(picker)

    def _ask_to_strike(self, score: Score) -> None:
        warning = f"{score.name}’s score will be gone for good."
        question = confirm("strike", "Strike off", warning, partial(self._board.strike, score))
        self._open_popup(DialogPopup(self._window, question))

    def _ask_to_reset(self) -> None:
        question = confirm("reset", "Reset", "Today's scores will be gone for good.", self._board.reset)
        self._open_popup(DialogPopup(self._window, question))

    def _open_popup(self, popup: Popup) -> None:
        self._window.open(popup)
        self._note_opened()

    def _note_opened(self) -> None:
        self._last_popup = self._window.top_screen
        self._on_opened()
