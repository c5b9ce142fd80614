"""Bots fight while nobody plays."""

import secrets
from collections.abc import Callable

from pygame import Surface

from game.engine.match_config import Difficulty, MatchConfig, Player, default_bot
from game.engine.scenario import Setup
from game.match.match import SEEDS, Match
from game.render.theme import CHOICE, INK, TEXT, Typeface
from game.text.log import Caption
from game.ui.board.terrain import TerrainView
from game.ui.screens.battle.match_runner import MatchRunner
from game.ui.screens.kiosk.scoreboard import DayScores, paint_board
from game.ui.toolkit.canvas import RIGHT, Canvas, leading, wrap
from game.ui.toolkit.layer import MIDDLE_LEFT
from game.ui.toolkit.window import Window

WIDTH, INSET, LINES, SIZE = 720, 24, 3, 25
INNER = WIDTH - 2 * INSET
DWELL = 2.5
LONGEST = 240
"""Seconds that one battle has the screen."""


def exhibition(setup: Setup, difficulty: Difficulty) -> MatchConfig:
    players = tuple(
        Player(side.id, default_bot(side), personality=side.personality) for side in setup.scenario.sides
    )
    return MatchConfig(setup, players, difficulty=difficulty, seed=secrets.randbelow(SEEDS))


class Attract(MatchRunner):
    kept = False

    def __init__(
        self,
        window: Window,
        config: MatchConfig,
        ground: TerrainView,
        board: DayScores,
        done: Callable[[], None],
    ) -> None:
        super().__init__(window, Match(config), ground)
        self._scores, self._done, self._until = board, done, window.seconds + LONGEST
        self.stage.dwell, self.minimap.shown = DWELL, False

    def conclude(self) -> None:
        self._done()

    def update(self, seconds: float) -> None:
        super().update(seconds) if self.window.seconds < self._until else self._done()

    def draw_battle(self, screen: Surface) -> None:
        layer, stage = self.layer, self.stage
        self.begin(screen)
        words = self.look.caption(stage.latest, stage.log.name) if stage.latest else self.look.opening
        self.lay_out(None, None, layer.paint(_paint, words), ())
        if best := self._scores.today():
            layer.place(layer.paint(paint_board, best[:5]), MIDDLE_LEFT, dy=-70)
        self.draw_board(screen, None)
        self.draw_panels(screen)


def _paint(scale: float, words: Caption) -> Canvas:
    height = 72 + leading(SIZE) * LINES
    canvas = Canvas(scale, WIDTH, height + 72)
    canvas.plate((0, 0, WIDTH, height), CHOICE)
    canvas.text(words.headline, INSET, 46, 32, TEXT, Typeface.HEADING, room=INNER)
    canvas.lines(wrap(scale, words.text, INNER, SIZE, LINES), INSET, 82, SIZE)
    canvas.plate((0, height + 8, WIDTH, 64), fill=CHOICE, edge=CHOICE)
    canvas.text("ASH & AEGIS", INSET, height + 54, 40, INK, Typeface.DISPLAY, tracking=1)
    canvas.text("Press anything to play", WIDTH - INSET, height + 53, 38, INK, Typeface.HEADING, RIGHT)
    return canvas
