"""The quick ways of finding sight and paths, against the plain ones."""

import heapq
import math
import random

import numpy as np
import pytest
from msgspec.structs import replace

from game.content.maps import load_map
from game.grid import line_of_sight
from game.grid.cells import Area, Footprint
from game.grid.footing import occupancy
from game.grid.horizon import DOUBTFUL, classify_rays
from game.grid.line_of_sight import SHELTER, SightLine, exposure, line, viewshed
from game.grid.maps import Map
from game.grid.pathfinding import HEADINGS, METRE, Mobility, distance_field, path_field, step
from game.grid.terrain import GROUND, Changes, Terrain
from game.grid.tiles import TileKind


def wilds(chance, longest):
    """Of any shape, bare or cluttered, flat or hilly, by day or night, and perhaps fought over."""
    width, height = chance.randint(4, longest), chance.randint(4, longest)

    def grid(symbols, weights):
        return "\n".join("".join(chance.choices(symbols, weights, k=width)) for _ in range(height))

    ground = grid(".,#=W+BV|", [chance.choice([15, 60, 300]), 6, 4, 2, 2, 1, 1, 1, 1])
    levels = grid(chance.choice(["0000", "0138", "8730", "3456"]), [chance.choice([8, 80]), 3, 1, 1])
    terrain = Terrain.of(Map("Wilds", ground, elevation=levels), chance.choice([None, None, 12.5]), 6)
    cells = list(Area(0, 0, width, height).cells())
    rubble, smoke, wrecks = (frozenset(chance.sample(cells, chance.choice([0, 0, 8]))) for _ in range(3))
    return terrain.changed(Changes(rubble=rubble, smoke=smoke, wrecks=wrecks)), cells


@pytest.mark.parametrize("seed", range(40))
def test_a_viewshed_and_an_exposure_are_each_cells_own_line(seed):
    chance = random.Random(seed)
    terrain, cells = wilds(chance, 48)
    for size, height in ((1, 1.6), (1, 1.6), (1, 0.5), (2, 2.5), (3, 6)):
        x, y = chance.randint(0, terrain.width - size), chance.randint(0, terrain.height - size)
        viewer = Footprint(x, y, size, height)
        lines = np.reshape([line(terrain, viewer, Footprint(*cell)) for cell in cells], (-1, terrain.width))
        assert np.array_equal(viewshed(terrain, viewer), (lines != SightLine.BLOCKED) & terrain.standable)
        assert np.array_equal(exposure(terrain, viewer, Area(0, 0, terrain.width, terrain.height)), lines)
        area = Area(
            *(each - 3 for each in chance.choice(cells)), chance.randint(0, 12), chance.randint(1, 12)
        )
        inside = np.reshape([area.touches(Footprint(*cell)) for cell in cells], lines.shape)
        assert np.array_equal(exposure(terrain, viewer, area), np.where(inside, lines, SightLine.BLOCKED))


def test_a_survey_leaves_few_rays_to_trace():
    terrain = Terrain.of(load_map("dry-wells"))
    verdicts = classify_rays(terrain, [(40, 32)], 16, Area(0, 0, terrain.width, terrain.height))
    assert (verdicts == DOUBTFUL).mean() < 0.1


@pytest.mark.parametrize("seed", range(10))
def test_a_ray_for_cover_may_start_near_its_end(seed):
    chance = random.Random(seed)
    terrain, cells = wilds(chance, 24)
    layers = terrain.layers
    for _ in range(400):
        (ax, ay), (bx, by) = chance.choices(cells, k=2)
        ray = ax, ay, int(layers[ay, ax, GROUND]) + 16, bx, by, int(layers[by, bx, GROUND]) + 4
        # No two cells are between 2 and √4.5 apart, so this asks the same of the whole ray.
        whole = line_of_sight._ray_passes.py_func(layers, *ray, SHELTER**2 + 0.5, False)
        assert line_of_sight._ray_passes(layers, *ray, SHELTER**2, False) == whole


def by_heap(terrain, starts, mobility, limit, efforts, toll, taken):
    """Each (efforts, row, column) reached, with its cost and the way there."""
    best = {(0, y, x): (0, [(x, y)]) for x, y in starts}
    heap = sorted((0, node) for node in best)
    while heap:
        cost, (plane, y, x) = heapq.heappop(heap)
        if cost > best[plane, y, x][0]:
            continue
        for dx, dy in HEADINGS:
            to = x + dx, y + dy
            stride = step(terrain, (x, y), to, mobility)
            if not stride or taken[to[1], to[0]] or (dx and dy and (taken[y, x + dx] or taken[y + dy, x])):
                continue
            used = plane + stride.efforts * (toll is None)
            total = cost + round(stride.metres * METRE) + stride.efforts * round((toll or 0) * METRE)
            rivals = (best.get((fewer, to[1], to[0]), (math.inf,))[0] for fewer in range(used + 1))
            if used <= efforts and total <= limit * METRE and total < min(rivals):
                best[used, to[1], to[0]] = total, [*best[plane, y, x][1], to]
                heapq.heappush(heap, (total, (used, to[1], to[0])))
    return best


@pytest.mark.parametrize("seed", range(30))
def test_the_queues_choose_the_paths_that_a_heap_would(seed):
    chance = random.Random(seed)
    terrain, cells = wilds(chance, 24)
    mobility = Mobility(chance.choice([1, 1, 2]), climb=chance.choice([0, 2]), difficult=chance.randint(1, 3))
    start, limit, efforts = chance.choice(cells), chance.choice([5, 12, math.inf]), chance.randint(0, 3)
    others = [Footprint(*cell) for cell in chance.sample(cells, 3)]
    field = path_field(terrain, start, mobility, limit=limit, efforts=efforts, blocked=others)
    best = by_heap(
        terrain, [start], mobility, limit, efforts, None, occupancy(terrain, others, mobility.size)
    )
    assert np.isfinite(field.metres).sum() == len(best)
    for (used, y, x), (cost, way) in best.items():
        assert (field.metres[used, y, x], field.path((x, y), used)) == (cost / METRE, way)

    goals, toll = chance.choices(cells, k=chance.randint(0, 12)), chance.choice([0, 0.3, 4])
    expected = np.full((terrain.height, terrain.width), np.inf)
    for (_, y, x), (cost, _) in by_heap(
        terrain, goals, mobility, math.inf, 0, toll, occupancy(terrain, ())
    ).items():
        expected[y, x] = cost / METRE
    assert np.array_equal(distance_field(terrain, goals, mobility, toll=toll), expected)


def test_only_equal_maps_in_equal_light_share_a_terrain():
    map = Map("Yard", ".?.", legend={"?": TileKind.WALL})
    terrain = Terrain.of(map)
    assert Terrain.of(replace(map, legend=dict(map.legend))) is terrain
    assert Terrain.of(replace(map, legend={"?": TileKind.GROUND})).standable.all()
    assert Terrain.of(map, sight_range=1).sight_range == 1
