"""On a map's own picture, thin lines mark the cells that block or give cover, and dots mark slow going."""

import numpy as np

from game.grid.tiles import TILES, Passage, Tile, TileKind
from game.render.terrain.image_maths import Field, Mask, blend
from game.render.terrain.map_arrays import is_kind
from game.render.terrain.noise import DENSITY
from game.render.terrain.palette import INK
from game.render.terrain.patch import Patch

SOLID, LOW, SEEN_THROUGH, SLOW = "#FFF6E0", "#FFD75E", "#8FE4FF", "#FFF6E0"
LINE, KEYLINE = 2, 1
"""These are the widths, in pixels, of a line and of the ink on either side of it."""
DASH, DOT = DENSITY // 4, 3
SHADES = {SOLID: 0.38, LOW: 0.16, SEEN_THROUGH: 0.1}


def _colour_of(tile: Tile) -> str | None:
    if tile.see_through or tile.opening:
        return SEEN_THROUGH
    if tile.passage is Passage.BLOCKED or tile.roof:
        return SOLID
    return LOW if tile.passage is Passage.VAULT else None


OUTLINED = {
    colour: [kind for kind, tile in TILES.items() if _colour_of(tile) == colour]
    for colour in (SOLID, LOW, SEEN_THROUGH)
}
DIFFICULT: list[TileKind] = [kind for kind, tile in TILES.items() if tile.passage is Passage.DIFFICULT]


def add_marks(colour: Field, patch: Patch) -> None:
    """Mark the ground's colour. Only what is solid has an unbroken line, so that hue is not the only sign."""
    if patch.arrays.marked is None:
        return
    kinds = patch.arrays.cut(patch.arrays.marked, patch.area.grown(1))
    rows, columns = (np.arange(each) % DENSITY for each in patch.shape)
    dashes = (rows[:, None] + DASH // 2) // DASH % 2 == (columns + DASH // 2) // DASH % 2
    for paint, outlined in OUTLINED.items():
        if (cells := is_kind(kinds, *outlined)).any():
            inside = cells.repeat(DENSITY, 0).repeat(DENSITY, 1)
            depths = 0, KEYLINE, KEYLINE + LINE, 2 * KEYLINE + LINE
            whole, from_line, past_line, past_ink = (_within(inside, each) for each in depths)
            blend(colour, INK, np.where(past_ink, np.float32(SHADES[paint]), whole * np.float32(0.55)))
            drawn = from_line & ~past_line
            blend(colour, paint, (drawn if paint == SOLID else drawn & dashes) * np.float32(0.8))
    if (cells := is_kind(kinds, *DIFFICULT)[1:-1, 1:-1]).any():
        inside = cells.repeat(DENSITY, 0).repeat(DENSITY, 1)
        for paint, size in ((INK, DOT + 1), (SLOW, DOT)):
            down, across = ((each - DASH) % (2 * DASH) < size for each in (rows, columns))
            blend(colour, paint, (inside & down[:, None] & across) * np.float32(0.8))


def _within(inside: Mask, pixels: int) -> Mask:
    """Return what is more than some pixels inside a shape, without the cell of border that it comes with."""
    height, width = (each - 2 * DENSITY for each in inside.shape)
    corners = {(DENSITY + dy, DENSITY + dx) for dy in (-pixels, pixels) for dx in (-pixels, pixels)}
    return np.asarray(np.logical_and.reduce([inside[y : y + height, x : x + width] for y, x in corners]))
