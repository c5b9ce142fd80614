"""This module builds roofless buildings with rooms, and solid ones with roofs."""

from game.grid.cells import Area, Cell
from game.grid.generation.map_builder import FLAT, MapBuilder, slices_of
from game.grid.maps import PropKind

LEAST_ROOM = 3


def house(builder: MapBuilder, area: Area, room: int = 7, ruin: float = 0.4, machines: bool = False) -> None:
    """Build rooms of up to about `room` metres, each with a way into the next, and two or more ways in."""
    builder.fill(area, "#")
    builder.fill(area.grown(-1), "_")
    builder.mark(builder.keep_level, area)
    builder.mark(builder.taken, area)
    partitions: list[Area] = []
    rooms = _divide(builder, area.grown(-1), room, partitions)
    for wall in partitions:
        if places := _possible_openings(builder, wall):
            _doorway(builder, builder.rng.choice(places), builder.rng.choice("+/_"))
    x, y, width, height = area
    walls = [Area(x, y, width, 1), Area(x, y + height - 1, width, 1)]
    walls += [Area(x, y, 1, height), Area(x + width - 1, y, 1, height)]
    builder.rng.shuffle(walls)
    walls.sort(key=lambda wall: not (builder.cells[slices_of(wall.grown(3))] == ":").any())
    doors = 0
    for wall in walls:
        places = _possible_openings(builder, wall)
        if places and (doors < 2 or builder.chance(0.25)):
            _doorway(builder, builder.rng.choice(places), builder.rng.choice("++/"))
            doors += 1
        for cell in places[builder.rng.randint(0, 1) :: 3]:
            if builder.has_only(Area(*cell, 1, 1).grown(1), f"#{FLAT}") and builder.chance(0.75):
                builder.put(cell, "W")
    for each in rooms:
        _furnish(builder, each, machines)
    if builder.chance(ruin):
        i, j = builder.random_area(builder.rng.choice(walls))[:2]
        builder.paint_oval(Area(i - 2, j - 2, 5, 5), ",", "#W._")


def _divide(builder: MapBuilder, floor: Area, room: int, partitions: list[Area]) -> list[Area]:
    x, y, width, height = floor
    longer = max(width, height)
    if longer <= max(room, 2 * LEAST_ROOM):
        return [floor]
    at = builder.rng.randint(LEAST_ROOM, longer - LEAST_ROOM - 1)
    if width >= height:
        wall = Area(x + at, y, 1, height)
        parts = Area(x, y, at, height), Area(x + at + 1, y, width - at - 1, height)
    else:
        wall = Area(x, y + at, width, 1)
        parts = Area(x, y, width, at), Area(x, y + at + 1, width, height - at - 1)
    builder.fill(wall, "#")
    partitions.append(wall)
    return [each for part in parts for each in _divide(builder, part, room, partitions)]


def _possible_openings(builder: MapBuilder, wall: Area) -> list[Cell]:
    """Return the cells of a wall that have open ground on both sides."""
    dx, dy = (0, 1) if wall.height == 1 else (1, 0)
    return [
        (x, y)
        for x, y in wall.cells()
        if builder.contains(Area(x - dx, y - dy, 1 + 2 * dx, 1 + 2 * dy))
        and builder.cells[y - dy, x - dx] in FLAT
        and builder.cells[y + dy, x + dx] in FLAT
    ]


def _doorway(builder: MapBuilder, cell: Cell, symbol: str) -> None:
    builder.put(cell, symbol)
    builder.mark(builder.keep_clear, Area(*cell, 1, 1).grown(1))


def _furnish(builder: MapBuilder, room: Area, machines: bool) -> None:
    x, y, width, height = room
    for _ in range(width * height // 16 if machines else 0):
        builder.place_obstacle(builder.random_area(room, *builder.random_orientation(3, 2)), "M", "_", gap=1)
    if min(width, height) >= 4 and builder.chance(0.6):
        builder.place_obstacle(builder.random_area(room, *builder.random_orientation(2, 1)), "=", "_", gap=1)
    for _ in range(2):
        corner = builder.rng.choice((x, x + width - 1)), builder.rng.choice((y, y + height - 1))
        if builder.chance(0.6):
            builder.place_obstacle(Area(*corner, 1, 1), builder.rng.choice("XXO"), "_")


def solid_building(builder: MapBuilder, area: Area, symbol: str) -> None:
    """Build a solid building. One of a single storey may have a lean-to, by which to reach its roof."""
    builder.fill(area, symbol)
    builder.mark(builder.keep_level, area)
    builder.mark(builder.taken, area)
    x, y, width, height = roof = area.grown(-1)
    if min(width, height) >= 2:
        if width >= 6 or height >= 5:
            builder.prop(PropKind.VENT, Area(x + width - 2, y + height - 2, 2, 2))
            roof = Area(x, y, width - 3, height) if width >= 6 else Area(x, y, width, height - 3)
        kind = builder.rng.choice(
            (PropKind.SOLAR, PropKind.SOLAR, PropKind.SOLAR, PropKind.DISH, PropKind.VENT)
        )
        across = min(roof.width, builder.rng.choice((3, 4))) if kind is PropKind.SOLAR else 2
        builder.prop(kind, builder.random_area(roof, across, 2))
    if symbol == "B":
        step = builder.random_area(Area(area.x, area.y + area.height, area.width, 1), 2, 1)
        if builder.has_only(Area(step.x - 1, step.y, 4, 2), FLAT):
            builder.place_obstacle(step, "L", "._")
