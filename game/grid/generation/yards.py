"""These functions fill a plot that has no building on it."""

from game.grid.cells import Area
from game.grid.generation.buildings import solid_building
from game.grid.generation.map_builder import MapBuilder, slices_of
from game.grid.maps import PropKind


def enclose(builder: MapBuilder, area: Area, symbol: str) -> None:
    """Put a wall or a fence round an area, with a gate in the middle of each side."""
    x, y, width, height = area
    for i, j in area.cells():
        edge = i in (x, x + width - 1) or j in (y, y + height - 1)
        if edge and min(abs(2 * (i - x) + 1 - width), abs(2 * (j - y) + 1 - height)) > 2:
            builder.place_obstacle(Area(i, j, 1, 1), symbol, "._;")


def scatter_stores(builder: MapBuilder, area: Area, count: int) -> None:
    for _ in range(count):
        size = builder.random_orientation(builder.rng.randint(1, 2), 1)
        builder.place_obstacle(builder.random_area(area, *size), builder.rng.choice("XXO"), "._%")


def garden(builder: MapBuilder, area: Area) -> None:
    enclose(builder, area, "=")
    for _ in range(3):
        builder.paint_oval(builder.random_area(area.grown(-1), 4, 4), ";", ".")
    builder.mark(builder.relief, area.grown(-1), 2)
    if min(area.width, area.height) >= 7:
        builder.place_obstacle(builder.random_area(area.grown(-2), 3, 3), "B", ".;")


def market(builder: MapBuilder, area: Area) -> None:
    for _ in range(area.width * area.height // 8):
        stall = builder.random_area(area, *builder.random_orientation(3, 2))
        if builder.place_obstacle(stall, "B", "._", gap=2):
            scatter_stores(builder, stall.grown(1), 2)


def tanks(builder: MapBuilder, area: Area) -> None:
    """Place tanks in rows, piped together, inside a low wall if there is room for one."""
    if min(area.width, area.height) >= 10:
        enclose(builder, area, "=")
        area = area.grown(-2)
    size = min(area.width, area.height, builder.rng.randint(5, 6))
    columns, rows = ((each + 1) // (size + 1) for each in (area.width, area.height))
    x, y = builder.random_area(area, columns * (size + 1) - 1, rows * (size + 1) - 1)[:2]
    plots = [
        Area(x + i * (size + 1), y + j * (size + 1), size, size) for j in range(rows) for i in range(columns)
    ]
    for plot in plots:
        builder.mark(builder.keep_level, plot)
        builder.paint_oval(plot, "T", ragged=0)
    if len(plots) > 1:
        builder.prop_line(PropKind.PIPE, [plots[0].middle, plots[columns - 1].middle, plots[-1].middle])
    if builder.chance(0.6):
        builder.paint_oval(builder.random_area(area.grown(1), 5, 4), "~", ".")
    scatter_stores(builder, area, 2)


def depot(builder: MapBuilder, area: Area) -> None:
    """Place containers in rows, some of them two high."""
    x, y, width, height = area
    across, down = (6, 2) if width >= height else (2, 6)
    for j in range(y, y + height - down + 1, down + 2):
        for i in range(x, x + width - across + 1, across + 2):
            slip = builder.rng.randint(0, (max(width, height) - 6) % 8 > 0)
            plot = Area(i + slip * (across > down), j + slip * (down > across), across, down)
            if builder.chance(0.85):
                builder.place_obstacle(plot, builder.rng.choice("CCD"))
    scatter_stores(builder, area, 4)


def pump_house(builder: MapBuilder, area: Area) -> None:
    """Place a pump house in a fenced yard, piped to its machinery."""
    enclose(builder, area, "|")
    inside = area.grown(-2)
    if min(inside.width, inside.height) >= 4:
        solid_building(builder, hut := builder.random_area(inside, 4, 4), "B")
        for _ in range(6):
            if builder.place_obstacle(
                pump := builder.random_area(inside, *builder.random_orientation(3, 2)), "M", gap=1
            ):
                builder.prop_line(PropKind.PIPE, [pump.middle, (pump.middle[0], hut.middle[1]), hut.middle])
    else:
        builder.place_obstacle(builder.random_area(inside, 2, 2), "M", gap=1)
    scatter_stores(builder, area.grown(-1), 3)


def rubble_heap(builder: MapBuilder, area: Area) -> None:
    """Place what is left of a building: rubble, and a corner of wall."""
    x, y, width, height = area
    builder.paint_oval(area, ",", ".", ragged=0.5)
    builder.mark(builder.relief, area.grown(-1), 3)
    across, down = min(width, builder.rng.randint(4, 6)), min(height, builder.rng.randint(3, 5))
    east, south = builder.chance(0.5), builder.chance(0.5)
    builder.place_obstacle(Area(x + (width - across) * east, y + (height - 1) * south, across, 1), "#")
    builder.place_obstacle(
        Area(x + (width - 1) * east, y + (height - down - 1 if south else 1), 1, down), "#"
    )
    builder.prop(PropKind.CRATER, builder.random_area(area, 3, 3))


def shell_holes(builder: MapBuilder, each: float) -> None:
    for x, y in builder.random_cells(each):
        if builder.has_only(area := Area(x, y, 3, 3), ".:"):
            builder.prop(PropKind.CRATER, area)


def scatter_cover(builder: MapBuilder, low: str, reach: int = 3) -> None:
    """Place something to crouch behind, wherever there is nothing within `reach`."""
    for x, y in builder.random_cells(12):
        symbol = builder.rng.choice(low)
        size = builder.random_orientation(3 if symbol in "S=" else builder.rng.randint(1, 2), 1)
        area = Area(x, y, *((1, 1) if symbol == "*" else size))
        if not builder.keep_clear[slices_of(area)].any():
            builder.place_obstacle(area, symbol, "._%;,", gap=reach)
