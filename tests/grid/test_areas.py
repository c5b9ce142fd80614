import numpy as np
import pytest
from hypothesis import given, strategies as st

from game.grid.areas import Cone, blast_cells
from game.grid.cells import Footprint
from game.grid.line_of_sight import SightLine, blast_line, sees, through_smoke
from game.grid.maps import Map
from game.grid.pathfinding import Mobility, path_field
from game.grid.terrain import Terrain
from game.grid.throw_scatter_and_jump_paths import skid
from tests.support.drawn_maps import board

SIDE = 9
GRIDS = st.lists(st.sampled_from(".......#=W|V"), min_size=SIDE**2, max_size=SIDE**2)
HEIGHTS = st.lists(st.sampled_from("00000012"), min_size=SIDE**2, max_size=SIDE**2)
CELLS = st.tuples(st.integers(0, SIDE - 1), st.integers(0, SIDE - 1))


def eightfold(symbols):
    """A square grid in each rotation and mirror."""
    grid = np.array(symbols).reshape(SIDE, SIDE)
    return [np.rot90(each, turns) for each in (grid, grid.T) for turns in range(4)]


def worlds(symbols, heights):
    """Each terrain, with where each cell of the first has gone in it."""
    for tiles, levels, ids in zip(*map(eightfold, (symbols, heights, range(SIDE**2))), strict=True):
        terrain, elevation = ("\n".join(map("".join, grid)) for grid in (tiles, levels))
        moved = {(id % SIDE, id // SIDE): (x, y) for (y, x), id in np.ndenumerate(ids)}
        yield Terrain.of(Map("Test", terrain, elevation=elevation), smoke_range=3), moved


@given(GRIDS, HEIGHTS, CELLS)
def test_a_blast_is_the_same_in_all_eight_rotations_and_mirrors(symbols, heights, origin):
    shapes = []
    for terrain, moved in worlds(symbols, heights):
        reached = blast_cells(terrain, moved[origin], 6)
        shapes.append(
            {cell: blast_line(terrain, moved[origin], to) for cell, to in moved.items() if to in reached}
        )
    assert all(shape == shapes[0] for shape in shapes)


@given(GRIDS, CELLS, CELLS, st.integers(1, 12))
def test_scatter_is_the_same_in_all_eight(symbols, start, toward, metres):
    ends = set()
    for terrain, moved in worlds(symbols, ["0"] * SIDE**2):
        (ax, ay), (bx, by) = moved[start], moved[toward]
        end = skid(terrain, (ax, ay), (bx - ax, by - ay), metres) if start != toward else moved[start]
        ends |= {cell for cell, to in moved.items() if to == end}
    assert len(ends) == 1


@given(GRIDS, st.sets(CELLS, max_size=12), CELLS, CELLS)
def test_sight_through_smoke_is_mutual_and_the_same_in_all_eight(symbols, smoke, a, b):
    answers = set()
    for terrain, moved in worlds(symbols, ["0"] * SIDE**2):
        terrain = terrain.changed(terrain.changes._replace(smoke=frozenset(map(moved.get, smoke))))
        one, other = Footprint(*moved[a]), Footprint(*moved[b])
        answers |= {
            (sees(terrain, *pair), through_smoke(terrain, *pair)) for pair in ((one, other), (other, one))
        }
    assert len(answers) == 1


def test_nothing_leaks_through_a_diagonal_wall():
    terrain, at = board("..#. a#.. #.z. ....")
    assert at["z"].cell not in blast_cells(terrain, at["a"].cell, 8)
    assert skid(terrain, (1, 0), (1, 1), 3) == (1, 0)


@pytest.mark.parametrize(
    ("symbol", "blast", "stops_a_grenade", "burrowed_under"),
    [
        ("#", SightLine.BLOCKED, True, True),
        ("+", SightLine.BLOCKED, True, True),
        ("B", SightLine.BLOCKED, True, True),
        ("@", SightLine.BLOCKED, True, False),
        ("W", SightLine.LOWER_HALF_HIDDEN, True, True),
        ("=", SightLine.LOWER_HALF_HIDDEN, False, True),
        ("V", SightLine.LOWER_HALF_HIDDEN, False, True),
        ("*", SightLine.LOWER_HALF_HIDDEN, False, False),
        ("|", SightLine.CLEAR, True, True),
        ("/", SightLine.CLEAR, False, True),
        ("~", SightLine.CLEAR, False, False),
    ],
)
def test_each_terrain_against_blast_smoke_scatter_and_burrowing(
    symbol, blast, stops_a_grenade, burrowed_under
):
    terrain, _ = board(f"...{symbol}..")
    assert blast_line(terrain, (0, 0), (4, 0)) is blast
    assert ((4, 0) in blast_cells(terrain, (0, 0), 6)) == (blast is not SightLine.BLOCKED)
    assert skid(terrain, (0, 0), (1, 0), 5) == ((2, 0) if stops_a_grenade else (5, 0))
    assert np.isfinite(path_field(terrain, (0, 0), Mobility(digs=True)).metres[0, 0, 5]) == burrowed_under


def test_a_cone_is_ninety_degrees_needs_sight_and_is_drawn_as_it_is_played():
    terrain, at = board("..d.e.#.. ......#.. ..a...#f. ......#.. ...g.m..n")
    cone = Cone(at["a"], (8, 2), 6, 90)
    assert {mark for mark, place in at.items() if cone.covers(terrain, place)} == {"e", "m"}
    drawn = cone.cells(terrain)
    assert all(drawn[place.y, place.x] == cone.covers(terrain, place) for place in at.values())
