"""This module applies the fog of war, which turns unseen terrain dark and blue."""

import numpy as np
from numpy.typing import NDArray
from pygame import Color, Surface
from pygame.surfarray import pixels2d  # pygame.surfarray loads lazily, which is not safe across threads

from game.grid.jit import kernel
from game.grid.tiles import TileKind
from game.render.projection import EDGE_FADE, SCENERY_MARGIN
from game.render.surfaces import opaque_surface
from game.render.terrain.image_maths import LIFT_STEPS, Field, Mask, Pixels, neighbours
from game.render.terrain.map_arrays import MapArrays
from game.render.terrain.palette import INK
from rules.caches import bounded_cache

FADE_SECONDS = 0.3
"""A change in the fog fades in over this many seconds."""
LIGHT_PENETRATION = {
    TileKind.ROCK: 3,
    TileKind.CONTAINER: 1,
    TileKind.TANK: 6,
    TileKind.WRECK: 3,
    TileKind.MACHINERY: 3,
}
"""Light carries this many cells into a solid thing whose edge is seen.

Buildings are left out, because a lit roof would promise that nobody stands on it.
"""
CONTRAST = 1.6
"""The soft edge of the light is sharpened by this factor."""
HATCH_SPACING = 8
"""The diagonal lines over the unseen are this many pixels apart.

It divides the side of a screen chunk at every zoom.
"""
NIGHT_DIMMING = 0.42
"""The unseen is this much nearer to ink at night, when what is seen is blue as well."""
INK_RED, INK_GREEN, INK_BLUE = bytes.fromhex(INK[1:])

Packed = NDArray[np.uint32]
Shares = NDArray[np.int32]
"""These say how much is seen, in 256ths. They are not yet clamped."""


class Fog:
    """This tracks how brightly each cell of a map is lit, from 0 to 1, as that changes over time."""

    def __init__(self) -> None:
        self._visible: Mask | None = None
        self._arrays: MapArrays | None = None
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

    def light(self, arrays: MapArrays, seconds: float) -> Field:
        """Return each cell's light. It is the very same array for as long as nothing changes."""
        if arrays is not self._arrays:
            self._arrays, self._stale = arrays, True
        if self._stale:
            self._before = self._now if self._ease else None
            self._after, self._start, self._stale = _cell_light(arrays, self._visible), seconds, False
        progress = (seconds - self._start) / FADE_SECONDS
        if self._before is None or not 0 <= progress < 1:
            self._before, self._now = None, self._after
        else:
            self._now = self._before + (self._after - self._before) * np.float32(progress)
        return self._now


def _cell_light(arrays: MapArrays, visible: Mask | None) -> Field:
    if visible is None:
        return np.ones(arrays.kinds.shape, np.float32)
    lit = np.pad(visible, SCENERY_MARGIN, "edge")
    lit |= _dilated(lit) & (arrays.heights > 0)
    for kind, depth in LIGHT_PENETRATION.items():
        solid = arrays.mask(kind)
        for _ in range(depth if (lit & solid).any() else 0):
            lit |= _dilated(lit & solid) & solid
    # A cell always stays on its own side of a half, so that one seen alone still shows.
    light = np.sum(neighbours(lit), 0, np.float32) * 0.06 + lit * np.float32(0.46)
    return (light * _edge_fade(visible.shape)).astype(np.float32)


@bounded_cache(2)
def _edge_fade(shape: tuple[int, ...]) -> Field:
    """Return a field that is 1 on a map of this shape, and falls to 0 in the margin."""
    fade = np.pad(np.ones(shape, np.float32), 2 * EDGE_FADE, "linear_ramp")
    return np.pad(fade, SCENERY_MARGIN - 2 * EDGE_FADE)


def _dilated(mask: Mask) -> Mask:
    tall = mask.copy()
    tall[1:] |= mask[:-1]
    tall[:-1] |= mask[1:]
    grown = tall.copy()
    grown[:, 1:] |= tall[:, :-1]
    grown[:, :-1] |= tall[:, 1:]
    return grown


@bounded_cache(256)
def fogged_colour(colour: str, light: float, darkness: float) -> Color:
    clear = Color(colour)
    fogged = Color(_unseen_colour(clear.r, clear.g, clear.b)).lerp(INK, NIGHT_DIMMING * darkness)
    return fogged.lerp(clear, min(max((light - 0.5) * CONTRAST + 0.5, 0), 1))


