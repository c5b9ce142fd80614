"""This module adds the scenery that a map file places."""

import math
from collections.abc import Iterator

import numpy as np

from game.grid.cells import Area
from game.grid.maps import Prop, PropKind
from game.grid.tiles import TileKind
from game.render.terrain.cell_batches import FloatArray
from game.render.terrain.image_maths import Field, hash_noise
from game.render.terrain.map_arrays import MapArrays, is_kind, overlaps
from game.render.terrain.palette import STEEL
from game.render.terrain.patch import Patch
from game.render.terrain.shapes import FacePattern, Shapes, tinted
from game.render.terrain.structures import OrientedRect, add_fan

DISH_HEIGHT = 1.6


def footprint(prop: Prop) -> Area:
    if not prop.through:
        return Area(*prop.at, *prop.size)
    xs, ys = zip(prop.at, *prop.through, strict=True)
    return Area(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)


def headroom(arrays: MapArrays, area: Area) -> float:
    """Return how far anything in an area can stand above the height of its cells, in metres."""
    return DISH_HEIGHT if any(_props_near(arrays, area, PropKind.DISH)) else 0.6


def add_props(shapes: Shapes, arrays: MapArrays, area: Area) -> None:
    for kind, add in (
        (PropKind.DISH, _add_dish),
        (PropKind.SOLAR, _add_solar_panels),
        (PropKind.VENT, _add_vent),
    ):
        for prop in _props_near(arrays, area, kind):
            under = footprint(prop)
            add(
                shapes,
                under,
                float((arrays.cut(arrays.elevation, under) + arrays.cut(arrays.heights, under)).max()),
            )
    for prop in _props_near(arrays, area, PropKind.PIPE):
        _add_pipe(shapes, arrays, prop)


def ground_markings(patch: Patch, kind: PropKind) -> Field | None:
    """Return 1 where road lines or tracks mark a patch and 0 elsewhere, or None if there are none."""
    props = list(_props_near(patch.arrays, patch.area, kind))
    if not props:
        return None
    shapes = Shapes()
    for prop in props:
        x, y, angle = _sample_line(_round_corners(_line_points(prop)), 0.25)
        if kind is PropKind.ROAD_LINE:
            dash = np.arange(len(x)) % 12 < 6
            shapes.box(x[dash], y[dash], 0.28, 0.17, 1, STEEL, angle=angle[dash])
            continue
        for side in (-0.75, 0.75):
            rut = x - side * np.sin(angle), y + side * np.cos(angle)
            shapes.box(*rut, 0.28, 0.3, 0.4, STEEL, angle=angle)
            shapes.box(*rut, 0.12, 0.34, 1, STEEL, angle=angle)
    marks = np.zeros(patch.shape, np.float32)
    shapes.rasterise(patch, marks)
    return marks


def _props_near(arrays: MapArrays, area: Area, kind: PropKind) -> Iterator[Prop]:
    return (
        prop for prop in arrays.map.props if prop.kind is kind and overlaps(footprint(prop).grown(1), area)
    )


def _line_points(prop: Prop) -> FloatArray:
    """Return the course of a line. With no further points, it runs the length of its size."""
    if any(point != prop.at for point in prop.through):
        return np.array([(x + 0.5, y + 0.5) for x, y in (prop.at, *prop.through)])
    rect = OrientedRect.of(footprint(prop))
    return np.array(rect.at(np.array([-0.5, 0.5]) * rect.length)).T


def _round_corners(points: FloatArray) -> FloatArray:
    for _ in range(3):
        step = np.diff(points, axis=0)
        cut = step * np.minimum(0.25, 4 / np.maximum(np.hypot(*step.T), 1))[:, None]
        corners = np.stack([points[:-1] + cut, points[1:] - cut], 1).reshape(-1, 2)
        points = np.concatenate([points[:1], corners, points[-1:]])
    return points


