"""The attract loop has bots fight while nobody plays."""

import secrets
from collections.abc import Callable

from pygame import Surface

from game.engine.match_config import Difficulty, MatchConfig, Player, default_bot
from game.engine.scenario import Setup
from game.match.match import SEEDS, Match
from game.render.theme import HIGHLIGHT, INK, side_colours
from game.text.log import Caption
from game.ui.board.terrain import TerrainView
from game.ui.screens.kiosk.scoreboard import DayScores, scoreboard_panel
from game.ui.shared.battle_viewport import BattleViewport
from game.ui.shared.match_runner import MatchRunner
from game.ui.toolkit.layer import MIDDLE_LEFT
from game.ui.toolkit.layout import Column, Row, Spacer, Widget
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.style import BODY, LARGE, SMALL, SUBHEADING, TIGHT, TITLE, WIDE
from game.ui.toolkit.text import Paragraph, Text
from game.ui.toolkit.window import SMALLEST_LAYOUT, Screen, Window

CAPTION_WIDTH, CAPTION_LINES = 720, 3
SCOREBOARD_RISE = 70
"""How far above the middle of the screen the scoreboard is."""
CAPTION_STYLE = BODY._replace(size=25)
SECONDS_A_ROLL = 2.5
"""How long each attack's roll is left to be read."""
MAX_SECONDS_A_BATTLE = 240


def exhibition(setup: Setup, difficulty: Difficulty) -> MatchConfig:
    """Return a match in which a bot plays every side."""
    players = tuple(
        Player(side.id, default_bot(side), personality=side.personality) for side in setup.scenario.sides
    )
    return MatchConfig(setup, players, difficulty=difficulty, seed=secrets.randbelow(SEEDS))


class AttractScreen(Screen):
    needs = SMALLEST_LAYOUT

    def __init__(
        self,
        window: Window,
        config: MatchConfig,
        ground: TerrainView,
        scores: DayScores,
        on_done: Callable[[], None],
    ) -> None:
        super().__init__(window)
        self.match = Match(config)
        colours = side_colours(config.sides)
        self.viewport = BattleViewport(
            window, self.layer, lambda: self.pointer, config.setup, colours, ground
        )
        self._runner = MatchRunner(window, self.match, self.viewport)
        self._scores, self._on_done = scores, on_done
        self._ends_at = window.seconds + MAX_SECONDS_A_BATTLE
        self._runner.reset_viewport()
        self.viewport.animator.roll_pause, self.viewport.minimap.shown = SECONDS_A_ROLL, False

    def close(self) -> None:
        self.viewport.close()

    def update(self, seconds: float) -> None:
        if self.window.seconds >= self._ends_at or (
            self._runner.update(seconds) and self.match.battle.outcome
        ):
            self._on_done()

    def draw(self, screen: Surface) -> None:
        layer, animator, presentation = self.layer, self.viewport.animator, self.viewport.presentation
        self.begin(screen)
        roll = animator.last_roll
        caption = presentation.caption(roll, animator.log.name) if roll else presentation.opening
        self.viewport.lay_out(footer=layer.build(_caption_panel, caption), control_hints=())
        if best := self._scores.today():
            layer.place(layer.build(scoreboard_panel, best[:5]), MIDDLE_LEFT, dy=-SCOREBOARD_RISE)
        self.viewport.draw_board(screen)
        self.viewport.draw_panels(screen)


def _caption_panel(caption: Caption) -> Widget:
    text_height = CAPTION_STYLE.line_height * CAPTION_LINES
    words = [
        Text(caption.headline, SUBHEADING, size=32),
        Paragraph(caption.text, CAPTION_STYLE, max_lines=CAPTION_LINES, height=text_height),
    ]
    invitation = [
        Text("Ash & Aegis", TITLE._replace(tracking=1), INK),
        Spacer(),
        Text("Press anything to play", SUBHEADING, INK, size=38),
    ]
    panels = [
        Panel(Column(words, gap=TIGHT), (WIDE, LARGE, WIDE, SMALL), accent=HIGHLIGHT),
        Panel(Row(invitation), (WIDE, 0), fill=HIGHLIGHT, edge=HIGHLIGHT, height=64),
    ]
    return Column(panels, width=CAPTION_WIDTH)
