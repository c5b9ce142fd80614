"""A battle as it runs: bots take their turns, the seat changes hands, and the menu stops everything."""

import math
import time

import pygame
from msgspec.structs import replace
from pygame import Event, Surface

from game.engine.commands import Concede
from game.engine.edits import CallTime
from game.engine.view import View
from game.files.reading import BadInput
from game.files.writing import TrackedFile
from game.match.autosaver import Autosaver
from game.match.match import Match
from game.render.theme import INK, side_colours
from game.ui.board.terrain import TerrainView
from game.ui.board.viewport import BattleViewport
from game.ui.screens.saved_games.file_lists import SavesPopup
from game.ui.screens.settings.controls import ControlsPopup
from game.ui.screens.settings.screen import SettingsPopup
from game.ui.sound import Cue
from game.ui.toolkit import dialogs
from game.ui.toolkit.canvas import Point
from game.ui.toolkit.dialogs import Dialog, paint_dialog
from game.ui.toolkit.input.keys import ARROWS, MENU, RULES, SAVE
from game.ui.toolkit.layer import MIDDLE, PanelLayer
from game.ui.toolkit.window import DIMMED, Window

BOT_SLICE = 0.005
"""Seconds of a frame that it waits for bots, when there is nothing to show."""
BACK_TO_THE_MENU = ("save", "load", "rules", "controls", "settings")
"""If it closed, the key for its next choice would be an order."""
DEAF = 0.8
"""Seconds for which a curtain stays down, so that the last player's Enter doesn't lift it."""


