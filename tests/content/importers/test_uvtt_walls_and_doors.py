import math
from itertools import pairwise

import numpy as np
from hypothesis import example, given, strategies as st

from game.content.importers.uvtt import LETTERS
from game.content.importers.uvtt_walls_and_doors import Portal, trace
from game.grid.cells import Footprint
from game.grid.line_of_sight import viewshed
from game.grid.maps import Map
from game.grid.pathfinding import Mobility, distance_field
from game.grid.terrain import Terrain
from game.grid.tiles import TileKind

SIDE = 24
ANGLES = st.one_of(st.floats(0, math.tau), st.sampled_from([index * math.tau / 8 for index in range(8)]))
PLACES = st.one_of(st.floats(11, 13), st.sampled_from([11, 11.5, 12]))


def terrain_of(walls, portals=(), posts=()):
    cells, pinched = trace((SIDE, SIDE), walls, portals, posts)
    rows = ("".join(LETTERS[cells.get((x, y), TileKind.GROUND)] for x in range(SIDE)) for y in range(SIDE))
    return Terrain.of(Map("Traced", "\n".join(rows))), cells, pinched


class Frame:
    """Axes that are turned about a point."""

    def __init__(self, x, y, angle):
        self.x, self.y, self.cos, self.sin = x, y, math.cos(angle), math.sin(angle)

    def __call__(self, u, v):
        return self.x + u * self.cos - v * self.sin, self.y + u * self.sin + v * self.cos

    def lines(self, *points):
        return [(self(*a), self(*b)) for a, b in pairwise(points)]

    def open_cells(self, taken, where):
        offsets = {(x, y): (x + 0.5 - self.x, y + 0.5 - self.y) for x in range(SIDE) for y in range(SIDE)}
        return [
            cell
            for cell, (dx, dy) in offsets.items()
            if cell not in taken and where(dx * self.cos + dy * self.sin, dy * self.cos - dx * self.sin)
        ]


def sight_between(terrain, these, those):
    xs, ys = np.array(those).T
    return any(viewshed(terrain, Footprint(*cell))[ys, xs].any() for cell in these)


def walks(terrain, start, cells):
    metres = distance_field(terrain, [start], Mobility())
    return [bool(np.isfinite(metres[y, x])) for x, y in cells]


@given(PLACES, PLACES, ANGLES)
def test_no_sight_line_or_path_crosses_a_wall_of_any_angle(x, y, angle):
    frame = Frame(x, y, angle)
    terrain, cells, _ = terrain_of(frame.lines((-99, 0), (99, 0)))
    near, far = (frame.open_cells(cells, lambda _, v, way=way: v * way > 0.001) for way in (1, -1))
    assert not sight_between(terrain, near, far)
    assert not any(walks(terrain, near[0], far))
    assert len(cells) <= SIDE + 2


@given(PLACES, PLACES, ANGLES, st.floats(3, 6), st.floats(0.5, 2.5), st.floats(-1, 1))
def test_rooms_that_a_door_joins_are_joined_by_a_path_and_not_by_sight(x, y, angle, half, width, shift):
    frame, jambs = Frame(x, y, angle), (shift - width / 2, shift + width / 2)
    outside = frame.lines((-7, -half), (7, -half), (7, half), (-7, half), (-7, -half))
    between = frame.lines((0, -half), (0, jambs[0])) + frame.lines((0, jambs[1]), (0, half))
    terrain, cells, pinched = terrain_of(
        outside + between, [Portal(frame.lines((0, jambs[0]), (0, jambs[1]))[0], True)]
    )
    west, east = (
        frame.open_cells(cells, lambda u, v, way=way: 0.001 < u * way < 6.999 and abs(v) < half - 0.001)
        for way in (1, -1)
    )
    beyond = frame.open_cells(cells, lambda u, v: abs(u) > 7.001 or abs(v) > half + 0.001)
    assert (all(walks(terrain, west[0], west + east)), pinched) == (True, [])
    assert not sight_between(terrain, west, east + beyond)
    assert not any(walks(terrain, west[0], beyond))


@given(PLACES, PLACES, ANGLES)
@example(11.5, 11, 3.21875)
def test_a_five_foot_corridor_stays_open_at_any_angle(x, y, angle):
    frame = Frame(x, y, angle)
    half = [(-4, 0.75), (-4, 3), (-9, 3), (-9, -3), (-4, -3), (-4, -0.75)]
    outline = [*half, *((-u, -v) for u, v in half), half[0]]
    terrain, cells, _ = terrain_of(frame.lines(*outline))
    west, east = (
        frame.open_cells(cells, lambda u, v, way=way: 5 < u * way < 8 and abs(v) < 2) for way in (1, -1)
    )
    assert all(walks(terrain, west[0], east))


def test_a_pillar_is_solid_however_small_and_an_open_portal_is_an_open_door():
    square = Frame(5, 5, 0).lines((0, 0), (2, 0), (2, 2), (0, 2), (0, 0))
    _, cells, _ = terrain_of(square, [Portal(((10, 3), (11, 3)), False)], [(15.2, 15.2)])
    assert ([cells[each] for each in ((5, 5), (6, 6), (15, 15))], TileKind.OPEN_DOOR in cells.values()) == (
        [TileKind.WALL] * 3,
        True,
    )
