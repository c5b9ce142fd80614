import itertools
import random

import numpy as np
import pytest

from game.grid.cells import Area, Footprint
from game.grid.footing import fits
from game.grid.line_of_sight import SightLine, exposure, line, sees, sheltered, viewshed
from game.grid.maps import Map
from game.grid.terrain import Changes, Terrain
from tests.support.drawn_maps import board

SIDE = 14


def between(drawing, **fields):
    terrain, at = board(drawing, **fields)
    return line(terrain, at["a"], at["z"])


@pytest.mark.parametrize(
    ("symbols", "expected"),
    [
        ("._:%,;~/|", SightLine.CLEAR),
        ("=SXO*VW", SightLine.LOWER_HALF_HIDDEN),
        ("#+@BCTM", SightLine.BLOCKED),
    ],
)
def test_each_terrain_against_sight(symbols, expected):
    assert {between(f"a......{symbol}z") for symbol in symbols} == {expected}


def test_cover_is_within_two_metres_and_depends_on_direction():
    assert between("a.....=.z") is SightLine.LOWER_HALF_HIDDEN
    assert between("a....=..z") is SightLine.CLEAR
    assert between("a......z=") is SightLine.CLEAR
    assert between("a=......z") is SightLine.CLEAR


@pytest.mark.parametrize(
    ("viewer", "expected"),
    [
        ((2, 1), SightLine.LOWER_HALF_HIDDEN),
        ((6, 4), SightLine.LOWER_HALF_HIDDEN),
        ((8, 1), SightLine.CLEAR),
        ((14, 4), SightLine.CLEAR),
        ((9, 8), SightLine.CLEAR),
    ],
)
def test_a_person_against_a_crate_has_cover_within_sixty_degrees_but_not_at_point_blank(viewer, expected):
    rows = ["." * 20] * 10 + ["." * 9 + "X" + "." * 10]
    terrain = Terrain.of(Map("Crate", "\n".join(rows)))
    assert line(terrain, Footprint(*viewer), Footprint(10, 10)) is expected


def test_a_unit_at_a_tall_corner_leans_out():
    terrain, at = board("""
        a.......
        .....#z.
        .....#y.
        .....#..
    """)
    assert line(terrain, at["a"], at["z"]) is SightLine.LEANING
    assert line(terrain, at["z"], at["a"]) is SightLine.CLEAR
    assert not sees(terrain, at["a"], at["y"])


def test_nothing_leaks_through_a_diagonal_wall():
    terrain = Terrain.of(Map("Diagonal", "\n".join("." * y + "#" + "." * (8 - y) for y in range(9))))
    above = [Footprint(x, y) for y in range(9) for x in range(y + 1, 9)]
    assert not any(sees(terrain, a, Footprint(b.y, b.x)) for a in above for b in above)


def test_height_sees_over_walls():
    terrain, at = board("a..#......z")
    assert not sees(terrain, at["a"], at["z"])
    assert sees(terrain, Footprint(0, 0, 1, 6), at["z"])
    assert between("a..#......z", elevation="80000000000") is SightLine.CLEAR
    assert between("a.........z", elevation="00024642000") is SightLine.BLOCKED


def test_a_window_is_a_gap_with_wall_above_it():
    assert between("a..W......z") is SightLine.CLEAR
    assert between("a..W......z", elevation="40000000000") is SightLine.BLOCKED


def test_sight_range_includes_its_edge():
    terrain = Terrain.of(Map("Dusk", "." * 12), sight_range=10)
    assert [sees(terrain, Footprint(0, 0), Footprint(x, 0)) for x in (10, 11)] == [True, False]


def test_shelter_is_anything_within_two_metres():
    terrain, at = board("=.az...")
    assert sheltered(terrain, at["a"])
    assert not sheltered(terrain, at["z"])


