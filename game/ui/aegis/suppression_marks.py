"""Ground under suppressing fire is strewn with chevrons that point away from the gun, and has no outline."""

import math

import numpy as np
from pygame import Surface, Vector2

from game.grid.areas import Cone
from game.grid.terrain import Terrain
from game.render.theme import INK
from game.ui.board.line_drawing import Stroke
from game.ui.board.unit_sprites import map_position
from game.ui.toolkit.canvas import Canvas
from rules.caches import bounded_cache

OWN_FIRE = "#FFB340"
LEAST_SPACING = 22
"""Chevrons are at least this many pixels apart, however far out the camera is."""
SMALLEST, LARGEST = 20, 28
TURN_DEGREES = 10
CHEVRON = ((0.42, 0), (-0.12, 0.36), (-0.34, 0.26), (0.02, 0), (-0.34, -0.26), (-0.12, -0.36))


@bounded_cache(8)
def suppressed_ground(cone: Cone, terrain: Terrain, colour: str, zoom: int, scale: float) -> Stroke:
    rows, columns = np.nonzero(cone.cells(terrain))
    stride = math.ceil(LEAST_SPACING * scale / zoom)
    marked = (rows % stride == 0) & (columns % stride == 0) & ((rows + columns) // stride % 2 == 0)
    side = round(min(max(zoom / 2, SMALLEST * scale), LARGEST * scale))
    gun, dabs = Vector2(cone.origin.cell) + Vector2((cone.origin.size - 1) / 2), []
    for cell in zip(columns[marked].tolist(), rows[marked].tolist(), strict=True):
        degrees = TURN_DEGREES * round((cell - gun).as_polar()[1] / TURN_DEGREES)
        chevron = _chevron(colour, side, degrees)
        dabs.append((chevron, chevron.get_rect(center=map_position(terrain, cell) * zoom).topleft))
    return Stroke(dabs)


@bounded_cache(64)
def _chevron(colour: str, side: int, degrees: int) -> Surface:
    canvas = Canvas(1, side, side)
    corners = ((Vector2(each).rotate(degrees) + Vector2(0.5)) * side for each in CHEVRON)
    canvas.polygon([(each.x, each.y) for each in corners], colour, INK, opacity=0.9)
    return canvas.surface
