"""Whole games of what ships. The long versions run with `-m soak -n 0 -s`."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from hashlib import sha256
from multiprocessing import get_context

import msgspec
import pytest

from game.battle.battle import Battle
from game.bots.roster import default_bot, play_out, recruit
from game.files.scenarios import load_scenario
from game.files.shipped import shipped_scenarios

GAMES = 300
LEAST_WINS = dict.fromkeys(("pearl-harvest", "undercut", "wardens-ground"), 0.2)
SOLO = [name for name in shipped_scenarios() if load_scenario(name).scenario.solo]


def game(name, first_side, seed):
    """The outcome, and a digest of every event."""
    setup = load_scenario(name)
    battle = Battle(setup, seed)
    bots = {side.id: recruit(default_bot(side), side.id, seed) for side in setup.scenario.sides}
    first = setup.scenario.sides[0].id
    list(play_out(battle, bots | {first: recruit(first_side, first, seed)}))
    return battle.outcome, sha256(msgspec.json.encode(battle.history())).hexdigest()


def series(name, first_side):
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        return list(pool.map(partial(game, name, first_side), range(1, GAMES + 1), chunksize=10))


@pytest.mark.parametrize("name", shipped_scenarios())
@pytest.mark.parametrize("bot", ["greedy", "random"])
def test_a_seed_gives_the_same_game_and_another_seed_does_not(name, bot):
    outcome, digest = game(name, bot, 1)
    assert outcome.reason != "Out of time"
    assert game(name, bot, 1) == (outcome, digest)
    assert game(name, bot, 2)[1] != digest


@pytest.mark.soak
@pytest.mark.parametrize("name", shipped_scenarios())
def test_greedy_games_end_repeat_and_are_balanced(name):
    games = series(name, "greedy")
    outcomes = [outcome for outcome, _ in games]
    first = load_scenario(name).scenario.sides[0].id
    wins = sum(outcome.winner == first for outcome in outcomes) / GAMES
    rounds = sum(outcome.rounds for outcome in outcomes) / GAMES
    timeouts = sum(outcome.reason == "Out of time" for outcome in outcomes) / GAMES
    print(f"\n{name}: {first} wins {wins:.1%}, in {rounds:.1f} rounds; {timeouts:.1%} run out of time")
    assert timeouts < 0.05
    assert LEAST_WINS.get(name, 0.25) <= wins <= 0.75
    assert 5 <= rounds <= 14 or name not in SOLO
    assert series(name, "greedy") == games


@pytest.mark.soak
@pytest.mark.parametrize("name", SOLO)
def test_random_seldom_wins(name):
    wins = sum(outcome.winner == "squad" for outcome, _ in series(name, "random")) / GAMES
    print(f"\n{name}: random wins {wins:.1%}")
    assert wins < 0.1