def ruin(seed):
    chance = random.Random(seed)
    cells = np.array(chance.choices(".#=W+B", [40, 6, 3, 1, 1, 1], k=SIDE * SIDE)).reshape(SIDE, SIDE)
    levels = np.array(chance.choices("013", [12, 3, 1], k=SIDE * SIDE)).reshape(SIDE, SIDE)
    return cells, levels


def terrain_of(cells, levels):
    terrain, elevation = ("\n".join(map("".join, grid)) for grid in (cells, levels))
    return Terrain.of(Map("Ruin", terrain, elevation=elevation))


def figures(terrain, seed):
    everyone = [
        Footprint(x, y, size, height)
        for size, height in ((1, 1.6), (2, 2.5), (3, 6))
        for x, y in Area(0, 0, SIDE, SIDE).cells()
    ]
    return random.Random(seed).sample([each for each in everyone if fits(terrain, each)], 45)


@pytest.mark.parametrize("seed", range(6))
def test_sight_is_mutual_for_all_sizes(seed):
    terrain = terrain_of(*ruin(seed))
    pairs = list(itertools.combinations(figures(terrain, seed), 2))
    assert {sees(terrain, a, b) for a, b in pairs} == {True, False}
    for a, b in pairs:
        assert sees(terrain, a, b) == sees(terrain, b, a) == (line(terrain, b, a) is not SightLine.BLOCKED)


@pytest.mark.parametrize("seed", range(6))
def test_sight_and_cover_are_unchanged_by_turning_or_mirroring(seed):
    grids = ruin(seed)
    terrain = terrain_of(*grids)
    units = figures(terrain, seed)
    expected = [line(terrain, a, b) for a, b in itertools.permutations(units, 2)]
    assert set(expected) == set(SightLine)
    for turn in range(7):
        if turn % 2:
            grids = [grid.T for grid in grids]
            units = [unit.at((unit.y, unit.x)) for unit in units]
        else:
            grids = [grid[:, ::-1] for grid in grids]
            units = [unit.at((SIDE - unit.size - unit.x, unit.y)) for unit in units]
        terrain = terrain_of(*grids)
        assert [line(terrain, a, b) for a, b in itertools.permutations(units, 2)] == expected


def test_the_fog_agrees_with_each_line():
    terrain = terrain_of(*ruin(1))
    whole = Area(0, 0, SIDE, SIDE)
    for viewer in figures(terrain, 1)[:12]:
        seen, lines = viewshed(terrain, viewer), exposure(terrain, viewer, whole)
        for x, y in whole.cells():
            if fits(terrain, person := Footprint(x, y)):
                assert seen[y, x] == sees(terrain, viewer, person)
                assert lines[y, x] == line(terrain, viewer, person)


@pytest.mark.parametrize("seed", range(6))
def test_a_viewshed_after_changes_equals_a_fresh_one(seed):
    chance = random.Random(seed)
    rows = ["".join(chance.choices(".#=+", [60, 3, 1, 1], k=60)) for _ in range(60)]
    terrain = Terrain.of(Map("Wide", "\n".join(rows)), smoke_range=10)
    cells = list(Area(0, 0, 60, 60).cells())
    walls = [(x, y) for x, y in cells if rows[y][x] == "#"]
    size = seed % 3 + 1
    viewer = chance.choice(
        [each for cell in cells if fits(terrain, each := Footprint(*cell, size, 2 * size))]
    )
    pictures = {viewshed(terrain, viewer).tobytes()}
    for _ in range(5):
        in_view = [(x, y) for x, y in cells if viewshed(terrain, viewer)[y, x]]
        fallen = frozenset(chance.sample(walls, 4))
        smoke = frozenset([*chance.sample(cells, 2), chance.choice(in_view)])
        terrain = terrain.changed(Changes(rubble=terrain.changes.rubble | fallen, smoke=smoke))
        fresh = (exposure(terrain, viewer, Area(0, 0, 60, 60)) != SightLine.BLOCKED) & terrain.standable
        assert np.array_equal(viewshed(terrain, viewer), fresh)
        pictures.add(fresh.tobytes())
    assert len(pictures) > 1
