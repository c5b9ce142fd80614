from itertools import count

import pytest

from game.grid.generation.generate import generate
from game.grid.generation.recipe import Landscape, MapRecipe

pytestmark = pytest.mark.benchmark(group="generation")


@pytest.mark.parametrize("landscape", Landscape)
@pytest.mark.parametrize(("size", "rounds", "budget"), [((120, 80), 10, 1000), ((512, 512), 1, None)])
def test_generating_a_map(benchmark, report, landscape, size, rounds, budget):
    seeds = count()
    benchmark.pedantic(lambda: generate(MapRecipe(landscape, *size, next(seeds))), rounds=rounds)
    slowest = benchmark.stats["max"] * 1000
    report("Generating {}×{}, {}, at worst".format(*size, landscape), slowest, "ms", budget)
    assert budget is None or slowest < budget
