"""Whole games of what ships. The long versions run with `-m soak -n 0 -s`."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from hashlib import sha256
from itertools import islice
from multiprocessing import get_context
from typing import NamedTuple

import msgspec
import pytest

from game.api import Battle
from game.content.scenarios import load_scenario
from game.content.shipped import shipped_scenarios
from game.engine.commands import Move
from game.engine.components import Outcome
from game.engine.match_config import Difficulty, default_bot
from game.grid.footing import fits
from game.lab.intervals import mean
from game.lab.series import Series
from game.lab.trial import run_trial
from game.lab.workers import cores
from game.rulesets import make_bot
from game.skirmish.battle_setup import skirmish_setup
from game.skirmish.choices import SIDE_NAMES, Roster, Skirmish, SkirmishMission
from rules.terms import Pace
from tests.support.soaks import judged, overlaps, rate, sized
from tests.support.units import BOOK

GAMES, OFF_NORMAL, MIRRORS = sized((150, 50, 200), (5, 4, 6))
FIRST_SEED, OPENING = 1001, 80
MACHINERY = {
    "kestrel-relay": {Pace.DRIVE, "Board", "Link"},
    "long-road": {Pace.DRIVE},
    "iron-duel": {Pace.JUMP, "Overclock"},
    "the-wall": {Pace.JUMP, "Launch", "Overclock", "Tread"},
}
"""What the bots must be seen to use."""
SCENARIOS = {name: load_scenario(name).scenario for name in shipped_scenarios()}
BATTLES = [name for name, each in SCENARIOS.items() if each.ruleset == "aegis" and not each.lessons]
"""Aetherfall's have their own long runs."""
SOLO = [name for name in BATTLES if load_scenario(name).scenario.solo]


QUICK = {
    "veteran": {"boot-camp", "first-contact", "kestrel-relay", "market-day", "alley-ambush"},
    "greedy": {"first-contact", "the-wall", "the-generator"},
    "random": {"first-contact", "alley-ambush"},
}
PAIRINGS = [
    pytest.param(name, bot, marks=[pytest.mark.soak] * (name not in QUICK[bot]))
    for bot in QUICK
    for name in SCENARIOS
]


class Game(NamedTuple):
    outcome: Outcome | None
    opening: str
    """A digest of the events of its first commands."""
    digest: str
    """Of every event."""
    used: frozenset[str]
    """Each kind of command, and each pace."""


def game(name, first_side, seed, difficulty=Difficulty.NORMAL, commands=None):
    setup = load_scenario(name)
    battle, used = Battle(setup, seed), set()
    bots = {side.id: make_bot(default_bot(side), side.id, seed, difficulty) for side in setup.scenario.sides}
    first = setup.scenario.sides[0].id
    bots[first] = make_bot(first_side, first, seed)
    for side in islice(iter(lambda: battle.to_act, None), commands):
        command = bots[side].decide(battle.view(side))
        used.add(command.pace if isinstance(command, Move) else type(command).__name__)
        battle.apply(command)
        assert_nothing_overlaps(battle.view(None))
    digests = (
        sha256(msgspec.json.encode([step.events for step in steps])).hexdigest()
        for steps in (battle.steps[:OPENING], battle.steps)
    )
    return Game(battle.outcome, *digests, frozenset(used))


def assert_nothing_overlaps(view):
    footprints = [unit.footprint for unit in view.units.values() if unit.takes_room]
    cells = [cell for footprint in footprints for cell in footprint.cells()]
    assert len(cells) == len(set(cells))
    assert all(fits(view.terrain, footprint) for footprint in footprints)


def series(name, first_side, games=GAMES, difficulty=Difficulty.NORMAL):
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        play = partial(game, name, first_side, difficulty=difficulty)
        return list(pool.map(play, range(FIRST_SEED, FIRST_SEED + games), chunksize=5))


def share(games, wanted):
    return rate(wanted(each.outcome) for each in games)


def won(outcome):
    return outcome.winner == "squad"


def out_of_time(outcome):
    """A directed side wins when time runs out. Any other battle is then left undecided."""
    return outcome.winner is None and outcome.reason == "Out of time"


@pytest.mark.parametrize(("name", "bot"), PAIRINGS)
def test_a_game_ends_and_its_seed_repeats_it_and_another_seed_does_not(name, bot):
    first = game(name, bot, 1)
    assert not out_of_time(first.outcome)
    assert game(name, bot, 1, commands=OPENING).opening == first.opening
    assert name in MACHINERY or game(name, bot, 2, commands=OPENING).opening != first.opening
    assert bot == "random" or MACHINERY.get(name, set()) - {Pace.JUMP} <= first.used


