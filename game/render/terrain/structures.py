"""Things that fill a group of cells: buildings, containers, tanks, wrecks and machinery."""

import math
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import numpy as np

from game.grid.cells import Area
from game.grid.tiles import TileKind
from game.render.terrain.cell_batches import Spots
from game.render.terrain.image_maths import Field, hashed, rgb
from game.render.terrain.map_arrays import MapArrays, Structure, among, overlap
from game.render.terrain.palette import HAZARD, PALETTES, STEEL, Palette
from game.render.terrain.shapes import Many, Shapes, SurfaceKind, tinted

CONTAINER_COLOURS = ("#487278", "#727258", "#80584A", "#4E6478", "#8C7C56")
CAR_COLOURS = ("#78503C", "#78503C", "#566A6C", "#7C6E50")
SOOT = "#24232A"


class StructureBounds(NamedTuple):
    """An oblong on the ground, its length along its angle."""

    x: float
    y: float
    length: float
    width: float
    angle: float

    @staticmethod
    def of(area: Area) -> "StructureBounds":
        x, y, width, height = area
        angle = 0 if width >= height else math.pi / 2
        return StructureBounds(x + width / 2, y + height / 2, max(width, height), min(width, height), angle)

    def at(self, along: Many, across: Many = 0) -> tuple[Many, Many]:
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        return self.x + along * cos - across * sin, self.y + along * sin + across * cos


def add_structures(shapes: Shapes, site: MapArrays, area: Area) -> None:
    palette = PALETTES[site.map.theme]
    roofs = Spots.of(site, area, TileKind.BUILDING)
    _parapets(shapes, roofs, palette)
    for structure in site.structures:
        if not overlap(structure.bounds, area):
            continue
        dice = _dice(site, structure.bounds)
        if structure.kind is TileKind.BUILDING:
            _roof(shapes, structure, roofs, dice, palette)
        elif structure.kind is TileKind.TANK and _is_round(structure):
            _round_tank(shapes, structure, palette)
        elif structure.kind is TileKind.WRECK and (frame := _slanted(structure)):
            _wreck(shapes, frame, structure, dice)
        else:
            add, longest, widest = PIECES[structure.kind]
            for piece in _pieces(structure, longest, widest):
                if overlap(piece, area):
                    add(shapes, StructureBounds.of(piece), structure, _dice(site, piece))


def sheeting(site: MapArrays, structure: Structure, spots: Spots) -> Field:
    """The colour of a structure's skin at each of some of its cells."""
    colours = np.tile(rgb("#B4AC9C" if structure.kind is TileKind.TANK else "#6A5648"), (len(spots), 1))
    if structure.kind is TileKind.BUILDING:
        colours[:] = _roofing(_dice(site, structure.bounds), PALETTES[site.map.theme])[1]
    elif structure.kind is TileKind.CONTAINER:
        for piece in _pieces(structure, *PIECES[TileKind.CONTAINER][1:]):
            inside = (abs(spots.x - piece.x - piece.width / 2) < piece.width / 2) & (
                abs(spots.y - piece.y - piece.height / 2) < piece.height / 2
            )
            colours[inside] = rgb(_dice(site, piece).choice(CONTAINER_COLOURS))
    return colours


def _dice(site: MapArrays, area: Area) -> Random:
    return Random(f"{site.seed} {area}")


def _roofing(dice: Random, palette: Palette) -> tuple[int, Field]:
    """A salt for the rust, and the paint."""
    return dice.randrange(2**20), rgb(dice.choice(palette.roofs))


def _pieces(structure: Structure, longest: int, widest: int) -> Iterator[Area]:
    """Cuts a structure into rectangles no larger than the thing that each will become."""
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


def _parapets(shapes: Shapes, spots: Spots, palette: Palette) -> None:
    site = spots.site
    for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        # As built, so that a breach is left raw.
        kinds, heights = site.was(spots.column + dx, spots.row + dy)
        edge = spots.where((heights != spots.height) | ~among(kinds, TileKind.BUILDING))
        x, y, colour = edge.x + dx * 0.36, edge.y + dy * 0.36, rgb(palette.wall) * 0.88
        width, height = (0.28, 1) if dx else (1, 0.28)
        shapes.box(x, y, width, height, edge.top + 0.14, colour, wear=0.4, face=SurfaceKind.FACADE)


