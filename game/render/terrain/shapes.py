"""This module collects solid shapes seen from above, and sorts them with a depth buffer."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.grid.jit import kernel
from game.render.terrain.image_maths import Field, rgb
from game.render.terrain.noise import DENSITY
from game.render.terrain.patch import Patch

PerShape = float | NDArray[np.float64]
"""This is one value for all the shapes being added, or a value each."""
Colour = str | Field
ShapeIds = NDArray[np.int32]


class FacePattern(IntEnum):
    """This is the pattern on a shape's upright side."""

    PLAIN = 0
    STRATA = 1
    MASONRY = 2
    RIBBED = 3
    HOOPED = 4
    FACADE = 5
    COURSED = 6
    MESH = 7


X, Y, LENGTH, WIDTH, TOP, ANGLE, ROUND, BEVEL, DROP, FACETS, RIBS, TILT = range(12)


class ShapeRaster(NamedTuple):
    """This says which shape is uppermost at each pixel, and what each is made of.

    Shape 0 is the bare land.
    """

    shape_ids: ShapeIds
    colours: Field
    wear: Field
    faces: NDArray[np.uint8]
    tone: Field
    """This is each pixel's brightness, which makes ribs lighter and darker."""


class Shapes:
    def __init__(self) -> None:
        self._batches: list[NDArray[np.float64]] = []
        self.box(0, 0, 0, 0, 0, "#000000", face=FacePattern.STRATA)

    def box(
        self,
        x: PerShape,
        y: PerShape,
        length: PerShape,
        width: PerShape,
        top: PerShape,
        colour: Colour,
        *,
        angle: PerShape = 0,
        rounding: PerShape = 0,
        bevel: tuple[PerShape, PerShape] = (0, 0),
        facets: PerShape = 0,
        ribs: float = 0,
        tilt: PerShape = 0,
        wear: float = 0.2,
        face: FacePattern = FacePattern.PLAIN,
    ) -> None:
        """Add a box centred on x, y, or one for each item if they are arrays.

        Its length lies along `angle`, and `rounding` is the radius of its corners. Over the width `bevel[0]`,
        its edge curves down by `bevel[1]`. With `facets` it is a stone of that many sides. `ribs` is the
        pitch of corrugation along it, and `tilt` the slope across it. `wear` is how grimy it is, and above
        a half how rusty.
        """
        paint = rgb(colour) if isinstance(colour, str) else colour
        geometry = (x, y, length, width, top, angle, rounding, *bevel, facets, ribs, tilt)
        values = (*geometry, *paint.T, wear, int(face))
        columns = np.empty((len(values), np.broadcast(x, y).size))
        for index, value in enumerate(values):
            columns[index] = value
        self._batches.append(columns.T)

    def disc(
        self,
        x: PerShape,
        y: PerShape,
        radius: PerShape,
        top: PerShape,
        colour: Colour,
        *,
        dome: PerShape = 0,
        wear: float = 0.2,
        face: FacePattern = FacePattern.PLAIN,
    ) -> None:
        across = 2 * radius
        self.box(
            x, y, across, across, top, colour, rounding=radius, bevel=(radius, dome), wear=wear, face=face
        )

    def __len__(self) -> int:
        return sum(map(len, self._batches))

    def rasterise(
        self, patch: Patch, height: Field, clearance: Field | None = None, unbreakable: int = 0
    ) -> ShapeRaster:
        """Raise `height` wherever a shape stands above it.

        All but the first `unbreakable` shapes are broken off at `clearance` above it.
        """
        rows = np.ascontiguousarray(np.concatenate(self._batches))
        shape_ids, tone = np.zeros(patch.shape, np.int32), np.ones(patch.shape, np.float32)
        ceiling, unbreakable = (height, len(rows)) if clearance is None else (height + clearance, unbreakable)
        _rasterise(
            rows,
            patch.area.x * DENSITY,
            patch.area.y * DENSITY,
            height,
            shape_ids,
            tone,
            ceiling,
            unbreakable,
        )
        colours, wear = rows[:, -5:-2].astype(np.float32), rows[:, -2].astype(np.float32)
        return ShapeRaster(shape_ids, colours, wear, rows[:, -1].astype(np.uint8), tone)


def tinted(colour: Colour, brightness: PerShape) -> Field:
    paint = rgb(colour) if isinstance(colour, str) else colour
    return np.asarray(paint * np.asarray(brightness)[..., None], np.float32)


@kernel
def _rasterise(
    shapes: NDArray[np.float64],
    left: int,
    top: int,
    height: Field,
    shape_ids: ShapeIds,
    tone: Field,
    ceiling: Field,
    unbreakable: int,
) -> None:
    rows, columns = height.shape
    for index in range(1, len(shapes)):
        shape = shapes[index]
        cos, sin = np.cos(shape[ANGLE]), np.sin(shape[ANGLE])
        half_length, half_width = shape[LENGTH] / 2, shape[WIDTH] / 2
        radius = min(shape[ROUND], min(half_length, half_width))
        reach_x = abs(cos) * half_length + abs(sin) * half_width
        reach_y = abs(sin) * half_length + abs(cos) * half_width
        first_row, last_row = int((shape[Y] - reach_y) * DENSITY), int((shape[Y] + reach_y) * DENSITY)
        first, last = int((shape[X] - reach_x) * DENSITY), int((shape[X] + reach_x) * DENSITY)
        for row in range(max(first_row - 1 - top, 0), min(last_row + 1 - top, rows)):
            dy = (row + top + 0.5) / DENSITY - shape[Y]
            for column in range(max(first - 1 - left, 0), min(last + 1 - left, columns)):
                dx = (column + left + 0.5) / DENSITY - shape[X]
                u, v = dx * cos + dy * sin, dy * cos - dx * sin
                p, q = abs(u) - half_length + radius, abs(v) - half_width + radius
                inside = radius - (np.sqrt(p * p + q * q) if p > 0 and q > 0 else max(p, q))
                if inside <= 0:
                    continue
                # Stepping round by the golden angle cuts a stone's sides unevenly.
                nx, ny = 0.8, 0.6
                for _ in range(int(shape[FACETS])):
                    inside = min(inside, (0.86 - nx * u / half_length - ny * v / half_width) * half_width)
                    nx, ny = -0.7374 * nx - 0.6755 * ny, 0.6755 * nx - 0.7374 * ny
                level = shape[TOP] + shape[TILT] * v
                if 0 < inside < shape[BEVEL]:
                    edge = 1 - inside / shape[BEVEL]
                    level -= shape[DROP] * (edge if shape[FACETS] else edge * edge)
                if index >= unbreakable:
                    level = min(level, ceiling[row, column])
                if inside > 0 and level > height[row, column]:
                    height[row, column] = level
                    shape_ids[row, column] = index
                    tone[row, column] = 0.84 + abs(u / shape[RIBS] % 1 - 0.5) * 0.64 if shape[RIBS] else 1
