"""The units of a side start a skirmish together."""

import pytest
from msgspec.structs import replace

from game.content.importers.uvtt import import_uvtt
from game.content.maps import write_map
from game.grid.cells import Area
from game.grid.maps import Map
from game.grid.pathfinding import Mobility, distance_field
from game.skirmish.deployment import deploy
from game.skirmish.map_sources import terrain_of
from game.skirmish.random_forces import default_skirmish
from tests.support.units import BOOK


def longest_walks(source, count):
    """For each side, the longest way from a unit to the nearest other. A door counts as 100 m."""
    skirmish = replace(default_skirmish(BOOK), map=source, budget=800)
    for side in (0, 1):
        skirmish = skirmish.with_roster(side, units=("rifleman",) * count)
    walks = []
    for places in deploy(BOOK, skirmish).places:
        cells, terrain = {place.cell for place in places}, terrain_of(source)
        walks.append(
            max(distance_field(terrain, cells - {(x, y)}, Mobility(), toll=100)[y, x] for x, y in cells)
        )
    return walks


def saved(folder, map):
    write_map(folder / "map.toml", map)
    return str(folder / "map.toml")


@pytest.mark.parametrize("gap", [".", "+"], ids=["round a wall", "through a door"])
def test_a_wall_through_a_zone_does_not_part_a_side(tmp_path, gap):
    rows = ["...#..........#...........#..."] * 11 + [f"...{gap}......................{gap}..."]
    map = Map("Sheds", "\n".join(rows), zones=(Area(1, 0, 5, 3), Area(24, 0, 5, 3)))
    assert max(longest_walks(saved(tmp_path, map), 2)) <= 5


def test_a_side_does_not_start_in_a_cupboard_that_holds_only_one(tmp_path):
    rows = [row + "." * 20 for row in (".....", ".###.", ".#.+.", ".###.", ".....")]
    map = Map("Cupboard", "\n".join(rows), zones=(Area(0, 0, 5, 5), Area(20, 0, 5, 5)))
    assert max(longest_walks(saved(tmp_path, map), 3)) <= 5


@pytest.mark.parametrize("count", [2, 4])
def test_sides_start_together_on_an_imported_cave(tmp_path, samples, count):
    map = import_uvtt(samples / "uvtt/dd-oganm-test.dd2vtt").map
    assert max(longest_walks(saved(tmp_path, map), count)) <= 5
