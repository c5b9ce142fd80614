"""These marks show standing orders on the board: the way that a unit has still to go, or that it holds."""

import math
from collections.abc import Mapping

from pygame import Surface

from game.engine.view import View
from game.grid.cells import Cell
from game.render.theme import ALLY, INK
from game.ui.board.camera import Camera
from game.ui.board.label_chips import centred, chip
from game.ui.board.label_placement import Labels, Rank
from game.ui.board.line_drawing import Pen, Stroke, stroke
from game.ui.board.token_shapes import token
from game.ui.board.unit_sprites import UnitSprite, map_position
from game.ui.board.way_overlay import STOP_RADIUS, path_points


class OrderMarks:
    def __init__(self) -> None:
        self.paths: Mapping[int, tuple[Cell, ...]] = {}
        """These are the ordered units' paths. One that stays where it is has none."""
        self._line: tuple[object, Stroke] | None = None

    def draw(
        self, labels: Labels, camera: Camera, scale: float, view: View, sprites: Mapping[int, UnitSprite]
    ) -> None:
        shown = {id: path for id, path in self.paths.items() if id in sprites and id in view.units}
        if not shown:
            return
        ahead = {id: _ahead(path, view.units[id].footprint.cell) for id, path in shown.items()}
        self._draw_lines(labels.screen, camera, scale, view, ahead)
        for id, path in ahead.items():
            sprite = sprites[id]
            if len(path) > 1:
                marker = token(scale, ALLY, STOP_RADIUS, sprite.identity.name[:1], hollow=True)
                centred(
                    labels.screen,
                    marker,
                    *camera.to_screen(*map_position(view.terrain, path[-1], sprite.size)),
                )
            else:
                label = chip(scale * 0.9, "Waits" if path else "Holds", INK, ALLY, "wait")
                labels.place(label, sprite.box(camera, scale), rank=Rank.DETAIL)

    def _draw_lines(
        self, screen: Surface, camera: Camera, scale: float, view: View, paths: Mapping[int, tuple[Cell, ...]]
    ) -> None:
        key = paths, camera.zoom, scale
        if self._line is None or self._line[0] != key:
            lines = [
                path_points(view.terrain, path, view.units[id].footprint.size, camera.zoom)
                for id, path in paths.items()
                if len(path) > 1
            ]
            self._line = key, stroke(lines, Pen(ALLY, 2 * scale)).fused() if lines else Stroke([])
        self._line[1].draw(screen, camera.origin)


def _ahead(path: tuple[Cell, ...], here: Cell) -> tuple[Cell, ...]:
    nearest = min(range(len(path)), key=lambda index: math.dist(path[index], here), default=0)
    return path[nearest:]
