"""The figures in docs/performance.md. They are reported, never asserted: machines differ."""

import itertools
import json
import math
import random
import subprocess
import sys
import time

import numpy as np
import pygame
import pytest
from msgspec.structs import replace

from game.aegis.character_editing.draft import SheetDraft
from game.aegis.commands import Throw
from game.api import Battle
from game.content.scenarios import load_scenario
from game.content.shipped import shipped_scenarios
from game.engine.bots.bot import first_legal
from game.engine.bots.play_out import play_out
from game.engine.commands import EndTurn
from game.engine.match_config import MatchConfig, default_bot
from game.engine.scenario import Force
from game.lab.aegis.random_builds import random_build
from game.rulesets import make_bot
from game.ui.screens.battle.screen import BattleScreen
from rules.aegis.book import open_book
from rules.aegis.combat import attack_roll_and_hit_location, blast, odds
from rules.caches import clear_caches
from tests.support.examples import PLAIN_FIRST_CONTACT
from tests.support.mob import mobbed
from tests.support.player import Player

pytestmark = pytest.mark.benchmark
FULL_HD = (1920, 1080)


def timings(benchmark, work, rounds):
    benchmark.pedantic(work, rounds=rounds)
    return np.array(benchmark.stats.stats.data) * 1000


@pytest.fixture(params=["shot", "grenade", "spell", "mob"])
def firefight(request):
    player = request.getfixturevalue(request.param)
    player.showing = request.param
    player.pixels()
    time.sleep(4)
    yield player
    player.leave()


@pytest.fixture
def shot():
    """First Contact at a soldier's turn, with at least three Hunters in sight and a shot to take."""
    player = Player.seated(MatchConfig.of(load_scenario(PLAIN_FIRST_CONTACT), seed=2), FULL_HD)
    match, bot = player.top_screen.match, make_bot("greedy", "squad", 2)
    while len(player.top_screen.view.enemies) < 3 or player.top_screen.view.actor.state.turn.ap < 4:
        player.top_screen.viewport.animator.play(match.play(bot.decide(match.player)))
        player.wait()
    player.key(pygame.K_3)
    return player


@pytest.fixture
def grenade():
    """Pearl Harvest's basin, with its hazards, two smoke clouds and a fire in view, and a frag in hand."""
    setup = load_scenario("pearl-harvest")
    squad, cradle = setup.scenario.sides
    squad = replace(squad, units=tuple(replace(force, at=(35, 27)) for force in squad.units))
    cradle = replace(cradle, lures=(), units=(*cradle.units, Force("harvester", (44, 33), count=3)))
    setup = replace(setup, scenario=replace(setup.scenario, sides=(squad, cradle)))
    player = Player.seated(MatchConfig.of(setup, seed=2), FULL_HD)
    throws = [
        Throw("Smoke Grenade", (42, 16)),
        Throw("Smoke Grenade", (26, 38)),
        Throw("Incendiary Grenade", (50, 22)),
    ]
    while throws or player.top_screen.player.objection(Throw("Frag Grenade", (44, 30))):
        command = first_legal(player.top_screen.player, *throws) or EndTurn()
        throws = [each for each in throws if each != command]
        player.top_screen.viewport.animator.play(player.top_screen.match.play(command))
        player.wait()
    assert len(player.top_screen.viewport.animator.clouds) == 3
    player.key(pygame.K_7)
    player.find((38, 27))
    return player


@pytest.fixture
def spell():
    """The Generator at a caster's declaration, with three guards and their actions in sight."""
    player = Player.seated(MatchConfig.of(load_scenario("the-generator"), seed=2), FULL_HD)
    match, bot = player.top_screen.match, make_bot("veteran", "company", 2)
    while (
        not (view := player.top_screen.player)
        or len(view.enemies) < 3
        or not view.actor.state.character.spells
    ):
        player.top_screen.viewport.animator.play(match.play(bot.decide(match.player)))
        player.wait()
    player.press("action:spells-harm")
    return player


@pytest.fixture
def mob():
    """A soldier's turn, with twenty Hunters in sight and the forecast showing."""
    player = Player(FULL_HD)
    player.window.show(BattleScreen(player.window, mobbed()))
    player.wait()
    assert len(player.top_screen.viewport.forecast.enemies) == 20
    return player


