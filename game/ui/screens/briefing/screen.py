"""The briefing: the ground, the task, and who plays. The map is painted while it is read."""

from collections.abc import Callable

import pygame
from pygame import Surface

from game.engine.match_config import MatchConfig
from game.engine.objectives import Progress, opening_objectives
from game.engine.scenario import Side
from game.grid.terrain import Terrain
from game.render.theme import CHOICE, INK, MARGIN, TEXT, Typeface, side_colours
from game.ui.board.camera import Camera
from game.ui.board.camera_controller import ZOOMS
from game.ui.board.ground_marks import draw_objectives
from game.ui.board.label_chips import centred, chip
from game.ui.board.scenery import draw_fixtures, ground_for
from game.ui.board.terrain import TerrainView
from game.ui.board.unit_sprites import spot
from game.ui.hud.objective_panel import checklist
from game.ui.rulesets import PRESENTATIONS
from game.ui.screens.briefing import player_rows
from game.ui.screens.loading.screen import deploy
from game.ui.toolkit.canvas import Canvas, capitals, leading, wrap
from game.ui.toolkit.layer import TOP_LEFT
from game.ui.toolkit.text_prompt import TextPrompt
from game.ui.toolkit.widgets import ROW
from game.ui.toolkit.window import Screen, Window

WIDTH, INSET = 680, 32
INNER = WIDTH - 2 * INSET
TALLEST = 1032
HEADING = 20


class BriefingScreen(Screen):
    def __init__(self, window: Window, config: MatchConfig, back: Callable[[], None] | None = None) -> None:
        super().__init__(window)
        self._back = back or window.go_home
        self.config = config
        self._ground: TerrainView | None = ground_for(config.setup)
        self._terrain = Terrain.of(config.setup.map)

    def close(self) -> None:
        if self._ground:
            self._ground.close()

    def press(self, id: str) -> None:
        kind, _, index = id.partition(":")
        if id == "deploy":
            deploy(self.window, self.config, self.hand_over_ground())
        elif id == "back":
            self._back()
        elif kind != "rename":
            self.config = player_rows.amended(self.config, id)
        elif int(index) < len(self.config.players):
            name = self.config.players[int(index)].name
            self.window.open(
                TextPrompt(self.window, "Name", name, lambda name: self.press(f"name:{index}:{name}"))
            )

    def draw(self, screen: Surface) -> None:
        assert self._ground is not None
        self.begin(screen)
        scale, terrain = self.layer.scale, self._terrain
        panel = (WIDTH + 2 * MARGIN) * scale
        fit = min((screen.width - panel) / terrain.width, screen.height / terrain.height)
        zoom = min(max(int(fit), ZOOMS[0]), ZOOMS[-1])
        camera = Camera(screen.size, (terrain.width - panel / zoom) / 2, terrain.height / 2, zoom)
        self._ground.draw(screen, camera, terrain.open_doors, self.window.ambient_seconds)
        scenario = self.config.setup.scenario
        lamp = PRESENTATIONS[scenario.ruleset].lamp
        draw_fixtures(screen, camera, scale, self.window.ambient_seconds, scenario, terrain, lamp)
        draw_objectives(screen, camera, scale, terrain, _objectives(self.config))
        for side in _briefed(self.config):
            if (
                side.units
                and not (self.config.secrets and len(self.config.people) > 1)
                and not self.config.deploying
            ):
                label = chip(scale, side.title, INK, side_colours(self.config.sides)[side.id])
                centred(screen, label, *camera.to_screen(*spot(terrain, side.units[0].at)))
        self.layer.place(self.panel(), TOP_LEFT)
        self.layer.draw(screen, self.pointer)

    def panel(self) -> Canvas:
        return self.layer.paint(_paint, self.config)

    def hand_over_ground(self) -> TerrainView | None:
        ground, self._ground = self._ground, None
        return ground


def _briefed(config: MatchConfig) -> list[Side]:
    sides = config.setup.scenario.sides
    return [side for side in sides if side.id in config.people] or [sides[0]]


def _objectives(config: MatchConfig) -> list[Progress]:
    return [row for row in opening_objectives(config.setup) if row.side == _briefed(config)[0].id]


def _paint(scale: float, config: MatchConfig) -> Canvas:
    if config.setup.scenario.lessons:
        return paint_orders(scale, config, 0, 0)[0]
    gap, widest = (HEADING + ROW * rows for rows in (player_rows.count_rows(config), player_rows.MOST_ROWS))
    canvas, y = paint_orders(scale, config, gap, widest)
    canvas.label("Who plays each side", INSET, y + 8, CHOICE)
    player_rows.paint_rows(canvas, config, INSET, y + HEADING, INNER)
    return canvas


def paint_orders(scale: float, config: MatchConfig, gap: float, widest_gap: float) -> tuple[Canvas, float]:
    """The story, the objectives and the buttons, with a gap for who is to play. It says where that starts."""
    scenario, objectives = config.setup.scenario, _objectives(config)
    # The story leaves room for every row that may appear, so that the rows stay under the pointer.
    room = TALLEST - 320 - 24 * len(objectives) - widest_gap
    story = scenario.briefing or scenario.summary
    size = 20 if leading(20) * len(wrap(scale, story, INNER, 20)) <= room else 17
    lines = wrap(scale, story, INNER, size, int(room // leading(size)))
    task = 146 + leading(size) * len(lines) + 22
    rows = task + 24 * len(objectives) + 48
    canvas = Canvas(scale, WIDTH, rows + gap + 96)
    canvas.plate(accent=CHOICE)
    canvas.label(f"Briefing · {config.setup.map.name}", INSET, 44, CHOICE, room=INNER)
    canvas.text(capitals(scenario.name), INSET, 102, 56, TEXT, Typeface.DISPLAY, room=INNER)
    canvas.lines(lines, INSET, 146, size)
    canvas.label(f"Within {scenario.rounds} rounds", INSET, task, CHOICE)
    checklist(canvas, objectives, INSET, task + 28, INNER)
    canvas.rule(INSET, rows - 20, INNER)
    top = canvas.height - 80
    canvas.button("deploy", "Deploy", (INSET, top, INNER - 172, 48), pygame.K_RETURN, primary=True)
    canvas.button("back", "Back", (WIDTH - INSET - 160, top, 160, 48), pygame.K_ESCAPE)
    return canvas, rows
