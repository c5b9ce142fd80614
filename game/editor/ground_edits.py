"""These functions change a map's tiles and elevation. Every cell that they don't touch keeps its symbol."""

from itertools import count
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from game.editor import shapes
from game.grid.cells import Area, Cell
from game.grid.map_cells import code_points, elevation_steps, indexed_tiles
from game.grid.maps import ELEVATION_DIGITS, ELEVATION_STEP, LegendEntry, Map, Prop
from game.grid.terrain import Mask
from game.grid.tiles import TILES, Passage, TileKind

Symbols = NDArray[np.uint32]
SPARE_SYMBOLS = "123456789ADEFGHIJKLNPQRUYZ"
"""A tile of an unusual height takes one of these, and then a letter from beyond ASCII."""
FIRST_ACCENTED = 0xC0
HIGHEST_ELEVATION = (len(ELEVATION_DIGITS) - 1) * ELEVATION_STEP
DIGITS: Symbols = code_points([ELEVATION_DIGITS])[0]


class Paint(NamedTuple):
    """A paint sets the tile of a cell, or with no `tile` its elevation."""

    tile: TileKind | None
    metres: float | None = None
    """This is the elevation, or else the tile's height if that is not its usual one."""


class Clip(NamedTuple):
    """This is a rectangle of a map, with the props that are wholly in it, placed from its own corner."""

    symbols: Symbols
    steps: NDArray[np.intp]
    props: tuple[Prop, ...]

    @property
    def size(self) -> tuple[int, int]:
        return self.symbols.shape[1], self.symbols.shape[0]


def symbols_of(map: Map) -> Symbols:
    return code_points(map.symbols()[0])


def _with_symbols(map: Map, symbols: Symbols) -> Map:
    """A grid that is as it was keeps its text."""
    return map if np.array_equal(symbols, symbols_of(map)) else replace(map, terrain=_text(symbols))


def _with_steps(map: Map, steps: NDArray[np.intp]) -> Map:
    if np.array_equal(steps, elevation_steps(map)):
        return map
    return replace(map, elevation=_text(DIGITS[steps]) if steps.any() else "")


def painted(map: Map, cells: Mask, paint: Paint) -> Map:
    if paint.tile is None:
        steps = elevation_steps(map)
        steps[cells] = round(min(max(paint.metres or 0, 0), HIGHEST_ELEVATION) / ELEVATION_STEP)
        return _with_steps(map, steps)
    if not cells.any():
        return map
    map, symbol = _with_symbol(map, paint.tile, paint.metres)
    symbols = symbols_of(map)
    symbols[cells] = ord(symbol)
    return _with_symbols(map, symbols)


def filled(map: Map, start: Cell, paint: Paint) -> Map:
    """Paint the cells that are like one and joined to it. Elevation spreads over one level, up to walls."""
    values: NDArray[np.generic] = symbols_of(map)
    if paint.tile is None:
        tiles, which = indexed_tiles(map)
        blocks = np.array([each.passage is Passage.BLOCKED for each in tiles])[which]
        values = elevation_steps(map) * 2 + blocks
    return painted(map, shapes.connected(values, start), paint)


def with_room(map: Map, area: Area, paint: Paint) -> Map:
    """Draw a floor with walls round it. The walls are of the paint, if that is something that stands up."""
    walls = paint if paint.tile and TILES[paint.tile].height else Paint(TileKind.WALL)
    map = painted(map, shapes.rectangle(map.size, area), walls)
    return painted(map, shapes.rectangle(map.size, area.grown(-1)), Paint(TileKind.FLOOR))


def paints_at(map: Map, cell: Cell) -> tuple[Paint, Paint]:
    """Return the paints that would give a cell's tile and its elevation."""
    (rows, symbols), (x, y) = map.symbols(), cell
    tile, digit = symbols[rows[y][x]], map.elevation_rows()[y][x]
    height = None if tile.height == TILES[tile.kind].height else tile.height
    return Paint(tile.kind, height), Paint(None, ELEVATION_DIGITS.index(digit) * ELEVATION_STEP)


def clip_of(map: Map, area: Area) -> Clip:
    x, y, width, height = area
    window = np.s_[y : y + height, x : x + width]
    props = (shifted(each, -x, -y) for each in map.props if is_inside(each, area))
    return Clip(symbols_of(map)[window], elevation_steps(map)[window], tuple(props))


def cleared(map: Map, area: Area) -> Map:
    """Leave level, open ground in an area."""
    cells = shapes.rectangle(map.size, area)
    map = painted(painted(map, cells, Paint(TileKind.GROUND)), cells, Paint(None))
    return replace(map, props=tuple(each for each in map.props if not is_inside(each, area)))


def pasted(map: Map, clip: Clip, corner: Cell) -> Map:
    """Lay a clip on a map. Whatever falls beyond the edge is left out."""
    whole, cells = Area(0, 0, *map.size), shapes.rectangle(map.size, Area(*corner, *clip.size))
    kept = shapes.rectangle(clip.size, whole._replace(x=-corner[0], y=-corner[1]))
    symbols, steps = symbols_of(map), elevation_steps(map)
    symbols[cells], steps[cells] = clip.symbols[kept], clip.steps[kept]
    props = (prop for each in clip.props if is_inside(prop := shifted(each, *corner), whole))
    return replace(
        _with_steps(_with_symbols(map, symbols), steps), props=tuple(dict.fromkeys((*map.props, *props)))
    )


def mirrored(clip: Clip, top_to_bottom: bool) -> Clip:
    width, height = clip.size

    def across(cell: Cell, size: tuple[int, int] = (1, 1)) -> Cell:
        x, y = cell
        return (x, max(0, height - y - size[1])) if top_to_bottom else (max(0, width - x - size[0]), y)

    axis = 0 if top_to_bottom else 1
    props = (
        replace(each, at=across(each.at, each.size), through=tuple(map(across, each.through)))
        for each in clip.props
    )
    return Clip(np.flip(clip.symbols, axis), np.flip(clip.steps, axis), tuple(props))


def shifted(prop: Prop, dx: int, dy: int) -> Prop:
    at, *through = ((x + dx, y + dy) for x, y in (prop.at, *prop.through))
    return replace(prop, at=at, through=tuple(through))


def is_inside(prop: Prop, area: Area) -> bool:
    return all(
        0 <= x - area.x < area.width and 0 <= y - area.y < area.height for x, y in (prop.at, *prop.through)
    )


def _with_symbol(map: Map, kind: TileKind, height: float | None) -> tuple[Map, str]:
    """Return the symbol of a tile, and the map with an entry in its legend if it needs one."""
    entry = LegendEntry(kind, None if height == TILES[kind].height else height)
    symbols = map.symbols()[1]
    typed_first = sorted(symbols, key=lambda each: (each.islower(), each not in map.terrain))
    if known := next((each for each in typed_first if symbols[each] == entry.resolve()), None):
        return map, known
    accented = (letter for code in count(FIRST_ACCENTED) if (letter := chr(code)).isupper())
    spare = next((each for each in SPARE_SYMBOLS if each not in symbols), None)
    symbol = spare or next(each for each in accented if each not in symbols)
    return replace(map, legend=map.legend | {symbol: entry}), symbol


def _text(symbols: Symbols) -> str:
    rows = np.ascontiguousarray(symbols, np.uint32).view(f"<U{symbols.shape[1]}").ravel()
    return "\n".join(rows.tolist()) + "\n"
