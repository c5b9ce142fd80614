"""This module chooses where the sides start, and what stands between them."""

import math
from itertools import product
from typing import NamedTuple

from game.grid.cells import Area
from game.grid.generation.map_builder import MapBuilder

FARTHEST = 56
"""A zone's back is at most this many metres from the middle, so that no battle starts with a long march."""
FRONTAGE = 6
"""This many metres are left open between a zone and its screen."""


class StartZone(NamedTuple):
    """This is the western side's start. The eastern is its twin, whether or not the map is mirrored."""

    zone: Area
    screen: Area
    """Every line between the zones crosses this, so something tall there hides each from the other."""


def choose_start_zones(builder: MapBuilder) -> StartZone:
    """Choose the zones and their screens, and reserve the ground for them."""
    width, height = builder.width, builder.height
    span = 14 if width >= 72 and height >= 44 else 12 if width >= 56 and height >= 36 else 10
    x = max(0, width // 2 - FARTHEST)
    swing = max(0, min((height - span) // 2 - 4, (width - 2 * x - span) // 5))
    zone = Area(x, (height - span) // 2 + builder.rng.randint(-swing, swing), span, span)
    start_zone = StartZone(zone, _screen(builder, zone))
    for area in start_zone:
        for each in (area, builder.twin(area)):
            builder.mark(builder.taken, each)
            builder.mark(builder.keep_level, each.grown(1))
            if area is zone:
                builder.mark(builder.no_rock, each)
    return start_zone


def _screen(builder: MapBuilder, zone: Area) -> Area:
    x = zone.x + zone.width + FRONTAGE
    # People at a corner can lean a cell out of their zone.
    ours, theirs = (_corners(each.grown(1)) for each in (zone, builder.twin(zone)))
    rows = [
        ay + (by - ay) * (column - ax) / (bx - ax)
        for (ax, ay), (bx, by), column in product(ours, theirs, (x + 1, x + 3))
    ]
    top, bottom = max(0, math.floor(min(rows))), min(builder.height, math.ceil(max(rows)))
    return Area(x, top, 4, bottom - top)


def _corners(area: Area) -> list[tuple[float, float]]:
    x, y, width, height = area
    return list(product((x + 0.5, x + width - 0.5), (y + 0.5, y + height - 0.5)))


def add_zone_cover(builder: MapBuilder, start_zone: StartZone) -> tuple[Area, Area]:
    """Give each zone the same little cover along two edges, and keep the rest of it clear."""
    x, y, span, _ = start_zone.zone
    cover = [
        (Area(x + span - 4, y, 3, 1), "S"),
        (Area(x + 1, y, 2, 1), "X"),
        (Area(x, y + span - 1, 1, 1), "O"),
    ]
    if span > 12:
        cover += [(Area(x + 3, y + span - 2, 4, 2), "V"), (Area(x + span - 3, y + span - 1, 3, 1), "=")]
    for area, symbol in cover:
        for each in (area, builder.twin(area)):
            builder.place_obstacle(each, symbol)
    for zone in (start_zone.zone, builder.twin(start_zone.zone)):
        builder.mark(builder.keep_clear, zone)
    return start_zone.zone, builder.twin(start_zone.zone)
