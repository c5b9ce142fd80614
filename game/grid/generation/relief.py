"""The lie of the land."""

import numpy as np
from numpy.typing import NDArray

from game.grid.generation.map_builder import MapBuilder, spread

HIGHEST = 4
"""Half metres."""


def levels(draft: MapBuilder) -> NDArray[np.int64]:
    """In half metres from 0. Neighbours differ by one at most, so no slope stops anything."""
    wanted = np.rint(draft.relief).astype(np.int64) * ~draft.level
    heights = np.zeros_like(wanted)
    for sign in (1, -1):
        terrace = ~draft.blank()
        for step in range(1, HIGHEST + 1):
            terrace = ~spread(~(terrace & (sign * wanted >= step)))
            heights += sign * terrace
    return np.asarray(heights - heights.min())
