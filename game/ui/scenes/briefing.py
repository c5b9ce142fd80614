"""The briefing: the ground, the task, and who plays. The map is painted while it is read."""

import pygame
from msgspec.structs import replace
from pygame import Surface

from game.battle.objectives import Progress, tally
from game.battle.scenario import Controller, Side
from game.bots.difficulty import Difficulty
from game.grid.terrain import Terrain
from game.ui.board.camera import Camera
from game.ui.board.marks import draw_objectives
from game.ui.board.plates import centred, chip
from game.ui.board.puppets import spot
from game.ui.board.rig import ZOOMS
from game.ui.board.scenery import draw_fixtures, ground_for
from game.ui.board.terrain import Ground
from game.ui.canvas import CENTRE, Canvas, capitals, leading, wrap
from game.ui.hud.objectives import checklist
from game.ui.layer import MIDDLE_LEFT
from game.ui.scenes.deploying import Deploying
from game.ui.seating import Seating
from game.ui.theme import CHOICE, INK, MARGIN, RULE, SECONDARY, TEXT, Face
from game.ui.window import Scene, Window

WIDTH, INSET = 620, 32
INNER = WIDTH - 2 * INSET
ROW = 42
MOST_LINES = 15
CONTROLLERS = {
    Controller.PERSON: ("Person", "Someone at this keyboard."),
    Controller.CHIMERA: ("Instinct", "Each Chimera hunts as its form does."),
    Controller.GREEDY: ("Greedy", "A plain bot: it heads for the objective and takes its best shot."),
    Controller.RANDOM: ("Random", "A bot that does anything legal."),
}
TABLES = {
    "open": ("Open table", "Everyone sees everything, as with miniatures."),
    "secret": ("Fog and curtain", "Each player sees only what their side sees, with a curtain in between."),
}
DIFFICULTIES = {
    Difficulty.EASY: ("Easy", "The Chimera attack once a turn. The dice are the same at every level."),
    Difficulty.NORMAL: ("Normal", "Pack Hunters and Burrowers attack twice a turn, and Wardens charge."),
    Difficulty.HARD: ("Hard", "The Chimera charge from far off, and attack more often."),
}


class Briefing(Scene):
    def __init__(self, window: Window, seating: Seating) -> None:
        super().__init__(window)
        self.seating = seating
        self._ground: Ground | None = ground_for(seating.setup)
        self._terrain = Terrain.of(seating.setup.map)

    def close(self) -> None:
        if self._ground:
            self._ground.close()

    def press(self, id: str) -> None:
        from game.ui.scenes.title import Title

        setting, _, value = id.rpartition(":")
        if id == "deploy":
            ground, self._ground = self._ground, None
            self.window.show(Deploying(self.window, self.seating, ground))
        elif id == "back":
            self.window.show(Title(self.window))
        elif setting == "table":
            self.seating = replace(self.seating, secrets=value == "secret")
        elif setting == "difficulty":
            self.seating = replace(self.seating, difficulty=Difficulty(value))
        else:
            controllers = self.seating.controllers | {setting.removeprefix("side:"): Controller(value)}
            self.seating = replace(self.seating, controllers=controllers)

    def draw(self, screen: Surface) -> None:
        assert self._ground is not None
        self.layer.begin(screen.size)
        scale, terrain = self.layer.scale, self._terrain
        panel = (WIDTH + 2 * MARGIN) * scale
        fit = min((screen.width - panel) / terrain.width, screen.height / terrain.height)
        zoom = min(max(int(fit), ZOOMS[0]), ZOOMS[-1])
        camera = Camera(screen.size, (terrain.width - panel / zoom) / 2, terrain.height / 2, zoom)
        self._ground.draw(screen, camera, terrain.open_doors, self.window.seconds)
        draw_fixtures(screen, camera, scale, self.window.seconds, self.seating.setup.scenario, terrain)
        draw_objectives(screen, camera, scale, terrain, _objectives(self.seating))
        for side in _briefed(self.seating):
            if side.units and not (self.seating.secrets and len(self.seating.people) > 1):
                label = chip(scale, side.title, INK, self.seating.colours[side.id])
                centred(screen, label, *camera.to_screen(*spot(terrain, side.units[0].at)))
        self.layer.place(self.layer.paint(_paint, self.seating), MIDDLE_LEFT)
        self.layer.draw(screen, self.window.pointer)


