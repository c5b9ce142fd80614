"""This module lays out open country with a road through it: the Badlands, or a cradle site."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from game.grid.cells import Area, Cell
from game.grid.generation import yards
from game.grid.generation.buildings import house, solid_building
from game.grid.generation.map_builder import FLAT, TALL, MapBuilder, PlotFiller, dilate, slices_of
from game.grid.generation.roads import BROAD, cells_along, highway, scatter_on_roads, track
from game.grid.generation.start_zones import StartZone, add_zone_cover
from game.grid.maps import PropKind

VERGE = BROAD // 2 + 1
"""A screen, or the map's edge, comes no nearer than this to a road's centre."""


def badlands(builder: MapBuilder, start_zone: StartZone) -> None:
    _lay_out(builder, start_zone, (_butte, _butte, _silos), crossroads=builder.height > 72)
    _cliffs(builder, 5)
    _build_plots(builder, _homestead)
    scatter_on_roads(builder, "C", "VVVS")
    _outcrops(builder)
    builder.relief += np.maximum(0, builder.noise(14) - 0.4) * 7
    builder.paint_mask((builder.noise(4) > 0.8) & ~builder.keep_clear, ";", ".")
    yards.scatter_cover(builder, "***S=")
    yards.shell_holes(builder, 300)


def cradle(builder: MapBuilder, start_zone: StartZone) -> None:
    _lay_out(builder, start_zone, (_hall, _hall, _silos))
    radius = max(6, min(14, builder.height // 4, builder.width // 2 - start_zone.screen.x - 7))
    _basin(builder, radius)
    _build_plots(builder, _station)
    _cliffs(builder, 4)
    scatter_on_roads(builder, "C", "VVSY")
    _outcrops(builder)
    _spread_growth(builder, radius)
    builder.relief += np.maximum(0, builder.noise(12) - 0.55) * 6 * (builder.relief == 0)
    builder.paint_mask((builder.noise(5) > 0.82) & ~builder.keep_clear, ";", ".")
    yards.scatter_cover(builder, "*OX=")
    yards.shell_holes(builder, 300)


def _lay_out(
    builder: MapBuilder, start_zone: StartZone, screens: Sequence[PlotFiller], crossroads: bool = False
) -> None:
    """Lay a road from each edge to the middle. It passes a screen, and a track joins it from the zone."""
    zone, screen = start_zone
    middle = builder.width // 2, builder.height // 2
    ways = [screen.y - VERGE - 1, screen.y + screen.height + VERGE]
    past = min(ways, key=lambda y: abs(y - middle[1]) + builder.rng.random())
    for east in builder.halves:

        def turned(points: list[Cell], east: bool = east) -> list[Cell]:
            return [(builder.width - 1 - x, builder.height - 1 - y) for x, y in points] if east else points

        outer = range(zone.x - 24, -24, -24)
        bends = [
            (x, min(max(past + builder.rng.randint(-8, 8), VERGE), builder.height - VERGE)) for x in outer
        ]
        bends = [*bends[::-1], (zone.x, past), (screen.x + screen.width + VERGE - 1, past)]
        highway(builder, turned(_curve(bends, middle)))
        track(builder, turned([zone.middle, (zone.middle[0], past + 2), (zone.middle[0], past - 2)]))
        if crossroads:
            edge = builder.height - 1 if past > middle[1] else 0
            rows = [*range(middle[1], edge, 12 if edge else -12), edge]
            way = [(middle[0] + builder.rng.randint(2, 5) * (-1) ** index, y) for index, y in enumerate(rows)]
            track(builder, turned([middle, *way[1:]]))
    # The two halves' lanes may end corner to corner.
    builder.mark(builder.keep_clear, Area(middle[0] - 2, middle[1] - 2, 4, 4))
    add_zone_cover(builder, start_zone)
    for east in builder.halves:
        builder.rng.choice(screens)(builder, builder.twin(screen) if east else screen)
    builder.taken |= builder.keep_clear


def _curve(bends: list[Cell], middle: Cell) -> list[Cell]:
    """Return a road's points: level at each bend, and steepest in the middle, where its other half begins."""
    points = []
    for (x, y), (to_x, to_y) in pairwise(bends):
        for i in range(max(0, x), to_x):
            points.append((i, round(y + (to_y - y) * (1 - math.cos((i - x) / (to_x - x) * math.pi)) / 2)))
    (x, y), (to_x, to_y) = bends[-1], middle
    for i in range(x, to_x):
        points.append((i, round(y + (to_y - y) * (1 - math.cos((i - x) / (to_x - x) * math.pi / 2)))))
    return [*points, middle]