class MatchRunner(BattleViewport):
    kept = True
    """Whether the battle is saved and recorded."""

    def __init__(
        self,
        window: Window,
        match: Match,
        ground: TerrainView | None = None,
        resumed: TrackedFile | None = None,
    ) -> None:
        setup = match.config.setup
        super().__init__(window, setup, side_colours(match.config.sides), ground)
        self.match = match
        self.overlay = PanelLayer()
        self.dialog: Dialog | None = None
        self.skipping = False
        autosaving = not (window.locked or setup.scenario.lessons)
        self._autosaver = Autosaver(match, autosaving, resumed) if self.kept else None
        window.autosave = self._autosaver.autosave if self._autosaver else None
        self._abandoned = False
        self._deaf_for = 0.0
        if match.config.table_dice:
            window.adopt(replace(window.settings, table_dice=True))
        self.look_again()

    def look_again(self) -> None:
        self.look_afresh(self.match.view, self.match.battle.history(self.match.viewer))
        self.seated()

    def seated(self) -> None:
        """Other eyes have the screen."""

    def settled(self) -> None:
        """The screen has caught up with the battle."""

    def prompt(self) -> None:
        """Nothing will happen until a person does something."""

    def draw_battle(self, screen: Surface) -> None:
        raise NotImplementedError

    @property
    def waiting_on_person(self) -> View | None:
        """Their view, once all that led to it has been shown."""
        return self.match.player if not self.stage.busy and self.view is self.match.view else None

    def save_progress(self) -> None:
        if self._autosaver and not self.match.battle.outcome:
            self._autosaver.flush()

    def close(self) -> None:
        super().close()
        try:
            if self._autosaver:
                self._autosaver.close(self._abandoned)
        except BadInput as error:
            self.window.show_error(error)

    def call_time(self) -> None:
        if not self.match.battle.outcome:
            self.match.edit(CallTime())
        self.conclude()

    def conclude(self) -> None:
        from game.ui.screens.debrief.screen import DebriefScreen

        self.window.show(DebriefScreen(self.window, self.match, self.rig.camera))

    def handle(self, event: Event) -> None:
        if not self.dialog:
            super().handle(event)
        elif event.type == pygame.KEYDOWN and event.key in ARROWS:
            self.overlay.step(ARROWS[event.key])
        elif event.type == pygame.KEYDOWN and event.key == MENU and dialogs.RESUME in self.dialog.options:
            self.dialog = None
        elif event.type == pygame.KEYDOWN and event.key in (MENU, pygame.K_ESCAPE, SAVE) and self._curtained:
            self.key(SAVE if event.key == SAVE else MENU)
        elif self._curtained and self._deaf_for > 0:
            return
        elif pressed := self.overlay.pressed(event):
            self.window.sound(Cue.PRESS)
            self.answer(pressed)

    @property
    def _curtained(self) -> bool:
        return self.dialog is not None and self.dialog.options[0].id == "seated"

    def press(self, id: str) -> None:
        if id == "menu":
            self.key(MENU)
        else:
            super().press(id)

    def key(self, key: int) -> None:
        if key == MENU:
            match = self.match
            self.ask(
                dialogs.pause(
                    match.battle.seed, match.conceder is not None, self.window.locked, not match.save_file
                )
            )
        elif key == pygame.K_F1:
            self.answer("controls")
        elif key == SAVE and not self.window.locked:
            self.answer("save")
        else:
            super().key(key)

    def ask(self, dialog: Dialog) -> None:
        self.dialog = dialog
        self.overlay.placed, self.overlay.focus = [], None
        self.let_go()

    def answer(self, id: str) -> None:
        match, window = self.match, self.window
        self.dialog = self.dialog if id in BACK_TO_THE_MENU else None
        self.let_go()
        match id:
            case "controls":
                window.open(ControlsPopup(window, rebinding=not window.locked))
            case "rules":
                self.key(RULES)
            case "settings":
                window.open(SettingsPopup(window))
            case "load":
                window.open(SavesPopup(window))
            case "save" if self._autosaver:
                self._save(self._autosaver)
            case "ask:restart":
                self.ask(dialogs.confirm("restart", "Restart", "This battle will be lost."))
            case "ask:quit":
                self._ask_to_leave()
            case "ask:concede" if match.conceder:
                name = self.view.scenario.side(match.conceder).title
                self.ask(dialogs.confirm("concede", "Concede", f"{name} gives up the field."))
            case "restart":
                self._abandoned = True
                window.show(type(self)(window, Match(match.config)))
            case "quit":
                window.go_home()
            case "concede" if match.conceder:
                self.stage.play(match.play(Concede(match.conceder)))
            case "seated":
                absence = match.take_seat()
                self.look_afresh(absence.view, absence.history)
                self.seated()
                if absence.missed:
                    self.stage.proclaim("Meanwhile, your side saw this")
                    self.stage.play(absence.missed)

    def _ask_to_leave(self) -> None:
        self.save_progress()
        if not (autosave := self.window.autosave):
            self.ask(dialogs.confirm("quit", "Leave", "This battle will be lost."))
        elif autosave.unsaved:
            self.window.go_home()
        else:
            self.ask(dialogs.confirm("quit", "Leave", "Continue will pick this battle up."))

    def _save(self, autosaver: Autosaver) -> None:
        try:
            autosaver.save()
        except BadInput as error:
            self.window.show_error(error)
        else:
            self.notify("Saved")
            if self.dialog and not self._curtained:
                self.dialog = self.dialog._replace(title="Saved")

    def update(self, seconds: float) -> None:
        match = self.match
        self._deaf_for -= seconds
        if self._autosaver:
            self._autosaver.watch()
        if self.dialog:
            return
        self.animate(math.inf if self.skipping else seconds)
        deadline = time.perf_counter() + BOT_SLICE
        while not self.stage.busy:
            self._catch_up()
            patience = deadline - time.perf_counter()
            if not match.bot_to_act or patience < 0 or not match.think().ready(patience):
                break
            self.stage.play(match.play_bot())
            self.animate(math.inf if self.skipping else 0)
        if match.bot_to_act:
            match.think()
        self.follow(seconds)
        if self.stage.busy or match.bot_to_act:
            return
        self.skipping = False
        if match.battle.outcome:
            self.conclude()
        elif match.awaited:
            self.ask(dialogs.curtain(match.names(match.awaited)))
            self._deaf_for = DEAF
        else:
            self.prompt()

    def _catch_up(self) -> None:
        match = self.match
        wanted = self.window.settings.table_dice and not match.config.setup.scenario.lessons
        if wanted != match.config.table_dice and not match.view.decision:
            match.use_table_dice(wanted)
        if match.viewer != self.view.side:
            self.look_again()
        elif self.view is not match.view:
            self.catch_up(match.view)
            self.settled()

    def draw(self, screen: Surface) -> None:
        if self.match.awaited and not self.stage.busy:
            screen.fill(INK)
            self.layer.placed, self.minimap.box = [], None
        else:
            self.draw_battle(screen)
        if self.dialog:
            screen.fill(DIMMED, special_flags=pygame.BLEND_RGB_MULT)
            self.overlay.begin(screen.size, self.window.settings.ui_scale / 100, self.needs)
            self.overlay.place(self.overlay.paint(paint_dialog, self.dialog), MIDDLE)
            self.overlay.draw(screen, self.window.pointer)

    @property
    def pointer(self) -> Point | None:
        return None if self.dialog else super().pointer