def _sample_line(points: FloatArray, stride: float) -> tuple[FloatArray, FloatArray, FloatArray]:
    """Return the position and heading at each stride along a line."""
    travelled = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(points, axis=0).T))])
    stops = np.arange(0, travelled[-1] + stride / 2, stride)
    x, y = np.interp(stops, travelled, points[:, 0]), np.interp(stops, travelled, points[:, 1])
    return (x[1:] + x[:-1]) / 2, (y[1:] + y[:-1]) / 2, np.arctan2(np.diff(y), np.diff(x))


def _add_pipe(shapes: Shapes, arrays: MapArrays, prop: Prop) -> None:
    x, y, angle = _sample_line(_line_points(prop), 0.25)
    cells = x.astype(np.int64), y.astype(np.int64)
    roof = arrays.at(arrays.heights, *cells) * is_kind(arrays.at(arrays.kinds, *cells), TileKind.BUILDING)
    top = (arrays.at(arrays.elevation, *cells) + roof).astype(np.float64) + 0.36
    shapes.box(x, y, 0.7, 0.36, top, "#8E6048", angle=angle, rounding=0.18, bevel=(0.18, 0.16), wear=0.7)
    flange = np.s_[1::8]
    shapes.box(x[flange], y[flange], 0.14, 0.48, top[flange] + 0.04, "#6A6A6E", angle=angle[flange])


def _add_dish(shapes: Shapes, area: Area, base: float) -> None:
    x, y, _, size, _ = OrientedRect.of(area)
    radius, rim = size * 0.54, base + 0.8
    shapes.box(x, y, size * 0.9, size * 0.9, base + 0.15, STEEL, rounding=0.15)
    shapes.disc(x, y, radius, rim, "#B4B2AC", face=FacePattern.RIBBED)
    # A depth buffer can't hollow anything out, so the bowl is rings that each stand a hair above the last.
    for ring, (share, light) in enumerate(
        ((0.93, 1), (0.8, 0.86), (0.74, 0.98), (0.48, 0.8), (0.43, 0.92)), 1
    ):
        shift = (0.93 - share) * radius * 0.1
        shapes.disc(x - shift, y - shift, radius * share, rim + ring * 0.004, tinted("#EAE6DC", light))
    struts = np.array([0.5, 2.6, 4.7])
    middles = x + np.cos(struts) * radius * 0.45, y + np.sin(struts) * radius * 0.45
    shapes.box(*middles, radius * 0.9, 0.09, rim + 0.1, "#4A4C52", angle=struts)
    shapes.disc(x, y, 0.06 + radius * 0.08, base + DISH_HEIGHT - 0.1, "#3A3C42")
    shapes.disc(x, y, 0.07, base + DISH_HEIGHT, "#FF6A50", wear=0)


def _add_solar_panels(shapes: Shapes, area: Area, base: float) -> None:
    across, down = math.ceil(area.width / 2.5), math.ceil(area.height / 2.5)
    width, height = area.width / across, area.height / down
    row, column = np.indices((down, across)).reshape(2, -1)
    x, y = area.x + (column + 0.5) * width, area.y + (row + 0.5) * height
    shapes.box(x, y, width - 0.14, height - 0.14, base + 0.3, "#C9CED0")
    width, height = (width - 0.26) / 3, (height - 0.26) / 3
    for i, j in Area(-1, -1, 3, 3).cells():
        glass = tinted("#2A4672", 0.85 + 0.45 * hash_noise(column + i * 9, row + j * 9, area.x))
        shapes.box(x + i * width, y + j * height, width - 0.06, height - 0.06, base + 0.31, glass, wear=0)


def _add_vent(shapes: Shapes, area: Area, base: float) -> None:
    rect = OrientedRect.of(area)
    count = int(rect.length // rect.width)
    add_fan(
        shapes, *rect.at((np.arange(count) + 0.5 - count / 2) * rect.width), rect.width * 0.85, base + 0.45
    )