def warm_up() -> None:
    """Compile the kernels, so that the first frame doesn't have to."""
    light = np.ones((3, 3), np.float32)
    apply_fog(opaque_surface((2, 2)), np.zeros((2, 2, 4), np.uint8), light, -light, 2, 0)
    fogged_colour(INK, 0, 0)


def apply_fog(
    surface: Surface, clear: Pixels, light: Field, before: Field, zoom: int, darkness: float
) -> None:
    """Write a fogged square into a surface, skipping the cells whose light is as it was before.

    The light starts a cell above and to the left of the square, and runs as far below as is lifted into it.
    """
    changed = light != before
    if changed.any():
        shares = _interpolate_rows((light - 0.5) * (CONTRAST * 256) + 128, zoom).astype(np.int32)
        dimming = round(NIGHT_DIMMING * darkness * 256)
        _apply_fog(
            clear.view(np.uint32).reshape(len(clear), -1), shares, changed, zoom, dimming, pixels2d(surface).T
        )


def _interpolate_rows(light: Field, zoom: int) -> Field:
    """Interpolate each row of cells into the pixels of all but its outer two."""
    centres = (np.arange((light.shape[1] - 2) * zoom, dtype=np.float32) + 0.5) / zoom + 0.5
    west = centres.astype(np.int32)
    return np.asarray(light.take(west, 1) + np.diff(light).take(west, 1) * (centres % 1), np.float32)


@kernel
def _unseen_colour(red: int, green: int, blue: int) -> tuple[int, int, int]:
    """Return a colour as it looks unseen. The ink beyond the margin stays as it is."""
    grey = (red * 77 + green * 141 + blue * 38) >> 8 & 255
    return (
        5 + ((grey * 72 + red * 52) >> 8),
        7 + ((grey * 98 + green * 52) >> 8),
        10 + ((grey * 142 + blue * 52) >> 8),
    )


@kernel
def _apply_fog(clear: Packed, shares: Shares, changed: Mask, zoom: int, dimming: int, out: Packed) -> None:
    cells = len(clear) // zoom
    reach = len(shares) - cells
    seen, hatch = np.empty(len(clear), np.int32), np.empty(len(clear) + HATCH_SPACING, np.int32)
    for x in range(len(hatch)):
        hatch[x] = 231 - dimming * 9 // 8 if x % HATCH_SPACING < 2 else 256 - dimming
    for row in range(cells):
        first, last = cells, 0
        for j in range(row, row + reach + 1):
            for i in range(cells + 2):
                if changed[j, i]:
                    first, last = min(first, max(i - 2, 0)), max(last, min(i + 1, cells))
        left, right = first * zoom, last * zoom
        for y in range(row * zoom, row * zoom + zoom if first < last else 0):
            _sample_shares(clear[y, left:right], shares, left, (2 * y + 1) * 128 // zoom + 128, seen)
            _blend_row(
                clear[y, left:right], seen, hatch[(left + y) % HATCH_SPACING :], dimming, out[y, left:right]
            )


@kernel
def _sample_shares(pixels: Packed, shares: Shares, left: int, depth: int, seen: Shares) -> None:
    """Fill `seen` with how much of each pixel of a row is seen.

    `depth` is the row's place in `shares`, in 256ths.
    """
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
def _blend_row(pixels: Packed, seen: Shares, hatch: Shares, dimming: int, out: Packed) -> None:
    for x in range(len(pixels)):
        red, green, blue = pixels[x] >> 16 & 255, pixels[x] >> 8 & 255, pixels[x] & 255
        fog_red, fog_green, fog_blue = _unseen_colour(red, green, blue)
        # The masks change nothing, but tell the compiler that narrow multiplications will do.
        clear = min(max(seen[x], 0), 256) & 511
        fogged = ((256 - clear) * (hatch[x] & 511) >> 8) & 511
        ink = ((256 - clear) * (dimming & 255) >> 8) & 255
        red = (red * clear + fog_red * fogged + INK_RED * ink) & 0xFF00
        green = (green * clear + fog_green * fogged + INK_GREEN * ink) & 0xFF00
        blue = (blue * clear + fog_blue * fogged + INK_BLUE * ink) & 0xFF00
        out[x] = 0xFF000000 | red << 8 | green | blue >> 8
