"""A window that players can't leave, and that comes back to its attract loop whatever happens."""

import math
import traceback
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from itertools import cycle

import pygame
from pygame import Event, Surface

from game.content.playlists import Playlist
from game.content.scores import Score
from game.engine.scenario import Setup
from game.files.player_folder import home, with_folder_made
from game.files.reading import BadInput
from game.render.theme import CHOICE, INK, MARGIN, TEXT, Typeface
from game.ui.game_window import GameWindow
from game.ui.hud.banner import paint_banner
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.debrief.screen import DebriefScreen
from game.ui.screens.kiosk.attract import Attract, exhibition
from game.ui.screens.kiosk.chord import Chord
from game.ui.screens.kiosk.free_memory import sweep
from game.ui.screens.kiosk.scoreboard import DayScores, ScorePopup
from game.ui.screens.loading.screen import LoadingScreen
from game.ui.screens.settings.screen import SettingsPopup
from game.ui.screens.title.screen import TitleScreen
from game.ui.sound import Speaker
from game.ui.toolkit import dialogs
from game.ui.toolkit.canvas import CENTRE, Canvas
from game.ui.toolkit.dialogs import Dialog, DialogButton, DialogPopup
from game.ui.toolkit.layer import TOP
from game.ui.toolkit.picker import PickerPopup
from game.ui.toolkit.window import Popup, Screen

LOG = "kiosk.log"
LONGEST_LOG = 5 * 2**20
WARNING = 10
"""Seconds of notice before an idle game is cleared away."""
STAGED_PATIENCE = 5
"""A staged battle is talked about, so it may idle this many times as long."""
BELOW_THE_STRIP = 110
LAST_MINUTE = 60
BREATHER = 1.0
PRESSES = (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL)


