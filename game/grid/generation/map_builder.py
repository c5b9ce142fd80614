"""A map in the making. Whatever is put on a mirrored one is put on twice, so it is always symmetrical."""

from collections.abc import Callable
from random import Random

import numpy as np
from numpy.typing import NDArray

from game.grid.cells import Area, Cell
from game.grid.maps import LegendEntry, Prop, PropKind
from game.grid.tiles import SYMBOLS, TileKind

Mask = NDArray[np.bool_]
Builder = Callable[["MapBuilder", Area], None]

SCREEN_HEIGHT = 11
"""Metres: above the eyes of the tallest thing that takes the field."""
LEGEND = {
    "L": LegendEntry(TileKind.BUILDING, 1.5),
    "H": LegendEntry(TileKind.BUILDING, 5),
    "G": LegendEntry(TileKind.BUILDING, 7),
    "K": LegendEntry(TileKind.BUILDING, SCREEN_HEIGHT),
    "D": LegendEntry(TileKind.CONTAINER, 5),
    "Y": LegendEntry(TileKind.CRATES, 2),
    "Q": LegendEntry(TileKind.ROCK, 7),
    "R": LegendEntry(TileKind.ROCK, SCREEN_HEIGHT),
}
TALL = "#W+@QRBHGKCDTMY"
"""What hides a standing person."""
SOFT = "".join(symbol for symbol, tile in SYMBOLS.items() if not tile.height)


def cut(area: Area) -> tuple[slice, slice]:
    """Its rows and columns, as far as they are on the map."""
    x, y, width, height = area
    return slice(max(0, y), max(0, y + height)), slice(max(0, x), max(0, x + width))


def spread(mask: Mask, by: int = 1) -> Mask:
    """With every cell within `by` steps of it, diagonals included."""
    for _ in range(by):
        padded = np.pad(mask, 1)
        rows = padded[:-2] | padded[1:-1] | padded[2:]
        mask = rows[:, :-2] | rows[:, 1:-1] | rows[:, 2:]
    return mask


