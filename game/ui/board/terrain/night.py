"""This module relights the daytime picture for dusk, moonlight, lamps and fires."""

import math
from typing import NamedTuple

import numpy as np

from game.grid.cells import Area, Cell
from game.grid.jit import kernel
from game.grid.maps import Map
from game.render.terrain.image_maths import LIFT_STEPS, Field, Pixels, enlarge, ramp, rgb
from game.render.terrain.map_arrays import overlaps
from game.render.terrain.noise import COARSE, DENSITY
from game.render.terrain.palette import INK

Lamps = tuple[tuple[Cell, float], ...]
"""Each lamp has a cell and the radius that it lights, in metres."""

SKIES = ((1, 1, 1, 0), (0.84, 0.72, 0.76, 0.14), (0.53, 0.67, 0.9, 0.5))
"""For day, dusk and night, these are the shares of red, green and blue left, and how grey things look."""
LAMPLIGHT = (1.06, 0.96, 0.74, 0)
FIRELIGHT = (1.15, 0.8, 0.52, 0)
PENUMBRA = 0.9
"""A lamp's light fades over this many metres on either side of its radius."""


class _LightSource(NamedTuple):
    x: float
    y: float
    radius: float
    penumbra: float
    light: tuple[float, ...]

    @property
    def area(self) -> Area:
        return Area(int(self.x), int(self.y), 1, 1).grown(math.ceil(self.radius + self.penumbra))


class Night:
    def __init__(self, map: Map, darkness: float, lamps: Lamps) -> None:
        self.darkness = min(max(darkness, 0), 1)
        self._sky = np.array(
            [np.interp(darkness, (0, 0.5, 1), each) for each in np.transpose(SKIES)], np.float32
        )
        self._sources = [
            _LightSource(x + 0.5, y + 0.5, radius, PENUMBRA, LAMPLIGHT)
            for (x, y), radius in lamps
            if radius > 0
        ]
        for prop in map.props:
            if radius := prop.glow:
                (x, y), (width, height) = prop.at, prop.size
                self._sources.append(
                    _LightSource(x + width / 2, y + height / 2, radius, radius * 0.8, FIRELIGHT)
                )

    def apply(self, day: Pixels, area: Area) -> Pixels:
        """Return the picture of an area at this hour."""
        if not self.darkness:
            return day
        lifted_in = area._replace(height=area.height + math.ceil(int(day[..., 3].max()) / LIFT_STEPS))
        light = np.array([enlarge(channel, DENSITY // COARSE) for channel in self._light(lifted_in)])
        pixels = day.copy()
        _relight(pixels, light, rgb(INK))
        return pixels

    def apply_sky(self, day: Pixels) -> Pixels:
        """Return a flat picture at this hour, without lamps."""
        pixels = day.copy()
        if self.darkness:
            _relight(pixels, self._sky[:, None, None] * np.ones(day.shape[:2], np.float32), rgb(INK))
        return pixels

    def colours(self, day: dict[str, str], cell: Cell) -> dict[str, str]:
        """Return some named colours as they look in a cell at this hour."""
        if not self.darkness:
            return day
        pixels = np.array([[[*rgb(colour)[::-1], 0] for colour in day.values()]], np.uint8)
        light = self._light(Area(*cell, 1, 1)).mean((1, 2), keepdims=True)
        _relight(pixels, light.repeat(len(day), 2), rgb(INK))
        return {name: "#" + pixel[2::-1].tobytes().hex() for name, pixel in zip(day, pixels[0], strict=True)}

    def _light(self, area: Area) -> Field:
        """Return four coarse fields, in the order of the numbers in SKIES."""
        x, y = (
            (start + (np.arange(-1, metres * COARSE + 1) + 0.5) / COARSE).astype(np.float32)
            for start, metres in ((area.x, area.width), (area.y, area.height))
        )
        light = self._sky[:, None, None] * np.ones((len(y), len(x)), np.float32)
        for source in self._sources:
            if overlaps(source.area, area.grown(1)):
                distance = np.hypot(x - source.x, y[:, None] - source.y)
                share = ramp(
                    distance,
                    source.radius + source.penumbra,
                    source.radius - source.penumbra,
                    self.darkness**0.5,
                )
                share *= 0.72 + ramp(distance, source.radius, 0, 0.28)
                target = np.array(source.light, np.float32)[:, None, None] * (
                    1 + ramp(distance, 1.8, 0, 0.16)
                )
                light += (target - light) * share
        return light


@kernel
def _relight(pixels: Pixels, light: Field, ink: Field) -> None:
    """Relight pixels in place. The ink beyond the margin is left as it is."""
    for y in range(pixels.shape[0]):
        for x in range(pixels.shape[1]):
            # A lifted pixel takes the light of the ground that it stands on.
            ground = y + np.int64(pixels[y, x, 3]) * DENSITY // LIFT_STEPS
            red, green, blue = pixels[y, x, 2] - ink[0], pixels[y, x, 1] - ink[1], pixels[y, x, 0] - ink[2]
            grey = red * 0.3 + green * 0.55 + blue * 0.15
            for channel, day in enumerate((red, green, blue)):
                dimmed = (day + (grey - day) * light[3, ground, x]) * light[channel, ground, x]
                pixels[y, x, 2 - channel] = min(max(ink[channel] + dimmed, 0), 255)