class Kiosk(GameWindow):
    locked = True

    def __init__(
        self, screen: Surface, playlist: Playlist, setups: Sequence[Setup], speaker: Speaker | None = None
    ) -> None:
        super().__init__(screen, speaker, setups[0].rules)
        self.errors = 0
        self.board = DayScores(self)
        self._playlist, self._setups, self._chord = playlist, setups, Chord.spelt(playlist.chord)
        self._exhibits = cycle([each for each in setups if not each.scenario.lessons] or setups)
        self._attracting = False
        self._idle = self._played = 0.0
        self._organiser: Popup | None = None
        """The last that the chord led to."""

    @property
    def battle(self) -> BattleScreen | None:
        return self.scenes[0] if self.scenes and isinstance(self.scenes[0], BattleScreen) else None

    @property
    def time_left(self) -> float:
        return (self._playlist.minutes or math.inf) * 60 - self._played

    @property
    def _patience_left(self) -> float:
        staged = self.battle and (self.battle.match.overseen or self.battle.match.edited)
        return self._playlist.idle * (STAGED_PATIENCE if staged else 1) - self._idle

    @property
    def _organising(self) -> bool:
        return self._organiser in self.scenes

    def attract(self) -> None:
        self._attracting = True
        self.show(Interval(self))

    def _exhibit(self) -> None:
        setup = next(self._exhibits)
        config = exhibition(setup, self._playlist.difficulty)
        sweep()
        self.board.refresh()
        self.show(
            LoadingScreen(self, setup, lambda ground: Attract(self, config, ground, self.board, self.attract))
        )

    def go_home(self) -> None:
        self._attracting, self._idle = False, 0
        self.show(None)
        self.show(TitleScreen(self, self._setups, self._playlist.difficulty))

    def show(self, scene: Screen | None) -> None:
        """Restarting a battle doesn't put its clock back."""
        super().show(scene)
        self._played *= isinstance(scene, BattleScreen)
        if isinstance(scene, DebriefScreen) and scene.match.config.people:
            self.open(ScorePopup(self, self.board, scene.match))

    def frame(self, events: list[Event], seconds: float) -> None:
        try:
            if any(map(self._chord.struck, events)):
                events = [event for event in events if not self._chord.struck(event)]
                self._summon()
            super().frame(events, seconds)
            self._keep_time(seconds)
            if self.scenes and isinstance(self.scenes[0], Interval):
                self._exhibit()
        except Exception:
            self._recover()

    def handle(self, event: Event) -> None:
        if event.type in (*PRESSES, pygame.MOUSEMOTION):
            self._idle = 0
        if not self._attracting or len(self.scenes) > 1:
            super().handle(event)
        elif event.type in PRESSES and not _modifier(event):
            self.go_home()

    def _keep_time(self, seconds: float) -> None:
        battle = self.battle
        self._idle += seconds
        if battle and not (self._organising or battle.match.overseen):
            self._played += seconds
        if battle and self.time_left <= 0:
            battle.call_time()
        elif self._patience_left <= 0 and (not self._attracting or len(self.scenes) > 1):
            self.attract()

    def lay_out(self) -> None:
        super().lay_out()
        layer = self.overlay
        if self.battle and math.isfinite(self.time_left):
            layer.place(layer.paint(_paint_clock, max(0, math.ceil(self.time_left))), TOP, dy=-MARGIN)
        if not self._attracting and self._patience_left < WARNING:
            question = f"Still there? Press anything in the next {math.ceil(self._patience_left)} seconds"
            layer.place(layer.paint(paint_banner, question, CHOICE), TOP, dy=BELOW_THE_STRIP)

    def _summon(self) -> None:
        if self.scene is None or self._organising:
            return
        options = [
            dialogs.RESUME,
            *[DialogButton("stage", "Stage this battle", pygame.K_t)] * bool(self.battle),
            DialogButton("settings", "Settings", pygame.K_s),
            *[DialogButton("ask:strike", "Strike a score off", pygame.K_x)] * bool(self.board.today()),
            DialogButton("ask:reset", "Reset today's scores", pygame.K_r),
            DialogButton("attract", "Back to the attract loop", pygame.K_a),
            DialogButton("quit", "Quit the kiosk", pygame.K_q),
        ]
        note = f"Errors so far: {self.errors}, in {LOG}." if self.errors else "No errors so far."
        self._offer(DialogPopup(self, Dialog("Organiser", note, tuple(options)), self._organise))

    def _offer(self, popup: Popup) -> None:
        self._idle, self._organiser = 0, popup
        self.open(popup)

    def _organise(self, id: str) -> None:
        match id:
            case "stage" if battle := self.battle:
                while self.scene is not battle:
                    self.back()
                if not battle.match.overseen:
                    battle.oversee()
            case "settings":
                self._offer(SettingsPopup(self))
            case "ask:strike":
                best = self.board.today()
                names = {str(place): f"{each.name}, {each.points:,}" for place, each in enumerate(best)}
                self._offer(
                    PickerPopup(self, "Strike off", names, lambda place: self._strike(best[int(place)]))
                )
            case "ask:reset":
                question = dialogs.confirm("reset", "Reset", "Today's scores will be gone for good.")
                self._offer(DialogPopup(self, question, self._organise))
            case "reset":
                self.board.reset()
            case "attract":
                self.attract()
            case "quit":
                self.show(None)

    def _strike(self, score: Score) -> None:
        question = dialogs.confirm("strike", "Strike off", f"{score.name}’s score will be gone for good.")
        self._offer(DialogPopup(self, question, lambda _: self.board.strike(score)))

    def _recover(self) -> None:
        self._log()
        leaving, self.scenes = self.scenes, [Recovering(self)]
        self._attracting = True
        for scene in leaving:
            try:
                scene.close()
            except Exception:
                self._log()

    def _log(self) -> None:
        self.errors += 1
        entry = f"{datetime.now():%Y-%m-%d %H:%M:%S}\n{traceback.format_exc()}\n"
        # With a full disk there is nowhere to say so, and the booth must still go on.
        with (
            suppress(OSError, BadInput),
            with_folder_made(home() / LOG).open("a", encoding="utf-8", errors="replace") as log,
        ):
            log.write(entry * (log.tell() < LONGEST_LOG))


class Interval(Screen):
    """Lasts to the end of a frame. Until then the call stack holds the last battle, and all its memory."""

    def draw(self, screen: Surface) -> None:
        screen.fill(INK)


class Recovering(Screen):
    """A pause, so that a fault that keeps coming back doesn't spin."""

    def __init__(self, kiosk: Kiosk) -> None:
        super().__init__(kiosk)
        self._attract, self._until = kiosk.attract, kiosk.seconds + BREATHER

    def update(self, seconds: float) -> None:
        if self.window.seconds >= self._until:
            self._attract()

    def draw(self, screen: Surface) -> None:
        screen.fill(INK)


def _modifier(event: Event) -> bool:
    """The first keys of the chord must not start a game."""
    return event.type == pygame.KEYDOWN and pygame.K_LCTRL <= event.key <= pygame.K_RGUI


def _paint_clock(scale: float, seconds: int) -> Canvas:
    canvas, urgent = Canvas(scale, 132, MARGIN), seconds <= LAST_MINUTE
    canvas.plate(fill=CHOICE if urgent else INK, cut=6)
    text = f"{seconds // 60}:{seconds % 60:02} left"
    canvas.text(text, 66, 20, 22, INK if urgent else TEXT, Typeface.HEADING, CENTRE)
    return canvas
