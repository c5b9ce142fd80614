"""Warm where seen, cold where not."""

import numpy as np
from numpy.typing import NDArray
from pygame import Color, Surface, surfarray

from game.grid.compiled import kernel
from game.grid.tiles import Kind
from game.ui.board.camera import MARGIN
from game.ui.board.terrain.fields import LIFT_STEPS, Field, Mask, Pixels, neighbours
from game.ui.board.terrain.palette import INK
from game.ui.board.terrain.site import Site

EASING = 0.3
"""Seconds."""
BULK = {Kind.ROCK: 3, Kind.CONTAINER: 1, Kind.TANK: 6, Kind.WRECK: 3, Kind.MACHINERY: 3}
"""How many cells light carries on into a solid thing whose edge is seen.

Buildings are left out, because a lit roof would promise that nobody stands on it.
"""
HATCH = 8
"""Pixels between the diagonal lines over the unseen. It divides the side of a chunk at every zoom."""


class Fog:
    """How brightly each cell of a site is lit, from 0 to 1, as that changes over time."""

    def __init__(self) -> None:
        self._visible: Mask | None = None
        self._stale = True
        self._ease = False
        self._start = 0.0
        self._before: Field | None = None
        self._after: Field = np.ones((1, 1), np.float32)
        self._now = self._after

    def set(self, visible: Mask | None, ease: bool) -> None:
        if visible is None or self._visible is None:
            unchanged = visible is self._visible
        else:
            unchanged = np.array_equal(visible, self._visible)
        if not unchanged:
            # Nothing fades from a state that was never drawn, or from one that was to be cut away.
            self._ease = ease and (self._ease or not self._stale)
            self._visible, self._stale = None if visible is None else visible.copy(), True
        elif not ease:
            self._ease, self._before = False, None

    def light(self, site: Site, seconds: float) -> Field:
        """The very same array for as long as nothing changes."""
        if self._stale:
            self._before = self._now if self._ease else None
            self._after, self._start, self._stale = _light(site, self._visible), seconds, False
        progress = (seconds - self._start) / EASING
        if self._before is None or not 0 <= progress < 1:
            self._before, self._now = None, self._after
        else:
            self._now = self._before + (self._after - self._before) * np.float32(progress)
        return self._now


def _light(site: Site, visible: Mask | None) -> Field:
    if visible is None:
        return np.ones(site.kinds.shape, np.float32)
    lit = np.pad(np.pad(visible, 1, "edge"), MARGIN - 1)
    lit |= _grown(lit) & (site.heights > 0)
    for kind, depth in BULK.items():
        solid = site.mask(kind)
        for _ in range(depth if (lit & solid).any() else 0):
            lit |= _grown(lit & solid) & solid
    # A cell always stays on its own side of a half, so that one seen alone still shows.
    return (np.sum(neighbours(lit), 0, np.float32) * 0.06 + lit * np.float32(0.46)).astype(np.float32)


def _grown(mask: Mask) -> Mask:
    tall = mask.copy()
    tall[1:] |= mask[:-1]
    tall[:-1] |= mask[1:]
    grown = tall.copy()
    grown[:, 1:] |= tall[:, :-1]
    grown[:, :-1] |= tall[:, 1:]
    return grown


def graded(colour: str, light: float) -> Color:
    warm = Color(colour)
    return Color(_cold(warm.r, warm.g, warm.b)).lerp(warm, min(max(light * 1.6 - 0.3, 0), 1))


def warm_up() -> None:
    """Has the kernels compiled, so that the first frame doesn't have to."""
    light = np.ones((3, 3), np.float32)
    grade(Surface((2, 2), 0, 32), np.zeros((2, 2, 4), np.uint8), light, light, 2)
    graded(INK, 0)


def grade(surface: Surface, warm: Pixels, light: Field, before: Field, zoom: int) -> None:
    """Writes a chunk into a surface, skipping the cells whose light is as it was before.

    The light starts a cell above and to the left of the chunk, and runs as far below it as is lifted into it.
    """
    _grade(warm.view(np.uint32)[..., 0], light, light != before, zoom, surfarray.pixels2d(surface).T)


@kernel
def _cold(red: int, green: int, blue: int) -> tuple[int, int, int]:
    """The grade of the unseen. It leaves the ink beyond the margin as it is."""
    grey = (red * 77 + green * 141 + blue * 38) >> 8
    return (
        5 + ((grey * 72 + red * 52) >> 8),
        7 + ((grey * 98 + green * 52) >> 8),
        10 + ((grey * 142 + blue * 52) >> 8),
    )


@kernel
def _grade(warm: NDArray[np.uint32], light: Field, changed: Mask, zoom: int, out: NDArray[np.uint32]) -> None:
    cells = len(warm) // zoom
    reach = len(light) - cells
    shares = np.empty(zoom, np.int32)
    step = np.float32(1 / zoom)
    for row in range(cells):
        for column in range(cells):
            dirty, darkest, brightest = False, 1.0, 0.0
            for j in range(row, row + reach + 1):
                for i in range(column, column + 3):
                    dirty |= changed[j, i]
                    darkest, brightest = min(darkest, light[j, i]), max(brightest, light[j, i])
            if not dirty:
                continue
            left = column * zoom
            for y in range(row * zoom, row * zoom + zoom):
                source, target = warm[y, left : left + zoom], out[y, left : left + zoom]
                if darkest > 0.99 or brightest == 0:
                    for x in range(zoom):
                        shares[x] = 256 * (brightest > 0)
                else:
                    for x in range(zoom):
                        # A lifted pixel takes the light of the ground that it stands on.
                        v = (y + 0.5) * step + 0.5 + (source[x] >> 24) * (1 / LIFT_STEPS)
                        u = (left + x + 0.5) * step + 0.5
                        j, i = min(int(v), len(light) - 2), int(u)
                        north = light[j, i] + (light[j, i + 1] - light[j, i]) * (u - i)
                        south = light[j + 1, i] + (light[j + 1, i + 1] - light[j + 1, i]) * (u - i)
                        shares[x] = min(max((north + (south - north) * (v - j)) * 410 - 77, 0.0), 256.0)
                for x in range(zoom):
                    red, green, blue = source[x] >> 16 & 255, source[x] >> 8 & 255, source[x] & 255
                    cold_red, cold_green, cold_blue = _cold(red, green, blue)
                    seen = shares[x]
                    unseen = (256 - seen) * (231 if (left + x + y) & (HATCH - 1) < 2 else 256) >> 8
                    red = (red * seen + cold_red * unseen) >> 8
                    green = (green * seen + cold_green * unseen) >> 8
                    blue = (blue * seen + cold_blue * unseen) >> 8
                    target[x] = 0xFF000000 | red << 16 | green << 8 | blue
