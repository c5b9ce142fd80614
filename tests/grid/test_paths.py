import math

import pytest

from game.grid.maps import Map
from game.grid.pathfinding import Mobility, distance_field, path_field, step
from game.grid.terrain import Terrain
from tests.support.drawn_maps import board

PERSON = Mobility(climb=2, difficult=2)


def cheapest(drawing, mobility=PERSON, **fields):
    """(efforts, metres) from a to z with the fewest efforts, or None. An enemy stands on e."""
    terrain, at = board(drawing, **fields)
    field = path_field(terrain, at["a"].cell, mobility, efforts=3, blocked=[at["e"]] if "e" in at else [])
    ways = enumerate(field.metres[:, at["z"].y, at["z"].x])
    return next(((efforts, round(metres, 3)) for efforts, metres in ways if metres < math.inf), None)


@pytest.mark.parametrize(
    ("symbols", "expected"),
    [("._:%/", (0, 2)), (",;~", (0, 3)), ("=SXO*W+", (1, 2)), ("#@BCTVM|e", None)],
)
def test_each_terrain_against_movement(symbols, expected):
    assert {cheapest(f"a{symbol}z") for symbol in symbols} == {expected}


def test_a_diagonal_needs_both_side_cells_free():
    assert cheapest("a. .z") == (0, 1.414)
    assert cheapest("a# .z") == cheapest("a= .z") == cheapest("ae .z") == (0, 2)
    assert cheapest("a# #z") is None


def test_half_a_metre_is_a_step_and_two_metres_a_climb():
    assert [cheapest("az", elevation=f"0{rise}") for rise in "1245"] == [(0, 1), (1, 1), (1, 1), None]


def test_the_vault_and_the_way_round_are_both_kept():
    terrain, at = board("a=z .=. ...")
    field = path_field(terrain, at["a"].cell, PERSON, efforts=1)
    assert field.metres[:, 0, 2].tolist() == [6, 2]
    assert field.path((2, 0), 1) == [(0, 0), (1, 0), (2, 0)]
    assert step(terrain, (0, 0), (1, 0), PERSON) == ((1, 0), 1, 1)
    assert step(terrain, (0, 0), (1, 0), Mobility(vaults=False)) is None


def test_a_large_footprint_needs_a_wide_gap():
    assert cheapest("a.#z. ..... ..#..", Mobility(size=2)) is None
    assert cheapest("a.#z. ..... .....", Mobility(size=2)) == (0, 5)


@pytest.mark.parametrize("name", ["arena", "Berlin_0_256"])
def test_every_moving_ai_benchmark_row(samples, name):
    rows = (samples / "movingai" / f"{name}.map").read_text().splitlines()[4:]
    terrain = Terrain.of(Map(name, "\n".join(rows)))
    queries = (samples / "movingai" / f"{name}.map.scen").read_text().splitlines()[1:]
    assert len(queries) > 100
    for query in queries:
        *_, x1, y1, x2, y2, length = query.split()
        metres = distance_field(terrain, [(int(x1), int(y1))], PERSON)[int(y2), int(x2)]
        assert metres == pytest.approx(float(length), rel=0.001)
