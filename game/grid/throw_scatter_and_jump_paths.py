"""This module finds what a throw or a jump passes over, and where it comes to rest."""

import math

import numpy as np

from game.grid.cells import PERSON_HEIGHT, Cell, Footprint
from game.grid.terrain import DECIMETRES, GROUND, TOP, Mask, Terrain
from game.grid.tiles import Passage

Heading = tuple[int, int]
"""A heading may have any length but 0."""


def heading(start: Cell, end: Cell) -> Heading:
    return (1, 0) if start == end else (end[0] - start[0], end[1] - start[1])


def along(start: Cell, toward: Heading, metres: float) -> Cell:
    """Return the cell so far along a heading.

    It rounds alike on each side of 0, so a turned or mirrored map gives the same.
    """
    length = math.hypot(*toward)
    return start[0] + round(metres * toward[0] / length), start[1] + round(metres * toward[1] / length)


def is_tall(terrain: Terrain, cell: Cell, level: float | None = None) -> bool:
    """Return whether a cell stands higher than a person at `level`, by default its own.

    Off the map is tall.
    """
    if cell not in terrain:
        return True
    return _top(terrain, cell) > (terrain.level(cell) if level is None else level) + PERSON_HEIGHT


def skid(terrain: Terrain, start: Cell, toward: Heading, metres: int) -> Cell:
    """Return where something stops that goes so far, or until it meets a tall wall."""
    here = start
    for travelled in range(1, metres + 1):
        there, level = along(start, toward, travelled), terrain.level(here)
        sides = (here[0], there[1]), (there[0], here[1])
        if is_tall(terrain, there, level) or all(is_tall(terrain, side, level) for side in sides):
            break
        here = there
    return here


def landing_short_of(terrain: Terrain, start: Cell, end: Cell, metres: float = math.inf) -> Cell:
    """Return the farthest cell toward `end`, within `metres`, in which something could land."""
    length = min(metres, math.dist(start, end))
    cells = (along(start, heading(start, end), length - back) for back in range(math.ceil(length)))
    return next(
        (cell for cell in cells if math.dist(start, cell) <= metres and not is_tall(terrain, cell)), start
    )


def arcs_over(terrain: Terrain, start: Cell, end: Cell, apex: float) -> bool:
    """Return whether a lob that peaks `apex` metres above the straight line clears everything on the way."""
    length, toward = math.dist(start, end), heading(start, end)
    hand, ground = terrain.level(start) + PERSON_HEIGHT, terrain.level(end)
    for half_metres in range(1, math.ceil(2 * length)):
        cell = along(start, toward, half_metres / 2)
        through = math.dist(start, cell) / length
        height = hand + (ground - hand) * through + 4 * apex * through * (1 - through)
        if cell not in (start, end) and height < _top(terrain, cell):
            return False
    return True


def _top(terrain: Terrain, cell: Cell) -> float:
    """Return the height that a throw must clear. A fence stops no ray, but it stops a grenade."""
    x, y = cell
    tile = terrain.tile(cell)
    if tile.see_through and tile.passage is Passage.BLOCKED:
        return int(terrain.layers[y, x, GROUND]) / DECIMETRES + tile.height
    return int(terrain.layers[y, x, TOP]) / DECIMETRES


def jumpable_cells(terrain: Terrain, start: Footprint, metres: float, rise: float) -> Mask:
    """Return the cells within one jump: so far in a straight line, and over nothing higher than `rise`."""
    rows, columns = np.indices((terrain.height, terrain.width))
    level = terrain.level(start.cell)
    climb = terrain.layers[..., GROUND] / DECIMETRES - level
    near = (np.hypot(np.hypot(columns - start.x, rows - start.y), climb) <= metres) & (abs(climb) <= rise)
    too_high = terrain.layers[..., TOP] / DECIMETRES > level + rise
    middle = start.size // 2
    for y, x in np.argwhere(near).tolist() if too_high.any() else ():
        way = (
            along(start.cell, heading(start.cell, (x, y)), step)
            for step in range(int(math.dist(start.cell, (x, y))))
        )
        near[y, x] = not any(
            (i + middle, j + middle) in terrain and too_high[j + middle, i + middle] for i, j in way
        )
    return np.asarray(near)
