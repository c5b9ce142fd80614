"""How fast bots play, and how that scales. The figures are reported, never asserted: machines differ."""

import time

import numpy as np
import pygame
import pytest

from game.api import Battle
from game.content.scenarios import load_scenario
from game.engine.bots.play_out import play_out
from game.engine.events import TurnBegan
from game.engine.match_config import MatchConfig
from game.engine.scenario import Controller, Force, Scenario, Setup, Side
from game.lab.series import Series
from game.lab.trial import run_trial
from game.match.match import Match
from game.rulesets import make_bot
from game.ui.screens.battle.screen import BattleScreen
from tests.benchmarks.test_large_field import tiled_map
from tests.support.examples import PLAIN_FIRST_CONTACT
from tests.support.player import Player
from tests.support.units import BOOK

pytestmark = pytest.mark.benchmark
FRAME = 1 / 60


def test_frames_while_veterans_play(report):
    """Paced as the window paces them, so that the bots have the time between frames."""
    config = MatchConfig.of(load_scenario("kestrel-relay"), seed=1).with_controller(
        "squad", Controller.VETERAN
    )
    player, clock, frames = Player(size=(1920, 1080)), pygame.Clock(), []
    player.window.show(BattleScreen(player.window, Match(config)))
    player.pixels()
    time.sleep(6)
    while isinstance(player.top_screen, BattleScreen) and len(frames) < 4000:
        started = time.perf_counter()
        player.send(seconds=3 * FRAME)
        frames.append((time.perf_counter() - started) * 1000)
        clock.tick(60)
    player.leave()
    seconds = np.maximum(frames, FRAME * 1000)[: len(frames) // 60 * 60].reshape(-1, 60).sum(axis=1) / 1000
    report("Frame while veterans play kestrel-relay: p95", np.percentile(frames, 95), "ms", 20)
    report("Frame while veterans play kestrel-relay: p99", np.percentile(frames, 99), "ms", 20)
    report("Frames a second, over the slowest 60", 60 / seconds.max(), "fps", None)


def test_games_a_second(report):
    series = Series.of(load_scenario(PLAIN_FIRST_CONTACT), {"squad": "greedy"})
    run_trial(series, games=5, seed=999)
    one, two = (run_trial(series, games=200, jobs=jobs).seconds for jobs in (1, 2))
    started = time.perf_counter()
    sum([number * number for number in range(1_000_000)])
    report("Peer: Python summing a million squares", (time.perf_counter() - started) * 1000, "ms", None)
    report("A game of first-contact by greedy, on one core", one / 200, "s", 0.2)
    report("Two jobs' time, as a share of one job's", two / one, "", round(1 / 1.7, 2))


def firefight(width, height, each):
    """Two lines of soldiers in the middle of Dry Wells, tiled."""
    x, y = width // 2 // 80 * 80, height // 2 // 60 * 60 + 32
    sides = tuple(
        Side(id, units=(Force("rifleman", (x + across, y), count=each),))
        for id, across in (("blue", 6), ("red", 58))
    )
    return Setup(Scenario("Scale", "scale", sides, rounds=3), tiled_map(width, height), dict(BOOK.units))


def turn_time(setup, bot, games):
    turns, seconds = 0, 0
    for seed in range(games + 1):
        battle, started = Battle(setup, seed), time.process_time()
        for _ in play_out(battle, {id: make_bot(bot, id, seed) for id in ("blue", "red")}):
            pass
        if seed:
            seconds += time.process_time() - started
            turns += sum(isinstance(event, TurnBegan) for event in battle.history())
    return seconds / turns


@pytest.mark.parametrize("bot", ["greedy", "veteran"])
def test_scaling(report, bot):
    usual = turn_time(firefight(80, 60, 4), bot, 10)
    report(f"A {bot} turn, with 8 units on 80×60", usual * 1000, "ms", None)
    report(f"{bot}: ten times the units", turn_time(firefight(80, 60, 40), bot, 1) / usual, "times", 15)
    report(f"{bot}: ten times the area", turn_time(firefight(253, 190, 4), bot, 10) / usual, "times", 15)
