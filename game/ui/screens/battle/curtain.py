"""In a hot-seat game with secrets, a curtain hides the battle while the players change places."""

from collections.abc import Callable

import pygame

from game.ui.screens.battle.dialog_layer import DialogLayer
from game.ui.toolkit.dialogs import Dialog, DialogButton

LEAST_SECONDS = 0.8
"""How long it stays down, so that the last player's Enter doesn't lift it."""


class Curtain:
    def __init__(self, dialogs: DialogLayer, on_lift: Callable[[], None]) -> None:
        self._dialogs = dialogs
        self._lift = DialogButton("seated", "Show my view", pygame.K_RETURN, on_lift)

    @property
    def is_down(self) -> bool:
        return self._dialogs.offers(self._lift)

    def lower(self, next_players: str) -> None:
        text = "Pass the controls, and look away if this is not your side."
        self._dialogs.open(Dialog(next_players, text, (self._lift,)), delay=LEAST_SECONDS)
