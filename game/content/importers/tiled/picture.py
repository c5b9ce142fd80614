"""This module draws a Tiled map's image layers, and its tiles that carry no terrain."""

import math
from collections.abc import Hashable
from itertools import product
from typing import NamedTuple

import numpy as np
from PIL import Image

from game.content.importers.tiled import placement
from game.content.importers.tiled.blending import MODES, blended, tinted
from game.content.importers.tiled.grid import Grid, Mask
from game.content.importers.tiled.images import Region
from game.content.importers.tiled.layers import ImageLayer, Style
from game.content.importers.tiled.placement import Outline
from game.files import pictures
from game.grid.cells import Area

LARGEST_STAMP = 512**2
"""This is the number of pixels in the largest picture that is kept to be drawn again."""
MOST_CACHED = 16 * 2**20
"""This limits the pixels in all of those together."""
FEW_COPIES = 16
"""An image that repeats more often than this is drawn as one pattern."""


class Sprite(NamedTuple):
    region: Region
    outline: Outline
    style: Style


class _Stamp(NamedTuple):
    """This is a sprite that is ready to be laid on the canvas."""

    image: Image.Image
    x: int
    y: int
    is_opaque: bool = False


class Canvas:
    def __init__(self, grid: Grid) -> None:
        self._grid, most = grid, pictures.density_for(grid.size)
        self.density = min(most, math.ceil(max(grid.tile_size[0], most) / grid.square))
        """This is the number of pixels to a metre."""
        self._size = grid.size[0] * self.density, grid.size[1] * self.density
        self._image: Image.Image | None = None
        self._cache: dict[Hashable, _Stamp] = {}
        self._cached_pixels = 0

    def encoded(self) -> str:
        return pictures.encode(self._image) if self._image and self._image.getbbox() else ""

    def draw(self, sprite: Sprite, across: int = 0, down: int = 0) -> None:
        """Draw a sprite, moved by some whole metres. Raises BadInput."""
        dx, dy = across * self.density, down * self.density
        stamp = self._cache.get(sprite)
        if not stamp:
            corners = self._corners(sprite.outline)
            left, top, right, bottom = _whole_pixels(corners)
            is_small = max(right - left, bottom - top) ** 2 <= LARGEST_STAMP
            if not is_small:
                left, top = max(left, -dx), max(top, -dy)
                right, bottom = min(right, self._size[0] - dx), min(bottom, self._size[1] - dy)
            if not (stamp := self._render(sprite, corners, Area(left, top, right - left, bottom - top))):
                return
            if is_small:
                self._keep(sprite, stamp)
        self._lay(stamp, dx, dy, sprite.style.blend)

    def draw_image(self, image: ImageLayer) -> None:
        """Draw an image layer, with its repeats. Raises BadInput."""
        outline, region, style = placement.of_image(image), image.region, image.layer.style
        left, top, right, bottom = (
            side * self.density for side in placement.bounds(self._grid.metres(outline))
        )
        starts, periods = (left, top), (right - left, bottom - top)
        columns, rows = (
            range(math.floor(-start / period), math.ceil((side - start) / period)) if repeats else range(1)
            for start, period, side, repeats in zip(starts, periods, self._size, image.repeats, strict=True)
        )
        if len(columns) * len(rows) <= FEW_COPIES:
            for column, row in product(columns, rows):
                dx, dy = column * region.area.width, row * region.area.height
                self.draw(Sprite(region, tuple((x + dx, y + dy) for x, y in outline), style))
            return
        size = min(region.area.width, math.ceil(periods[0])), min(region.area.height, math.ceil(periods[1]))
        pattern = np.asarray(tinted(self._resized(region, (0, 0, *region.area[2:]), size), style.tint))
        corner = []
        for axis in (0, 1):
            places = (np.arange(self._size[axis]) + 0.5 - starts[axis]) / periods[axis]
            (covered,) = np.nonzero(((places >= 0) & (places < 1)) | image.repeats[axis])
            if not len(covered):
                return
            pattern = pattern.take((places[covered] % 1 * size[axis]).astype(int), 1 - axis, mode="clip")
            corner.append(int(covered[0]))
        self._lay(_Stamp(Image.fromarray(pattern), corner[0], corner[1]), 0, 0, style.blend)

    def erase(self, box: Area, mask: Mask | None = None) -> None:
        """Clear a box of cells, or those in its mask, so that the game paints its own there."""
        if self._image and box.width and box.height:
            x, y, width, height = (side * self.density for side in box)
            stencil = None
            if mask is not None:
                stencil = Image.fromarray(mask).resize((width, height), Image.Resampling.NEAREST)
            self._image.paste((0, 0, 0, 0), (x, y, x + width, y + height), stencil)

    def _corners(self, outline: Outline) -> Outline:
        """Return an outline's corners in the canvas's pixels.

        An upright outline goes to whole pixels, so that neighbours meet without a seam.
        """
        corners = tuple((x * self.density, y * self.density) for x, y in self._grid.metres(outline))
        if placement.is_upright(outline):
            return tuple((math.floor(x + 0.5001), math.floor(y + 0.5001)) for x, y in corners)
        return corners

    def _render(self, sprite: Sprite, corners: Outline, window: Area) -> _Stamp | None:
        """Render what lies in a window of the canvas. Only that part of the picture is resized."""
        origin = np.array(corners[0])
        axes = np.column_stack([corners[1] - origin, corners[3] - origin])
        if min(window.width, window.height) < 1 or abs(np.linalg.det(axes)) < 1e-6:
            return None
        # A share is a place in the picture, from 0 to 1 on each axis.
        to_shares = np.linalg.inv(axes)
        seen = (np.array(placement.CORNERS) * window[2:] + window[:2] - origin) @ to_shares.T
        low, high = seen.min(axis=0).clip(0, 1), seen.max(axis=0).clip(0, 1)
        if (high - low).min() < 1e-12:
            return None
        size = (np.hypot(*axes) * (high - low)).round().clip(1, 2 * pictures.LONGEST_SIDE)
        box = (np.array([low, high]) * sprite.region.area[2:]).round(9).ravel().tolist()
        image = tinted(
            self._resized(sprite.region, tuple(box), (int(size[0]), int(size[1]))), sprite.style.tint
        )
        is_upright = placement.is_upright(corners)
        if not (is_upright and axes[0, 0] > 0 and axes[1, 1] > 0):
            scale = size / (high - low)
            start = (to_shares @ (np.array(window[:2]) - origin) - low) * scale
            inverse = np.column_stack([to_shares * scale[:, None], start]).ravel().tolist()
            method = Image.Resampling.NEAREST if is_upright else Image.Resampling.BILINEAR
            image = image.transform((window.width, window.height), Image.Transform.AFFINE, inverse, method)
        return _Stamp(image, window.x, window.y, image.getchannel("A").getextrema()[0] == 255)

    def _resized(self, region: Region, box: pictures.Box, size: tuple[int, int]) -> Image.Image:
        """Return part of a region at a new size.

        Pixel art stays sharp when it is enlarged a whole number of times.
        """
        if kept := self._cache.get((region, box, size)):
            return kept.image
        zooms = size[0] / (box[2] - box[0]), size[1] / (box[3] - box[1])
        if all(zoom > 0.5 and abs(zoom - round(zoom)) < 1e-6 for zoom in zooms):
            method = Image.Resampling.NEAREST
        else:
            method = Image.Resampling.HAMMING if max(zooms) < 1 else Image.Resampling.BILINEAR
        image = pictures.resized(region.crop, (region.area.width, region.area.height), box, size, method)
        self._keep((region, box, size), _Stamp(image, 0, 0))
        return image

    def _keep(self, key: Hashable, stamp: _Stamp) -> None:
        if (pixels := stamp.image.width * stamp.image.height) > LARGEST_STAMP:
            return
        if self._cached_pixels > MOST_CACHED:
            self._cache, self._cached_pixels = {}, 0
        self._cache[key] = stamp
        self._cached_pixels += pixels

    def _lay(self, stamp: _Stamp, dx: int, dy: int, blend: str) -> None:
        if self._image is None:
            self._image = Image.new("RGBA", self._size)
        image, x, y = stamp.image, stamp.x + dx, stamp.y + dy
        if not (-image.width < x < self._size[0] and -image.height < y < self._size[1]):
            return
        if blend in MODES or not stamp.is_opaque:
            below = self._image.crop((x, y, x + image.width, y + image.height))
            image = Image.alpha_composite(below, blended(below, image, blend) if blend in MODES else image)
        self._image.paste(image, (x, y))


def _whole_pixels(corners: Outline) -> tuple[int, int, int, int]:
    left, top, right, bottom = placement.bounds(corners)
    return math.floor(left), math.floor(top), math.ceil(right), math.ceil(bottom)
