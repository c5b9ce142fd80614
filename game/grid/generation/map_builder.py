"""A builder holds a map in the making. Whatever is put on a mirrored one is put on twice, for symmetry."""

from collections.abc import Callable
from random import Random

import numpy as np
from numpy.typing import NDArray

from game.grid.cells import Area, Cell
from game.grid.maps import LegendEntry, Prop, PropKind
from game.grid.tiles import SYMBOLS, TileKind

Mask = NDArray[np.bool_]
PlotFiller = Callable[["MapBuilder", Area], None]

SCREEN_HEIGHT = 11
"""This many metres is above the eyes of the tallest thing that takes the field."""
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
"""These symbols hide a standing person."""
FLAT = "".join(symbol for symbol, tile in SYMBOLS.items() if not tile.height)


def slices_of(area: Area) -> tuple[slice, slice]:
    """Return the slices of an area's rows and columns, as far as they are on the map."""
    x, y, width, height = area
    return slice(max(0, y), max(0, y + height)), slice(max(0, x), max(0, x + width))


def dilate(mask: Mask, by: int = 1) -> Mask:
    """Return a mask with every cell within `by` steps of it added, diagonals included."""
    for _ in range(by):
        padded = np.pad(mask, 1)
        rows = padded[:-2] | padded[1:-1] | padded[2:]
        mask = rows[:, :-2] | rows[:, 1:-1] | rows[:, 2:]
    return mask


class MapBuilder:
    def __init__(self, width: int, height: int, rng: Random, mirror: bool) -> None:
        self.width, self.height, self.rng, self.mirror = width, height, rng, mirror
        self.cells = np.full((height, width), ".")
        self.relief = np.zeros((height, width))
        """This is the rise or fall that is wanted, in half metres."""
        self.taken = self.blank()
        """Nothing more may be built on these cells."""
        self.keep_clear = self.blank()
        """No obstacle may stand on these cells: the zones, the vehicles' lanes and the ways to doors."""
        self.no_rock = self.blank()
        """No rock may stand on these cells, as nothing else stops the largest unit."""
        self.keep_level = self.blank()
        """The ground is neither raised nor sunk on these cells."""
        self.props: list[Prop] = []

    @property
    def halves(self) -> tuple[bool, ...]:
        """Return, for each half that has to be built, whether it is the eastern one."""
        return (False,) if self.mirror else (False, True)

    def blank(self) -> Mask:
        return np.zeros((self.height, self.width), np.bool_)

    def twin(self, area: Area) -> Area:
        """Return where an area would be if the map were turned 180°."""
        x, y, width, height = area
        return Area(self.width - x - width, self.height - y - height, width, height)

    def contains(self, area: Area) -> bool:
        x, y, width, height = area
        return min(x, y, self.width - x - width, self.height - y - height) >= 0

    def where(self, symbols: str) -> Mask:
        return np.isin(self.cells, list(symbols))

    def has_only(self, area: Area, symbols: str) -> bool:
        return set(self.cells[slices_of(area)].ravel().tolist()) <= set(symbols)

    def paired(self, mask: Mask) -> Mask:
        return mask | mask[::-1, ::-1] if self.mirror else mask

    def mark(self, layer: NDArray[np.generic], area: Area, value: bool | int | str = True) -> None:
        """Set an area of a layer, and on a mirrored map its twin as well."""
        layer[slices_of(area)] = value
        if self.mirror:
            layer[::-1, ::-1][slices_of(area)] = value

    def fill(self, area: Area, symbol: str) -> None:
        self.mark(self.cells, area, symbol)

    def put(self, cell: Cell, symbol: str) -> None:
        self.fill(Area(*cell, 1, 1), symbol)

    def paint_mask(self, mask: Mask, symbol: str, over: str = FLAT) -> None:
        self.cells[self.paired(mask) & self.where(over)] = symbol

    def paint_oval(self, area: Area, symbol: str, over: str = FLAT, ragged: float = 0.25) -> None:
        """Paint an oval, which leaves the lanes alone unless it can be driven over."""
        phases = [self.rng.uniform(0, 7) for _ in range(2)]
        rows, columns = (
            np.arange(*each.indices(limit))
            for each, limit in zip(slices_of(area), self.cells.shape, strict=True)
        )
        dx = (columns[None] + 0.5 - area.x) * 2 / area.width - 1
        dy = (rows[:, None] + 0.5 - area.y) * 2 / area.height - 1
        bearing = np.arctan2(dy, dx)
        dents = (2 + np.sin(2 * bearing + phases[0]) + np.sin(3 * bearing + phases[1])) / 4
        inside = np.hypot(dx, dy) <= 1.01 - ragged * dents
        inside &= np.isin(self.cells[slices_of(area)], list(over))
        if symbol not in ".,;%_:":
            inside &= ~self.keep_clear[slices_of(area)]
        if symbol in "@QR":
            inside &= ~self.no_rock[slices_of(area)]
        self.cells[slices_of(area)][inside] = symbol
        if self.mirror:
            self.cells[::-1, ::-1][slices_of(area)][inside] = symbol

    def place_obstacle(self, area: Area, symbol: str, on: str = FLAT, gap: int = 0) -> bool:
        """Place an obstacle if it has room, with `gap` cells all round, and return whether it had."""
        room = self.contains(area) and not self.keep_clear[slices_of(area)].any() and self.has_only(area, on)
        if room := room and self.has_only(area.grown(gap), FLAT):
            self.fill(area, symbol)
            self.mark(self.taken, area)
            if symbol in "BCDHLM":
                self.mark(self.keep_level, area)
        return room

    def prop(self, kind: PropKind, area: Area) -> None:
        if self.contains(area):
            for x, y, width, height in dict.fromkeys((area, self.twin(area)) if self.mirror else (area,)):
                self.props.append(Prop(kind, (x, y), (width, height)))

    def prop_line(self, kind: PropKind, points: list[Cell]) -> None:
        points = [(min(max(x, 0), self.width - 1), min(max(y, 0), self.height - 1)) for x, y in points]
        turned = [(self.width - 1 - x, self.height - 1 - y) for x, y in points]
        for first, *rest in (points, turned) if self.mirror else (points,):
            self.props.append(Prop(kind, first, through=tuple(rest)))

    def chance(self, share: float) -> bool:
        return self.rng.random() < share

    def random_orientation(self, long: int, short: int) -> tuple[int, int]:
        return (long, short) if self.chance(0.5) else (short, long)

    def random_area(self, area: Area, width: int = 1, height: int = 1) -> Area:
        """Return a random place for a smaller thing inside an area."""
        x, y = (self.rng.randint(0, max(0, spare)) for spare in (area.width - width, area.height - height))
        return Area(area.x + x, area.y + y, width, height)

    def random_cells(self, each: float) -> list[Cell]:
        """Return cells at random, one for so many square metres, twins included."""
        count = round(self.width * self.height / each / (1 + self.mirror))
        return [(self.rng.randrange(self.width), self.rng.randrange(self.height)) for _ in range(count)]

    def noise(self, metres: int) -> NDArray[np.float64]:
        """Return smooth noise from 0 to 1, with features about so far apart."""
        rows, columns = self.height // metres + 2, self.width // metres + 2
        field = np.array([self.rng.random() for _ in range(rows * columns)]).reshape(rows, columns)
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
