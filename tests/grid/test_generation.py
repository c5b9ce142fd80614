import itertools
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from game.grid.cells import Footprint
from game.grid.footing import Locomotion, standable_cells
from game.grid.generation.generate import generate
from game.grid.generation.recipe import BadSize, Landscape, MapRecipe
from game.grid.line_of_sight import SightLine, lines_between, viewshed
from game.grid.pathfinding import Mobility, distance_field
from game.grid.terrain import Terrain
from game.grid.tiles import TileKind
from tests.support.soaks import sized

GOINGS = (
    Mobility(vaults=False),
    Mobility(2),
    Mobility(3, tread=Locomotion.CRUSHES),
    *(
        Mobility(size, False, tread=tread)
        for size in (2, 3)
        for tread in (Locomotion.WHEELS, Locomotion.HOVERS)
    ),
    Mobility(7, tread=Locomotion.FLATTENS),
)
EYES = 1.6, 10
"""A person's, who can lean, and the Behemoth's. Frames' lie between."""


def recipes(count, longest=130):
    """The smallest size and the usual one in every landscape, and then sizes at random."""
    dice = Random(count)
    for seed, landscape in zip(range(count), itertools.cycle(Landscape)):
        size = [dice.randint(48, longest), dice.randint(32, longest * 2 // 3)]
        dice.shuffle(size)
        yield MapRecipe(landscape, *{0: (48, 32), 1: (80, 60)}.get(seed // 4, size), seed, seed % 3 == 0)


def inside(mask, zone, size):
    x, y, width, height = zone
    rows, columns = np.nonzero(mask[y : y + height - size + 1, x : x + width - size + 1])
    return np.column_stack([columns + x, rows + y])


def assert_promises(recipe):
    map = generate(recipe)
    map.check()
    assert map.size == (recipe.width, recipe.height)
    terrain = Terrain.of(map)
    ours, theirs = (inside(terrain.standable, zone, 1) for zone in map.zones)
    for (x, y), eyes in itertools.product(ours.tolist(), EYES):
        lines = lines_between(terrain, Footprint(x, y, 1, eyes), Footprint(0, 0, 1, eyes), theirs)
        assert (lines == SightLine.BLOCKED).all(), (recipe, x, y, eyes)
    for going in GOINGS:
        ours, theirs = (inside(standable_cells(terrain, going.size), zone, going.size) for zone in map.zones)
        way = distance_field(terrain, [tuple(ours[len(ours) // 2].tolist())], going)
        assert len(theirs) and np.isfinite(way[theirs[:, 1], theirs[:, 0]]).all(), (recipe, going)
    floors = terrain.made_of(TileKind.FLOOR)
    assert np.isfinite(distance_field(terrain, [map.zones[0].middle], Mobility())[floors]).all(), recipe
    if recipe.mirror:
        for grid in (map.terrain, map.elevation):
            assert grid.strip() == grid.strip()[::-1], recipe


@pytest.mark.parametrize("recipe", list(recipes(24)), ids=str)
def test_zones_are_hidden_from_each_other_and_joined_for_every_footprint(recipe):
    assert_promises(recipe)


@pytest.mark.soak
def test_the_promises_hold_on_many_maps_and_at_the_limits():
    sizes = sized([(512, 512), (512, 32), (32, 512), (48, 48)], [(512, 32), (48, 48)])
    limits = (MapRecipe(landscape, *size) for landscape in Landscape for size in sizes)
    for recipe in (*recipes(sized(1500, 16)), *recipes(sized(100, 10), 300), *limits):
        assert_promises(recipe)


@pytest.mark.parametrize("landscape", Landscape)
def test_a_recipe_always_gives_one_map_and_another_seed_another(landscape):
    recipe = MapRecipe(landscape, 60, 40, 7)
    map = generate(recipe)
    assert generate(recipe) == map
    assert generate(replace(recipe, seed=8)).terrain != map.terrain
    assert map.terrain.strip() != map.terrain.strip()[::-1]


@pytest.mark.parametrize("landscape", Landscape)
def test_a_mirrored_map_has_each_prop_and_zone_twice(landscape):
    map = generate(MapRecipe(landscape, 61, 75, 2, mirror=True))
    things = {(each.kind, each.size, (each.at, *each.through)) for each in map.props}
    things |= {("zone", zone[2:], (zone[:2],)) for zone in map.zones}
    assert len(things) > 10
    assert things == {
        (kind, size, tuple((61 - size[0] - x, 75 - size[1] - y) for x, y in cells))
        for kind, size, cells in things
    }


@pytest.mark.parametrize("landscape", Landscape)
def test_a_map_has_roads_rooms_roofs_and_slopes_and_few_long_views(landscape):
    map = generate(MapRecipe(landscape, 120, 80, 1))
    terrain = Terrain.of(map)
    for kind in (
        TileKind.ROAD,
        TileKind.WALL,
        TileKind.DOOR,
        TileKind.WINDOW,
        TileKind.BUILDING,
        TileKind.CRATES,
        TileKind.WRECK,
    ):
        assert terrain.made_of(kind).any(), kind
    assert len(set(map.elevation.strip()) - {"\n"}) > 1
    rows, columns = np.nonzero(terrain.made_of(TileKind.GROUND, TileKind.ROAD, TileKind.GROWTH))
    metres = []
    for x, y in zip(columns[::151].tolist(), rows[::151].tolist(), strict=True):
        metres += np.hypot(columns - x, rows - y)[viewshed(terrain, Footprint(x, y))[rows, columns]].tolist()
    assert 15 <= np.percentile(metres, 75) <= 30


@pytest.mark.parametrize("size", [(47, 47), (80, 31), (513, 60), (60, 513), (0, 0)])
def test_a_size_out_of_range_is_refused(size):
    with pytest.raises(BadSize, match=r"from 48×32 .* to 512×512"):
        MapRecipe(Landscape.WARD, *size)
