"""Whole games of what ships. The long versions run with `-m soak -n 0 -s`."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from hashlib import sha256
from multiprocessing import get_context
from typing import NamedTuple

import msgspec
import pytest

from game.battle.battle import Battle
from game.battle.commands import Move
from game.battle.components import Outcome
from game.bots.roster import default_bot, recruit
from game.files.scenarios import load_scenario
from game.files.shipped import shipped_scenarios
from game.grid.footing import fits
from rules.aegis.terms import Pace

GAMES = 300
MACHINERY = {
    "kestrel-relay": {Pace.DRIVE, "Board", "Dismount", "Link"},
    "long-road": {Pace.DRIVE, Pace.JUMP},
    "iron-duel": {Pace.JUMP, "Overclock"},
    "the-wall": {Pace.JUMP, "Launch", "Overclock", "Tread"},
}
"""What the bots must be seen to use."""
LEAST_WINS = dict.fromkeys(("pearl-harvest", "undercut", "wardens-ground", *MACHINERY), 0.2)
BATTLES = [name for name in shipped_scenarios() if not load_scenario(name).scenario.lessons]
SOLO = [name for name in BATTLES if load_scenario(name).scenario.solo]


class Game(NamedTuple):
    outcome: Outcome
    digest: str
    """Of every event."""
    used: frozenset[str]
    """Each kind of command, and each pace."""


def game(name, first_side, seed):
    setup = load_scenario(name)
    battle, used = Battle(setup, seed), set()
    bots = {side.id: recruit(default_bot(side), side.id, seed) for side in setup.scenario.sides}
    first = setup.scenario.sides[0].id
    bots[first] = recruit(first_side, first, seed)
    while side := battle.to_act:
        command = bots[side].decide(battle.view(side))
        used.add(command.pace if isinstance(command, Move) else type(command).__name__)
        battle.apply(command)
        assert_nothing_overlaps(battle.view(None))
    return Game(battle.outcome, sha256(msgspec.json.encode(battle.history())).hexdigest(), frozenset(used))


def assert_nothing_overlaps(view):
    footprints = [unit.footprint for unit in view.units.values() if unit.takes_room]
    cells = [cell for footprint in footprints for cell in footprint.cells()]
    assert len(cells) == len(set(cells))
    assert all(fits(view.terrain, footprint) for footprint in footprints)


def series(name, first_side):
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        return list(pool.map(partial(game, name, first_side), range(1, GAMES + 1), chunksize=10))


@pytest.mark.parametrize("name", shipped_scenarios())
@pytest.mark.parametrize("bot", ["greedy", "random"])
def test_a_seed_gives_the_same_game_and_another_seed_does_not(name, bot):
    first = game(name, bot, 1)
    assert first.outcome.reason != "Out of time"
    assert game(name, bot, 1) == first
    assert name in MACHINERY or game(name, bot, 2).digest != first.digest
    assert bot == "random" or MACHINERY.get(name, set()) - {Pace.JUMP} <= first.used


@pytest.mark.soak
@pytest.mark.parametrize("name", BATTLES)
def test_greedy_games_end_repeat_and_are_balanced(name):
    games = series(name, "greedy")
    outcomes = [each.outcome for each in games]
    first = load_scenario(name).scenario.sides[0].id
    wins = sum(outcome.winner == first for outcome in outcomes) / GAMES
    rounds = sum(outcome.rounds for outcome in outcomes) / GAMES
    timeouts = sum(outcome.reason == "Out of time" for outcome in outcomes) / GAMES
    print(f"\n{name}: {first} wins {wins:.1%}, in {rounds:.1f} rounds; {timeouts:.1%} run out of time")
    assert timeouts < 0.05
    assert LEAST_WINS.get(name, 0.25) <= wins <= 0.75
    assert 5 <= rounds <= 14 or name not in SOLO
    assert all(any(tool in each.used for each in games) for tool in MACHINERY.get(name, ()))
    assert series(name, "greedy") == games


@pytest.mark.soak
@pytest.mark.parametrize("name", SOLO)
def test_random_seldom_wins(name):
    wins = sum(each.outcome.winner == "squad" for each in series(name, "random")) / GAMES
    print(f"\n{name}: random wins {wins:.1%}")
    assert wins < 0.1
