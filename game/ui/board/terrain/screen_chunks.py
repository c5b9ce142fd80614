"""Squares of terrain as they are on screen: opaque, scaled and graded."""

import math

import numpy as np
from pygame import Surface

from game.grid.cells import Area
from game.render.surfaces import opaque_surface
from game.render.terrain.image_maths import LIFT_STEPS, Field, Pixels
from game.render.terrain.map_arrays import MapArrays
from game.ui.board.terrain.fog import grade


class ScreenChunk:
    def __init__(self, square: Area, warm: Pixels, darkness: float) -> None:
        self.zoom = len(warm) // square.width
        self._darkness = darkness
        self._warm = warm
        self._surface = opaque_surface(warm.shape[:2])
        lifted = math.ceil(int(warm.view(np.uint32).max() >> 24) / LIFT_STEPS)
        self._ground = square._replace(height=square.height + lifted).grown(1)
        self._site_light: Field | None = None
        self._light: Field = np.full((self._ground.height, self._ground.width), -1, np.float32)

    def lit_by(self, site: MapArrays, light: Field) -> Surface:
        if light is not self._site_light:
            before, self._light, self._site_light = self._light, site.cut(light, self._ground), light
            grade(self._surface, self._warm, self._light, before, self.zoom, self._darkness)
        return self._surface