def _butte(builder: MapBuilder, screen: Area) -> None:
    for symbol, reach in (("@", 3), ("R", 1)):
        for y in range(screen.y + 1, screen.y + screen.height, 3):
            size = 4 + reach + builder.rng.randint(0, 3)
            x = screen.middle[0] + builder.rng.randint(-1, 1)
            builder.paint_oval(Area(x - size // 2, y - size // 2, size, size), symbol, ".@")
    builder.fill(Area(screen.x + 1, screen.y, 2, screen.height), "R")
    builder.taken |= builder.where("@R")


def _hall(builder: MapBuilder, screen: Area) -> None:
    solid_building(builder, screen._replace(x=screen.x - 2, width=screen.width + 2), "K")
    yards.scatter_stores(builder, screen.grown(3), 8)


def _silos(builder: MapBuilder, screen: Area) -> None:
    """Build a tall, narrow gallery, with a row of tanks behind it."""
    solid_building(builder, screen._replace(x=screen.x + 1, width=3), "K")
    for y in range(screen.y + 1, screen.y + screen.height - 4, 5):
        silo = Area(screen.x - 3, y, 4, 4)
        builder.paint_oval(silo, "T", ragged=0)
        builder.mark(builder.keep_level, silo)
        builder.mark(builder.taken, silo)


def _cliffs(builder: MapBuilder, depth: int) -> None:
    """Place broken ground along the two long edges."""
    rows = np.arange(builder.height)[:, None]
    reach = min(depth, builder.height / 8) * (builder.noise(11) * 2 - 0.6) + builder.noise(3) * 1.5
    inside = reach - np.minimum(rows, builder.height - 1 - rows)
    allowed = ~builder.no_rock & ~dilate(builder.taken)
    builder.paint_mask((inside > 0) & allowed, "@", ".")
    builder.paint_mask((inside > 2.5) & allowed, "Q", "@")
    builder.taken |= builder.where("@Q")


def _build_plots(builder: MapBuilder, build: PlotFiller) -> None:
    """Build on plots that line the road first, and thin out away from it."""
    road = builder.where(":")
    for near, each, sizes in (
        (2, 2, (9, 13)),
        (3, 3, (6, 9)),
        (18, 3, (8, 12)),
        (18, 8, (6, 8)),
        (0, 60, (7, 12)),
    ):
        beside = dilate(road, near + 1) if near else ~builder.blank()
        for x, y in builder.random_cells(each):
            plot = Area(x, y, builder.rng.randint(*sizes), builder.rng.randint(sizes[0] - 1, sizes[1] - 2))
            if builder.taken[slices_of(plot.grown(1))].any() or not builder.contains(plot.grown(1)):
                continue
            if beside[slices_of(plot)].any():
                build(builder, plot)
                yards.scatter_stores(builder, plot.grown(1), 4)
                builder.mark(builder.taken, plot.grown(1))


def _homestead(builder: MapBuilder, plot: Area) -> None:
    roll = builder.rng.random()
    if roll < 0.62 and min(plot.width, plot.height) >= 6:
        house(builder, plot, ruin=0.6)
    elif roll < 0.8:
        solid_building(builder, builder.random_area(plot, min(plot.width, 8), min(plot.height, 6)), "B")
    elif roll < 0.9:
        yards.tanks(builder, builder.random_area(plot, min(plot.width, 9), min(plot.height, 6)))
    else:
        builder.rng.choice((yards.garden, yards.rubble_heap))(builder, plot)


def _station(builder: MapBuilder, plot: Area) -> None:
    roll = builder.rng.random()
    if roll < 0.5 and min(plot.width, plot.height) >= 6:
        house(builder, plot, room=8, ruin=0.9, machines=True)
    elif roll < 0.62:
        solid_building(builder, plot, builder.rng.choice("BH"))
    else:
        builder.rng.choice((yards.tanks, yards.tanks, yards.depot, yards.pump_house))(builder, plot)


def _outcrops(builder: MapBuilder) -> None:
    """Place rock, wherever the view would otherwise run on."""
    for x, y in builder.random_cells(4):
        width, height = builder.rng.randint(4, 8), builder.rng.randint(4, 7)
        area = Area(x - width // 2, y - height // 2, width, height)
        if builder.keep_clear[slices_of(area)].any() or not builder.has_only(area, "._;"):
            continue
        if set(builder.cells[slices_of(area.grown(2))].ravel().tolist()).isdisjoint(TALL):
            if builder.no_rock[slices_of(area)].any() or not builder.has_only(area, ".;"):
                builder.place_obstacle(builder.random_area(area, *builder.random_orientation(4, 2)), "C")
            else:
                builder.paint_oval(area, "@", ".;")
                for _ in range(3):
                    builder.place_obstacle(builder.random_area(area.grown(1)), "*", ".")


def _basin(builder: MapBuilder, radius: int) -> None:
    """Build a sunken, paved bowl in the middle, with a broken parapet and the pump houses that were to drain
    it.
    """
    rows, columns = np.indices(builder.cells.shape)
    dx, dy = columns + 0.5 - builder.width / 2, rows + 0.5 - builder.height / 2
    metres = np.hypot(dx, dy)
    builder.paint_mask(metres < radius, "_", ".:")
    parapet = (abs(metres - radius) < 0.6) & (builder.noise(4) > 0.35) & ~builder.keep_clear
    builder.paint_mask(parapet, "=", "._")
    builder.relief -= np.clip((radius - 1 - metres) / 2, 0, 2)
    builder.taken |= metres < radius + 1
    for attempt in range(radius * 4):
        bearing, out = builder.rng.uniform(0, math.tau), builder.rng.uniform(5, radius)
        x, y = (
            round(builder.width / 2 + out * math.cos(bearing)),
            round(builder.height / 2 + out * math.sin(bearing)),
        )
        size, symbol = ((4, 4), "H") if attempt < radius else (builder.random_orientation(3, 2), "M")
        if builder.place_obstacle(Area(x - 1, y - 1, *size), symbol, "_", gap=2):
            builder.prop_line(
                PropKind.PIPE, [(x, y), (x + round(5 * math.cos(bearing)), y + round(5 * math.sin(bearing)))]
            )


def _spread_growth(builder: MapBuilder, radius: int) -> None:
    """Fill the basin with growth, which creeps out of it and out of lesser nests."""
    middle = builder.width // 2, builder.height // 2
    growth = builder.blank()
    for (x, y), size in [(middle, radius), *((each, 4) for each in builder.random_cells(2200))]:
        builder.paint_oval(Area(x, y, 0, 0).grown(size), "%", ragged=0.55)
        builder.paint_oval(builder.random_area(Area(x, y, 0, 0).grown(size * 2 // 3), 4, 4), "~", "%")
        for _ in range(max(2, size // 3 // (1 + builder.mirror))):
            bearing, points = builder.rng.uniform(0, math.tau), [(x, y)]
            for _ in range(builder.rng.randint(size // 2, size // 2 + 3)):
                bearing += builder.rng.uniform(-0.5, 0.5)
                i, j = points[-1]
                points.append((i + round(4 * math.cos(bearing)), j + round(4 * math.sin(bearing))))
            for i, j in cells_along(points):
                growth[slices_of(Area(i, j, 2, 2))] = True
    builder.paint_mask(growth | dilate(growth) & (builder.noise(4) > 0.7), "%", FLAT.replace("~", ""))
