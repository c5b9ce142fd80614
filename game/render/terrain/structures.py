"""This module adds what fills a group of cells: buildings, containers, tanks, wrecks and machinery."""

import math
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import numpy as np

from game.grid.cells import Area
from game.grid.tiles import TileKind
from game.render.terrain.cell_batches import CellBatch
from game.render.terrain.image_maths import Field, hash_noise, rgb
from game.render.terrain.map_arrays import MapArrays, Structure, is_kind, overlaps
from game.render.terrain.palette import HAZARD, PALETTES, STEEL, Palette
from game.render.terrain.shapes import FacePattern, PerShape, Shapes, tinted

CONTAINER_COLOURS = ("#487278", "#727258", "#80584A", "#4E6478", "#8C7C56")
CAR_COLOURS = ("#78503C", "#78503C", "#566A6C", "#7C6E50")
SOOT = "#24232A"


class OrientedRect(NamedTuple):
    """This is a rectangle on the ground, whose length lies along its angle."""

    x: float
    y: float
    length: float
    width: float
    angle: float

    @staticmethod
    def of(area: Area) -> "OrientedRect":
        x, y, width, height = area
        angle = 0 if width >= height else math.pi / 2
        return OrientedRect(x + width / 2, y + height / 2, max(width, height), min(width, height), angle)

    def at(self, along: PerShape, across: PerShape = 0) -> tuple[PerShape, PerShape]:
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        return self.x + along * cos - across * sin, self.y + along * sin + across * cos


def add_structures(shapes: Shapes, arrays: MapArrays, area: Area) -> None:
    palette = PALETTES[arrays.map.theme]
    roofs = CellBatch.of(arrays, area, TileKind.BUILDING)
    _add_parapets(shapes, roofs, palette)
    for structure in arrays.structures:
        if not overlaps(structure.bounds, area):
            continue
        rng = _rng_for(arrays, structure.bounds)
        if structure.kind is TileKind.BUILDING:
            _add_roof(shapes, structure, roofs, rng, palette)
        elif structure.kind is TileKind.TANK and _is_round(structure):
            _add_round_tank(shapes, structure, palette)
        elif structure.kind is TileKind.WRECK and (rect := _slanted_outline(structure)):
            _add_wreck(shapes, rect, structure, rng)
        else:
            add, longest, widest = PIECES[structure.kind]
            for piece in _cut_into_pieces(structure, longest, widest):
                if overlaps(piece, area):
                    add(shapes, OrientedRect.of(piece), structure, _rng_for(arrays, piece))


def sheeting_colours(arrays: MapArrays, structure: Structure, batch: CellBatch) -> Field:
    """Return the colour of a structure's skin at each of some of its cells."""
    colours = np.tile(rgb("#B4AC9C" if structure.kind is TileKind.TANK else "#6A5648"), (len(batch), 1))
    if structure.kind is TileKind.BUILDING:
        colours[:] = _choose_roofing(_rng_for(arrays, structure.bounds), PALETTES[arrays.map.theme])[1]
    elif structure.kind is TileKind.CONTAINER:
        for piece in _cut_into_pieces(structure, *PIECES[TileKind.CONTAINER][1:]):
            inside = (abs(batch.x - piece.x - piece.width / 2) < piece.width / 2) & (
                abs(batch.y - piece.y - piece.height / 2) < piece.height / 2
            )
            colours[inside] = rgb(_rng_for(arrays, piece).choice(CONTAINER_COLOURS))
    return colours


def _rng_for(arrays: MapArrays, area: Area) -> Random:
    """Return a generator seeded by the map and the area's repr, so renaming `Area` changes the picture."""
    return Random(f"{arrays.seed} {area}")


def _choose_roofing(rng: Random, palette: Palette) -> tuple[int, Field]:
    """Return a salt for the pattern of rust, and the roof's colour."""
    return rng.randrange(2**20), rgb(rng.choice(palette.roofs))


def _cut_into_pieces(structure: Structure, longest: int, widest: int) -> Iterator[Area]:
    """Cut a structure into rectangles no larger than the thing that each will become."""
    left = set(structure.cells)
    lying = structure.bounds.width >= structure.bounds.height
    most_wide, most_high = (longest, widest) if lying else (widest, longest)
    for x, y in sorted(structure.cells):
        if (x, y) not in left:
            continue
        width = height = 1
        while width < most_wide and (x + width, y) in left:
            width += 1
        while height < most_high and left.issuperset(Area(x, y + height, width, 1).cells()):
            height += 1
        left.difference_update(Area(x, y, width, height).cells())
        yield Area(x, y, width, height)


