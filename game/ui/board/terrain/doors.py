"""This module draws door leaves, which are drawn each frame because they move."""

from typing import NamedTuple

import numpy as np
from pygame import Rect, Surface

from game.grid.cells import Cell
from game.grid.tiles import TileKind
from game.render.terrain.map_arrays import DOORS, MASONRY, MapArrays, is_kind
from game.render.terrain.palette import HAZARD, INK
from game.ui.board.camera import Camera
from game.ui.board.terrain.fog import fogged_colour
from game.ui.board.terrain.night import Night
from rules.caches import bounded_cache

COLOURS = {
    "ink": INK,
    "stripe": HAZARD,
    "open top": "#9CCCAC",
    "open face": "#446E5C",
    "front top": "#B8705A",
    "front face": "#843E32",
    "seam": "#5A261E",
    "side top": "#9C4E3C",
    "side face": "#74382E",
}


class Door(NamedTuple):
    cell: Cell
    in_east_west_wall: bool
    base: float
    height: float
    face_hidden: bool
    """This is true if a wall just south of the door hides its face."""
    colours: dict[str, str]
    """This is each of COLOURS in the light that falls on this door."""
    pictured: bool
    """The map's own picture shows the doorway, so the door is only a thin bar."""


@bounded_cache(2048)
def _lit_colours(night: Night, cell: Cell) -> dict[str, str]:
    return night.colours(COLOURS, cell)


def find_doors(arrays: MapArrays, night: Night) -> list[Door]:
    cells = arrays.cells(arrays.mask(*DOORS))
    x, y = np.array(cells, np.int64).reshape(-1, 2).T
    walled = is_kind(arrays.at(arrays.kinds, x, y + 1), *MASONRY, TileKind.BUILDING, TileKind.ROCK)
    return [
        Door(
            cell,
            east,
            arrays.level(cell),
            0 if arrays.is_pictured(cell) else arrays.top(cell) - arrays.level(cell),
            hidden,
            _lit_colours(night, cell),
            arrays.is_pictured(cell),
        )
        for cell, east, hidden in zip(cells, arrays.runs_east(x, y).tolist(), walled.tolist(), strict=True)
    ]


def draw_distant_door(
    screen: Surface, camera: Camera, door: Door, is_open: bool, light: float, darkness: float
) -> None:
    if not is_open:
        place = Rect(camera.to_screen(*door.cell, door.base + door.height / 2), (camera.zoom, camera.zoom))
        screen.fill(fogged_colour(door.colours["front top"], light, darkness), place.clip(screen.get_rect()))


def draw_door(
    screen: Surface, camera: Camera, door: Door, is_open: bool, light: float, darkness: float
) -> None:
    """Draw a red leaf that fills the gap if the door is shut, or a green one at right angles if open."""
    x, y = door.cell

    def fill(paint: str, rect: Rect) -> None:
        screen.fill(fogged_colour(door.colours[paint], light, darkness), rect.clip(screen.get_rect()))

    def panel(left: float, north: float, right: float, south: float, high: float, low: float) -> Rect:
        x0, y0 = map(round, camera.to_screen(x + left, y + north, door.base + door.height * high))
        x1, y1 = map(round, camera.to_screen(x + right, y + south, door.base + door.height * low))
        return Rect(x0, y0, max(x1 - x0, 1), max(y1 - y0, 1))

    def leaf(plan: tuple[float, float, float, float], high: float, low: float, top: str, face: str) -> None:
        left, _, right, south = plan
        fill("ink", panel(*plan, high, low).inflate(2, 2))
        fill(face, panel(left, south, right, south, high, low))
        fill(top, panel(*plan, high, high))

    if door.pictured:
        across, along = (0.03, 0.42, 0.97, 0.58), (0.42, 0.03, 0.58, 0.97)
        swung = (0.03, 0.42, 0.15, 1.2) if door.in_east_west_wall else (0.42, 0.03, 1.2, 0.15)
        bar = panel(*(swung if is_open else across if door.in_east_west_wall else along), 0, 0)
        fill("ink", bar.inflate(2, 2))
        fill("open top" if is_open else "stripe", bar)
    elif is_open:
        plan = (0.02, 0.55, 0.2, 1.4) if door.in_east_west_wall else (0.82, -0.1, 1.7, 0.08)
        leaf(plan, 0.55, 0, "open top", "open face")
    elif door.in_east_west_wall:
        leaf((0, 0.35, 1, 0.75), 0.95, 0, "front top", "front face")
        fill("seam", panel(0.48, 0.75, 0.52, 0.75, 0.95, 0))
        fill("stripe", panel(0.14, 0.75, 0.86, 0.75, 0.58, 0.42))
    else:
        leaf((0.24, 0.02, 0.76, 0.96), 1, 1 if door.face_hidden else 0, "side top", "side face")
        fill("stripe", panel(0.43, 0.16, 0.57, 0.84, 1, 1))
