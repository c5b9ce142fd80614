"""Warm where seen, cold where not."""

import numpy as np
from numpy.typing import NDArray
from pygame import Color, Surface
from pygame.surfarray import pixels2d  # pygame.surfarray loads lazily, which is not safe across threads

from game.grid.jit import kernel
from game.grid.tiles import TileKind
from game.render.projection import MARGIN
from game.render.surfaces import opaque_surface
from game.render.terrain.image_maths import LIFT_STEPS, Field, Mask, Pixels, neighbours
from game.render.terrain.map_arrays import MapArrays
from game.render.terrain.palette import INK
from rules.caches import bounded_cache

EASING = 0.3
"""Seconds."""
BULK = {TileKind.ROCK: 3, TileKind.CONTAINER: 1, TileKind.TANK: 6, TileKind.WRECK: 3, TileKind.MACHINERY: 3}
"""How many cells light carries on into a solid thing whose edge is seen.

Buildings are left out, because a lit roof would promise that nobody stands on it.
"""
CONTRAST = 1.6
"""How much the soft edge of the light is sharpened."""
HATCH = 8
"""Pixels between the diagonal lines over the unseen. It divides the side of a pane at every zoom."""
GLOOM = 0.42
"""How much nearer to ink the unseen is at night, when what is seen is blue as well."""
INK_RED, INK_GREEN, INK_BLUE = bytes.fromhex(INK[1:])

Packed = NDArray[np.uint32]
Shares = NDArray[np.int32]
"""How much is seen, in 256ths. Not yet clamped."""


class Fog:
    """How brightly each cell of a site is lit, from 0 to 1, as that changes over time."""

    def __init__(self) -> None:
        self._visible: Mask | None = None
        self._site: MapArrays | None = None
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

    def light(self, site: MapArrays, seconds: float) -> Field:
        """The very same array for as long as nothing changes."""
        if site is not self._site:
            self._site, self._stale = site, True
        if self._stale:
            self._before = self._now if self._ease else None
            self._after, self._start, self._stale = _light(site, self._visible), seconds, False
        progress = (seconds - self._start) / EASING
        if self._before is None or not 0 <= progress < 1:
            self._before, self._now = None, self._after
        else:
            self._now = self._before + (self._after - self._before) * np.float32(progress)
        return self._now


def _light(site: MapArrays, visible: Mask | None) -> Field:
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


@bounded_cache(256)
def graded(colour: str, light: float, darkness: float) -> Color:
    warm = Color(colour)
    cold = Color(_cold(warm.r, warm.g, warm.b)).lerp(INK, GLOOM * darkness)
    return cold.lerp(warm, min(max((light - 0.5) * CONTRAST + 0.5, 0), 1))


def warm_up() -> None:
    """Has the kernels compiled, so that the first frame doesn't have to."""
    light = np.ones((3, 3), np.float32)
    grade(opaque_surface((2, 2)), np.zeros((2, 2, 4), np.uint8), light, -light, 2, 0)
    graded(INK, 0, 0)


def grade(surface: Surface, warm: Pixels, light: Field, before: Field, zoom: int, darkness: float) -> None:
    """Writes a square into a surface, skipping the cells whose light is as it was before.

    The light starts a cell above and to the left of the square, and runs as far below as is lifted into it.
    """
    changed = light != before
    if changed.any():
        shares = _widened((light - 0.5) * (CONTRAST * 256) + 128, zoom).astype(np.int32)
        gloom = round(GLOOM * darkness * 256)
        _grade(warm.view(np.uint32).reshape(len(warm), -1), shares, changed, zoom, gloom, pixels2d(surface).T)


def _widened(light: Field, zoom: int) -> Field:
    """Interpolates each row of cells into the pixels of all but its outer two."""
    centres = (np.arange((light.shape[1] - 2) * zoom, dtype=np.float32) + 0.5) / zoom + 0.5
    west = centres.astype(np.int32)
    return np.asarray(light.take(west, 1) + np.diff(light).take(west, 1) * (centres % 1), np.float32)


@kernel
def _cold(red: int, green: int, blue: int) -> tuple[int, int, int]:
    """The grade of the unseen. It leaves the ink beyond the margin as it is."""
    grey = (red * 77 + green * 141 + blue * 38) >> 8 & 255
    return (
        5 + ((grey * 72 + red * 52) >> 8),
        7 + ((grey * 98 + green * 52) >> 8),
        10 + ((grey * 142 + blue * 52) >> 8),
    )


@kernel
def _grade(warm: Packed, shares: Shares, changed: Mask, zoom: int, gloom: int, out: Packed) -> None:
    cells = len(warm) // zoom
    reach = len(shares) - cells
    seen, hatch = np.empty(len(warm), np.int32), np.empty(len(warm) + HATCH, np.int32)
    for x in range(len(hatch)):
        hatch[x] = 231 - gloom * 9 // 8 if x % HATCH < 2 else 256 - gloom
    for row in range(cells):
        first, last = cells, 0
        for j in range(row, row + reach + 1):
            for i in range(cells + 2):
                if changed[j, i]:
                    first, last = min(first, max(i - 2, 0)), max(last, min(i + 1, cells))
        left, right = first * zoom, last * zoom
        for y in range(row * zoom, row * zoom + zoom if first < last else 0):
            _look_up(warm[y, left:right], shares, left, (2 * y + 1) * 128 // zoom + 128, seen)
            _mix(warm[y, left:right], seen, hatch[(left + y) % HATCH :], gloom, out[y, left:right])


@kernel
def _look_up(pixels: Packed, shares: Shares, left: int, depth: int, seen: Shares) -> None:
    """The share of each pixel of a row that is seen. `depth` is the row's place in `shares`, in 256ths."""
    north, south = shares[depth >> 8, left:], shares[(depth >> 8) + 1, left:]
    for x in range(len(pixels)):
        seen[x] = north[x] + ((south[x] - north[x]) * (depth & 255) >> 8)
    for x in range(len(pixels)):
        # A lifted pixel takes the light of the ground that it stands on.
        lift = np.int64(pixels[x]) >> 24
        if lift:
            ground = depth + lift * (256 // LIFT_STEPS)
            upper, lower = shares[ground >> 8, left + x], shares[(ground >> 8) + 1, left + x]
            seen[x] = upper + ((lower - upper) * (ground & 255) >> 8)


@kernel
def _mix(pixels: Packed, seen: Shares, hatch: Shares, gloom: int, out: Packed) -> None:
    for x in range(len(pixels)):
        red, green, blue = pixels[x] >> 16 & 255, pixels[x] >> 8 & 255, pixels[x] & 255
        cold_red, cold_green, cold_blue = _cold(red, green, blue)
        # The masks change nothing, but tell the compiler that narrow multiplications will do.
        warm = min(max(seen[x], 0), 256) & 511
        cold = ((256 - warm) * (hatch[x] & 511) >> 8) & 511
        ink = ((256 - warm) * (gloom & 255) >> 8) & 255
        red = (red * warm + cold_red * cold + INK_RED * ink) & 0xFF00
        green = (green * warm + cold_green * cold + INK_GREEN * ink) & 0xFF00
        blue = (blue * warm + cold_blue * cold + INK_BLUE * ink) & 0xFF00
        out[x] = 0xFF000000 | red << 8 | green | blue >> 8
