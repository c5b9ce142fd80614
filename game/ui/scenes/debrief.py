"""How the battle ended, and what each unit did."""

from collections import defaultdict
from dataclasses import dataclass

import pygame
from pygame import Surface

from game.battle import events
from game.battle.components import Identity
from game.ui.board.camera import Camera
from game.ui.board.miniatures import portrait
from game.ui.board.scenery import ground_for
from game.ui.canvas import RIGHT, Canvas, capitals
from game.ui.hud.objectives import checklist
from game.ui.layer import MIDDLE_LEFT
from game.ui.match import Match
from game.ui.narration import LINGERING
from game.ui.poster import draw_forces
from game.ui.theme import CHOICE, ENEMY, SECONDARY, TEXT, Face
from game.ui.window import Scene, Window

WIDTH, INSET, ROW = 820, 36, 42
MOST_ROWS = 12
COLUMNS = (("Attacks", 380), ("Hits", 440), ("Expected", 535), ("Damage", 615), ("Fate", WIDTH - INSET))


@dataclass
class Record:
    attacks: int = 0
    hits: int = 0
    expected: float = 0
    damage: int = 0
    fate: str = "Unhurt"


def service_records(history: list[events.Event]) -> list[tuple[Identity, Record]]:
    cast: dict[int, Identity] = {}
    records: dict[int, Record] = defaultdict(Record)
    striker: int | None = None
    for event in history:
        match event:
            case events.Appeared():
                cast[event.unit] = event.identity
            case events.Attacked() | events.Threw():
                striker = event.unit
                record = records[event.unit]
                record.attacks += 1
                record.hits += event.hit
                record.expected += event.chance
            case events.Wounded() if net := sum(wound.net for wound in event.wounds):
                if records[event.unit].fate == "Unhurt":
                    records[event.unit].fate = "Wounded"
                if striker is not None and event.cause not in LINGERING:
                    records[striker].damage += net
            case events.TurnBegan():
                striker = event.unit
            case events.RoundBegan():
                striker = None
            case events.Afflicted() if not event.able:
                records[event.unit].fate = event.condition
            case events.Extracted():
                records[event.unit].fate = "Got out"
    return [(cast[id], records[id]) for id in sorted(cast)]


class Debrief(Scene):
    def __init__(self, window: Window, match: Match, camera: Camera) -> None:
        super().__init__(window)
        self._match = match
        self._ground = ground_for(match.seating.setup)
        self._ground.set_rubble(match.view.terrain.rubble)
        self._camera = Camera(
            camera.viewport, camera.x - camera.viewport[0] / camera.zoom / 5, camera.y, camera.zoom
        )

    def close(self) -> None:
        self._ground.close()

    def press(self, id: str) -> None:
        from game.ui.scenes.briefing import Briefing
        from game.ui.scenes.title import Title

        self.window.show(Briefing(self.window, self._match.seating) if id == "again" else Title(self.window))

    def draw(self, screen: Surface) -> None:
        view = self._match.battle.view(None)
        self.layer.begin(screen.size)
        self._camera.viewport = screen.size
        self._ground.draw(screen, self._camera, view.terrain.open_doors, self.window.seconds)
        draw_forces(screen, self._camera, self.layer.scale, view, self._match.seating.colours)
        self.layer.place(self.layer.paint(_paint, self._match), MIDDLE_LEFT, dx=48)
        self.layer.draw(screen, self.window.pointer)


def _paint(scale: float, match: Match) -> Canvas:
    view, people = match.battle.view(None), match.seating.people
    outcome, sides = view.outcome, people or list(match.seating.controllers)
    assert outcome is not None
    judged = outcome.winner if outcome.winner in sides else sides[0]
    objectives = [row for row in view.objectives if row.side == judged]
    records = [pair for pair in service_records(match.battle.history()) if pair[0].side in sides][:MOST_ROWS]
    if outcome.winner is None:
        headline, colour = "No decision", SECONDARY
    elif len(people) == 1:
        headline, colour = ("Victory", CHOICE) if outcome.winner in people else ("Defeat", ENEMY)
    else:
        headline, colour = (
            f"{view.scenario.side(outcome.winner).title} wins",
            match.seating.colours[outcome.winner],
        )
    inner, table = WIDTH - 2 * INSET, 216 + 24 * len(objectives)
    canvas = Canvas(scale, WIDTH, table + 12 + ROW * len(records) + 108)
    canvas.plate(accent=colour)
    canvas.label(f"Debrief · {view.scenario.name} · round {outcome.rounds}", INSET, 44, room=inner)
    canvas.text(capitals(headline), INSET, 116, 72, colour, Face.DISPLAY, room=inner)
    canvas.text(outcome.reason, INSET, 152, 22, room=inner)
    checklist(canvas, objectives, INSET, 190, 400)
    for heading, x in COLUMNS:
        canvas.label(heading, x, table, align=RIGHT)
    for index, (identity, record) in enumerate(records):
        y = table + 12 + ROW * index
        canvas.rule(INSET, y, inner)
        size = round(40 * scale), round(34 * scale)
        canvas.picture(portrait(identity.miniature, match.seating.colours[identity.side], size), INSET, y + 5)
        canvas.text(identity.name, INSET + 52, y + 29, 22, TEXT, Face.HEADING, room=220)
        cells = (record.attacks, record.hits, f"{record.expected:.1f}", record.damage, record.fate)
        for cell, (_, x) in zip(cells, COLUMNS, strict=True):
            canvas.text(str(cell), x, y + 28, 18, TEXT, Face.STRONG, RIGHT)
    half, top = (inner - 12) / 2, canvas.height - 84
    canvas.button("again", "Play again", (INSET, top, half, 48), pygame.K_RETURN, primary=True)
    canvas.button("title", "Title", (INSET + half + 12, top, half, 48), pygame.K_ESCAPE)
    return canvas
