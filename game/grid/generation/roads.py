"""Roads, each with a lane that winds from kerb to kerb and is kept clear for vehicles."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from game.grid.cells import Area, Cell
from game.grid.generation.map_builder import MapBuilder, cut
from game.grid.maps import PropKind

LANE, BROAD = 3, 7
"""The widest thing that must go round obstacles, and the widest that goes through them."""
SWERVE = 13
"""Metres between one change of side and the next."""
SIZES = {"C": (6, 3), "B": (3, 3), "Y": (3, 2), "M": (3, 3), "V": (4, 2), "S": (3, 1), "=": (3, 1)}


def cells_along(points: Sequence[Cell]) -> Iterator[Cell]:
    """With no diagonal step, since a footprint can't cut a corner."""
    for (x, y), (to_x, to_y) in pairwise(points):
        across, down, i, j = abs(to_x - x), abs(to_y - y), 0, 0
        yield x, y
        while i < across or j < down:
            if (2 * i + 1) * down < (2 * j + 1) * across or j == down:
                i, x = i + 1, x + (1 if to_x > x else -1)
            else:
                j, y = j + 1, y + (1 if to_y > y else -1)
            yield x, y


def keep_lane(draft: MapBuilder, points: Sequence[Cell], broad: bool = False) -> None:
    for x, y in cells_along(points):
        draft.mark(draft.clear, Area(x, y, 1, 1).grown(LANE // 2))
        if broad:
            draft.mark(draft.broad, Area(x, y, 1, 1).grown(BROAD // 2))


def street(draft: MapBuilder, area: Area, upright: bool) -> None:
    """A straight one. Its lane runs its whole length, so it meets the lane of any that it crosses."""
    draft.fill(area, ":")
    draft.mark(draft.taken, area)
    draft.mark(draft.level, area)
    x, y, width, height = area
    start, length, kerb, breadth = (y, height, x, width) if upright else (x, width, y, height)
    sides = [kerb + 1, kerb + breadth - 2][:: draft.dice.choice((1, -1))]
    lane, along, end = [], start + 1, start + length - 2
    while along < end:
        further = min(end, along + draft.dice.randint(SWERVE - 4, SWERVE + 2))
        lane += [(along, sides[0]), (further, sides[0])]
        along, sides = further, sides[::-1]
    centre = [(start + 3, kerb + breadth // 2), (start + length - 4, kerb + breadth // 2)]
    keep_lane(draft, [each[::-1] if upright else each for each in lane])
    if upright:
        draft.line(PropKind.ROAD_LINE, [each[::-1] for each in centre])


def highway(draft: MapBuilder, points: Sequence[Cell]) -> None:
    """A winding one, with room beside it for the largest unit."""
    breadth = 6
    for x, y in cells_along(points):
        area = Area(x - breadth // 2, y - breadth // 2, breadth, breadth)
        for each in (
            Area(area.x + 1, area.y, breadth - 2, breadth),
            Area(area.x, area.y + 1, breadth, breadth - 2),
        ):
            draft.fill(each, ":")
        draft.mark(draft.taken, area)
        draft.mark(draft.broad, Area(x, y, 1, 1).grown(BROAD // 2))
    phase = draft.dice.uniform(0, math.tau)
    ends = [min(1, index / 3, (len(points) - 1 - index) / 3) for index in range(len(points))]
    sways = [
        round(2 * end * math.sin(x * math.pi / SWERVE + phase))
        for (x, _), end in zip(points, ends, strict=True)
    ]
    keep_lane(draft, [(x, y + sway) for (x, y), sway in zip(points, sways, strict=True)])
    draft.line(PropKind.ROAD_LINE, [*points[:-1:3], points[-1]])


def track(draft: MapBuilder, points: Sequence[Cell]) -> None:
    """An unmade way, which any unit can take."""
    keep_lane(draft, points, broad=True)
    draft.line(PropKind.TRACKS, list(points))


def litter(draft: MapBuilder, tall: str, low: str) -> None:
    """What breaks the view along a road, wherever its lane leaves room, and then wrecks and barricades."""
    rows, columns = np.nonzero((draft.cells == ":") & ~draft.clear)
    places = list(zip(columns.tolist(), rows.tolist(), strict=True))
    for symbols, apart in ((tall, 5), (low, 4)):
        draft.dice.shuffle(places)
        crowded = draft.blank()
        for x, y in places:
            symbol = draft.dice.choice(symbols)
            width, height = draft.either_way(*SIZES.get(symbol, (1, 1)))
            area = Area(x - width // 2, y - height // 2, width, height)
            if crowded[cut(area)].any() or not draft.stand(area, symbol, ":."):
                continue
            draft.mark(crowded, area.grown(apart))
            if symbol == "V" and draft.chance(0.3):
                draft.prop(PropKind.FIRE, Area(x, y, 1, 1))
