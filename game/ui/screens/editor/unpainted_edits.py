"""An edit shows at once as flat colours. Only the rows that it changes are read, as a map may be large."""

import numpy as np
from msgspec.structs import replace

from game.editor.ground_edits import symbols_of
from game.grid.cells import Cell
from game.grid.map_cells import elevation_steps, ground_levels
from game.grid.maps import MAX_SIDE, Map
from game.grid.terrain import Terrain
from game.grid.tiles import TileKind
from game.render.terrain.flat_plan import plan_pixels
from game.render.terrain.map_arrays import read_tiles
from game.ui.screens.editor.overlays import Wash
from rules.caches import bounded_cache

OPACITY = 225


def unpainted_wash(terrain: Terrain, painted: Map, edited: Map) -> Wash | None:
    """Tint the cells in which an edited map differs from the one that has been painted."""
    before, after = _rows(painted), _rows(edited)
    if not (changed_rows := [y for y, row in enumerate(after) if row != before[y]]):
        return None
    band = slice(changed_rows[0], changed_rows[-1] + 1)
    old, new = _with_rows(painted, before[band]), _with_rows(edited, after[band])
    kinds, heights = read_tiles(new)
    colours = plan_pixels(new.theme, kinds, (ground_levels(new) + heights).astype(np.float32))[
        ..., [2, 1, 0, 3]
    ]
    changed = (symbols_of(new) != symbols_of(old)) | (elevation_steps(new) != elevation_steps(old))
    colours[..., 3] = OPACITY * changed
    return Wash(terrain, colours, band.start)


def open_doors(map: Map) -> frozenset[Cell]:
    rows, tiles = map.symbols()
    symbols = "".join(symbol for symbol, tile in tiles.items() if tile.kind is TileKind.OPEN_DOOR)
    return frozenset([(x, y) for y, row in enumerate(rows) for x in _columns_of(symbols, row)])


@bounded_cache(2 * MAX_SIDE)
def _columns_of(symbols: str, row: str) -> list[int]:
    return [x for x, each in enumerate(row) if each in symbols]


def _rows(map: Map) -> list[tuple[str, str]]:
    return list(zip(map.symbols()[0], map.elevation_rows(), strict=True))


def _with_rows(map: Map, rows: list[tuple[str, str]]) -> Map:
    terrain, elevation = ("\n".join(each) for each in zip(*rows, strict=True))
    return replace(map, terrain=terrain, elevation=elevation)
