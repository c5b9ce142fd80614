"""These structs hold a map as its file describes it."""

import math
from collections.abc import Collection, Iterable, Iterator
from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct, structs

from game.grid.cells import Area, Cell
from game.grid.tiles import SYMBOLS, TILES, Passage, Tile, TileKind
from rules.caches import bounded_cache

MAX_SIDE = 512
MAX_HEIGHT, MAX_ZONES = 50, 4
SYMBOL_HINT = f"the symbols are {' '.join(SYMBOLS)}, or add a legend"
ELEVATION_DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
ELEVATION_STEP = 0.5
_LEVELS = {digit: index * ELEVATION_STEP for index, digit in enumerate(ELEVATION_DIGITS)}
MAX_VAULT_HEIGHT = 1.2
"""This is the tallest obstacle that can be vaulted, in metres."""

Extent = Annotated[int, Meta(ge=1, le=MAX_SIDE)]


class MapError(ValueError):
    def __init__(self, place: str, cause: str) -> None:
        super().__init__(f"{place}: {cause}")
        self.place = place
        self.cause = cause
        self.all = [self]
        """This lists the fault, and the others like it that were found with it."""


class Theme(StrEnum):
    BADLANDS = "badlands"
    WARD = "ward"
    INDUSTRIAL = "industrial"


class PropKind(StrEnum):
    DISH = "dish"
    CRATER = "crater"
    FIRE = "fire"
    SOLAR = "solar"
    VENT = "vent"
    PIPE = "pipe"
    ROAD_LINE = "road-line"
    TRACKS = "tracks"


class Prop(Struct, frozen=True, forbid_unknown_fields=True):
    """A prop is scenery. It is painted over the terrain, and changes no rule but by its light."""

    kind: PropKind
    at: Cell
    size: tuple[Extent, Extent] = (1, 1)
    through: tuple[Cell, ...] = ()
    """These are the further points of a pipe, road line or tracks."""

    @property
    def middle(self) -> Cell:
        return Area(*self.at, *self.size).middle

    @property
    def glow(self) -> float:
        """Return the metres around it that it lights."""
        return 2.2 + math.sqrt(math.prod(self.size)) / 2 if self.kind is PropKind.FIRE else 0.0


