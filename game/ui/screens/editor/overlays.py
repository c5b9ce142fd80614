"""These functions lay the grid, and washes of colour, over the map that is being edited."""

import math
from enum import StrEnum

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface, Vector2

from game.grid.cells import Cell, Footprint
from game.grid.footing import fits, standable_cells
from game.grid.line_of_sight import viewshed
from game.grid.map_cells import indexed_tiles
from game.grid.maps import Map
from game.grid.pathfinding import Mobility, distance_field
from game.grid.terrain import DECIMETRES, GROUND, Mask, Terrain
from game.grid.tiles import Passage, Tile, TileKind
from game.render.projection import LIFT
from game.ui.board.camera import Camera

SMALLEST_GRID, GRID_COLOURS = 7, ((0, 0, 0, 70), (255, 255, 255, 50))
ROWS_A_CELL = 4
"""A wash has this many rows of pixels for each cell, so that raised ground can be drawn where it is seen."""
UNSEEN, OPEN, CUT_OFF = (10, 14, 40, 175), (70, 200, 255, 95), (255, 98, 56, 110)
TRACED = {
    Passage.OPEN: (255, 255, 255, 70),
    Passage.DIFFICULT: (60, 230, 120, 120),
    Passage.VAULT: (255, 215, 60, 170),
    Passage.DOOR: (255, 130, 20, 200),
    Passage.BLOCKED: (150, 60, 255, 165),
}
CLIMB = 3

Colours = NDArray[np.uint8]
"""This holds red, green, blue and opacity for each cell."""


class Overlay(StrEnum):
    NONE = "None"
    SIGHT = "Sight"
    MOVEMENT = "Movement"


def overlay_wash(terrain: Terrain, overlay: Overlay, size: int, cell: Cell | None) -> "Wash | None":
    """Return what an overlay shows from the cell under the pointer."""
    cell = cell if cell and cell in terrain else None
    if overlay is Overlay.MOVEMENT:
        return Wash(terrain, movement_colours(terrain, cell, size))
    return Wash(terrain, sight_colours(terrain, cell)) if cell and overlay is Overlay.SIGHT else None


def sight_colours(terrain: Terrain, cell: Cell) -> Colours:
    """Darken every cell in which someone standing in this one couldn't see a person."""
    return coloured(~viewshed(terrain, Footprint(*cell)), UNSEEN)


def movement_colours(terrain: Terrain, cell: Cell | None, size: int) -> Colours:
    """Tint where a unit of some size can stand, by whether it can get there from a cell."""
    terrain = terrain.with_all_doors_open
    standing = reached = standable_cells(terrain, size)
    if cell and fits(terrain, Footprint(*cell, size)):
        reached = np.isfinite(distance_field(terrain, [cell], Mobility(size, size == 1, CLIMB * (size == 1))))
    near, far = (_covered(each, size) for each in (standing & reached, standing & ~reached))
    return coloured(near, OPEN) + coloured(far & ~near, CUT_OFF)


def is_traced(map: Map) -> bool:
    """Return whether a map's tiles are only marked on its picture."""
    return bool(map.picture) and not map.painted


def traced_colour(tile: Tile) -> tuple[int, int, int, int]:
    """Return the tint of a tile on a picture, which goes by how it is crossed. Bare ground has none."""
    return (
        (0, 0, 0, 0)
        if tile.kind is TileKind.GROUND
        else TRACED[Passage.BLOCKED if tile.roof else tile.passage]
    )


def traced_colours(map: Map) -> Colours:
    tiles, which = indexed_tiles(map)
    return np.array([traced_colour(each) for each in tiles], np.uint8)[which]


def coloured(cells: Mask, colour: tuple[int, int, int, int]) -> Colours:
    return np.asarray(cells[..., None] * np.array(colour, np.uint8))


def _covered(corners: Mask, size: int) -> Mask:
    """Return every cell under a footprint that has its first cell in one of these."""
    cells = corners.copy()
    for _ in range(size - 1):
        cells[1:] |= cells[:-1].copy()
        cells[:, 1:] |= cells[:, :-1].copy()
    return cells


class Wash:
    """This is a colour for each cell of a map, of which only what is on screen is enlarged."""

    def __init__(self, terrain: Terrain, colours: Colours, first_row: int = 0) -> None:
        """The colours may be of only some rows, from `first_row` on."""
        rows, columns = np.nonzero(colours[..., 3])
        tints, rows = colours[rows, columns], rows + first_row
        self._picture: Surface | None = None
        self._enlarged: tuple[object, Surface] | None = None
        if not len(rows):
            return
        lifts = np.rint(terrain.layers[rows, columns, GROUND] * (LIFT * ROWS_A_CELL / DECIMETRES)).astype(int)
        tops = rows * ROWS_A_CELL - lifts
        self._corner = left, top = int(columns.min()), int(tops.min())
        pixels = np.zeros((int(tops.max()) - top + ROWS_A_CELL, int(columns.max()) - left + 1, 4), np.uint8)
        for row in range(ROWS_A_CELL):
            pixels[tops - top + row, columns - left] = tints
        self._picture = pygame.image.frombytes(
            pixels[..., [2, 1, 0, 3]].tobytes(), pixels.shape[1::-1], "BGRA"
        )

    def draw(self, screen: Surface, camera: Camera) -> None:
        if self._picture is None:
            return
        step = Vector2(camera.zoom, camera.zoom / ROWS_A_CELL).elementwise()
        corner = Vector2(camera.origin) + Vector2(self._corner) * step
        seen = Rect(-corner / step, Vector2(screen.size) / step).inflate(4, 4).clip(self._picture.get_rect())
        if not seen:
            return
        if self._enlarged is None or self._enlarged[0] != (seen, camera.zoom):
            enlarged = pygame.transform.scale(self._picture.subsurface(seen), Vector2(seen.size) * step)
            self._enlarged = (seen, camera.zoom), enlarged
        screen.blit(self._enlarged[1], corner + Vector2(seen.topleft) * step)


def draw_grid(
    screen: Surface, corner: Vector2, step: float, size: tuple[int, int], within: Rect | None = None
) -> None:
    """Draw the lines between cells that are `step` pixels wide, if they are far enough apart to be of use."""
    box = Rect(corner, Vector2(size) * step + (1, 1)).clip(screen.get_rect())
    box = box.clip(within or box)
    if step < SMALLEST_GRID or not box:
        return
    xs, ys = (
        [
            round(at + step * line)
            for line in range(math.ceil((low - at) / step), math.ceil((high - at) / step))
        ]
        for at, low, high in zip(corner, box.topleft, box.bottomright, strict=True)
    )
    # A dark line beside a pale one shows on any ground.
    upright, level = Surface((2, box.height), pygame.SRCALPHA), Surface((box.width, 2), pygame.SRCALPHA)
    for offset, colour in enumerate(GRID_COLOURS):
        upright.fill(colour, (offset, 0, 1, box.height))
        level.fill(colour, (0, offset, box.width, 1))
    screen.fblits([*((upright, (x, box.y)) for x in xs), *((level, (box.x, y)) for y in ys)])