@pytest.mark.parametrize(
    ("name", "seed"),
    [
        *(("first-contact", 1), ("stalker-in-the-stacks", 1), ("ward-duel", 1)),
        *(pytest.param(name, seed, marks=pytest.mark.soak) for name in BATTLES for seed in range(2, 6)),
    ],
)
def test_taking_quiet_steps_as_one_changes_no_event(name, seed, monkeypatch):
    at_once = game(name, "greedy", seed)
    monkeypatch.setattr("game.aegis.systems.moving_and_halting._quiet_steps", lambda *_: 0)
    assert game(name, "greedy", seed) == at_once


@pytest.mark.soak
@pytest.mark.parametrize("name", BATTLES)
def test_whole_games_repeat(name):
    games = sized(10, 2)
    assert series(name, "veteran", games) == series(name, "veteran", games)


@pytest.mark.soak
@pytest.mark.parametrize("name", MACHINERY)
def test_three_hundred_games_with_machines_end_with_nothing_overlapping(name):
    games = series(name, "veteran", sized(300, 4))
    uses = {tool: sum(tool in each.used for each in games) for tool in MACHINERY[name]}
    print(f"\n{name}: {Counter(each.outcome.winner for each in games)}, games using {uses}")
    assert share(games, out_of_time).low < 0.05
    assert all(uses.values())


@pytest.mark.soak
@pytest.mark.parametrize("name", SOLO)
def test_the_veteran_wins_more_on_easy_and_fewer_on_hard(name):
    games = series(name, "veteran")
    easy, hard = (
        share(series(name, "veteran", OFF_NORMAL, each), won) for each in (Difficulty.EASY, Difficulty.HARD)
    )
    normal, rounds = share(games, won), judged(mean([each.outcome.rounds for each in games]))
    figures = (f"{each.value:.0%}" for each in (easy, normal, hard))
    print(
        f"\n| `{name}` | {' | '.join(figures)} | {rounds.value:.1f} | {share(games, out_of_time).value:.1%} |"
    )
    assert easy.high - 0.05 > normal.low
    assert normal.high > hard.low + 0.05
    assert share(games, out_of_time).low < 0.05
    assert overlaps(rounds, 5, 14)
    assert all(any(tool in each.used for each in games) for tool in MACHINERY.get(name, ()))


@pytest.mark.soak
@pytest.mark.parametrize("name", [name for name in BATTLES if name not in SOLO])
def test_a_mirror_is_fair(name):
    games, first = series(name, "veteran", MIRRORS), load_scenario(name).scenario.sides[0].id
    wins = share([each for each in games if each.outcome.winner], lambda outcome: outcome.winner == first)
    rounds = sum(each.outcome.rounds for each in games) / MIRRORS
    print(f"\n| `{name}` | {wins.value:.0%} | {rounds:.1f} | {share(games, out_of_time).value:.1%} |")
    assert overlaps(wins, 0.42, 0.58)
    assert share(games, out_of_time).low < 0.05
    assert all(any(tool in each.used for each in games) for tool in MACHINERY.get(name, ()))


def beats_greedy(setup, seeds):
    """Whether the veteran won each game, with the sides swapped on each seed."""
    bots = dict(zip((side.id for side in setup.scenario.sides), ("veteran", "greedy"), strict=True))
    trial = run_trial(Series.of(setup, bots, swap=True), games=seeds, seed=FIRST_SEED, jobs=cores())
    wins = [each.winning_bot == "veteran" for each in trial.results[0].games]
    print(f"\n| {setup.scenario.name}: {setup.scenario.summary} | {len(wins)} | {rate(wins).value:.1%} |")
    return wins


@pytest.mark.soak
@pytest.mark.parametrize(("name", "least"), [("ward-duel", 0.8), ("iron-duel", 0.7)])
def test_the_veteran_beats_greedy(name, least):
    assert rate(beats_greedy(load_scenario(name), sized(200, 3))).high >= least


@pytest.mark.soak
def test_the_veteran_beats_greedy_on_maps_that_it_was_not_tuned_on():
    squad = ("sergeant", "trooper", "support-gunner", "scout", "corpsman")
    rosters, terms = tuple(Roster(name, squad) for name in SIDE_NAMES[:2]), BOOK.skirmish
    skirmishes = (
        Skirmish(map, max(terms.budgets), rosters, mission=mission, options=dict(terms.options))
        for map in ("dry-wells", "the-stacks", "levee-line", "cradle-sink")
        for mission in (SkirmishMission.ELIMINATE, SkirmishMission.HOLD)
    )
    assert (
        rate(
            win for each in skirmishes for win in beats_greedy(skirmish_setup(BOOK, each), sized(25, 1))
        ).high
        >= 0.7
    )


@pytest.mark.soak
@pytest.mark.parametrize("name", SOLO)
def test_random_seldom_wins(name):
    assert share(series(name, "random"), won).low < 0.1
