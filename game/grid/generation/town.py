"""This module lays out streets and the plots between them, for a Ward or an industrial quarter."""

from collections.abc import Iterator
from itertools import pairwise

from game.grid.cells import Area
from game.grid.generation import yards
from game.grid.generation.buildings import house, solid_building
from game.grid.generation.map_builder import MapBuilder, Mask, PlotFiller, slices_of
from game.grid.generation.roads import keep_lane, scatter_on_roads, street
from game.grid.generation.start_zones import FRONTAGE, StartZone, add_zone_cover

STREET, AVENUE = 5, 6
LEAST_PLOT = 7


def ward(builder: MapBuilder, start_zone: StartZone) -> None:
    _lay_out(builder, start_zone, _residential_plot, (9, 14))
    scatter_on_roads(builder, "CYYB", "VVVS=")
    for x, y in builder.random_cells(70):
        if not builder.keep_clear[slices_of(area := Area(x, y, 2, 3))].any() and builder.has_only(
            area, ".BHG#W"
        ):
            builder.paint_oval(area, ";", ".")
    yards.scatter_cover(builder, "XOS=")
    yards.shell_holes(builder, 200)


def industrial(builder: MapBuilder, start_zone: StartZone) -> None:
    _lay_out(builder, start_zone, _industrial_plot, (12, 18))
    scatter_on_roads(builder, "CCYM", "VVS=O")
    builder.paint_mask((builder.noise(5) > 0.8) & ~builder.keep_clear, ";", ".")
    for x, y in builder.random_cells(450):
        builder.paint_oval(Area(x, y, *builder.random_orientation(5, 4)), builder.rng.choice(",,~"), ".:")
    yards.scatter_cover(builder, "XOO=")
    yards.shell_holes(builder, 150)


