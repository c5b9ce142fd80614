"""Obstacles built a cell at a time: walls, their doors and windows, fences and low cover."""

import math
from collections.abc import Iterator

import numpy as np

from game.grid.cells import Area
from game.grid.tiles import TileKind
from game.render.terrain.cell_batches import Spots
from game.render.terrain.image_maths import hashed, rgb
from game.render.terrain.map_arrays import DOORS, MASONRY, MapArrays
from game.render.terrain.palette import HAZARD, PALETTES, STEEL, Palette
from game.render.terrain.shapes import Shapes, SurfaceKind, tinted

THICKNESS = 0.8
ABUTTING = (*MASONRY, TileKind.LOW_WALL, TileKind.BUILDING, TileKind.ROCK)


def add_barriers(shapes: Shapes, site: MapArrays, area: Area) -> None:
    for add, kinds in (
        (_walls, (TileKind.WALL,)),
        (_windows, (TileKind.WINDOW,)),
        (_doorways, DOORS),
        (_low_walls, (TileKind.LOW_WALL,)),
        (_fences, (TileKind.FENCE,)),
        (_sandbags, (TileKind.SANDBAGS,)),
        (_crates, (TileKind.CRATES,)),
        (_barrels, (TileKind.BARRELS,)),
        (_boulders, (TileKind.BOULDER,)),
    ):
        if spots := Spots.of(site, area, *kinds):
            add(shapes, spots, PALETTES[site.map.theme])


def _links(spots: Spots, *kinds: TileKind) -> Iterator[tuple[Spots, int, int]]:
    """For each direction, the spots that join on that way. A diagonal joins only where no corner does."""
    for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)):
        joined = spots.beside(dx, dy, *kinds)
        if dx and dy:
            joined &= ~spots.beside(dx, 0, *kinds) & ~spots.beside(0, dy, *kinds)
        if joined.any():
            yield spots.where(joined), dx, dy


def _run(shapes: Shapes, spots: Spots, thickness: float, colour: str, joins: tuple[TileKind, ...]) -> None:
    """Masonry from the middle of each cell to each neighbour that it joins."""

    def build(part: Spots, dx: float, dy: float, length: float, width: float, angle: float = 0) -> None:
        paint = tinted(colour, 0.94 + 0.08 * hashed(part.column, part.row, 1))
        x, y = part.x + dx, part.y + dy
        shapes.box(x, y, length, width, part.top, paint, angle=angle, wear=0.4, face=SurfaceKind.MASONRY)

    build(spots, 0, 0, thickness, thickness)
    for linked, dx, dy in _links(spots, *joins):
        build(linked, dx / 4, dy / 4, math.hypot(dx, dy) / 2 + 0.01, thickness, math.atan2(dy, dx))
    for dx, dy in ((1, 1), (-1, 1), (1, -1), (-1, -1)):
        solid = spots.beside(dx, 0, *joins) & spots.beside(0, dy, *joins) & spots.beside(dx, dy, *joins)
        build(spots.where(solid), dx / 4, dy / 4, 0.51, 0.51)


def _walls(shapes: Shapes, spots: Spots, palette: Palette) -> None:
    _run(shapes, spots, THICKNESS, palette.wall, ABUTTING)
    scars = spots.some(0.3 * palette.decay)
    size, colour = scars.roll(0.2, 0.4), rgb(palette.wall) * 0.74
    shapes.box(*scars.scattered(0.2), size, size, scars.top + 0.004, colour, angle=scars.roll(0, 6), facets=5)
    joins = np.sum([spots.beside(dx, dy, *MASONRY) for dx in (-1, 0, 1) for dy in (-1, 0, 1)], 0) - 1
    broken = spots.some(np.where(joins < 2, palette.decay, 0.1 * palette.decay)).times(4)
    shapes.box(
        *broken.scattered(0.25),
        broken.roll(0.3, 0.5),
        0.3,
        broken.top + broken.roll(0.04, 0.3),
        broken.pick((palette.wall,), 0.1) * 0.92,
        angle=broken.roll(0, 6),
        facets=4,
    )


def _windows(shapes: Shapes, spots: Spots, palette: Palette) -> None:
    east = spots.site.runs_east(spots.column, spots.row)
    angle = np.where(east, 0, math.pi / 2)
    sill = spots.base + np.minimum(spots.height, 1)
    stone = rgb(palette.wall) * 0.85
    shapes.box(spots.x, spots.y, 1, THICKNESS, sill - 0.05, stone, angle=angle, face=SurfaceKind.MASONRY)
    shapes.box(spots.x, spots.y, 1, 0.96, sill - 0.1, stone, angle=angle, face=SurfaceKind.MASONRY)
    shapes.box(spots.x, spots.y, 1, 0.5, sill, "#2C4658", angle=angle, wear=0)
    shapes.box(spots.x, spots.y, 1, 0.26, sill + 0.02, "#A8ECFF", angle=angle, wear=0)
    for side in (-0.46, 0.46):
        x, y = spots.x + side * east, spots.y + side * ~east
        shapes.box(x, y, 0.09, 0.3, spots.top - 0.3, "#4C7890", angle=angle)


