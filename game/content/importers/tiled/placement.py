"""This module works out where Tiled draws each tile, object and image, in the map's pixels."""

import math
from collections.abc import Iterable

from game.content.importers.tiled.layers import ImageLayer, MapObject, Shape
from game.content.importers.tiled.tilesets import FLIP_ACROSS, FLIP_DIAGONAL, FLIP_DOWN, Tile
from game.content.importers.uvtt_walls_and_doors import Point

Outline = tuple[Point, ...]
"""A picture's outline is where its top left, top right, bottom right and bottom left corners are drawn."""

CORNERS = (0, 0), (1, 0), (1, 1), (0, 1)
ALIGNMENTS = {
    "topleft": (0, 0),
    "top": (0.5, 0),
    "topright": (1, 0),
    "left": (0, 0.5),
    "center": (0.5, 0.5),
    "right": (1, 0.5),
    "bottomleft": (0, 1),
    "bottom": (0.5, 1),
    "bottomright": (1, 1),
}
"""Each is the point of a tile object that its x and y give, as shares of its width and height."""
ARC_STEPS = 16
"""This many straight lines stand for a quarter of an ellipse."""


def of_cell(tile: Tile, grid: tuple[int, int], offset: Point) -> Outline:
    """Place a tile in cell 0, 0 of a layer. One that is larger than the grid reaches up and to the right."""
    size = grid if tile.tileset.spec.tilerendersize == "grid" else tile.size
    return _of_tile(tile, (offset[0], offset[1] + grid[1] - size[1]), size)


def of_image(image: ImageLayer) -> Outline:
    (x, y), area = image.layer.offset, image.region.area
    return tuple((x + across * area.width, y + down * area.height) for across, down in CORNERS)


def of_object(shape: MapObject) -> Outline:
    """Place an object of any shape. It turns clockwise about its own x and y."""
    turn = math.radians(shape.rotation)
    # Rounding makes a quarter turn exact.
    cos, sin = round(math.cos(turn), 12), round(math.sin(turn), 12)
    x, y = shape.at
    return tuple((x + u * cos - v * sin, y + u * sin + v * cos) for u, v in _unrotated(shape))


def _unrotated(shape: MapObject) -> Iterable[Point]:
    width, height = shape.size
    if shape.tile:
        across, down = ALIGNMENTS.get(shape.tile.tileset.spec.objectalignment, ALIGNMENTS["bottomleft"])
        return _of_tile(shape.tile, (-across * width, -down * height), shape.size)
    match shape.shape:
        case Shape.POINT:
            return [(0, 0)]
        case Shape.POLYGON | Shape.POLYLINE:
            return shape.points
        case Shape.ELLIPSE:
            return _rounded(shape.size, (width / 2, height / 2))
        case Shape.CAPSULE:
            return _rounded(shape.size, (min(shape.size) / 2, min(shape.size) / 2))
    return [(across * width, down * height) for across, down in CORNERS]


def _rounded(size: Point, radii: Point) -> Iterable[Point]:
    """Outline a rectangle whose corners are quarters of an ellipse."""
    for quarter, (across, down) in enumerate(CORNERS, start=2):
        x, y = radii[0] + across * (size[0] - 2 * radii[0]), radii[1] + down * (size[1] - 2 * radii[1])
        for step in range(ARC_STEPS + 1):
            angle = (quarter + step / ARC_STEPS) * math.pi / 2
            yield x + radii[0] * math.cos(angle), y + radii[1] * math.sin(angle)


def _of_tile(tile: Tile, top_left: Point, size: Point) -> Outline:
    """Fit a tile to a box. Its tileset's offset is scaled with it, but is not flipped."""
    spec, (width, height) = tile.tileset.spec, size
    scale_x, scale_y = width / tile.size[0], height / tile.size[1]
    if spec.fillmode == "preserve-aspect-fit":
        scale_x = scale_y = min(scale_x, scale_y)
    x = top_left[0] + width / 2 + spec.tileoffset.x * scale_x
    y = top_left[1] + height / 2 + spec.tileoffset.y * scale_y
    corners = [((u - 0.5) * tile.size[0] * scale_x, (v - 0.5) * tile.size[1] * scale_y) for u, v in CORNERS]
    if tile.flips & FLIP_DIAGONAL:
        # The box is turned on its side, and keeps its bottom left corner.
        x, y = x + (height - width) / 2, y + (height - width) / 2
        corners = [(v, u) for u, v in corners]
    across, down = -1 if tile.flips & FLIP_ACROSS else 1, -1 if tile.flips & FLIP_DOWN else 1
    return tuple((x + u * across, y + v * down) for u, v in corners)


def bounds(outline: Iterable[Point]) -> tuple[float, float, float, float]:
    """Return the left, top, right and bottom of some points."""
    xs, ys = zip(*outline, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def is_upright(outline: Outline) -> bool:
    """Say whether an outline is a rectangle whose sides follow the grid."""
    left, top, right, bottom = bounds(outline)
    corners = {(left, top), (right, top), (right, bottom), (left, bottom)}
    return len(outline) <= 4 and set(outline) == corners
