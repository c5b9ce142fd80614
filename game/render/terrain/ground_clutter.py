"""What lies on the ground: stones, plants, rubble and the nodules of Chimera growth."""

import math

import numpy as np

from game.grid.cells import Area
from game.grid.tiles import TileKind
from game.render.terrain.cell_batches import Spots
from game.render.terrain.image_maths import hashed
from game.render.terrain.map_arrays import MapArrays
from game.render.terrain.palette import PALETTES, Palette
from game.render.terrain.shapes import Shapes, tinted


def add_litter(shapes: Shapes, site: MapArrays, area: Area) -> None:
    palette = PALETTES[site.map.theme]
    if not site.picture:
        _decoration(shapes, Spots.of(site, area, TileKind.GROUND), palette)
        walls = Spots.of(site, area, TileKind.WALL, TileKind.LOW_WALL)
        _chips(shapes, walls.times(2).some(palette.decay * 0.6), palette)
    for add, kind in ((_rubble, TileKind.RUBBLE), (_scrub, TileKind.SCRUB), (_nodules, TileKind.GROWTH)):
        if spots := Spots.of(site, area, kind):
            add(shapes, spots, palette)


def _decoration(shapes: Shapes, ground: Spots, palette: Palette) -> None:
    """Kept small and sparse, so that it is never taken for cover or difficult ground."""
    wild = 0.2 * palette.decay if palette.paving else 1
    patchy = hashed(ground.column // 4, ground.row // 3, ground.site.seed) ** 3
    _stones(shapes, ground.some((0.1 + patchy * 0.6) * wild), 0.08, 0.2, palette)
    scree = np.any([ground.beside(dx, dy, TileKind.ROCK) for dx in (-1, 0, 1) for dy in (-1, 0, 1)], 0)
    _stones(shapes, ground.where(scree).times(3).some(0.4), 0.12, 0.5, palette)
    _tufts(shapes, ground.some((0.006 + patchy**2 * 0.16) * max(wild, 0.25)), 0.14, 0.34, 11, palette)


def _stones(shapes: Shapes, spots: Spots, smallest: float, largest: float, palette: Palette) -> None:
    size = smallest + spots.roll() ** 2 * (largest - smallest)
    shapes.box(
        *spots.scattered(0.5),
        size * 1.3,
        size,
        spots.base + size * 0.5,
        spots.pick((palette.pale_rock, palette.pale_soil, palette.gravel)),
        angle=spots.roll(0, math.tau),
        facets=6,
        bevel=(size * 0.3, size * 0.25),
    )


def _tufts(
    shapes: Shapes, spots: Spots, smallest: float, largest: float, blades: int, palette: Palette
) -> None:
    x, y = (centre.repeat(blades) for centre in spots.scattered(0.36))
    colour = spots.pick(palette.plants).repeat(blades, 0)
    reach = spots.roll(smallest, largest).repeat(blades)
    leaves = spots.times(blades)
    angle, length, rise = leaves.roll(0, math.tau), reach * leaves.roll(0.7, 1.15), leaves.roll()
    x, y = x + np.cos(angle) * length / 2, y + np.sin(angle) * length / 2
    top = leaves.base + reach * (0.2 + rise * 0.5)
    shapes.box(x, y, length, 0.08, top, tinted(colour, 0.85 + rise * 0.6), angle=angle, round=1, wear=0)


def _chips(shapes: Shapes, spots: Spots, palette: Palette) -> None:
    size = spots.roll(0.07, 0.2)
    colour = spots.pick((palette.wall, "#8F8A84", "#9A6048"))
    top = spots.base + size * 0.5
    shapes.box(*spots.scattered(0.85), size * 1.4, size, top, colour * 0.85, angle=spots.roll(0, math.pi))


def _rubble(shapes: Shapes, spots: Spots, palette: Palette) -> None:
    _chips(shapes, spots.times(5), palette)
    blocks = spots.times(9)
    # A wide field of new rubble lies in drifts, or it would be all one texture.
    site, x, y = spots.site, blocks.column, blocks.row
    amid = np.all([site.at(site.blasted, x + dx, y + dy) for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))], 0)
    drift = hashed((x + y % 2) // 2, y // 2, site.seed)
    kept = ~amid | (np.arange(len(blocks)) % 9 < 3 + 7 * drift)
    size = 0.12 + blocks.roll() ** 2 * 0.28
    shapes.box(
        *blocks.scattered(0.46),
        size * blocks.roll(1, 1.8) * kept,
        size,
        blocks.base + size * blocks.roll(0.4, 0.9),
        blocks.pick((palette.wall, "#B8B0A0", "#B8B0A0", "#8F8A84", "#A8664A")) * 0.92,
        angle=blocks.roll(0, math.pi),
        facets=np.floor(blocks.roll(0, 4)),
        tilt=blocks.roll(-0.4, 0.4),
    )


def _scrub(shapes: Shapes, spots: Spots, palette: Palette) -> None:
    leaves = spots.times(7)
    radius = leaves.roll(0.1, 0.22)
    top = leaves.base + leaves.roll(0.12, 0.3)
    shapes.disc(*leaves.scattered(0.42), radius, top, leaves.pick(palette.plants) * 0.9, dome=radius * 0.6)
    _tufts(shapes, spots.times(2), 0.32, 0.55, 15, palette)


def _nodules(shapes: Shapes, spots: Spots, _: Palette) -> None:
    pods = spots.times(2).some(0.17)
    x, y = pods.scattered(0.4)
    radius = 0.11 + pods.roll() ** 2 * 0.27
    top = pods.base + radius
    shapes.disc(x, y, radius * 1.25, pods.base + radius * 0.4, "#4E2448", dome=radius * 0.4, wear=0)
    shapes.disc(x, y, radius * 0.9, top, pods.pick(("#94487C", "#A8508A")), dome=radius * 0.6, wear=0)
    shapes.disc(x - radius * 0.22, y - radius * 0.18, radius * 0.3, top + 0.01, "#F8DCE8", wear=0)
