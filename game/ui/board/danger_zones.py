"""Ground that is about to be struck is washed with a colour and outlined."""

import numpy as np

from game.grid.cells import Cell, Footprint
from game.grid.footing import occupancy
from game.grid.terrain import Terrain
from game.ui.board.line_drawing import Pen, Stroke, stroke, wash
from game.ui.board.reach_outlines import outline
from rules.caches import bounded_cache


@bounded_cache(16)
def danger_zone(
    cells: frozenset[Cell], terrain: Terrain, zoom: int, pen: Pen, opacity: float = 0.4
) -> Stroke:
    inside = occupancy(terrain, (Footprint(*cell) for cell in cells))
    loops = [np.vstack([loop.points, loop.points[:1]]) * zoom for loop in outline(terrain, inside)]
    return Stroke([wash(loops, pen.colour, opacity), *stroke(loops, pen).fused().dabs])
