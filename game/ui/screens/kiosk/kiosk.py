"""The kiosk is a window that players can't leave, which returns to its attract loop whatever happens."""

import math
import traceback
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from itertools import cycle
from typing import Protocol, cast

import pygame
from pygame import Event, Surface

from game.content.playlists import Playlist
from game.engine.scenario import Setup
from game.files.player_folder import home, with_folder_made
from game.files.reading import BadInput
from game.match.match import Match
from game.render.theme import HIGHLIGHT, INK, MARGIN, TEXT
from game.ui import routes
from game.ui.game_window import GameWindow
from game.ui.hud.banner import banner
from game.ui.screens.kiosk.attract_loop import AttractScreen, exhibition
from game.ui.screens.kiosk.free_memory import free_memory
from game.ui.screens.kiosk.organiser_keys import Chord
from game.ui.screens.kiosk.organiser_menu import OrganiserMenu
from game.ui.screens.kiosk.score_popup import ScorePopup
from game.ui.screens.kiosk.scoreboard import DayScores
from game.ui.sound import Speaker
from game.ui.toolkit.canvas import CENTRE
from game.ui.toolkit.layer import TOP
from game.ui.toolkit.layout import Widget
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.style import SUBHEADING
from game.ui.toolkit.text import Text
from game.ui.toolkit.window import Screen

LOG = "kiosk.log"
MAX_LOG_BYTES = 5 * 2**20
IDLE_WARNING = 10
"""This many seconds of notice are given before an idle game is cleared away."""
STAGED_IDLE_FACTOR = 5
"""A staged battle is talked about, so it may idle this many times as long."""
IDLE_WARNING_TOP = 110
LAST_MINUTE = 60
RECOVERY_SECONDS = 1.0
PRESSES = (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL)


class MatchScreen(Protocol):
    """This is what the kiosk needs of the battle screen. The debrief also has a `match`."""

    match: Match

    def oversee(self) -> None: ...
    def call_time(self) -> None: ...