def _doorways(shapes: Shapes, spots: Spots, _: Palette) -> None:
    angle = np.where(spots.site.runs_east(spots.column, spots.row), 0, math.pi / 2)
    shapes.box(spots.x, spots.y, 1, 0.96, spots.base + 0.03, HAZARD, angle=angle, ribs=0.25, wear=0.5)
    shapes.box(spots.x, spots.y, 1, 0.66, spots.base + 0.04, "#70747A", angle=angle)


def _low_walls(shapes: Shapes, spots: Spots, palette: Palette) -> None:
    _run(shapes, spots, 0.58, "#B9AA88" if palette.paving else "#CDBB88", (*ABUTTING, TileKind.SANDBAGS))
    coping = spots.some(0.5 * palette.decay)
    colour = coping.pick(("#CDBB88", "#B8A47A"))
    shapes.box(*coping.scattered(0.12), 0.42, 0.26, coping.top + 0.09, colour, angle=coping.roll(0, 3))


def _fences(shapes: Shapes, spots: Spots, _: Palette) -> None:
    shapes.box(spots.x, spots.y, 0.4, 0.4, spots.base + 0.14, "#5A5856")
    posts = spots.where((spots.column + spots.row) % 2 == 0)
    shapes.disc(posts.x, posts.y, 0.075, posts.top + 0.1, "#8A9098")
    for linked, dx, dy in _links(spots, TileKind.FENCE, TileKind.CONTAINER, *ABUTTING):
        x, y, length, angle = linked.x + dx / 4, linked.y + dy / 4, math.hypot(dx, dy) / 2, math.atan2(dy, dx)
        shapes.box(x, y, length + 0.01, 0.3, linked.base + 0.1, "#4C4C50", angle=angle)
        shapes.box(x, y, length + 0.01, 0.07, linked.top, "#C4CAD0", angle=angle, face=SurfaceKind.MESH)


def _sandbags(shapes: Shapes, spots: Spots, _: Palette) -> None:
    def pile(part: Spots, dx: float, dy: float, angle: float) -> None:
        for across, share, light in ((-0.2, 0.55, 0.82), (0.2, 0.55, 0.82), (0, 1, 1.04)):
            shapes.box(
                part.x + dx - across * math.sin(angle),
                part.y + dy + across * math.cos(angle),
                0.56,
                0.46,
                part.base + part.height * share * part.roll(0.93, 1),
                part.pick(("#CDBB88",), 0.08) * light,
                angle=angle + part.roll(-0.14, 0.14),
                round=0.17,
                bevel=(0.2, 0.16),
                face=SurfaceKind.COURSED,
            )

    # A cell at the end of a run is filled to its far side, since all of it gives cover.
    upright = spots.beside(0, 1, TileKind.SANDBAGS) | spots.beside(0, -1, TileKind.SANDBAGS)
    level = spots.beside(1, 0, TileKind.SANDBAGS) | spots.beside(-1, 0, TileKind.SANDBAGS)
    for side in (-1, 1):
        pile(spots.where(~upright | spots.beside(side, 0, TileKind.SANDBAGS)), side / 4, 0, 0)
        pile(
            spots.where(upright & (~level | spots.beside(0, side, TileKind.SANDBAGS))),
            0,
            side / 4,
            math.pi / 2,
        )
    for linked, dx, dy in _links(spots, TileKind.SANDBAGS):
        if dx and dy:
            pile(linked, dx / 3, dy / 3, math.atan2(dy, dx))


def _crates(shapes: Shapes, spots: Spots, _: Palette) -> None:
    x, y = spots.scattered(0.03)
    angle = spots.roll(-0.12, 0.12) + math.pi / 2 * (spots.roll() < 0.5)
    colour, top = spots.pick(("#84825A", "#84825A", "#94784E")), spots.top - spots.roll(0, 0.15)
    shapes.box(x, y, 0.88, 0.88, top, colour * 0.7, angle=angle, face=SurfaceKind.COURSED)
    shapes.box(x, y, 0.7, 0.7, top + 0.02, colour * 1.1, angle=angle, ribs=0.235)
    shapes.box(x, y, 0.88, 0.13, top + 0.04, colour * 0.55, angle=angle)


def _barrels(shapes: Shapes, spots: Spots, _: Palette) -> None:
    turn = spots.roll(0, math.tau)
    for third in range(3):
        bearing = turn + third * math.tau / 3
        x, y = spots.x + 0.28 * np.cos(bearing), spots.y + 0.28 * np.sin(bearing)
        colour, top = spots.pick(("#9A5A40", "#4F7A80", "#9A5A40", "#9C8848")), spots.top - spots.roll(0, 0.2)
        shapes.disc(x, y, 0.26, top, colour * 0.75, face=SurfaceKind.HOOPED)
        shapes.disc(x, y, 0.19, top + 0.005, colour * 1.1, wear=0.6)
        shapes.disc(x + 0.08, y - 0.05, 0.04, top + 0.01, STEEL)


def _boulders(shapes: Shapes, spots: Spots, palette: Palette) -> None:
    for reach, size, share in ((0.04, 1.04, 1), (0.36, 0.5, 0.45)):
        shapes.box(
            *spots.scattered(reach),
            size * spots.roll(1, 1.15),
            size,
            spots.base + spots.height * share,
            spots.pick((palette.pale_rock,), 0.1),
            angle=spots.roll(0, math.tau),
            facets=8,
            bevel=(size * 0.26, size * 0.3),
            wear=0.45,
        )
