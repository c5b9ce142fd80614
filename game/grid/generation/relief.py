"""This module turns the wanted relief into ground levels."""

import numpy as np
from numpy.typing import NDArray

from game.grid.generation.map_builder import MapBuilder, dilate

HIGHEST = 4
"""The ground rises or sinks by at most this many half metres."""


def levels(builder: MapBuilder) -> NDArray[np.int64]:
    """Return each cell's level in half metres from 0.

    Neighbours differ by one at most, so no slope blocks.
    """
    wanted = np.rint(builder.relief).astype(np.int64) * ~builder.keep_level
    heights = np.zeros_like(wanted)
    for sign in (1, -1):
        terrace = ~builder.blank()
        for step in range(1, HIGHEST + 1):
            terrace = ~dilate(~(terrace & (sign * wanted >= step)))
            heights += sign * terrace
    return np.asarray(heights - heights.min())
