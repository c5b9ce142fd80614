"""Door leaves, which are drawn each frame because they move."""

from typing import NamedTuple

import numpy as np
from pygame import Rect, Surface

from game.grid.cells import Cell
from game.ui.board.camera import Camera
from game.ui.board.terrain.fog import graded
from game.ui.board.terrain.palette import HAZARD, INK
from game.ui.board.terrain.site import DOORS, Site


class Door(NamedTuple):
    cell: Cell
    in_east_west_wall: bool
    base: float
    height: float


def find_doors(site: Site) -> list[Door]:
    cells = site.cells(site.mask(*DOORS))
    x, y = np.array(cells, np.int64).reshape(-1, 2).T
    return [
        Door(cell, east, site.level(cell), site.top(cell) - site.level(cell))
        for cell, east in zip(cells, site.runs_east(x, y).tolist(), strict=True)
    ]


def draw_door(screen: Surface, camera: Camera, door: Door, is_open: bool, light: float) -> None:
    """Shut, a red leaf fills the gap. Open, a green one stands at right angles and the gap is clear."""
    x, y = door.cell

    def fill(colour: str, rect: Rect) -> None:
        screen.fill(graded(colour, light), rect.clip(screen.get_rect()))

    def panel(left: float, north: float, right: float, south: float, high: float, low: float) -> Rect:
        x0, y0 = map(round, camera.to_screen(x + left, y + north, door.base + door.height * high))
        x1, y1 = map(round, camera.to_screen(x + right, y + south, door.base + door.height * low))
        return Rect(x0, y0, max(x1 - x0, 1), max(y1 - y0, 1))

    def leaf(plan: tuple[float, float, float, float], high: float, low: float, top: str, face: str) -> None:
        left, _, right, south = plan
        fill(INK, panel(*plan, high, low).inflate(2, 2))
        fill(face, panel(left, south, right, south, high, low))
        fill(top, panel(*plan, high, high))

    if is_open:
        plan = (0.02, 0.55, 0.2, 1.4) if door.in_east_west_wall else (0.8, -0.12, 1.6, 0.06)
        leaf(plan, 0.7, 0, "#9CD8B0", "#3F7A62")
    elif door.in_east_west_wall:
        leaf((0, 0.35, 1, 0.75), 0.95, 0, "#D87850", "#94402C")
        fill("#5A261E", panel(0.48, 0.75, 0.52, 0.75, 0.95, 0))
        fill(HAZARD, panel(0.14, 0.75, 0.86, 0.75, 0.58, 0.42))
    else:
        # The wall to the south hides this leaf's face.
        leaf((0.24, 0.02, 0.76, 0.96), 1, 1, "#B85434", "#94402C")
        fill(HAZARD, panel(0.43, 0.16, 0.57, 0.84, 1, 1))
