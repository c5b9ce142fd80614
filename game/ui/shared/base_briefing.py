"""Every briefing shows the map beside a panel of orders, and differs only in how it asks who is to play.

The terrain is rendered while the orders are read, and is then handed on to the battle.
"""

from collections.abc import Callable

import pygame
from pygame import FRect, Surface

from game.engine.bonus_progress import bonus_progress
from game.engine.match_config import MatchConfig
from game.engine.objective_progress import Progress, opening_objectives
from game.engine.scenario import Side
from game.grid.terrain import Terrain
from game.render.theme import HIGHLIGHT, INK, MARGIN, side_colours
from game.ui import routes
from game.ui.board.camera import CLOSE_ZOOM, Camera
from game.ui.board.camera_controller import ZOOMS
from game.ui.board.clouds_hazards_and_items import draw_fixtures, ground_for
from game.ui.board.ground_marks import draw_objectives
from game.ui.board.label_chips import chip
from game.ui.board.label_placement import Labels
from game.ui.board.terrain import TerrainView
from game.ui.board.unit_sprites import map_position
from game.ui.hud.bonus_list import bonus_list
from game.ui.hud.objective_panel import objective_list
from game.ui.rulesets import PRESENTATIONS
from game.ui.toolkit.buttons import Button
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.layer import DESIGN_SIZE, TOP_LEFT
from game.ui.toolkit.layout import Column, Row, Spacer, Widget
from game.ui.toolkit.panels import Panel, Tint
from game.ui.toolkit.pictures import Divider
from game.ui.toolkit.style import BODY, HUGE, LABEL, LARGE, MEDIUM, SMALL, STRONG, TIGHT, TITLE, WIDE
from game.ui.toolkit.text import Paragraph, Text
from game.ui.toolkit.window import Screen, Window

WIDTH = 680
INNER_WIDTH = WIDTH - 2 * HUGE
MAX_HEIGHT = DESIGN_SIZE[1] - 2 * MARGIN
STORY_SIZE, SMALL_STORY_SIZE = 20, 17
DILEMMA_SIZE = 22


class BaseBriefingScreen(Screen):
    """A subclass overrides `panel`, with a function that builds on `orders_panel`."""

    covered_below = 0
    """Other panels take this much of the screen's height, so the map keeps above them."""

    def __init__(self, window: Window, config: MatchConfig, back: Callable[[], None] | None = None) -> None:
        super().__init__(window)
        self.config, self.back = config, back or window.go_home
        self._ground: TerrainView | None = ground_for(config.setup)
        self._terrain = Terrain.of(config.setup.map)

    def panel(self) -> Canvas:
        raise NotImplementedError

    def place_other_panels(self) -> None:
        """Place any panels beside the orders."""

    def deploy(self) -> None:
        routes.start_battle(self.window, self.config, self.hand_over_ground())

    def hand_over_ground(self) -> TerrainView | None:
        """Return the rendered terrain, which the caller must then close."""
        ground, self._ground = self._ground, None
        return ground

    def close(self) -> None:
        if self._ground:
            self._ground.close()

    def orders_panel(self, who_plays: Widget | None, may_grow_by: float = 0) -> Widget:
        """Return the story, the dilemma, the goals, `who_plays` and the buttons.

        The story leaves room for `who_plays` to grow, so that its rows stay under the pointer when it does.
        It takes that room rather than be cut short.
        """
        setup, scenario = self.config.setup, self.config.setup.scenario
        heading = [
            Text(f"Briefing · {setup.map.name}", LABEL, HIGHLIGHT),
            Text(scenario.name, TITLE, size=56),
        ]
        task = [
            Text(f"Within {scenario.rounds} rounds", LABEL, HIGHLIGHT),
            objective_list(_objectives(self.config)),
        ]
        if bonuses := bonus_progress(_briefed_sides(self.config)[0]):
            task += [
                Spacer(height=TIGHT),
                Text("Bonus goals, for a better grade", LABEL, HIGHLIGHT),
                bonus_list(bonuses, scored=False),
            ]
        buttons = [
            Button("Deploy", self.deploy, id="deploy", key=pygame.K_RETURN, primary=True, grow=1),
            Button("Back", self.back, id="back", key=pygame.K_ESCAPE, width=160),
        ]
        beneath = [
            _dilemma(scenario.dilemma),
            Column(task, TIGHT),
            Divider(),
            who_plays,
            Row(buttons, MEDIUM),
        ]

        def around(story: Widget | None) -> Widget:
            contents = Column([Column([*heading, story], TIGHT), *beneath], LARGE)
            return Panel(contents, (HUGE, WIDE + TIGHT, HUGE, HUGE), accent=HIGHLIGHT, width=WIDTH)

        room = MAX_HEIGHT - around(None).measure(self.layer.scale)[1] - TIGHT
        return around(_story(scenario.briefing or scenario.summary, self.layer.scale, room, may_grow_by))

    def draw(self, screen: Surface) -> None:
        self.begin(screen)
        self._draw_map(screen)
        self.layer.place(self.panel(), TOP_LEFT)
        self.place_other_panels()
        self.layer.draw(screen, self.pointer)

    def _draw_map(self, screen: Surface) -> None:
        assert self._ground is not None
        config, scenario = self.config, self.config.setup.scenario
        scale, terrain, seconds = self.layer.scale, self._terrain, self.window.ambient_seconds
        covered = (WIDTH + 2 * MARGIN) * scale
        clear = FRect(covered, 0, screen.width - covered, screen.height - self.covered_below * scale)
        camera = Camera.fitting(screen.size, terrain.map.size, clear, CLOSE_ZOOM, ZOOMS[0])
        self._ground.draw(screen, camera, terrain.open_doors, seconds)
        labels = Labels(screen, scale)
        draw_fixtures(labels, camera, scenario, terrain, PRESENTATIONS[scenario.ruleset].lamp)
        draw_objectives(labels, camera, terrain, _objectives(config))
        secret = config.deploying or config.has_curtain(deploying=False)
        for side in () if secret else _briefed_sides(config):
            if side.units:
                label = chip(scale, side.title, INK, side_colours(config.sides)[side.id])
                labels.place_on(label, camera.to_screen(*map_position(terrain, side.units[0].at)))
        labels.draw()


def _dilemma(text: str) -> Widget | None:
    if not text:
        return None
    words = Paragraph(text, STRONG, HIGHLIGHT, size=DILEMMA_SIZE, max_lines=4)
    return Tint(Column([Text("The dilemma", LABEL), words], 0), padding=(LARGE, SMALL))


def _story(text: str, scale: float, room: float, spare: float) -> Widget:
    """Return the story in large type if that leaves `spare` room, or else small and perhaps cut short."""
    large = Paragraph(text, size=STORY_SIZE)
    if large.measure(scale, INNER_WIDTH)[1] <= room - spare:
        return large
    small = BODY._replace(size=SMALL_STORY_SIZE)
    return Paragraph(text, small, max_lines=max(1, int(room // small.line_height)))


def _briefed_sides(config: MatchConfig) -> list[Side]:
    sides = config.setup.scenario.sides
    return [side for side in sides if side.id in config.people] or [sides[0]]


def _objectives(config: MatchConfig) -> list[Progress]:
    return [row for row in opening_objectives(config.setup) if row.side == _briefed_sides(config)[0].id]
