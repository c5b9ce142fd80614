"""This module draws the parts of the terrain that move: doors and fires."""

from pygame import FRect, Surface

from game.grid.cells import Cell
from game.render.projection import LIFT, SCENERY_MARGIN
from game.render.terrain.image_maths import Field
from game.render.terrain.map_arrays import MapArrays
from game.ui.board.camera import Camera
from game.ui.board.terrain.doors import draw_distant_door, draw_door, find_doors
from game.ui.board.terrain.fire import draw_fire, find_fires
from game.ui.board.terrain.night import Night

DETAILED_ZOOM = 8
"""Below this zoom, doors are dashes and fires are simpler."""


class MovingParts:
    def __init__(self, arrays: MapArrays, night: Night) -> None:
        self.arrays = arrays
        self._darkness = night.darkness
        self._doors = find_doors(arrays, night)
        self._fires = find_fires(arrays)

    def draw(
        self, screen: Surface, camera: Camera, open_doors: frozenset[Cell], light: Field, seconds: float
    ) -> None:
        detailed = camera.zoom >= DETAILED_ZOOM
        seen = FRect(camera.to_map((0, 0)), (screen.width / camera.zoom, screen.height / camera.zoom))
        near, within_smoke = seen.inflate(4, 8), seen.inflate(36, 26 + self.arrays.max_height)
        for door in self._doors:
            x, y = door.cell
            if near.collidepoint(x, y - door.base * LIFT):
                draw = draw_door if detailed else draw_distant_door
                lit = float(light[y + SCENERY_MARGIN, x + SCENERY_MARGIN])
                draw(screen, camera, door, door.cell in open_doors, lit, self._darkness)
        for fire in self._fires:
            if within_smoke.collidepoint(fire.x, fire.y):
                draw_fire(screen, camera, fire, seconds, detailed)