def _briefed(seating: Seating) -> list[Side]:
    sides = seating.setup.scenario.sides
    return [side for side in sides if side.id in seating.people] or [sides[0]]


def _objectives(seating: Seating) -> list[Progress]:
    scenario = seating.setup.scenario
    rows = tally(seating.setup, {side.id: (0,) * len(side.objectives) for side in scenario.sides})
    return [row for row in rows if row.side == _briefed(seating)[0].id]


def _settings(seating: Seating) -> list[tuple[str, str, dict[str, tuple[str, str]], str]]:
    """Each row's id, label, choices and chosen value."""
    setup, rows = seating.setup, []
    for side in setup.scenario.sides:
        chimera = any(setup.sheets[force.unit].form for force in side.forces)
        choices = {
            str(each): text for each, text in CONTROLLERS.items() if chimera or each is not Controller.CHIMERA
        }
        rows.append((f"side:{side.id}", side.title, choices, str(seating.controllers[side.id])))
    if Controller.CHIMERA in seating.controllers.values():
        rows.append(
            ("difficulty", "Difficulty", {str(k): v for k, v in DIFFICULTIES.items()}, seating.difficulty)
        )
    if len(seating.people) > 1:
        rows.append(("table", "Hot-seat", TABLES, "secret" if seating.secrets else "open"))
    return rows


def _paint(scale: float, seating: Seating) -> Canvas:
    scenario, objectives, settings = seating.setup.scenario, _objectives(seating), _settings(seating)
    lines = wrap(scale, scenario.briefing or scenario.summary, INNER, 20, MOST_LINES)
    task = 146 + leading(20) * len(lines) + 22
    players = task + 24 * len(objectives) + 48
    # Room is kept for every row that may appear, so that the buttons stay under the pointer.
    canvas = Canvas(scale, WIDTH, players + ROW * (len(scenario.sides) + 2) + 104)
    canvas.plate(accent=CHOICE)
    canvas.label(f"Briefing · {seating.setup.map.name}", INSET, 44, CHOICE, room=INNER)
    canvas.text(capitals(scenario.name), INSET, 102, 56, TEXT, Face.DISPLAY, room=INNER)
    canvas.lines(lines, INSET, 146, 20)
    canvas.label(f"Within {scenario.rounds} rounds", INSET, task, CHOICE)
    checklist(canvas, objectives, INSET, task + 28, INNER)
    canvas.rule(INSET, players - 20, INNER)
    for index, (id, label, choices, chosen) in enumerate(settings):
        y, width = players + ROW * index, (INNER - 160) / len(choices)
        canvas.text(label, INSET, y + 24, 20, SECONDARY, Face.HEADING, room=150)
        for column, (value, (name, meaning)) in enumerate(choices.items()):
            box, lit = (INSET + 164 + width * column, y, width - 4, ROW - 8), value == chosen
            canvas.plate(box, fill=TEXT if lit else INK, edge=TEXT if lit else RULE, cut=6)
            canvas.text(name, box[0] + box[2] / 2, y + 23, 18, INK if lit else TEXT, Face.STRONG, CENTRE)
            canvas.hotspot(f"{id}:{value}", box, tip=(name, meaning))
    top = canvas.height - 80
    canvas.button("deploy", "Deploy", (INSET, top, INNER - 172, 48), pygame.K_RETURN, primary=True)
    canvas.button("back", "Back", (WIDTH - INSET - 160, top, 160, 48), pygame.K_ESCAPE)
    return canvas