def _roof(shapes: Shapes, building: Structure, roofs: Spots, dice: Random, palette: Palette) -> None:
    """Corrugated sheets, a few of them rusted through, falling away from a ridge."""
    cells = zip(roofs.column.tolist(), roofs.row.tolist(), strict=True)
    spots = roofs.where(np.array([cell in building.cells for cell in cells], np.bool_))
    frame = StructureBounds.of(building.bounds)
    along, across = (spots.row, spots.x - frame.x) if frame.angle else (spots.column, spots.y - frame.y)
    salt, paint = _roofing(dice, palette)
    luck = hashed(along // 2, across > 0, salt)
    colour = np.where((luck < 0.18 * palette.decay)[:, None], rgb("#8C664C"), paint)
    colour = tinted(colour, np.where(across > 0, 0.92, 1.1) + luck % 0.1 - 0.05)
    shapes.box(spots.x, spots.y, 1, 1, spots.top, colour, angle=frame.angle, ribs=1 / 3, wear=0.6)


def _container(shapes: Shapes, frame: StructureBounds, structure: Structure, dice: Random) -> None:
    x, y, length, width, angle = frame
    colour, top = rgb(dice.choice(CONTAINER_COLOURS)), structure.base + structure.height
    shapes.box(
        x, y, length - 0.08, width - 0.08, top - 0.03, colour * 0.85, angle=angle, face=SurfaceKind.RIBBED
    )
    shapes.box(x, y, length - 0.4, width - 0.36, top, colour * 1.05, angle=angle, ribs=0.33, wear=0.7)
    corners = frame.at(
        np.array([-1, -1, 1, 1]) * (length / 2 - 0.16), np.array([-1, 1] * 2) * (width / 2 - 0.16)
    )
    shapes.box(*corners, 0.22, 0.22, top + 0.02, colour * 0.55)


def _is_round(tank: Structure) -> bool:
    _, _, width, height = tank.bounds
    return max(width, height) <= 1.34 * min(width, height) and len(tank.cells) >= 0.55 * width * height


def _round_tank(shapes: Shapes, tank: Structure, palette: Palette) -> None:
    x, y, length, width, angle = StructureBounds.of(tank.bounds)
    top, radius = tank.base + tank.height, width / 2 - 0.06
    # The plinth shows that the corners block, though the tank is round.
    columns, rows = np.array(sorted(tank.cells)).T
    shapes.box(
        columns + 0.5, rows + 0.5, 1, 1, tank.base + 0.45, "#8A857C", wear=0.5, face=SurfaceKind.MASONRY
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
            round=across,
            bevel=(across / 2, dome * share**2),
            wear=0.3 + 0.4 * palette.decay,
            face=SurfaceKind.HOOPED,
        )
    shapes.box(
        x + radius * 0.34, y + radius * 0.34, radius, 0.22, top + 0.05, STEEL, angle=math.pi / 4, ribs=0.2
    )
    shapes.disc(x, y, min(0.4, radius / 3), top + 0.2, "#4A4A50", dome=0.05)


def _lying_tank(shapes: Shapes, frame: StructureBounds, tank: Structure, _: Random) -> None:
    x, y, length, width, angle = frame
    top, curve = tank.base + tank.height, (width / 2, min(width / 3, tank.height / 2))
    shapes.box(x, y, length, width, tank.base + 0.45, "#8A857C", angle=angle, face=SurfaceKind.MASONRY)
    body = (x, y, length - 0.1, width - 0.1, top, "#CFC6B4")
    shapes.box(*body, angle=angle, round=width / 2.5, bevel=curve, wear=0.7, face=SurfaceKind.HOOPED)
    shapes.disc(*frame.at(np.array([-0.25, 0.25]) * length), min(0.3, width / 5), top + 0.12, "#96583A")


def _slanted(wreck: Structure) -> StructureBounds | None:
    """The frame of a single vehicle whose cells run on a slant, or None if they are square or too many."""
    if len(wreck.cells) == wreck.bounds.width * wreck.bounds.height or not 4 <= len(wreck.cells) <= 18:
        return None
    cells = np.array(sorted(wreck.cells)) + 0.5
    variances, axes = np.linalg.eigh(np.cov(cells.T, bias=True))
    width, length = np.sqrt(12 * variances + 1)
    x, y = cells.mean(0)
    return StructureBounds(
        x, y, length, min(width, len(cells) / length + 0.2), math.atan2(axes[1, 1], axes[0, 1])
    )


def _wreck(shapes: Shapes, frame: StructureBounds, wreck: Structure, dice: Random) -> None:
    frame = frame._replace(
        angle=frame.angle + dice.choice((0, math.pi)) + dice.uniform(-0.3, 0.3) / frame.length
    )
    _, _, length, width, angle = frame
    paint = rgb(dice.choice(CAR_COLOURS))
    wheels = frame.at(np.array([-1, -1, 1, 1]) * length * 0.3, np.array([-1, 1] * 2) * width * 0.42)
    shapes.box(*wheels, min(length * 0.2, 0.9), width * 0.2, wreck.base + 0.5, SOOT, angle=angle, round=0.1)
    for along, long, wide, high, colour, ribs in (
        (0, 0.98, 0.86, 0.68, paint, 0),
        (0.34, 0.2, 0.6, 0.73, paint * 1.18, 0),
        (0.475, 0.04, 0.8, 0.7, rgb("#9A9894"), 0),
        (-0.3, 0.3, 0.66, 0.69, rgb("#3A302E"), 0.25),
        (0.05, 0.36, 0.74, 0.88, rgb("#222E3A"), 0),
        (0.02, 0.22, 0.68, 1, paint * 1.15, 0),
    ):
        shapes.box(
            *frame.at(along * length),
            long * length,
            wide * width,
            wreck.base + high * wreck.height,
            colour,
            angle=angle,
            round=width * 0.12,
            bevel=(0.15, 0.08),
            ribs=ribs,
            wear=0.9,
        )


def _machine(shapes: Shapes, frame: StructureBounds, machine: Structure, dice: Random) -> None:
    x, y, length, width, angle = frame
    top, paint = machine.base + machine.height, rgb(dice.choice(("#6C8078", "#B8923E", "#667888")))
    shapes.box(x, y, length - 0.04, width - 0.04, machine.base + 0.2, HAZARD, angle=angle, ribs=0.3, wear=0.6)
    body = (x, y, length - 0.2, width - 0.2, top - 0.3, paint)
    shapes.box(*body, angle=angle, round=0.1, bevel=(0.1, 0.06), wear=0.7, face=SurfaceKind.RIBBED)
    bays = max(1, round(length / width * 1.2))
    size = min(length / bays, width) - 0.4
    first = dice.randrange(3)
    for bay in range(bays):
        middle = frame.at(((bay + 0.5) / bays - 0.5) * (length - 0.2))
        if (first + bay) % 3 == 0:
            add_fan(shapes, *middle, size, top - 0.1)
        elif (first + bay) % 3 == 1:
            shapes.box(*middle, size, size, top - 0.15, "#454950", angle=angle, ribs=0.16)
            shapes.disc(*middle, size / 5, top + 0.15, "#9A5A3A", face=SurfaceKind.HOOPED)
            shapes.disc(*middle, size / 8, top + 0.16, SOOT)
        else:
            drum = (*middle, size, size * 0.85, top, "#B4B6B0")
            shapes.box(*drum, angle=angle, round=size / 4, bevel=(size / 2.4, size / 4), ribs=0.4, wear=0.7)


def add_fan(shapes: Shapes, x: Many, y: Many, size: float, top: float) -> None:
    shapes.box(x, y, size, size, top, "#B8B8B0", round=0.06, face=SurfaceKind.RIBBED)
    shapes.disc(x, y, size * 0.4, top + 0.01, "#2C2F36")
    for angle in (0.5, 0.5 + math.pi / 2):
        shapes.box(x, y, size * 0.7, size * 0.13, top + 0.02, "#62666E", angle=angle, round=1)
    shapes.disc(x, y, size * 0.11, top + 0.04, "#C8C8C0")


PIECES = {
    TileKind.CONTAINER: (_container, 8, 2),
    TileKind.TANK: (_lying_tank, 12, 4),
    TileKind.WRECK: (_wreck, 7, 3),
    TileKind.MACHINERY: (_machine, 6, 3),
}
"""What paints a piece of each kind, and the greatest length and width of a piece."""
