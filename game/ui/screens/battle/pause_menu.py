"""The pause menu saves, loads, restarts, concedes or leaves a battle."""

from functools import partial

import pygame

from game.engine.commands import Concede
from game.files.reading import BadInput
from game.match.match import Match
from game.ui import routes
from game.ui.screens.battle.dialog_layer import DialogLayer
from game.ui.shared.battle_viewport import BattleViewport
from game.ui.shared.match_runner import MatchRunner
from game.ui.toolkit.dialogs import RESUME, Dialog, DialogButton, confirm
from game.ui.toolkit.input.key_bindings import MENU, RULES, SAVE
from game.ui.toolkit.window import Window

BATTLE_LOST = "This battle will be lost."


class PauseMenu:
    def __init__(
        self, window: Window, runner: MatchRunner, viewport: BattleViewport, dialogs: DialogLayer
    ) -> None:
        self._window, self._runner, self._viewport, self._dialogs = window, runner, viewport, dialogs
        self._match = runner.match

    @property
    def is_open(self) -> bool:
        return self._dialogs.offers(RESUME)

    def open(self) -> None:
        window, match = self._window, self._match
        # The menu stays open for these. If it closed, the key for its next choice would be an order.
        browsing = [
            DialogButton("rules", "Rules", RULES, self._viewport.open_rules),
            DialogButton("controls", "Controls", pygame.K_F1, self._open_controls),
        ]
        if not window.locked:
            browsing = [
                DialogButton("save", "Save", SAVE, self._save),
                DialogButton("load", "Load", pygame.K_l, partial(routes.saves, window)),
                *browsing,
                DialogButton("settings", "Settings", pygame.K_s, partial(routes.settings, window)),
            ]
        buttons = [RESUME, *browsing]
        if not match.save_file:
            buttons.append(DialogButton("ask:restart", "Restart", pygame.K_r, self._ask_to_restart))
        if side := match.conceder:
            ask = partial(self._ask_to_concede, side)
            buttons.append(DialogButton("ask:concede", "Concede", pygame.K_c, ask))
        if self._window.way_back:
            buttons.append(DialogButton("editor", "Back to the editor", pygame.K_q, self._window.go_home))
        else:
            buttons.append(DialogButton("ask:quit", "Leave the battle", pygame.K_q, self._ask_to_leave))
        menu = Dialog("Paused", f"The dice come from seed {match.battle.seed}.", tuple(buttons))
        self._dialogs.open(menu, stays_open_for=browsing)

    def handle_key(self, key: int) -> bool:
        """Answer a key that opens the menu or stands for one of its choices, and return whether it did."""
        if key in (MENU, pygame.K_ESCAPE):
            self.open()
        elif key == pygame.K_F1:
            self._open_controls()
        elif key == SAVE and not self._window.locked:
            self._save()
        else:
            return False
        self._viewport.release_input()
        return True

    def _open_controls(self) -> None:
        routes.controls(self._window, rebinding=not self._window.locked)

    def _save(self) -> None:
        assert self._runner.autosaver is not None
        try:
            self._runner.autosaver.save()
        except BadInput as error:
            self._window.show_error(error)
            return
        self._viewport.notify("Saved")
        if self.is_open and (menu := self._dialogs.showing):
            self._dialogs.showing = menu._replace(title="Saved")

    def _ask_to_restart(self) -> None:
        self._dialogs.open(confirm("restart", "Restart", BATTLE_LOST, self._restart))

    def _restart(self) -> None:
        self._runner.abandoned = True
        routes.battle(self._window, Match(self._match.config))

    def _ask_to_concede(self, side: str) -> None:
        text = f"{self._match.config.setup.scenario.side(side).title} gives up the field."
        self._dialogs.open(confirm("concede", "Concede", text, self._concede))

    def _concede(self) -> None:
        if side := self._match.conceder:
            self._runner.play(Concede(side))

    def _ask_to_leave(self) -> None:
        self._runner.save_progress()
        autosave = self._window.autosave
        if autosave and autosave.unsaved:
            # The window asks its own question about a game that can't be saved.
            self._window.go_home()
        else:
            text = "Continue will pick this battle up." if autosave else BATTLE_LOST
            self._dialogs.open(confirm("quit", "Leave", text, self._window.go_home))
