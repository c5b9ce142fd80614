"""Buildings: roofless ones with rooms, and solid ones with roofs."""

from game.grid.cells import Area, Cell
from game.grid.generation.map_builder import SOFT, MapBuilder, cut
from game.grid.maps import PropKind

LEAST_ROOM = 3


def house(draft: MapBuilder, area: Area, room: int = 7, ruin: float = 0.4, machines: bool = False) -> None:
    """Rooms of up to about `room` metres, each with a way into the next, and two or more ways in."""
    draft.fill(area, "#")
    draft.fill(area.grown(-1), "_")
    draft.mark(draft.level, area)
    draft.mark(draft.taken, area)
    partitions: list[Area] = []
    rooms = _divide(draft, area.grown(-1), room, partitions)
    for wall in partitions:
        if places := _piercings(draft, wall):
            _doorway(draft, draft.dice.choice(places), draft.dice.choice("+/_"))
    x, y, width, height = area
    walls = [Area(x, y, width, 1), Area(x, y + height - 1, width, 1)]
    walls += [Area(x, y, 1, height), Area(x + width - 1, y, 1, height)]
    draft.dice.shuffle(walls)
    walls.sort(key=lambda wall: not (draft.cells[cut(wall.grown(3))] == ":").any())
    doors = 0
    for wall in walls:
        places = _piercings(draft, wall)
        if places and (doors < 2 or draft.chance(0.25)):
            _doorway(draft, draft.dice.choice(places), draft.dice.choice("++/"))
            doors += 1
        for cell in places[draft.dice.randint(0, 1) :: 3]:
            if draft.only(Area(*cell, 1, 1).grown(1), f"#{SOFT}") and draft.chance(0.75):
                draft.put(cell, "W")
    for each in rooms:
        _furnish(draft, each, machines)
    if draft.chance(ruin):
        i, j = draft.within(draft.dice.choice(walls))[:2]
        draft.blot(Area(i - 2, j - 2, 5, 5), ",", "#W._")


def _divide(draft: MapBuilder, floor: Area, room: int, partitions: list[Area]) -> list[Area]:
    x, y, width, height = floor
    longer = max(width, height)
    if longer <= max(room, 2 * LEAST_ROOM):
        return [floor]
    at = draft.dice.randint(LEAST_ROOM, longer - LEAST_ROOM - 1)
    if width >= height:
        wall = Area(x + at, y, 1, height)
        parts = Area(x, y, at, height), Area(x + at + 1, y, width - at - 1, height)
    else:
        wall = Area(x, y + at, width, 1)
        parts = Area(x, y, width, at), Area(x, y + at + 1, width, height - at - 1)
    draft.fill(wall, "#")
    partitions.append(wall)
    return [each for part in parts for each in _divide(draft, part, room, partitions)]


def _piercings(draft: MapBuilder, wall: Area) -> list[Cell]:
    """The cells of a wall that have open ground on both sides."""
    dx, dy = (0, 1) if wall.height == 1 else (1, 0)
    return [
        (x, y)
        for x, y in wall.cells()
        if draft.holds(Area(x - dx, y - dy, 1 + 2 * dx, 1 + 2 * dy))
        and draft.cells[y - dy, x - dx] in SOFT
        and draft.cells[y + dy, x + dx] in SOFT
    ]


def _doorway(draft: MapBuilder, cell: Cell, symbol: str) -> None:
    draft.put(cell, symbol)
    draft.mark(draft.clear, Area(*cell, 1, 1).grown(1))


def _furnish(draft: MapBuilder, room: Area, machines: bool) -> None:
    x, y, width, height = room
    for _ in range(width * height // 16 if machines else 0):
        draft.stand(draft.within(room, *draft.either_way(3, 2)), "M", "_", gap=1)
    if min(width, height) >= 4 and draft.chance(0.6):
        draft.stand(draft.within(room, *draft.either_way(2, 1)), "=", "_", gap=1)
    for _ in range(2):
        corner = draft.dice.choice((x, x + width - 1)), draft.dice.choice((y, y + height - 1))
        if draft.chance(0.6):
            draft.stand(Area(*corner, 1, 1), draft.dice.choice("XXO"), "_")


def block(draft: MapBuilder, area: Area, symbol: str) -> None:
    """A solid building. One of a single storey may have a lean-to, by which to reach its roof."""
    draft.fill(area, symbol)
    draft.mark(draft.level, area)
    draft.mark(draft.taken, area)
    x, y, width, height = roof = area.grown(-1)
    if min(width, height) >= 2:
        if width >= 6 or height >= 5:
            draft.prop(PropKind.VENT, Area(x + width - 2, y + height - 2, 2, 2))
            roof = Area(x, y, width - 3, height) if width >= 6 else Area(x, y, width, height - 3)
        kind = draft.dice.choice(
            (PropKind.SOLAR, PropKind.SOLAR, PropKind.SOLAR, PropKind.DISH, PropKind.VENT)
        )
        across = min(roof.width, draft.dice.choice((3, 4))) if kind is PropKind.SOLAR else 2
        draft.prop(kind, draft.within(roof, across, 2))
    if symbol == "B":
        step = draft.within(Area(area.x, area.y + area.height, area.width, 1), 2, 1)
        if draft.only(Area(step.x - 1, step.y, 4, 2), SOFT):
            draft.stand(step, "L", "._")
