"""The way overlay draws the path of a previewed move: its legs, its turns, or a whole squad's."""

from collections.abc import Sequence

import numpy as np
from pygame import Rect, Surface, Vector2

from game.engine.plans import Route
from game.engine.view import View
from game.grid.cells import Cell
from game.grid.terrain import Terrain
from game.match.click_planner import ClickPreview
from game.match.squad_moves import SquadMove
from game.match.ways import Way
from game.render.theme import ALLY, ENEMY, HIGHLIGHT, INK, WHITE
from game.ui.board.camera import Camera
from game.ui.board.label_chips import centred, chip
from game.ui.board.label_placement import Labels, column
from game.ui.board.line_drawing import Pen, Points, Stroke, stroke
from game.ui.board.pace_line_styles import pace_pen
from game.ui.board.token_shapes import token
from game.ui.board.unit_sprites import UnitSprite, map_position

STOP_RADIUS, BEND_RADIUS = 11, 4


def path_points(terrain: Terrain, path: Sequence[Cell], size: int, zoom: int) -> Points:
    return np.array([map_position(terrain, cell, size) * zoom for cell in path])


def move_in_words(legs: Sequence[Route], total: Route) -> str:
    """Return each pace of one turn's move with its metres, what it crosses, and its cost."""
    metres = dict.fromkeys((leg.pace for leg in legs), 0.0)
    for leg in legs:
        metres[leg.pace] += leg.metres
    efforts = f" · {total.efforts} to cross" if total.efforts else ""
    return f"{' + '.join(f'{pace} {each:.0f} m' for pace, each in metres.items())}{efforts} · {total.price}"


class WayOverlay:
    """It numbers where each turn ends, and sums the whole way up at its end."""

    def __init__(
        self, preview: ClickPreview, view: View, sprites: dict[int, UnitSprite], zoom: int, scale: float
    ) -> None:
        self.strokes: list[Stroke] = []
        self._terrain, self._sprites, self._zoom, self._scale = view.terrain, sprites, zoom, scale
        self._markers: list[tuple[Vector2, Surface]] = []
        self._summary: Surface | None = None
        size = sprites[view.actor.mover].size
        if preview.squad:
            self._add_squad_move(preview.squad)
        elif preview.way:
            self._add_way(preview.way, size)
        elif preview.move:
            self._add_path(preview.move.path, size, pace_pen(preview.move.pace, WHITE, scale, 4))

    def _add_way(self, way: Way, size: int) -> None:
        scale = self._scale
        for turn, legs in enumerate(way.turns, 1):
            colour, width = (WHITE, 4) if turn == 1 else (ALLY, 3)
            for leg in legs:
                self._add_path(leg.plan.path, size, pace_pen(leg.plan.pace, colour, scale, width))
                if leg is not legs[-1]:
                    self._mark(leg.move.to, size, token(scale, ALLY, BEND_RADIUS))
                elif turn > 1:
                    self._mark(leg.move.to, size, token(scale, ALLY, STOP_RADIUS, str(turn)))
        if len(way.turns) > 1:
            turns = f"{len(way.turns)} turns" if way.turns[0] or len(way.turns) > 2 else "Next turn"
            self._sum_up(f"{turns} · {way.whole.metres:.0f} m · {way.whole.price}", way.warnings)

    def _add_squad_move(self, move: SquadMove) -> None:
        for id, guide in reversed(list(move.guides.items())):
            if sprite := self._sprites.get(id):
                self._add_path(guide.cells, sprite.size, pace_pen(move.fastest, ALLY, self._scale))
                initial = sprite.identity.name[:1]
                self._mark(guide.cells[-1], sprite.size, token(self._scale, ALLY, STOP_RADIUS, initial))
        turns = "1 turn" if move.turns == 1 else f"about {move.turns} turns"
        self._sum_up(f"Squad of {len(move.guides)} · {turns}", move.warnings)

    def _add_path(self, path: Sequence[Cell], size: int, pen: Pen) -> None:
        self.strokes.append(stroke([path_points(self._terrain, path, size, self._zoom)], pen))

    def _mark(self, cell: Cell, size: int, marker: Surface) -> None:
        self._markers.append((map_position(self._terrain, cell, size), marker))

    def _sum_up(self, text: str, warnings: Sequence[str]) -> None:
        rows = [chip(self._scale, text, INK, HIGHLIGHT)]
        rows += [chip(self._scale, warning, INK, ENEMY, "warning") for warning in warnings]
        self._summary = column(rows, round(2 * self._scale))

    def draw_markers(self, screen: Surface, camera: Camera) -> None:
        for at, marker in self._markers:
            centred(screen, marker, *camera.to_screen(*at))

    def draw_labels(self, labels: Labels, camera: Camera) -> None:
        boxes: list[Rect] = [marker.get_rect(center=camera.to_screen(*at)) for at, marker in self._markers]
        for box in boxes:
            labels.avoid(box)
        if self._summary and boxes:
            labels.place(self._summary, boxes[-1], below=True)
