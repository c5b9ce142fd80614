"""The picture made by a Tiled map's image layers, and by its tiles that carry no terrain."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image
from pytiled_parser import Color, ImageLayer, TiledMap

from game.files import pictures
from game.files.importers.tiled_layers import FLIPS, Gids, Sheet, picture_at, source_of
from game.files.reading import BadInput
from game.grid.cells import Area
from game.grid.tracing import Point

TURNS = (
    (2, Image.Transpose.TRANSPOSE),
    (8, Image.Transpose.FLIP_LEFT_RIGHT),
    (4, Image.Transpose.FLIP_TOP_BOTTOM),
)
"""Each flip's bit, in the order in which Tiled applies them."""
LARGEST_TILE = 64
"""In tiles across, of a picture that overhangs its own."""


class Easel:
    def __init__(self, path: Path, tiled: TiledMap, area: Area, square: int) -> None:
        self._path, self._tiled, self._area = path, tiled, area
        density = pictures.density_for((area.width * square, area.height * square))
        self._side = min(density * square, max(int(tiled.tile_size.width), density))
        """Pixels to a tile."""
        self._zoom = self._side / tiled.tile_size.width, self._side / tiled.tile_size.height
        self._canvas: Image.Image | None = None
        self._files: dict[Path, Image.Image] = {}
        self._pixels_left = pictures.MOST_PIXELS

    def picture(self) -> str:
        return pictures.encode(self._canvas) if self._canvas and self._canvas.getbbox() else ""

    def draw_tiles(self, gids: Gids, opacity: float) -> None:
        tiles = {gid: self._tile(gid, opacity) for gid in np.unique(gids).tolist() if gid}
        for y, x in np.argwhere(gids).tolist():
            tile = tiles[int(gids[y, x])]
            self._draw(tile, x * self._side, (y + 1) * self._side - tile.height)

    def draw_image(self, sheet: Sheet) -> None:
        assert isinstance(sheet.layer, ImageLayer)
        source, (across, down) = self._open(sheet.layer.image, sheet.layer.transparent_color), self._zoom
        left, top = (
            sheet.offset[0] * across - self._area.x * self._side,
            sheet.offset[1] * down - self._area.y * self._side,
        )
        size = self._area.width * self._side, self._area.height * self._side
        inverse = 1 / across, 0, -left / across, 0, 1 / down, -top / down
        placed = source.transform(size, Image.Transform.AFFINE, inverse, Image.Resampling.BILINEAR)
        self._draw(_faded(placed, sheet.opacity), 0, 0)

    def draw_prop(self, gid: int, corners: Sequence[Point], opacity: float) -> None:
        """Stretched and turned to its corners, which are in tiles."""
        image, points = self._tile(gid, opacity), np.array(corners) * self._side
        low = np.floor(points.min(axis=0)).clip(0, None)
        high = np.ceil(points.max(axis=0)).clip(
            None, (self._area.width * self._side, self._area.height * self._side)
        )
        axes = np.array([(points[1] - points[0]) / image.width, (points[3] - points[0]) / image.height]).T
        if (high > low).all() and np.linalg.det(axes):
            back = np.linalg.inv(axes)
            inverse = np.column_stack([back, back @ (low - points[0])]).ravel().tolist()
            width, height = (int(side) for side in high - low)
            placed = image.transform(
                (width, height), Image.Transform.AFFINE, inverse, Image.Resampling.BILINEAR
            )
            self._draw(placed, int(low[0]), int(low[1]))

    def clear(self, cells: np.typing.NDArray[np.bool_]) -> None:
        """Where marked tiles lie on top, the game paints its own."""
        if self._canvas and cells.any():
            mask = Image.fromarray(cells).resize(self._canvas.size, Image.Resampling.NEAREST)
            self._canvas.paste((0, 0, 0, 0), mask=mask)

    def _draw(self, image: Image.Image, x: int, y: int) -> None:
        if self._canvas is None:
            self._canvas = Image.new("RGBA", (self._area.width * self._side, self._area.height * self._side))
        self._canvas.alpha_composite(image, (x, max(0, y)), (0, max(0, -y)))

    def _tile(self, gid: int, opacity: float) -> Image.Image:
        tileset, number = source_of(self._path, self._tiled, gid)
        own = (tileset.tiles or {}).get(number)
        if own and own.image:
            image = self._open(own.image)
        elif tileset.image:
            row, column = divmod(number, max(1, tileset.columns))
            width, height = tileset.tile_width, tileset.tile_height
            x, y = (
                tileset.margin + at * (side + tileset.spacing)
                for at, side in ((column, width), (row, height))
            )
            sheet = self._open(tileset.image, tileset.transparent_color)
            if not (0 <= x < x + width <= sheet.width and 0 <= y < y + height <= sheet.height):
                raise BadInput(
                    self._path, f"tileset '{tileset.name}'", f"tile {number} is outside its picture"
                )
            image = sheet.crop((x, y, x + width, y + height))
        else:
            raise BadInput(self._path, f"tileset '{tileset.name}'", f"tile {number} has no picture")
        for bit, turn in TURNS:
            image = image.transpose(turn) if gid >> FLIPS & bit else image
        width, height = (
            min(max(1, round(side * zoom)), LARGEST_TILE * self._side)
            for side, zoom in zip(image.size, self._zoom, strict=True)
        )
        enlarged = width >= image.width
        return _faded(
            image.resize((width, height), Image.Resampling.NEAREST if enlarged else Image.Resampling.BOX),
            opacity,
        )

    def _open(self, file: Path, transparent: Color | None = None) -> Image.Image:
        if file not in self._files:
            image = picture_at(self._path, file, self._pixels_left).convert("RGBA")
            self._pixels_left -= image.width * image.height
            if transparent:
                pixels = np.array(image)
                pixels[(pixels[..., :3] == transparent[:3]).all(axis=2)] = 0
                image = Image.fromarray(pixels)
            self._files[file] = image
        return self._files[file]


def _faded(image: Image.Image, opacity: float) -> Image.Image:
    if opacity < 1:
        image.putalpha(image.getchannel("A").point(lambda alpha: round(alpha * max(0, opacity))))
    return image