def _lay_out(builder: MapBuilder, start_zone: StartZone, build: PlotFiller, sizes: tuple[int, int]) -> None:
    depth = min(8, builder.width // 2 - 3 - start_zone.screen.x)
    terrace = start_zone.screen._replace(width=depth)
    for east in builder.halves:
        _streets(builder, start_zone, east, sizes[1])
        _terrace(builder, terrace, east)
    add_zone_cover(builder, start_zone)
    _square(builder, builder.width - 2 * (terrace.x + depth))
    for plot in _plots(builder, *sizes):
        if min(plot.width, plot.height) >= LEAST_PLOT:
            build(builder, plot)
        else:
            _narrow_plot(builder, plot)


def _streets(builder: MapBuilder, start_zone: StartZone, east: bool, plot: int) -> None:
    """Lay avenues, and between each two of them cross streets that seldom line up with the next."""
    zone, screen = start_zone

    def lay(area: Area, upright: bool) -> None:
        street(builder, builder.twin(area) if east else area, upright)

    front, middle = Area(screen.x - FRONTAGE, 0, FRONTAGE, builder.height), builder.width // 2 - 3
    avenues = [front, Area(middle, 0, builder.width - 2 * middle, builder.height)]
    while (x := avenues[0].x - AVENUE - builder.rng.randint(plot + 4, 2 * plot)) >= LEAST_PLOT:
        avenues.insert(0, Area(x, 0, AVENUE, builder.height))
    for avenue in avenues[: -1 if east else None]:
        lay(avenue, upright=True)
    for west, other in pairwise([Area(0, 0, 0, 0), *avenues]):
        kept = zone if other is front else screen if west is front else builder.random_area(other, 1, plot)
        for y in _crossings(builder, kept, plot, needed=west is front):
            lay(Area(west.x, y, other.x + other.width - west.x, STREET), upright=False)
    gate = [(zone.x + 1, zone.middle[1]), (screen.x - 2, zone.middle[1])]
    keep_lane(builder, [(builder.width - 1 - x, builder.height - 1 - y) for x, y in gate] if east else gate)
    builder.fill(builder.twin(zone.grown(-1)) if east else zone.grown(-1), "_")


def _crossings(builder: MapBuilder, kept: Area, plot: int, needed: bool) -> Iterator[int]:
    """Yield the top rows of the streets on either side of something that none may cut."""
    for way, y in ((-1, kept.y - STREET), (1, kept.y + kept.height)):
        margin = 0 if needed else LEAST_PLOT
        y += 0 if needed else way * builder.rng.choice((0, LEAST_PLOT + 3))
        while margin <= y <= builder.height - STREET - margin:
            yield y
            y, margin = y + way * (STREET + builder.rng.randint(plot + 4, 2 * plot)), LEAST_PLOT


def _terrace(builder: MapBuilder, area: Area, east: bool) -> None:
    """Build the screen as a tall block, with a lower wing if it is deep enough."""
    x, y, width, height = area
    wing = width >= 8 and builder.chance(0.7)
    parts = [(area._replace(width=5 if wing else width), "K")]
    if wing:
        parts.append((builder.random_area(Area(x + 5, y, width - 5, height), width - 5, height // 2), "H"))
    for part, symbol in parts:
        solid_building(builder, builder.twin(part) if east else part, symbol)


def _square(builder: MapBuilder, room: int) -> None:
    """Build a paved square in the middle, with planters at its corners and stalls round it."""
    across, down = min(room, 16 + builder.width % 2), 14 + builder.height % 2
    area = Area((builder.width - across) // 2, (builder.height - down) // 2, across, down)
    builder.mark(builder.taken, area)
    x, y, width, height = inner = area.grown(-2)
    if width >= 8:
        builder.fill(inner, "_")
        for i in (x, x + width - 3):
            for j, arm in ((y, y + 1), (y + height - 1, y + height - 2)):
                builder.place_obstacle(Area(i, j, 3, 1), "=")
                builder.place_obstacle(Area(i if i == x else i + 2, arm, 1, 1), "=")
        for j in (area.y, area.y + down - 2):
            yards.market(builder, Area(area.x, j, across, 3))


def _plots(builder: MapBuilder, least: int, most: int) -> Iterator[Area]:
    """Divide all the ground that isn't taken into rectangles, and take each as it is yielded."""

    def share(free: Mask) -> int:
        run = int(free.argmin()) if not free.all() else len(free)
        return run if run <= most else min(builder.rng.randint(least, most), max(run // 2, run - least))

    for y in range(builder.height):
        while not builder.taken[y].all():
            x = int(builder.taken[y].argmin())
            width = share(~builder.taken[y, x:])
            plot = Area(x, y, width, share(~builder.taken[y:, x : x + width].max(axis=1)))
            builder.mark(builder.taken, plot)
            yield plot


def _inside_pavement(builder: MapBuilder, plot: Area) -> Area:
    """Return a plot less its pavement, which it doesn't need at the map's edge."""
    x, y, width, height = plot
    left, top = x + (x > 0), y + (y > 0)
    right, bottom = x + width - (x + width < builder.width), y + height - (y + height < builder.height)
    return Area(left, top, right - left, bottom - top)


def _residential_plot(builder: MapBuilder, plot: Area) -> None:
    area, roll = _inside_pavement(builder, plot), builder.rng.random()
    if roll < 0.5 and min(area.width, area.height) >= 6:
        house(builder, area, ruin=0.3)
    elif roll < 0.82:
        solid_building(builder, area, builder.rng.choice("BBHHG"))
    else:
        builder.rng.choice((yards.garden, yards.garden, yards.market, yards.rubble_heap))(builder, area)
    yards.scatter_stores(builder, plot, 6)


def _industrial_plot(builder: MapBuilder, plot: Area) -> None:
    area, roll = _inside_pavement(builder, plot), builder.rng.random()
    if roll < 0.36 and min(area.width, area.height) >= 6:
        house(builder, area, room=10, ruin=0.9, machines=True)
    elif roll < 0.48:
        solid_building(builder, area, builder.rng.choice("BHG"))
    else:
        builder.rng.choice(
            (*[yards.tanks] * 3, yards.depot, yards.depot, yards.pump_house, yards.rubble_heap)
        )(builder, area)
    yards.scatter_stores(builder, plot, 6)


def _narrow_plot(builder: MapBuilder, plot: Area) -> None:
    area = _inside_pavement(builder, plot)
    if min(area.width, area.height) >= 3:
        solid_building(builder, area, builder.rng.choice("BBH"))
    elif min(area.width, area.height) == 2 and max(area.width, area.height) >= 6:
        yards.depot(builder, area)
    else:
        builder.paint_oval(builder.random_area(plot, min(plot.width, 4), min(plot.height, 4)), ";", ".")
    yards.scatter_stores(builder, plot, 2)
