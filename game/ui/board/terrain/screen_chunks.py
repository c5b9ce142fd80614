"""This module holds squares of terrain as they are on screen: opaque, scaled and fogged."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
from pygame import Surface

from game.grid.cells import Area
from game.render.surfaces import opaque_surface
from game.render.terrain.image_maths import LIFT_STEPS, Field, Pixels
from game.render.terrain.map_arrays import MapArrays, overlaps
from game.ui.board.camera import Camera
from game.ui.board.terrain.fog import apply_fog


class Overlay(NamedTuple):
    """This lies over the fog and never changes, so it is drawn into the squares and not in each frame."""

    area: Area
    draw: Callable[[Surface, Camera], None]


class ScreenChunk:
    def __init__(self, square: Area, clear: Pixels, darkness: float, overlays: Iterable[Overlay]) -> None:
        self.zoom = len(clear) // square.width
        self._darkness = darkness
        self._clear = clear
        self._fogged = self._shown = opaque_surface(clear.shape[:2])
        self._overlays = [each for each in overlays if overlaps(each.area, square)]
        middle = square.x + square.width / 2, square.y + square.height / 2
        self._camera = Camera(self._fogged.size, *middle, self.zoom)
        lifted = math.ceil(int(clear.view(np.uint32).max() >> 24) / LIFT_STEPS)
        self._ground = square._replace(height=square.height + lifted).grown(1)
        self._map_light: Field | None = None
        self._light: Field = np.full((self._ground.height, self._ground.width), -1, np.float32)

    def lit_by(self, arrays: MapArrays, light: Field) -> Surface:
        if light is not self._map_light:
            before, self._light, self._map_light = self._light, arrays.cut(light, self._ground), light
            if not np.array_equal(self._light, before):
                apply_fog(self._fogged, self._clear, self._light, before, self.zoom, self._darkness)
                self._shown = self._fogged.copy() if self._overlays else self._fogged
                for overlay in self._overlays:
                    overlay.draw(self._shown, self._camera)
        return self._shown
