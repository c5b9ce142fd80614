"""What fills a plot that has no building on it."""

from game.grid.cells import Area
from game.grid.generation.buildings import block
from game.grid.generation.map_builder import MapBuilder, cut
from game.grid.maps import PropKind


def enclose(draft: MapBuilder, area: Area, symbol: str) -> None:
    """With a gate in the middle of each side."""
    x, y, width, height = area
    for i, j in area.cells():
        edge = i in (x, x + width - 1) or j in (y, y + height - 1)
        if edge and min(abs(2 * (i - x) + 1 - width), abs(2 * (j - y) + 1 - height)) > 2:
            draft.stand(Area(i, j, 1, 1), symbol, "._;")


def stores(draft: MapBuilder, area: Area, count: int) -> None:
    for _ in range(count):
        size = draft.either_way(draft.dice.randint(1, 2), 1)
        draft.stand(draft.within(area, *size), draft.dice.choice("XXO"), "._%")


def garden(draft: MapBuilder, area: Area) -> None:
    enclose(draft, area, "=")
    for _ in range(3):
        draft.blot(draft.within(area.grown(-1), 4, 4), ";", ".")
    draft.mark(draft.relief, area.grown(-1), 2)
    if min(area.width, area.height) >= 7:
        draft.stand(draft.within(area.grown(-2), 3, 3), "B", ".;")


def market(draft: MapBuilder, area: Area) -> None:
    for _ in range(area.width * area.height // 8):
        stall = draft.within(area, *draft.either_way(3, 2))
        if draft.stand(stall, "B", "._", gap=2):
            stores(draft, stall.grown(1), 2)


def tanks(draft: MapBuilder, area: Area) -> None:
    """In rows, piped together, inside a bund if there is room for one."""
    if min(area.width, area.height) >= 10:
        enclose(draft, area, "=")
        area = area.grown(-2)
    size = min(area.width, area.height, draft.dice.randint(5, 6))
    columns, rows = ((each + 1) // (size + 1) for each in (area.width, area.height))
    x, y = draft.within(area, columns * (size + 1) - 1, rows * (size + 1) - 1)[:2]
    plots = [
        Area(x + i * (size + 1), y + j * (size + 1), size, size) for j in range(rows) for i in range(columns)
    ]
    for plot in plots:
        draft.mark(draft.level, plot)
        draft.blot(plot, "T", ragged=0)
    if len(plots) > 1:
        draft.line(PropKind.PIPE, [plots[0].middle, plots[columns - 1].middle, plots[-1].middle])
    if draft.chance(0.6):
        draft.blot(draft.within(area.grown(1), 5, 4), "~", ".")
    stores(draft, area, 2)


def depot(draft: MapBuilder, area: Area) -> None:
    """Containers in rows, some of them two high."""
    x, y, width, height = area
    across, down = (6, 2) if width >= height else (2, 6)
    for j in range(y, y + height - down + 1, down + 2):
        for i in range(x, x + width - across + 1, across + 2):
            slip = draft.dice.randint(0, (max(width, height) - 6) % 8 > 0)
            plot = Area(i + slip * (across > down), j + slip * (down > across), across, down)
            if draft.chance(0.85):
                draft.stand(plot, draft.dice.choice("CCD"))
    stores(draft, area, 4)


def plant(draft: MapBuilder, area: Area) -> None:
    """A pump house in a fenced yard, piped to its machinery."""
    enclose(draft, area, "|")
    inside = area.grown(-2)
    if min(inside.width, inside.height) >= 4:
        block(draft, hut := draft.within(inside, 4, 4), "B")
        for _ in range(6):
            if draft.stand(pump := draft.within(inside, *draft.either_way(3, 2)), "M", gap=1):
                draft.line(PropKind.PIPE, [pump.middle, (pump.middle[0], hut.middle[1]), hut.middle])
    else:
        draft.stand(draft.within(inside, 2, 2), "M", gap=1)
    stores(draft, area.grown(-1), 3)


def heap(draft: MapBuilder, area: Area) -> None:
    """What is left of a building: rubble, and a corner of wall."""
    x, y, width, height = area
    draft.blot(area, ",", ".", ragged=0.5)
    draft.mark(draft.relief, area.grown(-1), 3)
    across, down = min(width, draft.dice.randint(4, 6)), min(height, draft.dice.randint(3, 5))
    east, south = draft.chance(0.5), draft.chance(0.5)
    draft.stand(Area(x + (width - across) * east, y + (height - 1) * south, across, 1), "#")
    draft.stand(Area(x + (width - 1) * east, y + (height - down - 1 if south else 1), 1, down), "#")
    draft.prop(PropKind.CRATER, draft.within(area, 3, 3))


def shell_holes(draft: MapBuilder, each: float) -> None:
    for x, y in draft.spots(each):
        if draft.only(area := Area(x, y, 3, 3), ".:"):
            draft.prop(PropKind.CRATER, area)


def cover(draft: MapBuilder, low: str, reach: int = 3) -> None:
    """Something to crouch behind, wherever there is nothing within `reach`."""
    for x, y in draft.spots(12):
        symbol = draft.dice.choice(low)
        size = draft.either_way(3 if symbol in "S=" else draft.dice.randint(1, 2), 1)
        area = Area(x, y, *((1, 1) if symbol == "*" else size))
        if not draft.clear[cut(area)].any():
            draft.stand(area, symbol, "._%;,", gap=reach)
