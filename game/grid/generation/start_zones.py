"""Where the sides start, and what stands between them."""

import math
from itertools import product
from typing import NamedTuple

from game.grid.cells import Area
from game.grid.generation.map_builder import MapBuilder

FARTHEST = 56
"""Metres from the middle to the back of a zone, so that a large map doesn't start with a long march."""
FRONTAGE = 6
"""The open way between a zone and its screen."""


class StartZone(NamedTuple):
    """The western side's. The eastern is its twin, whether or not the map is mirrored."""

    zone: Area
    screen: Area
    """Every line between the zones crosses this, so something tall there hides each from the other."""


def pitch(draft: MapBuilder) -> StartZone:
    """Chooses the zones and their screens, and keeps the ground for them."""
    width, height = draft.width, draft.height
    span = 14 if width >= 72 and height >= 44 else 12 if width >= 56 and height >= 36 else 10
    x = max(0, width // 2 - FARTHEST)
    swing = max(0, min((height - span) // 2 - 4, (width - 2 * x - span) // 5))
    zone = Area(x, (height - span) // 2 + draft.dice.randint(-swing, swing), span, span)
    camp = StartZone(zone, _screen(draft, zone))
    for area in camp:
        for each in (area, draft.twin(area)):
            draft.mark(draft.taken, each)
            draft.mark(draft.level, each.grown(1))
            if area is zone:
                draft.mark(draft.broad, each)
    return camp


def _screen(draft: MapBuilder, zone: Area) -> Area:
    x = zone.x + zone.width + FRONTAGE
    # People at a corner can lean a cell out of their zone.
    ours, theirs = (_corners(each.grown(1)) for each in (zone, draft.twin(zone)))
    rows = [
        ay + (by - ay) * (column - ax) / (bx - ax)
        for (ax, ay), (bx, by), column in product(ours, theirs, (x + 1, x + 3))
    ]
    top, bottom = max(0, math.floor(min(rows))), min(draft.height, math.ceil(max(rows)))
    return Area(x, top, 4, bottom - top)


def _corners(area: Area) -> list[tuple[float, float]]:
    x, y, width, height = area
    return list(product((x + 0.5, x + width - 0.5), (y + 0.5, y + height - 0.5)))


def furnish(draft: MapBuilder, camp: StartZone) -> tuple[Area, Area]:
    """Gives each zone the same little cover along two edges, and keeps the rest of it clear."""
    x, y, span, _ = camp.zone
    cover = [
        (Area(x + span - 4, y, 3, 1), "S"),
        (Area(x + 1, y, 2, 1), "X"),
        (Area(x, y + span - 1, 1, 1), "O"),
    ]
    if span > 12:
        cover += [(Area(x + 3, y + span - 2, 4, 2), "V"), (Area(x + span - 3, y + span - 1, 3, 1), "=")]
    for area, symbol in cover:
        for each in (area, draft.twin(area)):
            draft.stand(each, symbol)
    for zone in (camp.zone, draft.twin(camp.zone)):
        draft.mark(draft.clear, zone)
    return camp.zone, draft.twin(camp.zone)
