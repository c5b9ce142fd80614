"""What a flattened structure leaves among its rubble: slabs, girders and its own torn sheeting."""

import math

import numpy as np

from game.grid.cells import Area
from game.grid.tiles import TileKind
from game.render.terrain.cell_batches import Spots
from game.render.terrain.image_maths import Field
from game.render.terrain.map_arrays import MapArrays, overlap
from game.render.terrain.palette import PALETTES, STEEL
from game.render.terrain.shapes import Shapes, tinted
from game.render.terrain.structures import sheeting


def add_wreckage(shapes: Shapes, site: MapArrays, area: Area) -> None:
    """It all lies low, since the cells give no cover."""
    if not site.damaged:
        return
    rubble = Spots.of(site, area, TileKind.RUBBLE)
    cells = list(zip(rubble.column.tolist(), rubble.row.tolist(), strict=True))
    for structure in site.damaged:
        if not overlap(structure.bounds, area):
            continue
        spots = rubble.where(np.array([cell in structure.cells for cell in cells], np.bool_))
        if structure.kind is TileKind.BUILDING:
            slabs = spots.some(0.22)
            _sheets(shapes, slabs, slabs.pick((PALETTES[site.map.theme].wall,), 0.1) * 0.85, 0)
        torn = spots.some(0.4 if structure.kind is TileKind.BUILDING else 0.6)
        if torn:
            paint = tinted(sheeting(site, structure, torn), torn.roll(0.95, 1.35))
            _sheets(shapes, torn, paint, 0 if structure.kind is TileKind.TANK else 0.25)
        girders = spots.some(0.14)
        length, angle = girders.roll(0.9, 1.4), girders.roll(0, math.pi)
        shapes.box(*girders.scattered(0.1), length, 0.12, girders.base + 0.44, STEEL, angle=angle, wear=0.9)


def _sheets(shapes: Shapes, spots: Spots, paint: Field, ribs: float) -> None:
    shapes.box(
        *spots.scattered(0.15),
        spots.roll(0.8, 1.35),
        spots.roll(0.5, 0.85),
        spots.base + spots.roll(0.26, 0.34),
        paint,
        angle=spots.roll(0, math.tau),
        facets=np.floor(spots.roll(1, 4)),
        tilt=spots.roll(-0.3, 0.3),
        ribs=ribs,
        wear=0.65,
    )
