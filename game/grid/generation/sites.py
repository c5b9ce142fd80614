"""A site is a place that is worth fighting over, with open ground in its middle and a way in on each side."""

import math
from collections.abc import Sequence
from enum import StrEnum

from game.grid.cells import Area
from game.grid.generation import yards
from game.grid.generation.buildings import solid_building
from game.grid.generation.map_builder import MapBuilder, PlotFiller
from game.grid.generation.start_zones import StartZone
from game.grid.maps import PropKind

WIDTH, HEIGHT = 17, 15
MIDDLE_WIDTH, MIDDLE_HEIGHT = 7, 5
WAY_IN, APPROACH = 5, 2
MARGIN = 6
SCREEN_DEPTH = 8
APART = 24
"""Each later site is about this many metres from the one before."""
TRIES = 40


class Site(StrEnum):
    RELAY = "relay"
    PUMPS = "pumps"
    WRECK = "wreck"
    NEST = "nest"
    DEPOT = "depot"
    RUIN = "ruin"
    CHECKPOINT = "checkpoint"
    FARM = "farm"


def reserve_plots(builder: MapBuilder, start_zone: StartZone, count: int) -> list[Area]:
    """Choose the ground for some sites, the first near the middle, and keep other buildings off it."""
    screen = start_zone.screen._replace(x=start_zone.screen.x - 3, width=SCREEN_DEPTH + 3)
    avoided, plots = [screen, builder.twin(screen)], list[Area]()
    inside = Area(0, 0, builder.width, builder.height).grown(-MARGIN)
    for _ in range(count):
        target, metres = (plots[-1].middle, APART) if plots else (inside.middle, 0)
        tries = (builder.random_area(inside, WIDTH, HEIGHT) for _ in range(TRIES))
        ranked = [
            (sum(_overlap(each.grown(1), other) for other in avoided), math.dist(each.middle, target), each)
            for each in tries
        ]
        plot = min(ranked, key=lambda each: each[0] + abs(each[1] - metres))[2]
        for layer in (builder.taken, builder.keep_level, builder.no_rock):
            builder.mark(layer, plot.grown(1))
        avoided.append(plot)
        plots.append(plot)
    return plots


def build_sites(builder: MapBuilder, sites: Sequence[Site], plots: Sequence[Area]) -> list[Area]:
    """Clear each plot and build its site. Return the open ground in the middle of each."""
    for site, plot in zip(sites, plots, strict=True):
        _clear(builder, plot)
        corners = _corners(plot)
        builder.rng.shuffle(corners)
        ground, fence, fillers = LAYOUTS[site]
        builder.paint_oval(plot, ground, ".", ragged=0.5 if ground in "%," else 0)
        builder.paint_oval(_middle(plot).grown(1), "%" if ground == "%" else "_", ".,", ragged=0)
        for fill, corner in zip(fillers, corners, strict=False):
            fill(builder, corner)
        if fence:
            yards.enclose(builder, plot, fence)
        _add_cover(builder, _middle(plot), "*" if site is Site.NEST else "SXO")
    return [_middle(plot) for plot in plots]


def _overlap(one: Area, other: Area) -> int:
    across = min(one.x + one.width, other.x + other.width) - max(one.x, other.x)
    down = min(one.y + one.height, other.y + other.height) - max(one.y, other.y)
    return max(0, across) * max(0, down)


def _centred(plot: Area, width: int, height: int) -> Area:
    return Area(plot.middle[0] - width // 2, plot.middle[1] - height // 2, width, height)


def _middle(plot: Area) -> Area:
    return _centred(plot, MIDDLE_WIDTH, MIDDLE_HEIGHT)


def _corners(plot: Area) -> list[Area]:
    x, y, width, height = plot.grown(-1)
    across, down = (width - WAY_IN) // 2, (height - WAY_IN) // 2
    return [Area(i, j, across, down) for i in (x, x + width - across) for j in (y, y + height - down)]


def _clear(builder: MapBuilder, plot: Area) -> None:
    """Take away all that was built on a plot, and keep its middle and its ways in clear."""
    cleared = plot.grown(1)
    builder.fill(cleared, ".")
    builder.mark(builder.keep_clear, cleared, False)
    builder.props = [
        each
        for each in builder.props
        if not any(_overlap(Area(*cell, *each.size), cleared) for cell in (each.at, *each.through))
    ]
    ways = _centred(plot, WIDTH + 2 * APPROACH, WAY_IN - 2), _centred(plot, WAY_IN - 2, HEIGHT + 2 * APPROACH)
    for area in (_middle(plot), *ways):
        builder.mark(builder.keep_clear, area)


def _add_cover(builder: MapBuilder, middle: Area, symbols: str) -> None:
    """Put something low to stand behind at most corners of the middle."""
    x, y, width, height = middle
    for i in (x, x + width - 2):
        for j in (y - 1, y + height):
            if builder.chance(0.8):
                builder.place_obstacle(Area(i, j, 2, 1), builder.rng.choice(symbols))


def _mast(builder: MapBuilder, corner: Area) -> None:
    builder.fill(corner, "B")
    builder.prop(PropKind.DISH, builder.random_area(corner, 3, 3))


def _hut(builder: MapBuilder, corner: Area) -> None:
    solid_building(builder, corner, "H")


def _tank(builder: MapBuilder, corner: Area) -> None:
    builder.paint_oval(builder.random_area(corner, 4, 4), "T", ragged=0)


def _machine(builder: MapBuilder, corner: Area) -> None:
    builder.place_obstacle(pump := builder.random_area(corner, 3, 2), "M")
    builder.prop_line(PropKind.PIPE, [pump.middle, (pump.middle[0], corner.y), (corner.x, corner.y)])


def _stores(builder: MapBuilder, corner: Area) -> None:
    yards.scatter_stores(builder, corner, 4)


def _container(builder: MapBuilder, corner: Area) -> None:
    builder.place_obstacle(builder.random_area(corner, corner.width, 2), builder.rng.choice("CD"))
    yards.scatter_stores(builder, corner, 2)


def _wreck(builder: MapBuilder, corner: Area) -> None:
    builder.prop(PropKind.CRATER, builder.random_area(corner, 3, 3))
    if builder.place_obstacle(hull := builder.random_area(corner, 4, 2), "V"):
        builder.prop(PropKind.FIRE, builder.random_area(hull))


def _pool(builder: MapBuilder, corner: Area) -> None:
    builder.paint_oval(corner, "~")


def _mound(builder: MapBuilder, corner: Area) -> None:
    builder.mark(builder.no_rock, corner, False)
    builder.paint_oval(corner, "@")


def _crop(builder: MapBuilder, corner: Area) -> None:
    builder.fill(corner, ";")


LAYOUTS: dict[Site, tuple[str, str, tuple[PlotFiller, ...]]] = {
    Site.RELAY: ("_", "=", (_mast, _machine, _stores)),
    Site.PUMPS: ("_", "", (_tank, _tank, _machine, _pool)),
    Site.WRECK: (".", "", (_wreck, _wreck, _stores, _wreck)),
    Site.NEST: ("%", "", (_mound, _pool, _mound)),
    Site.DEPOT: ("_", "|", (_container, _container, _stores, _container)),
    Site.RUIN: (".", "", (yards.rubble_heap,) * 4),
    Site.CHECKPOINT: (":", "S", (_hut, _wreck, _stores)),
    Site.FARM: (".", "=", (_crop, _hut, _crop, _tank)),
}
"""Each site has the symbols of its ground and of any fence, and something for each of its corners."""
