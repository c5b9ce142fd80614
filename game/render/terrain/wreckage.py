"""This module adds what a flattened structure leaves in its rubble: slabs, girders and torn sheeting."""

import math

import numpy as np

from game.grid.cells import Area
from game.grid.tiles import TileKind
from game.render.terrain.cell_batches import CellBatch
from game.render.terrain.image_maths import Field
from game.render.terrain.map_arrays import MapArrays, overlaps
from game.render.terrain.palette import PALETTES, STEEL
from game.render.terrain.shapes import Shapes, tinted
from game.render.terrain.structures import sheeting_colours


def add_wreckage(shapes: Shapes, arrays: MapArrays, area: Area) -> None:
    """Add the wreckage in an area. It all lies low, since the cells give no cover."""
    if not arrays.damaged:
        return
    rubble = CellBatch.of(arrays, area, TileKind.RUBBLE)
    cells = list(zip(rubble.column.tolist(), rubble.row.tolist(), strict=True))
    for structure in arrays.damaged:
        if not overlaps(structure.bounds, area):
            continue
        batch = rubble.where(np.array([cell in structure.cells for cell in cells], np.bool_))
        if structure.kind is TileKind.BUILDING:
            slabs = batch.sample(0.22)
            _add_sheets(
                shapes, slabs, slabs.random_colours((PALETTES[arrays.map.theme].wall,), 0.1) * 0.85, 0
            )
        torn = batch.sample(0.4 if structure.kind is TileKind.BUILDING else 0.6)
        if torn:
            paint = tinted(sheeting_colours(arrays, structure, torn), torn.uniform(0.95, 1.35))
            _add_sheets(shapes, torn, paint, 0 if structure.kind is TileKind.TANK else 0.25)
        girders = batch.sample(0.14)
        length, angle = girders.uniform(0.9, 1.4), girders.uniform(0, math.pi)
        shapes.box(
            *girders.random_points(0.1), length, 0.12, girders.base + 0.44, STEEL, angle=angle, wear=0.9
        )


def _add_sheets(shapes: Shapes, batch: CellBatch, paint: Field, ribs: float) -> None:
    shapes.box(
        *batch.random_points(0.15),
        batch.uniform(0.8, 1.35),
        batch.uniform(0.5, 0.85),
        batch.base + batch.uniform(0.26, 0.34),
        paint,
        angle=batch.uniform(0, math.tau),
        facets=np.floor(batch.uniform(1, 4)),
        tilt=batch.uniform(-0.3, 0.3),
        ribs=ribs,
        wear=0.65,
    )