class LegendEntry(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    tile: TileKind
    height: Annotated[float, Meta(ge=0, le=MAX_HEIGHT)] | None = None

    def resolve(self) -> Tile:
        tile = TILES[self.tile]
        if self.height is None:
            return tile
        too_tall = tile.passage is Passage.VAULT and tile.opening is None and self.height > MAX_VAULT_HEIGHT
        return structs.replace(
            tile, height=self.height, passage=Passage.BLOCKED if too_tall else tile.passage
        )


class Map(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    name: str
    terrain: str
    format: int = 1
    theme: Theme = Theme.BADLANDS
    elevation: str = ""
    legend: dict[str, TileKind | LegendEntry] = {}
    props: tuple[Prop, ...] = ()
    zones: Annotated[tuple[Area, ...], Meta(max_length=MAX_ZONES)] = ()
    """A skirmish's sides deploy in these, in order, if there are enough and their forces fit."""
    picture: str = ""
    """This is the ground from above, stretched over the whole map: an image file, in base64."""
    painted: bool = False
    """With this, obstacles are painted on top of the picture. Otherwise they are only marked on it."""

    def tiles(self) -> list[list[Tile]]:
        """Return the tile of each cell, a list a row. Raises MapError."""
        rows, symbols = self.symbols()
        return [[symbols[symbol] for symbol in row] for row in rows]

    def symbols(self) -> tuple[list[str], dict[str, Tile]]:
        """Return the rows of the terrain, and what each symbol stands for. Raises MapError."""
        symbols = dict(SYMBOLS)
        for symbol, entry in self.legend.items():
            if len(symbol) != 1 or symbol.isspace():
                raise MapError(f"legend.{symbol}", "a symbol is one visible character")
            symbols[symbol] = TILES[entry] if isinstance(entry, TileKind) else entry.resolve()
        symbols = {symbol.swapcase(): tile for symbol, tile in symbols.items()} | symbols
        rows = _rows("terrain", self.terrain)
        _raise_all(_unknown_symbols("terrain", rows, symbols, SYMBOL_HINT))
        return rows, symbols

    def elevations(self) -> list[list[float]]:
        """Return the ground level of each cell in metres, a list a row. Raises MapError."""
        return [[_LEVELS[digit] for digit in row] for row in self.elevation_rows()]

    def elevation_rows(self) -> list[str]:
        """Return a row of ELEVATION_DIGITS for each row of the terrain. Raises MapError."""
        return _elevation_rows(self.elevation, *self.size)

    @property
    def size(self) -> tuple[int, int]:
        rows = _rows("terrain", self.terrain)
        return len(rows[0]), len(rows)

    def check(self) -> None:
        """Raise MapError unless every part of the map makes sense."""
        for fault in self.faults():
            raise fault

    def faults(self) -> Iterator[MapError]:
        """Yield each fault that can be found. A terrain with no size leaves only its symbols to check."""
        try:
            width, height = self.size
        except MapError as error:
            yield from error.all
            rows = [row.strip()[:MAX_SIDE] for row in self.terrain.strip().split("\n", MAX_SIDE)[:MAX_SIDE]]
            known = {*SYMBOLS, *self.legend}
            yield from _unknown_symbols("terrain", rows, {*known, *map(str.swapcase, known)}, SYMBOL_HINT)
            return
        for read in (self.symbols, self.elevation_rows):
            try:
                read()
            except MapError as error:
                yield from error.all
        for index, prop in enumerate(self.props):
            for x, y in (prop.at, *prop.through):
                if not (0 <= x < width and 0 <= y < height):
                    yield MapError(f"props[{index}]", f"cell {x}, {y} is outside the {width}×{height} map")
        for index, (x, y, across, down) in enumerate(self.zones):
            if min(x, y, across - 1, down - 1, width - x - across, height - y - down) < 0:
                yield MapError(
                    f"zones[{index}]", f"{[x, y, across, down]} is not inside the {width}×{height} map"
                )


@bounded_cache(8)
def _rows(field: str, text: str) -> list[str]:
    """Return a grid's rows, which are kept and must not be changed. Raises MapError."""
    rows = [row.strip() for row in text.strip().split("\n", MAX_SIDE)]
    width = len(rows[0])
    if not width:
        raise MapError(field, "has no cells")
    if max(width, len(rows)) > MAX_SIDE:
        raise MapError(field, f"is larger than the limit of {MAX_SIDE}×{MAX_SIDE} cells")
    ragged = [(y, row) for y, row in enumerate(rows) if len(row) != width]
    # If most rows differ from the first, it is the first that is wrong, and once is enough to say so.
    _raise_all(
        MapError(f"{field}, row {y}", f"has {len(row)} cells, but row 0 has {width}: {row[:40]}")
        for y, row in (ragged[:1] if 2 * len(ragged) > len(rows) else ragged)
    )
    return rows


@bounded_cache(4)
def _elevation_rows(text: str, width: int, height: int) -> list[str]:
    if not text.strip():
        return ["0" * width] * height
    rows = _rows("elevation", text.upper().replace(".", "0"))
    if (len(rows[0]), len(rows)) != (width, height):
        raise MapError("elevation", f"is {len(rows[0])}×{len(rows)}, but the terrain is {width}×{height}")
    _raise_all(_unknown_symbols("elevation", rows, ELEVATION_DIGITS, "use 0-9 and then A-Z, in half metres"))
    return rows


def _unknown_symbols(field: str, rows: list[str], known: Collection[str], hint: str) -> Iterator[MapError]:
    """Yield a fault for the first cell of each unknown symbol."""
    seen = set(known)
    if _has_only("".join(rows), "".join(each for each in known if len(each) == 1)):
        return
    for y, row in enumerate(rows):
        for x in sorted(map(row.index, set(row) - seen)):
            yield MapError(f"{field}, cell {x}, {y}", f"unknown symbol {row[x]!r}; {hint}")
        seen.update(row)


@bounded_cache(8)
def _has_only(text: str, characters: str) -> bool:
    return not text.translate(dict.fromkeys(map(ord, characters)))


def _raise_all(faults: Iterable[MapError]) -> None:
    if found := list(faults):
        found[0].all = found
        raise found[0]
