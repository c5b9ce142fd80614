"""Open country with a road through it: the Badlands, or a cradle site."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from game.grid.cells import Area, Cell
from game.grid.generation import yards
from game.grid.generation.buildings import block, house
from game.grid.generation.map_builder import SOFT, TALL, Builder, MapBuilder, cut, spread
from game.grid.generation.roads import BROAD, cells_along, highway, litter, track
from game.grid.generation.start_zones import StartZone, furnish
from game.grid.maps import PropKind

VERGE = BROAD // 2 + 1
"""From a road's centre to the nearest that a screen, or the map's edge, may come."""


def badlands(draft: MapBuilder, camp: StartZone) -> None:
    _lay_out(draft, camp, (_butte, _butte, _silos), crossroads=draft.height > 72)
    _cliffs(draft, 5)
    _settle(draft, _homestead)
    litter(draft, "C", "VVVS")
    _outcrops(draft)
    draft.relief += np.maximum(0, draft.noise(14) - 0.4) * 7
    draft.wash((draft.noise(4) > 0.8) & ~draft.clear, ";", ".")
    yards.cover(draft, "***S=")
    yards.shell_holes(draft, 300)


def cradle(draft: MapBuilder, camp: StartZone) -> None:
    _lay_out(draft, camp, (_hall, _hall, _silos))
    radius = max(6, min(14, draft.height // 4, draft.width // 2 - camp.screen.x - 7))
    _basin(draft, radius)
    _settle(draft, _station)
    _cliffs(draft, 4)
    litter(draft, "C", "VVSY")
    _outcrops(draft)
    _infest(draft, radius)
    draft.relief += np.maximum(0, draft.noise(12) - 0.55) * 6 * (draft.relief == 0)
    draft.wash((draft.noise(5) > 0.82) & ~draft.clear, ";", ".")
    yards.cover(draft, "*OX=")
    yards.shell_holes(draft, 300)


def _lay_out(
    draft: MapBuilder, camp: StartZone, screens: Sequence[Builder], crossroads: bool = False
) -> None:
    """A road from each edge to the middle, which passes a screen and is joined by a track from the zone."""
    zone, screen = camp
    middle = draft.width // 2, draft.height // 2
    ways = [screen.y - VERGE - 1, screen.y + screen.height + VERGE]
    past = min(ways, key=lambda y: abs(y - middle[1]) + draft.dice.random())
    for east in (False, True)[: 2 - draft.mirror]:

        def turned(points: list[Cell], east: bool = east) -> list[Cell]:
            return [(draft.width - 1 - x, draft.height - 1 - y) for x, y in points] if east else points

        outer = range(zone.x - 24, -24, -24)
        bends = [(x, min(max(past + draft.dice.randint(-8, 8), VERGE), draft.height - VERGE)) for x in outer]
        bends = [*bends[::-1], (zone.x, past), (screen.x + screen.width + VERGE - 1, past)]
        highway(draft, turned(_curve(bends, middle)))
        track(draft, turned([zone.middle, (zone.middle[0], past + 2), (zone.middle[0], past - 2)]))
        if crossroads:
            edge = draft.height - 1 if past > middle[1] else 0
            rows = [*range(middle[1], edge, 12 if edge else -12), edge]
            way = [(middle[0] + draft.dice.randint(2, 5) * (-1) ** index, y) for index, y in enumerate(rows)]
            track(draft, turned([middle, *way[1:]]))
    # The two halves' lanes may end corner to corner.
    draft.mark(draft.clear, Area(middle[0] - 2, middle[1] - 2, 4, 4))
    furnish(draft, camp)
    for area in (screen, draft.twin(screen))[: 2 - draft.mirror]:
        draft.dice.choice(screens)(draft, area)
    draft.taken |= draft.clear


def _curve(bends: list[Cell], middle: Cell) -> list[Cell]:
    """Level at each bend, and at its steepest in the middle, where its other half takes over."""
    points = []
    for (x, y), (to_x, to_y) in pairwise(bends):
        for i in range(max(0, x), to_x):
            points.append((i, round(y + (to_y - y) * (1 - math.cos((i - x) / (to_x - x) * math.pi)) / 2)))
    (x, y), (to_x, to_y) = bends[-1], middle
    for i in range(x, to_x):
        points.append((i, round(y + (to_y - y) * (1 - math.cos((i - x) / (to_x - x) * math.pi / 2)))))
    return [*points, middle]


def _butte(draft: MapBuilder, screen: Area) -> None:
    for symbol, reach in (("@", 3), ("R", 1)):
        for y in range(screen.y + 1, screen.y + screen.height, 3):
            size = 4 + reach + draft.dice.randint(0, 3)
            x = screen.middle[0] + draft.dice.randint(-1, 1)
            draft.blot(Area(x - size // 2, y - size // 2, size, size), symbol, ".@")
    draft.fill(Area(screen.x + 1, screen.y, 2, screen.height), "R")
    draft.taken |= draft.where("@R")


def _hall(draft: MapBuilder, screen: Area) -> None:
    block(draft, screen._replace(x=screen.x - 2, width=screen.width + 2), "K")
    yards.stores(draft, screen.grown(3), 8)


def _silos(draft: MapBuilder, screen: Area) -> None:
    """A tall, narrow gallery, with a row of tanks behind it."""
    block(draft, screen._replace(x=screen.x + 1, width=3), "K")
    for y in range(screen.y + 1, screen.y + screen.height - 4, 5):
        silo = Area(screen.x - 3, y, 4, 4)
        draft.blot(silo, "T", ragged=0)
        draft.mark(draft.level, silo)
        draft.mark(draft.taken, silo)


def _cliffs(draft: MapBuilder, depth: int) -> None:
    """Broken ground along the two long edges."""
    rows = np.arange(draft.height)[:, None]
    reach = min(depth, draft.height / 8) * (draft.noise(11) * 2 - 0.6) + draft.noise(3) * 1.5
    inside = reach - np.minimum(rows, draft.height - 1 - rows)
    allowed = ~draft.broad & ~spread(draft.taken)
    draft.wash((inside > 0) & allowed, "@", ".")
    draft.wash((inside > 2.5) & allowed, "Q", "@")
    draft.taken |= draft.where("@Q")


def _settle(draft: MapBuilder, build: Builder) -> None:
    """Plots line the road first, and thin out away from it."""
    road = draft.where(":")
    for near, each, sizes in (
        (2, 2, (9, 13)),
        (3, 3, (6, 9)),
        (18, 3, (8, 12)),
        (18, 8, (6, 8)),
        (0, 60, (7, 12)),
    ):
        beside = spread(road, near + 1) if near else ~draft.blank()
        for x, y in draft.spots(each):
            plot = Area(x, y, draft.dice.randint(*sizes), draft.dice.randint(sizes[0] - 1, sizes[1] - 2))
            if draft.taken[cut(plot.grown(1))].any() or not draft.holds(plot.grown(1)):
                continue
            if beside[cut(plot)].any():
                build(draft, plot)
                yards.stores(draft, plot.grown(1), 4)
                draft.mark(draft.taken, plot.grown(1))


def _homestead(draft: MapBuilder, plot: Area) -> None:
    roll = draft.dice.random()
    if roll < 0.62 and min(plot.width, plot.height) >= 6:
        house(draft, plot, ruin=0.6)
    elif roll < 0.8:
        block(draft, draft.within(plot, min(plot.width, 8), min(plot.height, 6)), "B")
    elif roll < 0.9:
        yards.tanks(draft, draft.within(plot, min(plot.width, 9), min(plot.height, 6)))
    else:
        draft.dice.choice((yards.garden, yards.heap))(draft, plot)


def _station(draft: MapBuilder, plot: Area) -> None:
    roll = draft.dice.random()
    if roll < 0.5 and min(plot.width, plot.height) >= 6:
        house(draft, plot, room=8, ruin=0.9, machines=True)
    elif roll < 0.62:
        block(draft, plot, draft.dice.choice("BH"))
    else:
        draft.dice.choice((yards.tanks, yards.tanks, yards.depot, yards.plant))(draft, plot)


def _outcrops(draft: MapBuilder) -> None:
    """Rock, wherever the view would otherwise run on."""
    for x, y in draft.spots(4):
        width, height = draft.dice.randint(4, 8), draft.dice.randint(4, 7)
        area = Area(x - width // 2, y - height // 2, width, height)
        if draft.clear[cut(area)].any() or not draft.only(area, "._;"):
            continue
        if set(draft.cells[cut(area.grown(2))].ravel().tolist()).isdisjoint(TALL):
            if draft.broad[cut(area)].any() or not draft.only(area, ".;"):
                draft.stand(draft.within(area, *draft.either_way(4, 2)), "C")
            else:
                draft.blot(area, "@", ".;")
                for _ in range(3):
                    draft.stand(draft.within(area.grown(1)), "*", ".")


def _basin(draft: MapBuilder, radius: int) -> None:
    """A sunken, paved bowl in the middle, with a broken parapet and the pump houses that were to drain it."""
    rows, columns = np.indices(draft.cells.shape)
    dx, dy = columns + 0.5 - draft.width / 2, rows + 0.5 - draft.height / 2
    metres = np.hypot(dx, dy)
    draft.wash(metres < radius, "_", ".:")
    parapet = (abs(metres - radius) < 0.6) & (draft.noise(4) > 0.35) & ~draft.clear
    draft.wash(parapet, "=", "._")
    draft.relief -= np.clip((radius - 1 - metres) / 2, 0, 2)
    draft.taken |= metres < radius + 1
    for attempt in range(radius * 4):
        bearing, out = draft.dice.uniform(0, math.tau), draft.dice.uniform(5, radius)
        x, y = (
            round(draft.width / 2 + out * math.cos(bearing)),
            round(draft.height / 2 + out * math.sin(bearing)),
        )
        size, symbol = ((4, 4), "H") if attempt < radius else (draft.either_way(3, 2), "M")
        if draft.stand(Area(x - 1, y - 1, *size), symbol, "_", gap=2):
            draft.line(
                PropKind.PIPE, [(x, y), (x + round(5 * math.cos(bearing)), y + round(5 * math.sin(bearing)))]
            )


def _infest(draft: MapBuilder, radius: int) -> None:
    """Growth fills the basin, and creeps out of it and out of lesser nests."""
    middle = draft.width // 2, draft.height // 2
    growth = draft.blank()
    for (x, y), size in [(middle, radius), *((each, 4) for each in draft.spots(2200))]:
        draft.blot(Area(x, y, 0, 0).grown(size), "%", ragged=0.55)
        draft.blot(draft.within(Area(x, y, 0, 0).grown(size * 2 // 3), 4, 4), "~", "%")
        for _ in range(max(2, size // 3 // (1 + draft.mirror))):
            bearing, points = draft.dice.uniform(0, math.tau), [(x, y)]
            for _ in range(draft.dice.randint(size // 2, size // 2 + 3)):
                bearing += draft.dice.uniform(-0.5, 0.5)
                i, j = points[-1]
                points.append((i + round(4 * math.cos(bearing)), j + round(4 * math.sin(bearing))))
            for i, j in cells_along(points):
                growth[cut(Area(i, j, 2, 2))] = True
    draft.wash(growth | spread(growth) & (draft.noise(4) > 0.7), "%", SOFT.replace("~", ""))