class MapBuilder:
    def __init__(self, width: int, height: int, dice: Random, mirror: bool) -> None:
        self.width, self.height, self.dice, self.mirror = width, height, dice, mirror
        self.cells = np.full((height, width), ".")
        self.relief = np.zeros((height, width))
        """The rise or fall that is wanted, in half metres."""
        self.taken = self.blank()
        """Where nothing more may be built."""
        self.clear = self.blank()
        """Where no obstacle may stand: the zones, the vehicles' lanes and the ways to doors."""
        self.broad = self.blank()
        """Where no rock may stand, as nothing else stops the largest unit."""
        self.level = self.blank()
        """Where the ground is neither raised nor sunk."""
        self.props: list[Prop] = []

    def blank(self) -> Mask:
        return np.zeros((self.height, self.width), np.bool_)

    def twin(self, area: Area) -> Area:
        x, y, width, height = area
        return Area(self.width - x - width, self.height - y - height, width, height)

    def holds(self, area: Area) -> bool:
        x, y, width, height = area
        return min(x, y, self.width - x - width, self.height - y - height) >= 0

    def where(self, symbols: str) -> Mask:
        return np.isin(self.cells, list(symbols))

    def only(self, area: Area, symbols: str) -> bool:
        return set(self.cells[cut(area)].ravel().tolist()) <= set(symbols)

    def paired(self, mask: Mask) -> Mask:
        return mask | mask[::-1, ::-1] if self.mirror else mask

    def mark(self, layer: NDArray[np.generic], area: Area, value: bool | int | str = True) -> None:
        layer[cut(area)] = value
        if self.mirror:
            layer[::-1, ::-1][cut(area)] = value

    def fill(self, area: Area, symbol: str) -> None:
        self.mark(self.cells, area, symbol)

    def put(self, cell: Cell, symbol: str) -> None:
        self.fill(Area(*cell, 1, 1), symbol)

    def wash(self, mask: Mask, symbol: str, over: str = SOFT) -> None:
        self.cells[self.paired(mask) & self.where(over)] = symbol

    def blot(self, area: Area, symbol: str, over: str = SOFT, ragged: float = 0.25) -> None:
        """An oval, which leaves the lanes alone unless it can be driven over."""
        phases = [self.dice.uniform(0, 7) for _ in range(2)]
        rows, columns = (
            np.arange(*each.indices(limit)) for each, limit in zip(cut(area), self.cells.shape, strict=True)
        )
        dx = (columns[None] + 0.5 - area.x) * 2 / area.width - 1
        dy = (rows[:, None] + 0.5 - area.y) * 2 / area.height - 1
        bearing = np.arctan2(dy, dx)
        dents = (2 + np.sin(2 * bearing + phases[0]) + np.sin(3 * bearing + phases[1])) / 4
        inside = np.hypot(dx, dy) <= 1.01 - ragged * dents
        inside &= np.isin(self.cells[cut(area)], list(over))
        if symbol not in ".,;%_:":
            inside &= ~self.clear[cut(area)]
        if symbol in "@QR":
            inside &= ~self.broad[cut(area)]
        self.cells[cut(area)][inside] = symbol
        if self.mirror:
            self.cells[::-1, ::-1][cut(area)][inside] = symbol

    def stand(self, area: Area, symbol: str, on: str = SOFT, gap: int = 0) -> bool:
        """An obstacle, if there is room for it with `gap` cells all round."""
        room = self.holds(area) and not self.clear[cut(area)].any() and self.only(area, on)
        if room := room and self.only(area.grown(gap), SOFT):
            self.fill(area, symbol)
            self.mark(self.taken, area)
            if symbol in "BCDHLM":
                self.mark(self.level, area)
        return room

    def prop(self, kind: PropKind, area: Area) -> None:
        if self.holds(area):
            for x, y, width, height in dict.fromkeys((area, self.twin(area))[: 1 + self.mirror]):
                self.props.append(Prop(kind, (x, y), (width, height)))

    def line(self, kind: PropKind, points: list[Cell]) -> None:
        points = [(min(max(x, 0), self.width - 1), min(max(y, 0), self.height - 1)) for x, y in points]
        turned = [(self.width - 1 - x, self.height - 1 - y) for x, y in points]
        for first, *rest in (points, turned)[: 1 + self.mirror]:
            self.props.append(Prop(kind, first, through=tuple(rest)))

    def chance(self, share: float) -> bool:
        return self.dice.random() < share

    def either_way(self, long: int, short: int) -> tuple[int, int]:
        return (long, short) if self.chance(0.5) else (short, long)

    def within(self, area: Area, width: int = 1, height: int = 1) -> Area:
        """Somewhere for a smaller thing."""
        x, y = (self.dice.randint(0, max(0, spare)) for spare in (area.width - width, area.height - height))
        return Area(area.x + x, area.y + y, width, height)

    def spots(self, each: float) -> list[Cell]:
        """Cells at random, one for so many square metres, twins included."""
        count = round(self.width * self.height / each / (1 + self.mirror))
        return [(self.dice.randrange(self.width), self.dice.randrange(self.height)) for _ in range(count)]

    def noise(self, metres: int) -> NDArray[np.float64]:
        """Smooth, from 0 to 1, with features about so far apart."""
        rows, columns = self.height // metres + 2, self.width // metres + 2
        field = np.array([self.dice.random() for _ in range(rows * columns)]).reshape(rows, columns)
        for length in (self.height, self.width):
            index, part = np.divmod(np.arange(length), metres)
            share = (part / metres)[:, None]
            share = share * share * (3 - 2 * share)
            field = (field[index] * (1 - share) + field[index + 1] * share).T
        if self.mirror:
            # Blending the halves across the middle hides the seam, and keeps the contrast elsewhere.
            field = field * np.clip((np.arange(self.width) + 0.5 - self.width / 2) / metres + 0.5, 0, 1)
            field = field + field[::-1, ::-1]
        return field