def _add_parapets(shapes: Shapes, batch: CellBatch, palette: Palette) -> None:
    arrays = batch.arrays
    for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        # As built, so that a breach is left raw.
        kinds, heights = arrays.intact_at(batch.column + dx, batch.row + dy)
        edge = batch.where((heights != batch.height) | ~is_kind(kinds, TileKind.BUILDING))
        x, y, colour = edge.x + dx * 0.36, edge.y + dy * 0.36, rgb(palette.wall) * 0.88
        width, height = (0.28, 1) if dx else (1, 0.28)
        shapes.box(x, y, width, height, edge.top + 0.14, colour, wear=0.4, face=FacePattern.FACADE)


def _add_roof(shapes: Shapes, building: Structure, roofs: CellBatch, rng: Random, palette: Palette) -> None:
    """Add corrugated sheets, a few of them rusted through, falling away from a ridge."""
    cells = zip(roofs.column.tolist(), roofs.row.tolist(), strict=True)
    batch = roofs.where(np.array([cell in building.cells for cell in cells], np.bool_))
    rect = OrientedRect.of(building.bounds)
    along, across = (batch.row, batch.x - rect.x) if rect.angle else (batch.column, batch.y - rect.y)
    salt, paint = _choose_roofing(rng, palette)
    variation = hash_noise(along // 2, across > 0, salt)
    colour = np.where((variation < 0.18 * palette.decay)[:, None], rgb("#8C664C"), paint)
    colour = tinted(colour, np.where(across > 0, 0.92, 1.1) + variation % 0.1 - 0.05)
    shapes.box(batch.x, batch.y, 1, 1, batch.top, colour, angle=rect.angle, ribs=1 / 3, wear=0.6)


def _add_container(shapes: Shapes, rect: OrientedRect, structure: Structure, rng: Random) -> None:
    x, y, length, width, angle = rect
    colour, top = rgb(rng.choice(CONTAINER_COLOURS)), structure.base + structure.height
    shapes.box(
        x, y, length - 0.08, width - 0.08, top - 0.03, colour * 0.85, angle=angle, face=FacePattern.RIBBED
    )
    shapes.box(x, y, length - 0.4, width - 0.36, top, colour * 1.05, angle=angle, ribs=0.33, wear=0.7)
    corners = rect.at(
        np.array([-1, -1, 1, 1]) * (length / 2 - 0.16), np.array([-1, 1] * 2) * (width / 2 - 0.16)
    )
    shapes.box(*corners, 0.22, 0.22, top + 0.02, colour * 0.55)


def _is_round(tank: Structure) -> bool:
    _, _, width, height = tank.bounds
    return max(width, height) <= 1.34 * min(width, height) and len(tank.cells) >= 0.55 * width * height


def _add_round_tank(shapes: Shapes, tank: Structure, palette: Palette) -> None:
    x, y, length, width, angle = OrientedRect.of(tank.bounds)
    top, radius = tank.base + tank.height, width / 2 - 0.06
    # The plinth shows that the corners block, though the tank is round.
    columns, rows = np.array(sorted(tank.cells)).T
    shapes.box(
        columns + 0.5, rows + 0.5, 1, 1, tank.base + 0.45, "#8A857C", wear=0.5, face=FacePattern.MASONRY
    )
    dome = min(radius * 0.22, tank.height / 4)
    for share, colour in (
        (1, "#CFC6B4"),
        (0.86, "#96583A"),
        (0.72, "#CFC6B4"),
        (0.4, "#A8A298"),
        (0.35, "#D6CEBE"),
    ):
        across = 2 * radius * share
        shapes.box(
            x,
            y,
            across + length - width,
            across,
            top + 0.01 * (1 - share),
            colour,
            angle=angle,
            rounding=across,
            bevel=(across / 2, dome * share**2),
            wear=0.3 + 0.4 * palette.decay,
            face=FacePattern.HOOPED,
        )
    shapes.box(
        x + radius * 0.34, y + radius * 0.34, radius, 0.22, top + 0.05, STEEL, angle=math.pi / 4, ribs=0.2
    )
    shapes.disc(x, y, min(0.4, radius / 3), top + 0.2, "#4A4A50", dome=0.05)


def _add_lying_tank(shapes: Shapes, rect: OrientedRect, tank: Structure, _: Random) -> None:
    x, y, length, width, angle = rect
    top, curve = tank.base + tank.height, (width / 2, min(width / 3, tank.height / 2))
    shapes.box(x, y, length, width, tank.base + 0.45, "#8A857C", angle=angle, face=FacePattern.MASONRY)
    body = (x, y, length - 0.1, width - 0.1, top, "#CFC6B4")
    shapes.box(*body, angle=angle, rounding=width / 2.5, bevel=curve, wear=0.7, face=FacePattern.HOOPED)
    shapes.disc(*rect.at(np.array([-0.25, 0.25]) * length), min(0.3, width / 5), top + 0.12, "#96583A")


def _slanted_outline(wreck: Structure) -> OrientedRect | None:
    """Return the outline of a vehicle whose cells run on a slant, or None if they are square or too many."""
    if len(wreck.cells) == wreck.bounds.width * wreck.bounds.height or not 4 <= len(wreck.cells) <= 18:
        return None
    cells = np.array(sorted(wreck.cells)) + 0.5
    variances, axes = np.linalg.eigh(np.cov(cells.T, bias=True))
    width, length = np.sqrt(12 * variances + 1)
    x, y = cells.mean(0)
    return OrientedRect(
        x, y, length, min(width, len(cells) / length + 0.2), math.atan2(axes[1, 1], axes[0, 1])
    )


def _add_wreck(shapes: Shapes, rect: OrientedRect, wreck: Structure, rng: Random) -> None:
    rect = rect._replace(angle=rect.angle + rng.choice((0, math.pi)) + rng.uniform(-0.3, 0.3) / rect.length)
    _, _, length, width, angle = rect
    paint = rgb(rng.choice(CAR_COLOURS))
    wheels = rect.at(np.array([-1, -1, 1, 1]) * length * 0.3, np.array([-1, 1] * 2) * width * 0.42)
    shapes.box(
        *wheels, min(length * 0.2, 0.9), width * 0.2, wreck.base + 0.5, SOOT, angle=angle, rounding=0.1
    )
    for along, long, wide, high, colour, ribs in (
        (0, 0.98, 0.86, 0.68, paint, 0),
        (0.34, 0.2, 0.6, 0.73, paint * 1.18, 0),
        (0.475, 0.04, 0.8, 0.7, rgb("#9A9894"), 0),
        (-0.3, 0.3, 0.66, 0.69, rgb("#3A302E"), 0.25),
        (0.05, 0.36, 0.74, 0.88, rgb("#222E3A"), 0),
        (0.02, 0.22, 0.68, 1, paint * 1.15, 0),
    ):
        shapes.box(
            *rect.at(along * length),
            long * length,
            wide * width,
            wreck.base + high * wreck.height,
            colour,
            angle=angle,
            rounding=width * 0.12,
            bevel=(0.15, 0.08),
            ribs=ribs,
            wear=0.9,
        )


def _add_machine(shapes: Shapes, rect: OrientedRect, machine: Structure, rng: Random) -> None:
    x, y, length, width, angle = rect
    top, paint = machine.base + machine.height, rgb(rng.choice(("#6C8078", "#B8923E", "#667888")))
    shapes.box(x, y, length - 0.04, width - 0.04, machine.base + 0.2, HAZARD, angle=angle, ribs=0.3, wear=0.6)
    body = (x, y, length - 0.2, width - 0.2, top - 0.3, paint)
    shapes.box(*body, angle=angle, rounding=0.1, bevel=(0.1, 0.06), wear=0.7, face=FacePattern.RIBBED)
    bays = max(1, round(length / width * 1.2))
    size = min(length / bays, width) - 0.4
    first = rng.randrange(3)
    for bay in range(bays):
        middle = rect.at(((bay + 0.5) / bays - 0.5) * (length - 0.2))
        if (first + bay) % 3 == 0:
            add_fan(shapes, *middle, size, top - 0.1)
        elif (first + bay) % 3 == 1:
            shapes.box(*middle, size, size, top - 0.15, "#454950", angle=angle, ribs=0.16)
            shapes.disc(*middle, size / 5, top + 0.15, "#9A5A3A", face=FacePattern.HOOPED)
            shapes.disc(*middle, size / 8, top + 0.16, SOOT)
        else:
            drum = (*middle, size, size * 0.85, top, "#B4B6B0")
            shapes.box(
                *drum, angle=angle, rounding=size / 4, bevel=(size / 2.4, size / 4), ribs=0.4, wear=0.7
            )


def add_fan(shapes: Shapes, x: PerShape, y: PerShape, size: float, top: float) -> None:
    shapes.box(x, y, size, size, top, "#B8B8B0", rounding=0.06, face=FacePattern.RIBBED)
    shapes.disc(x, y, size * 0.4, top + 0.01, "#2C2F36")
    for angle in (0.5, 0.5 + math.pi / 2):
        shapes.box(x, y, size * 0.7, size * 0.13, top + 0.02, "#62666E", angle=angle, rounding=1)
    shapes.disc(x, y, size * 0.11, top + 0.04, "#C8C8C0")


PIECES = {
    TileKind.CONTAINER: (_add_container, 8, 2),
    TileKind.TANK: (_add_lying_tank, 12, 4),
    TileKind.WRECK: (_add_wreck, 7, 3),
    TileKind.MACHINERY: (_add_machine, 6, 3),
}
"""Each kind has the function that adds a piece of it, and the greatest length and width of a piece."""
