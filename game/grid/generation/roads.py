"""This module lays roads, each with a lane that winds from kerb to kerb and is kept clear for vehicles."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from game.grid.cells import Area, Cell
from game.grid.generation.map_builder import MapBuilder, slices_of
from game.grid.maps import PropKind

LANE, BROAD = 3, 7
"""These are the widths of the widest thing that goes round obstacles, and the widest that goes through."""
SWERVE = 13
"""A lane changes side about once in this many metres."""
SIZES = {"C": (6, 3), "B": (3, 3), "Y": (3, 2), "M": (3, 3), "V": (4, 2), "S": (3, 1), "=": (3, 1)}


def cells_along(points: Sequence[Cell]) -> Iterator[Cell]:
    """Yield the cells of a line, with no diagonal step, since a footprint can't cut a corner."""
    for (x, y), (to_x, to_y) in pairwise(points):
        across, down, i, j = abs(to_x - x), abs(to_y - y), 0, 0
        yield x, y
        while i < across or j < down:
            if (2 * i + 1) * down < (2 * j + 1) * across or j == down:
                i, x = i + 1, x + (1 if to_x > x else -1)
            else:
                j, y = j + 1, y + (1 if to_y > y else -1)
            yield x, y


def keep_lane(builder: MapBuilder, points: Sequence[Cell], no_rock: bool = False) -> None:
    for x, y in cells_along(points):
        builder.mark(builder.keep_clear, Area(x, y, 1, 1).grown(LANE // 2))
        if no_rock:
            builder.mark(builder.no_rock, Area(x, y, 1, 1).grown(BROAD // 2))


def street(builder: MapBuilder, area: Area, upright: bool) -> None:
    """Lay a straight road. Its lane runs its whole length, so it meets the lane of any that it crosses."""
    builder.fill(area, ":")
    builder.mark(builder.taken, area)
    builder.mark(builder.keep_level, area)
    x, y, width, height = area
    start, length, kerb, breadth = (y, height, x, width) if upright else (x, width, y, height)
    sides = [kerb + 1, kerb + breadth - 2][:: builder.rng.choice((1, -1))]
    lane, along, end = [], start + 1, start + length - 2
    while along < end:
        further = min(end, along + builder.rng.randint(SWERVE - 4, SWERVE + 2))
        lane += [(along, sides[0]), (further, sides[0])]
        along, sides = further, sides[::-1]
    centre = [(start + 3, kerb + breadth // 2), (start + length - 4, kerb + breadth // 2)]
    keep_lane(builder, [each[::-1] if upright else each for each in lane])
    if upright:
        builder.prop_line(PropKind.ROAD_LINE, [each[::-1] for each in centre])


def highway(builder: MapBuilder, points: Sequence[Cell]) -> None:
    """Lay a winding road, with room beside it for the largest unit."""
    breadth = 6
    for x, y in cells_along(points):
        area = Area(x - breadth // 2, y - breadth // 2, breadth, breadth)
        for each in (
            Area(area.x + 1, area.y, breadth - 2, breadth),
            Area(area.x, area.y + 1, breadth, breadth - 2),
        ):
            builder.fill(each, ":")
        builder.mark(builder.taken, area)
        builder.mark(builder.no_rock, Area(x, y, 1, 1).grown(BROAD // 2))
    phase = builder.rng.uniform(0, math.tau)
    ends = [min(1, index / 3, (len(points) - 1 - index) / 3) for index in range(len(points))]
    sways = [
        round(2 * end * math.sin(x * math.pi / SWERVE + phase))
        for (x, _), end in zip(points, ends, strict=True)
    ]
    keep_lane(builder, [(x, y + sway) for (x, y), sway in zip(points, sways, strict=True)])
    builder.prop_line(PropKind.ROAD_LINE, [*points[:-1:3], points[-1]])


def track(builder: MapBuilder, points: Sequence[Cell]) -> None:
    """Lay an unmade way, which any unit can take."""
    keep_lane(builder, points, no_rock=True)
    builder.prop_line(PropKind.TRACKS, list(points))


def scatter_on_roads(builder: MapBuilder, tall: str, low: str) -> None:
    """Scatter what breaks the view along roads, wherever a lane leaves room, then wrecks and barricades."""
    rows, columns = np.nonzero((builder.cells == ":") & ~builder.keep_clear)
    places = list(zip(columns.tolist(), rows.tolist(), strict=True))
    for symbols, apart in ((tall, 5), (low, 4)):
        builder.rng.shuffle(places)
        crowded = builder.blank()
        for x, y in places:
            symbol = builder.rng.choice(symbols)
            width, height = builder.random_orientation(*SIZES.get(symbol, (1, 1)))
            area = Area(x - width // 2, y - height // 2, width, height)
            if crowded[slices_of(area)].any() or not builder.place_obstacle(area, symbol, ":."):
                continue
            builder.mark(crowded, area.grown(apart))
            if symbol == "V" and builder.chance(0.3):
                builder.prop(PropKind.FIRE, Area(x, y, 1, 1))
