from itertools import count

import pytest

from game.api import Battle, make_contract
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


def test_a_contract_is_ready_to_play(benchmark, report):
    seeds = count()

    def ready():
        battle = Battle(make_contract(seed := next(seeds), 4), seed)
        return battle.view(battle.to_act).actions

    benchmark.pedantic(ready, rounds=60, warmup_rounds=1)
    slowest = benchmark.stats["max"] * 1000
    report("A contract, to its first turn, at worst", slowest, "ms", 2000)
    assert slowest < 2000