def test_a_frame_while_panning(benchmark, report, firefight):
    firefight.point(firefight.pixel_of(firefight.top_screen.view.actor.footprint.cell))
    angles = (step / 40 for step in itertools.count())

    def frame():
        angle, (x, y) = next(angles), firefight.window.pointer
        dx, dy = round(9 * math.cos(angle)), round(5 * math.sin(angle))
        firefight.send(
            pygame.Event(pygame.MOUSEMOTION, pos=(x + dx, y + dy), rel=(dx, dy), buttons=(0, 0, 1))
        )

    firefight.key(pygame.K_TAB)
    x, y = firefight.top_screen.view.actor.footprint.cell
    firefight.point(firefight.pixel_of((x + 8, y + 2) if firefight.showing == "grenade" else (x - 3, y + 1)))
    assert firefight.showing != "grenade" or "SCATTER" in firefight.reads()
    frames = timings(benchmark, frame, 750)
    report(
        f"Frame, dragging the map with a {firefight.showing} showing: median", np.median(frames), "ms", None
    )
    report(
        f"Frame, dragging the map with a {firefight.showing} showing: p95", np.percentile(frames, 95), "ms", 8
    )


def test_a_frame_while_panning_under_a_still_pointer(benchmark, report, firefight):
    keys = itertools.cycle([pygame.K_d, pygame.K_s, pygame.K_a, pygame.K_w])
    held, count = [pygame.K_w], itertools.count()

    def frame():
        events = []
        if next(count) % 20 == 0:
            events = [pygame.Event(pygame.KEYUP, key=held.pop())]
            held.append(next(keys))
            events.append(pygame.Event(pygame.KEYDOWN, key=held[0]))
        firefight.send(*events, seconds=1 / 60)

    firefight.point((800, 400))
    frames = timings(benchmark, frame, 720)
    report(f"Frame, panning by key with a {firefight.showing} showing: median", np.median(frames), "ms", None)
    report(
        f"Frame, panning by key with a {firefight.showing} showing: p95", np.percentile(frames, 95), "ms", 8
    )


def test_a_bare_blit_for_comparison(benchmark, report):
    screen = Player(FULL_HD).window.surface
    picture = screen.copy()
    blits = timings(benchmark, lambda: screen.blit(picture, (0, 0)), 300)
    report("Peer: one bare full-screen blit, median", np.median(blits), "ms", None)


def test_hover(benchmark, report, firefight):
    view = firefight.top_screen.view
    x, y = view.actor.footprint.cell
    cells = [(x + i, y + j) for i in range(-9, 10) for j in range(-6, 7)]
    cells += [enemy.footprint.cell for enemy in view.enemies]
    clear_caches(odds, attack_roll_and_hit_location, blast)
    pixels = iter([firefight.pixel_of(cell) for cell in cells])
    frames = timings(benchmark, lambda: firefight.point(next(pixels)), len(cells))
    report(
        f"Hover with a {firefight.showing}, the whole frame that answers: p95",
        np.percentile(frames, 95),
        "ms",
        30,
    )
    report(f"Hover with a {firefight.showing}, the whole frame that answers: worst", frames.max(), "ms", None)


@pytest.mark.parametrize("name", shipped_scenarios())
def test_a_bots_turn(report, name):
    setup, turns = load_scenario(name), []
    for seed in range(11):
        battle = Battle(setup, seed)
        bots = {side.id: make_bot(default_bot(side), side.id, seed) for side in setup.scenario.sides}
        started = time.perf_counter()
        for events in play_out(battle, bots):
            if any(type(event).__name__ in ("TurnBegan", "Ended") for event in events):
                turns += [time.perf_counter() - started] * bool(seed)
                started = time.perf_counter()
    report(f"A bot's whole turn, {name}: p95", np.percentile(turns, 95) * 1000, "ms", 150)


@pytest.mark.parametrize("compiled", [True, False], ids=["kernels cached", "first run"])
def test_starting_up(report, tmp_path, monkeypatch, compiled):
    monkeypatch.setenv("ASHAEGIS_CACHE", str(tmp_path / "terrain"))
    if not compiled:
        monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "kernels"))
    command = [sys.executable, "-m", "tests.benchmarks.start_up", str(time.time())]
    figures = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    run = "" if compiled else ", first run after installing"
    report(f"Launch to title{run}", figures["title"], "s", 2)
    report(f"Deploy to an uncached map{run}", figures["map"], "s", 2)
    report(f"Peak memory{run}", figures["memory"], "MB", 600)


def test_pricing_an_edit_in_the_builder(report):
    book, rng, times = open_book(), random.Random(0), []
    builds = [random_build(book, kind, rng) for kind in ("character", "frame") * 50]
    clear_caches()
    for build in builds:
        started = time.thread_time()
        assert SheetDraft(book, build.sheet).points
        times.append((time.thread_time() - started) * 1000)
    report("Pricing a build: the first", times[0], "ms", None)
    report("Pricing a build: median", np.median(times[1:]), "ms", None)
    report("Pricing a build: p95", np.percentile(times[1:], 95), "ms", 100)
