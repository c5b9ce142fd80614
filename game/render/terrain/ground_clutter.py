"""This module adds what lies on the ground: stones, plants, rubble and the nodules of Chimera growth."""

import math

import numpy as np

from game.grid.cells import Area
from game.grid.tiles import TileKind
from game.render.terrain.cell_batches import CellBatch
from game.render.terrain.image_maths import hash_noise
from game.render.terrain.map_arrays import MapArrays
from game.render.terrain.palette import PALETTES, Palette
from game.render.terrain.shapes import Shapes, tinted


def add_clutter(shapes: Shapes, arrays: MapArrays, area: Area) -> None:
    palette = PALETTES[arrays.map.theme]
    if not arrays.picture:
        _add_decoration(shapes, CellBatch.of(arrays, area, TileKind.GROUND), palette)
        walls = CellBatch.of(arrays, area, TileKind.WALL, TileKind.LOW_WALL)
        _add_chips(shapes, walls.repeated(2).sample(palette.decay * 0.6), palette)
    for add, kind in (
        (_add_rubble, TileKind.RUBBLE),
        (_add_scrub, TileKind.SCRUB),
        (_add_nodules, TileKind.GROWTH),
    ):
        if batch := CellBatch.of(arrays, area, kind):
            add(shapes, batch, palette)


def _add_decoration(shapes: Shapes, ground: CellBatch, palette: Palette) -> None:
    """Add stones and tufts, small and sparse so that they are never taken for cover or difficult ground."""
    wild = 0.2 * palette.decay if palette.paving else 1
    patchy = hash_noise(ground.column // 4, ground.row // 3, ground.arrays.seed) ** 3
    _add_stones(shapes, ground.sample((0.1 + patchy * 0.6) * wild), 0.08, 0.2, palette)
    scree = np.any([ground.has_neighbour(dx, dy, TileKind.ROCK) for dx in (-1, 0, 1) for dy in (-1, 0, 1)], 0)
    _add_stones(shapes, ground.where(scree).repeated(3).sample(0.4), 0.12, 0.5, palette)
    _add_tufts(shapes, ground.sample((0.006 + patchy**2 * 0.16) * max(wild, 0.25)), 0.14, 0.34, 11, palette)


def _add_stones(shapes: Shapes, batch: CellBatch, smallest: float, largest: float, palette: Palette) -> None:
    size = smallest + batch.uniform() ** 2 * (largest - smallest)
    shapes.box(
        *batch.random_points(0.5),
        size * 1.3,
        size,
        batch.base + size * 0.5,
        batch.random_colours((palette.pale_rock, palette.pale_soil, palette.gravel)),
        angle=batch.uniform(0, math.tau),
        facets=6,
        bevel=(size * 0.3, size * 0.25),
    )


def _add_tufts(
    shapes: Shapes, batch: CellBatch, smallest: float, largest: float, blades: int, palette: Palette
) -> None:
    x, y = (centre.repeat(blades) for centre in batch.random_points(0.36))
    colour = batch.random_colours(palette.plants).repeat(blades, 0)
    reach = batch.uniform(smallest, largest).repeat(blades)
    leaves = batch.repeated(blades)
    angle, length, rise = leaves.uniform(0, math.tau), reach * leaves.uniform(0.7, 1.15), leaves.uniform()
    x, y = x + np.cos(angle) * length / 2, y + np.sin(angle) * length / 2
    top = leaves.base + reach * (0.2 + rise * 0.5)
    shapes.box(x, y, length, 0.08, top, tinted(colour, 0.85 + rise * 0.6), angle=angle, rounding=1, wear=0)


def _add_chips(shapes: Shapes, batch: CellBatch, palette: Palette) -> None:
    size = batch.uniform(0.07, 0.2)
    colour = batch.random_colours((palette.wall, "#8F8A84", "#9A6048"))
    top = batch.base + size * 0.5
    shapes.box(
        *batch.random_points(0.85), size * 1.4, size, top, colour * 0.85, angle=batch.uniform(0, math.pi)
    )


def _add_rubble(shapes: Shapes, batch: CellBatch, palette: Palette) -> None:
    _add_chips(shapes, batch.repeated(5), palette)
    blocks = batch.repeated(9)
    # A wide field of new rubble lies in drifts, or it would be all one texture.
    arrays, x, y = batch.arrays, blocks.column, blocks.row
    amid = np.all(
        [arrays.at(arrays.blasted, x + dx, y + dy) for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))], 0
    )
    drift = hash_noise((x + y % 2) // 2, y // 2, arrays.seed)
    kept = ~amid | (np.arange(len(blocks)) % 9 < 3 + 7 * drift)
    size = 0.12 + blocks.uniform() ** 2 * 0.28
    shapes.box(
        *blocks.random_points(0.46),
        size * blocks.uniform(1, 1.8) * kept,
        size,
        blocks.base + size * blocks.uniform(0.4, 0.9),
        blocks.random_colours((palette.wall, "#B8B0A0", "#B8B0A0", "#8F8A84", "#A8664A")) * 0.92,
        angle=blocks.uniform(0, math.pi),
        facets=np.floor(blocks.uniform(0, 4)),
        tilt=blocks.uniform(-0.4, 0.4),
    )


def _add_scrub(shapes: Shapes, batch: CellBatch, palette: Palette) -> None:
    leaves = batch.repeated(7)
    radius = leaves.uniform(0.1, 0.22)
    top = leaves.base + leaves.uniform(0.12, 0.3)
    shapes.disc(
        *leaves.random_points(0.42),
        radius,
        top,
        leaves.random_colours(palette.plants) * 0.9,
        dome=radius * 0.6,
    )
    _add_tufts(shapes, batch.repeated(2), 0.32, 0.55, 15, palette)


def _add_nodules(shapes: Shapes, batch: CellBatch, _: Palette) -> None:
    pods = batch.repeated(2).sample(0.17)
    x, y = pods.random_points(0.4)
    radius = 0.11 + pods.uniform() ** 2 * 0.27
    top = pods.base + radius
    shapes.disc(x, y, radius * 1.25, pods.base + radius * 0.4, "#4E2448", dome=radius * 0.4, wear=0)
    shapes.disc(
        x, y, radius * 0.9, top, pods.random_colours(("#94487C", "#A8508A")), dome=radius * 0.6, wear=0
    )
    shapes.disc(x - radius * 0.22, y - radius * 0.18, radius * 0.3, top + 0.01, "#F8DCE8", wear=0)
