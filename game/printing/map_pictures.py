"""This module pictures any rectangle of a map from straight above, painted or as a grey plan."""

import io
import math

import numpy as np
from PIL import Image

from game.grid.cells import Area
from game.grid.terrain import Terrain
from game.printing.grey_terrain import REPEAT, GroundPlan, hatched
from game.render.terrain.map_arrays import MapArrays, intersection
from game.render.terrain.noise import DENSITY
from game.render.terrain.painter import CHUNK_METRES, covering_squares, paint_area
from rules.caches import instance_cache

PIXELS_PER_MM = 4
LIGHTER = (255 * np.linspace(0, 1, 256) ** 0.72).round().astype(np.uint8)
"""Ink is darker than a screen, and the grid has to show in the shadows."""
KEPT_CHUNKS = 72
"""This is two rows across the widest map, since the next row of pages needs them again."""


class PaintedGround:
    def __init__(self, terrain: Terrain, extent: Area, scale: float) -> None:
        site = MapArrays(terrain.map)
        self._site, self._extent = site.with_rubble(terrain.rubble) if terrain.rubble else site, extent
        self.zoom = max(DENSITY, round(scale * PIXELS_PER_MM))
        """A cell is this many pixels: enlarged here, as a printer might show the painter's as squares."""
        self._chunk = instance_cache(KEPT_CHUNKS)(self._paint)

    def picture(self, area: Area) -> Image.Image:
        whole = Image.new("RGB", (area.width * DENSITY, area.height * DENSITY))
        for square in covering_squares(
            CHUNK_METRES, area.x, area.y, area.x + area.width, area.y + area.height
        ):
            part = intersection(square, self._extent)
            whole.paste(self._chunk(part), ((part.x - area.x) * DENSITY, (part.y - area.y) * DENSITY))
        return whole.resize((area.width * self.zoom, area.height * self.zoom), Image.Resampling.BICUBIC)

    def _paint(self, part: Area) -> Image.Image:
        return Image.fromarray(LIGHTER.take(paint_area(self._site, part, flat=True)[..., 2::-1]))


class GreyGround:
    def __init__(self, ground_plan: GroundPlan, scale: float) -> None:
        self._ground = ground_plan.ground
        self.zoom = REPEAT * math.ceil(scale * PIXELS_PER_MM / REPEAT)
        """A cell is a whole number of hatchings, so that they run on from page to page."""

    def picture(self, area: Area) -> Image.Image:
        cells = self._ground[area.y : area.y + area.height, area.x : area.x + area.width]
        return Image.fromarray(hatched(cells.repeat(self.zoom, 0).repeat(self.zoom, 1)))


def encoded(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    if picture.mode == "L":
        picture.save(file, "PNG", compress_level=1)
    else:
        picture.save(file, "JPEG", quality=85)
    return file.getvalue()
