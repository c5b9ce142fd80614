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
        self._fogged = self.shown = opaque_surface(clear.shape[:2])
        self.lit_at = 0.0
        self.may_lag = False
        """Whether it may be shown as it is, although the fog has changed since."""
        self._overlays = [each for each in overlays if overlaps(each.area, square)]
        middle = square.x + square.width / 2, square.y + square.height / 2
        self._camera = Camera(self._fogged.size, *middle, self.zoom)
        lifted = math.ceil(int(clear.view(np.uint32).max() >> 24) / LIFT_STEPS)
        self._ground = square._replace(height=square.height + lifted).grown(1)
        self._map_light: Field | None = None
        self._light: Field = np.full((self._ground.height, self._ground.width), -1, np.float32)

    def lit_by(self, arrays: MapArrays, light: Field) -> Surface:
        self.relight(arrays, light)
        return self.shown

    def relight(self, arrays: MapArrays, light: Field) -> bool:
        """Bring its fog up to date, and return whether that changed it."""
        self.may_lag = True
        if light is self._map_light:
            return False
        before, self._light, self._map_light = self._light, arrays.cut(light, self._ground), light
        if np.array_equal(self._light, before):
            return False
        apply_fog(self._fogged, self._clear, self._light, before, self.zoom, self._darkness)
        self.shown = self._fogged.copy() if self._overlays else self._fogged
        for overlay in self._overlays:
            overlay.draw(self.shown, self._camera)
        return True
