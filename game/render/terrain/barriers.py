"""This module builds obstacles a cell at a time: walls, doorways, windows, fences and low cover."""

import math
from collections.abc import Iterator

import numpy as np

from game.grid.cells import Area
from game.grid.tiles import TileKind
from game.render.terrain.cell_batches import CellBatch
from game.render.terrain.image_maths import hash_noise, rgb
from game.render.terrain.map_arrays import DOORS, MASONRY, MapArrays
from game.render.terrain.palette import HAZARD, PALETTES, STEEL, Palette
from game.render.terrain.shapes import FacePattern, Shapes, tinted

THICKNESS = 0.8
ABUTTING = (*MASONRY, TileKind.LOW_WALL, TileKind.BUILDING, TileKind.ROCK)


def add_barriers(shapes: Shapes, arrays: MapArrays, area: Area) -> None:
    for add, kinds in (
        (_add_walls, (TileKind.WALL,)),
        (_add_windows, (TileKind.WINDOW,)),
        (_add_doorways, DOORS),
        (_add_low_walls, (TileKind.LOW_WALL,)),
        (_add_fences, (TileKind.FENCE,)),
        (_add_sandbags, (TileKind.SANDBAGS,)),
        (_add_crates, (TileKind.CRATES,)),
        (_add_barrels, (TileKind.BARRELS,)),
        (_add_boulders, (TileKind.BOULDER,)),
    ):
        if batch := CellBatch.of(arrays, area, *kinds):
            add(shapes, batch, PALETTES[arrays.map.theme])


def _joined_cells(batch: CellBatch, *kinds: TileKind) -> Iterator[tuple[CellBatch, int, int]]:
    """Yield the cells that join on in each direction. A diagonal joins only where no corner does."""
    for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)):
        joined = batch.has_neighbour(dx, dy, *kinds)
        if dx and dy:
            joined &= ~batch.has_neighbour(dx, 0, *kinds) & ~batch.has_neighbour(0, dy, *kinds)
        if joined.any():
            yield batch.where(joined), dx, dy


def _add_masonry(
    shapes: Shapes, batch: CellBatch, thickness: float, colour: str, joins: tuple[TileKind, ...]
) -> None:
    """Add masonry from the middle of each cell to each neighbour that it joins."""

    def build(part: CellBatch, dx: float, dy: float, length: float, width: float, angle: float = 0) -> None:
        paint = tinted(colour, 0.94 + 0.08 * hash_noise(part.column, part.row, 1))
        x, y = part.x + dx, part.y + dy
        shapes.box(x, y, length, width, part.top, paint, angle=angle, wear=0.4, face=FacePattern.MASONRY)

    build(batch, 0, 0, thickness, thickness)
    for linked, dx, dy in _joined_cells(batch, *joins):
        build(linked, dx / 4, dy / 4, math.hypot(dx, dy) / 2 + 0.01, thickness, math.atan2(dy, dx))
    for dx, dy in ((1, 1), (-1, 1), (1, -1), (-1, -1)):
        solid = (
            batch.has_neighbour(dx, 0, *joins)
            & batch.has_neighbour(0, dy, *joins)
            & batch.has_neighbour(dx, dy, *joins)
        )
        build(batch.where(solid), dx / 4, dy / 4, 0.51, 0.51)


def _add_walls(shapes: Shapes, batch: CellBatch, palette: Palette) -> None:
    _add_masonry(shapes, batch, THICKNESS, palette.wall, ABUTTING)
    scars = batch.sample(0.3 * palette.decay)
    size, colour = scars.uniform(0.2, 0.4), rgb(palette.wall) * 0.74
    shapes.box(
        *scars.random_points(0.2), size, size, scars.top + 0.004, colour, angle=scars.uniform(0, 6), facets=5
    )
    joins = np.sum([batch.has_neighbour(dx, dy, *MASONRY) for dx in (-1, 0, 1) for dy in (-1, 0, 1)], 0) - 1
    broken = batch.sample(np.where(joins < 2, palette.decay, 0.1 * palette.decay)).repeated(4)
    shapes.box(
        *broken.random_points(0.25),
        broken.uniform(0.3, 0.5),
        0.3,
        broken.top + broken.uniform(0.04, 0.3),
        broken.random_colours((palette.wall,), 0.1) * 0.92,
        angle=broken.uniform(0, 6),
        facets=4,
    )


def _add_windows(shapes: Shapes, batch: CellBatch, palette: Palette) -> None:
    east = batch.arrays.runs_east(batch.column, batch.row)
    angle = np.where(east, 0, math.pi / 2)
    sill = batch.base + np.minimum(batch.height, 1)
    stone = rgb(palette.wall) * 0.85
    shapes.box(batch.x, batch.y, 1, THICKNESS, sill - 0.05, stone, angle=angle, face=FacePattern.MASONRY)
    shapes.box(batch.x, batch.y, 1, 0.96, sill - 0.1, stone, angle=angle, face=FacePattern.MASONRY)
    shapes.box(batch.x, batch.y, 1, 0.5, sill, "#2C4658", angle=angle, wear=0)
    shapes.box(batch.x, batch.y, 1, 0.26, sill + 0.02, "#A8ECFF", angle=angle, wear=0)
    for side in (-0.46, 0.46):
        x, y = batch.x + side * east, batch.y + side * ~east
        shapes.box(x, y, 0.09, 0.3, batch.top - 0.3, "#4C7890", angle=angle)


