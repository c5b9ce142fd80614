"""This module holds squares of terrain as they are on screen: opaque, scaled and fogged."""

import math

import numpy as np
from pygame import Surface

from game.grid.cells import Area
from game.render.surfaces import opaque_surface
from game.render.terrain.image_maths import LIFT_STEPS, Field, Pixels
from game.render.terrain.map_arrays import MapArrays
from game.ui.board.terrain.fog import apply_fog


class ScreenChunk:
    def __init__(self, square: Area, clear: Pixels, darkness: float) -> None:
        self.zoom = len(clear) // square.width
        self._darkness = darkness
        self._clear = clear
        self._surface = opaque_surface(clear.shape[:2])
        lifted = math.ceil(int(clear.view(np.uint32).max() >> 24) / LIFT_STEPS)
        self._ground = square._replace(height=square.height + lifted).grown(1)
        self._map_light: Field | None = None
        self._light: Field = np.full((self._ground.height, self._ground.width), -1, np.float32)

    def lit_by(self, arrays: MapArrays, light: Field) -> Surface:
        if light is not self._map_light:
            before, self._light, self._map_light = self._light, arrays.cut(light, self._ground), light
            apply_fog(self._surface, self._clear, self._light, before, self.zoom, self._darkness)
        return self._surface