class Kiosk(GameWindow):
    locked = True

    def __init__(
        self, screen: Surface, playlist: Playlist, setups: Sequence[Setup], speaker: Speaker | None = None
    ) -> None:
        super().__init__(screen, speaker, setups[0].rules)
        self.errors = 0
        self.board = DayScores(self)
        self._playlist, self._setups, self._chord = playlist, setups, Chord.parse(playlist.chord)
        self._exhibitions = cycle([each for each in setups if not each.scenario.lessons] or setups)
        self._attracting = False
        self._idle_seconds = self._played_seconds = 0.0
        self._organiser = OrganiserMenu(self, self.board, self.attract, self._reset_idle)

    @property
    def battle(self) -> MatchScreen | None:
        playing = self.screens and routes.battle.leads_to(self.screens[0])
        return cast(MatchScreen, self.screens[0]) if playing else None

    @property
    def time_left(self) -> float:
        return (self._playlist.minutes or math.inf) * 60 - self._played_seconds

    @property
    def _idle_time_left(self) -> float:
        staged = self.battle and (self.battle.match.overseen or self.battle.match.edited)
        return self._playlist.idle * (STAGED_IDLE_FACTOR if staged else 1) - self._idle_seconds

    def _reset_idle(self) -> None:
        self._idle_seconds = 0

    def attract(self) -> None:
        self._attracting = True
        self.show(BlankScreen(self))

    def _start_exhibition(self) -> None:
        setup = next(self._exhibitions)
        config = exhibition(setup, self._playlist.difficulty)
        free_memory()
        self.board.refresh()
        routes.loading(
            self, setup, lambda ground: AttractScreen(self, config, ground, self.board, self.attract)
        )

    def go_home(self) -> None:
        self._attracting, self._idle_seconds = False, 0
        # Whoever starts from the title may be a new visitor.
        self.tips.forget_all()
        self.show(None)
        routes.title(self, self._setups, self._playlist.difficulty)

    def show(self, screen: Screen | None) -> None:
        super().show(screen)
        # Restarting a battle doesn't put its clock back.
        if not self.battle:
            self._played_seconds = 0
        if screen and routes.debrief.leads_to(screen):
            match = cast(MatchScreen, screen).match
            if match.config.people:
                self.open(ScorePopup(self, self.board, match))

    def frame(self, events: list[Event], seconds: float) -> None:
        try:
            if any(map(self._chord.matches, events)):
                events = [event for event in events if not self._chord.matches(event)]
                self._open_organiser_menu()
            super().frame(events, seconds)
            self._keep_time(seconds)
            if self.screens and isinstance(self.screens[0], BlankScreen):
                self._start_exhibition()
        except Exception:
            self._recover()

    def handle(self, event: Event) -> None:
        if event.type in (*PRESSES, pygame.MOUSEMOTION):
            self._idle_seconds = 0
        if not self._attracting or len(self.screens) > 1:
            super().handle(event)
        elif event.type in PRESSES and not _is_modifier(event):
            self.go_home()

    def _keep_time(self, seconds: float) -> None:
        battle = self.battle
        self._idle_seconds += seconds
        if battle and not (self._organiser.is_open or battle.match.overseen):
            self._played_seconds += seconds
        if battle and self.time_left <= 0:
            battle.call_time()
        elif self._idle_time_left <= 0 and (not self._attracting or len(self.screens) > 1):
            self.attract()

    def lay_out(self) -> None:
        super().lay_out()
        layer = self.overlay
        if self.battle and math.isfinite(self.time_left):
            layer.place(layer.build(_clock, max(0, math.ceil(self.time_left))), TOP, dy=-MARGIN)
        if not self._attracting and self._idle_time_left < IDLE_WARNING:
            question = f"Still there? Press anything in the next {math.ceil(self._idle_time_left)} seconds"
            layer.place(layer.build(banner, question, HIGHLIGHT), TOP, dy=IDLE_WARNING_TOP)

    def _open_organiser_menu(self) -> None:
        note = f"Errors so far: {self.errors}, in {LOG}." if self.errors else "No errors so far."
        self._organiser.open(note, self._stage_battle if self.battle else None)

    def _stage_battle(self) -> None:
        if battle := self.battle:
            while len(self.screens) > 1:
                self.back()
            if not battle.match.overseen:
                battle.oversee()

    def _recover(self) -> None:
        self._log_error()
        leaving, self.screens = self.screens, [RecoveryScreen(self)]
        self._attracting = True
        for screen in leaving:
            try:
                screen.close()
            except Exception:
                self._log_error()

    def _log_error(self) -> None:
        self.errors += 1
        entry = f"{datetime.now():%Y-%m-%d %H:%M:%S}\n{traceback.format_exc()}\n"
        # With a full disk there is nowhere to say so, and the kiosk must still go on.
        with (
            suppress(OSError, BadInput),
            with_folder_made(home() / LOG).open("a", encoding="utf-8", errors="replace") as log,
        ):
            if log.tell() < MAX_LOG_BYTES:
                log.write(entry)


class BlankScreen(Screen):
    """This lasts to the end of a frame, until when the call stack holds the last battle and its memory."""

    def draw(self, screen: Surface) -> None:
        screen.fill(INK)


class RecoveryScreen(Screen):
    """This is a pause after an error, so that a fault that keeps coming back doesn't spin."""

    def __init__(self, kiosk: Kiosk) -> None:
        super().__init__(kiosk)
        self._attract, self._until = kiosk.attract, kiosk.seconds + RECOVERY_SECONDS

    def update(self, seconds: float) -> None:
        if self.window.seconds >= self._until:
            self._attract()

    def draw(self, screen: Surface) -> None:
        screen.fill(INK)


def _is_modifier(event: Event) -> bool:
    """Return whether a key could be the first of the chord, and so must not start a game."""
    return event.type == pygame.KEYDOWN and pygame.K_LCTRL <= event.key <= pygame.K_RGUI


def _clock(seconds: int) -> Widget:
    fill, colour = (HIGHLIGHT, INK) if seconds <= LAST_MINUTE else (INK, TEXT)
    text = Text(f"{seconds // 60}:{seconds % 60:02} left", SUBHEADING, colour, align=CENTRE)
    return Panel(text, 0, fill=fill, cut=6, width=132, height=MARGIN)