def _add_doorways(shapes: Shapes, batch: CellBatch, _: Palette) -> None:
    angle = np.where(batch.arrays.runs_east(batch.column, batch.row), 0, math.pi / 2)
    shapes.box(batch.x, batch.y, 1, 0.96, batch.base + 0.03, HAZARD, angle=angle, ribs=0.25, wear=0.5)
    shapes.box(batch.x, batch.y, 1, 0.66, batch.base + 0.04, "#70747A", angle=angle)


def _add_low_walls(shapes: Shapes, batch: CellBatch, palette: Palette) -> None:
    _add_masonry(
        shapes, batch, 0.58, "#B9AA88" if palette.paving else "#CDBB88", (*ABUTTING, TileKind.SANDBAGS)
    )
    coping = batch.sample(0.5 * palette.decay)
    colour = coping.random_colours(("#CDBB88", "#B8A47A"))
    shapes.box(*coping.random_points(0.12), 0.42, 0.26, coping.top + 0.09, colour, angle=coping.uniform(0, 3))


def _add_fences(shapes: Shapes, batch: CellBatch, _: Palette) -> None:
    shapes.box(batch.x, batch.y, 0.4, 0.4, batch.base + 0.14, "#5A5856")
    posts = batch.where((batch.column + batch.row) % 2 == 0)
    shapes.disc(posts.x, posts.y, 0.075, posts.top + 0.1, "#8A9098")
    for linked, dx, dy in _joined_cells(batch, TileKind.FENCE, TileKind.CONTAINER, *ABUTTING):
        x, y, length, angle = linked.x + dx / 4, linked.y + dy / 4, math.hypot(dx, dy) / 2, math.atan2(dy, dx)
        shapes.box(x, y, length + 0.01, 0.3, linked.base + 0.1, "#4C4C50", angle=angle)
        shapes.box(x, y, length + 0.01, 0.07, linked.top, "#C4CAD0", angle=angle, face=FacePattern.MESH)


def _add_sandbags(shapes: Shapes, batch: CellBatch, _: Palette) -> None:
    def pile(part: CellBatch, dx: float, dy: float, angle: float) -> None:
        for across, share, light in ((-0.2, 0.55, 0.82), (0.2, 0.55, 0.82), (0, 1, 1.04)):
            shapes.box(
                part.x + dx - across * math.sin(angle),
                part.y + dy + across * math.cos(angle),
                0.56,
                0.46,
                part.base + part.height * share * part.uniform(0.93, 1),
                part.random_colours(("#CDBB88",), 0.08) * light,
                angle=angle + part.uniform(-0.14, 0.14),
                rounding=0.17,
                bevel=(0.2, 0.16),
                face=FacePattern.COURSED,
            )

    # A cell at the end of a run is filled to its far side, since all of it gives cover.
    upright = batch.has_neighbour(0, 1, TileKind.SANDBAGS) | batch.has_neighbour(0, -1, TileKind.SANDBAGS)
    level = batch.has_neighbour(1, 0, TileKind.SANDBAGS) | batch.has_neighbour(-1, 0, TileKind.SANDBAGS)
    for side in (-1, 1):
        pile(batch.where(~upright | batch.has_neighbour(side, 0, TileKind.SANDBAGS)), side / 4, 0, 0)
        pile(
            batch.where(upright & (~level | batch.has_neighbour(0, side, TileKind.SANDBAGS))),
            0,
            side / 4,
            math.pi / 2,
        )
    for linked, dx, dy in _joined_cells(batch, TileKind.SANDBAGS):
        if dx and dy:
            pile(linked, dx / 3, dy / 3, math.atan2(dy, dx))


def _add_crates(shapes: Shapes, batch: CellBatch, _: Palette) -> None:
    x, y = batch.random_points(0.03)
    angle = batch.uniform(-0.12, 0.12) + math.pi / 2 * (batch.uniform() < 0.5)
    colour, top = batch.random_colours(("#84825A", "#84825A", "#94784E")), batch.top - batch.uniform(0, 0.15)
    shapes.box(x, y, 0.88, 0.88, top, colour * 0.7, angle=angle, face=FacePattern.COURSED)
    shapes.box(x, y, 0.7, 0.7, top + 0.02, colour * 1.1, angle=angle, ribs=0.235)
    shapes.box(x, y, 0.88, 0.13, top + 0.04, colour * 0.55, angle=angle)


def _add_barrels(shapes: Shapes, batch: CellBatch, _: Palette) -> None:
    turn = batch.uniform(0, math.tau)
    for third in range(3):
        bearing = turn + third * math.tau / 3
        x, y = batch.x + 0.28 * np.cos(bearing), batch.y + 0.28 * np.sin(bearing)
        colour, top = (
            batch.random_colours(("#9A5A40", "#4F7A80", "#9A5A40", "#9C8848")),
            batch.top - batch.uniform(0, 0.2),
        )
        shapes.disc(x, y, 0.26, top, colour * 0.75, face=FacePattern.HOOPED)
        shapes.disc(x, y, 0.19, top + 0.005, colour * 1.1, wear=0.6)
        shapes.disc(x + 0.08, y - 0.05, 0.04, top + 0.01, STEEL)


def _add_boulders(shapes: Shapes, batch: CellBatch, palette: Palette) -> None:
    for reach, size, share in ((0.04, 1.04, 1), (0.36, 0.5, 0.45)):
        shapes.box(
            *batch.random_points(reach),
            size * batch.uniform(1, 1.15),
            size,
            batch.base + batch.height * share,
            batch.random_colours((palette.pale_rock,), 0.1),
            angle=batch.uniform(0, math.tau),
            facets=8,
            bevel=(size * 0.26, size * 0.3),
            wear=0.45,
        )
