import math
import random
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

from game.lab.price_fitting import Bout, fighters, fit, play_bout
from tests.support import soaks
from tests.support.units import BOOK

BOUTS = 600


def test_the_fit_finds_costs_that_were_guessed_wrongly():
    true, guessed = {"a": 20, "b": 40, "c": 10, "d": 20}, {"a": 20, "b": 25, "c": 15, "d": 20, "van": 7}
    chance, bouts = random.Random(0), []
    for _ in range(1500):
        forces = tuple((unit, chance.randint(1, 6)) for unit in chance.sample(list(true), 2))
        edge = math.log(true[forces[0][0]] * forces[0][1] / (true[forces[1][0]] * forces[1][1]))
        bouts.append(Bout(forces, chance.random() < 1 / (1 + math.exp(-3 * edge))))
    assert fit(guessed, bouts, "a") == pytest.approx(true | {"van": 7}, rel=0.11)


def test_a_bout_is_between_two_kinds_of_fighter_and_its_seed_repeats_it():
    bout = play_bout(BOOK, 4)
    assert len({unit for unit, _ in bout.forces} & set(fighters(BOOK))) == 2
    assert bout == play_bout(BOOK, 4)
    assert "heavy-hauler" not in fighters(BOOK)


def bout(seed):
    return play_bout(BOOK, seed)


def dearer_force_won(bout):
    first, second = (BOOK.costs[unit] * count for unit, count in bout.forces)
    return (first > second) == (bout.score == 1)


@pytest.mark.soak
def test_the_costs_are_near_to_what_fresh_bouts_make_them():
    """It prints the table for costs.toml."""
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        bouts = list(pool.map(bout, range(BOUTS, 2 * BOUTS, soaks.sized(1, 60)), chunksize=10))
    costs = fit(BOOK.costs, bouts, anchor=soaks.sized("trooper", bouts[0].forces[0][0]))
    print("", *(f"{unit} = {cost}" for unit, cost in costs.items()), sep="\n")
    assert sum(abs(math.log(costs[unit] / BOOK.costs[unit])) for unit in costs) / len(costs) < 0.25
    if soaks.small:
        # A few bouts barely move the costs, but they can show that the costs don't foretell the winner.
        assert soaks.rate(dearer_force_won(each) for each in bouts if each.score != 0.5).high >= 0.7
