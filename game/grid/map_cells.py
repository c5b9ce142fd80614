"""This module reads a map's rows of text as arrays, which are indexed by row and then column."""

import numpy as np
from numpy.typing import NDArray

from game.grid.maps import ELEVATION_DIGITS, ELEVATION_STEP, Map
from game.grid.tiles import Tile

STEPS_BY_CODE = np.searchsorted([ord(each) for each in ELEVATION_DIGITS], np.arange(128))


def code_points(rows: list[str]) -> NDArray[np.uint32]:
    return np.array(rows).view(np.uint32).reshape(len(rows), -1)


def indexed_tiles(map: Map) -> tuple[list[Tile], NDArray[np.intp]]:
    """Return the tiles that a map uses, and each cell's index among them. Raises MapError."""
    rows, symbols = map.symbols()
    codes = code_points(rows)
    is_used = np.bincount(codes.ravel()) > 0
    return [symbols[chr(each)] for each in np.flatnonzero(is_used)], (np.cumsum(is_used) - 1).take(codes)


def elevation_steps(map: Map) -> NDArray[np.intp]:
    """Return each cell's ground level, in steps of ELEVATION_STEP. Raises MapError."""
    return STEPS_BY_CODE.take(code_points(map.elevation_rows()))


def ground_levels(map: Map) -> NDArray[np.float64]:
    """Return each cell's ground level in metres. Raises MapError."""
    return np.asarray(elevation_steps(map) * ELEVATION_STEP)
