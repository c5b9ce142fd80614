"""Our work beside a peer's, timed in turn in one run. The ratios are reported, never asserted."""

import math
import random
import time

import numpy as np
import pygame
import pytest
import tcod
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from game.aegis.unit_loading import load_unit
from game.content.maps import load_map
from game.grid import horizon, line_of_sight, pathfinding
from game.grid.cells import PERSON_HEIGHT, Footprint
from game.grid.maps import Map
from game.grid.terrain import GROUND, TOP, Terrain, decimetres
from rules.aegis.actions import checks
from rules.aegis.combat import attack_roll_and_hit_location, damage_and_armour, odds
from rules.aegis.combat.attack import declare
from rules.aegis.combat.to_hit_modifiers import Situation
from rules.aegis.mustering.muster import build_combatant
from rules.caches import clear_caches
from rules.terms import FireMode
from tests.benchmarks.peer_odds import icepool_odds
from tests.benchmarks.test_budgets import firefight, grenade, shot  # noqa: F401
from tests.support.units import BOOK

pytestmark = pytest.mark.benchmark
MAPS = ["dry-wells", "kestrel-ridge", "iron-quarter", "salt-road"]
ON_FOOT = pathfinding.Mobility(climb=2, difficult=2)
REPEATS = 7


def race(ours, peer, before=lambda: None):
    """The least CPU time of each, in milliseconds."""
    times = np.empty((REPEATS, 2))
    for repeat in range(REPEATS):
        before()
        for column, work in enumerate((ours, peer)):
            started = time.thread_time()
            work()
            times[repeat, column] = time.thread_time() - started
    return times.min(axis=0) * 1000


@pytest.fixture
def compare(report):
    def compare(what, peer, times, budget):
        ours, theirs = times
        report(f"{what}: {ours:.3f} ms, {peer} {theirs:.3f}", ours / theirs, "×", budget)

    return compare


def places(terrain, count=30):
    rows, columns = np.nonzero(terrain.standable)
    return random.Random(1).sample(list(zip(columns.tolist(), rows.tolist(), strict=True)), count)


def graph(terrain):
    """Every step that takes no effort."""
    steps = pathfinding._step_costs(terrain, ON_FOOT).reshape(-1, len(pathfinding.HEADINGS))
    cells, headings = np.nonzero(steps > 0)
    ends = cells + np.array([dy * terrain.width + dx for dx, dy in pathfinding.HEADINGS])[headings]
    edges = cells.astype(np.int32), ends.astype(np.int32)
    return csr_array((steps[cells, headings].astype(float), edges), shape=(len(steps), len(steps)))


@pytest.mark.parametrize("name", MAPS)
def test_a_path_field_beside_scipy(compare, report, name):
    """Each has its table of steps made beforehand, and gives distances and predecessors."""
    terrain = Terrain.of(load_map(name))
    edges = graph(terrain)

    def times(cell):
        def ours():
            return pathfinding.path_field(terrain, cell, ON_FOOT, limit=60).metres

        def peer():
            start = cell[1] * terrain.width + cell[0]
            return dijkstra(edges, indices=start, limit=60 * pathfinding.METRE, return_predecessors=True)

        assert np.array_equal(ours().ravel(), peer()[0] / pathfinding.METRE)
        return race(ours, peer)

    compare(f"60 m paths, {name}", "scipy", np.mean([times(cell) for cell in places(terrain)], axis=0), 0.5)
    table, _ = race(
        lambda: pathfinding._step_costs(terrain, ON_FOOT), lambda: None, lambda: clear_caches(pathfinding)
    )
    report("    our table of steps, made once for a terrain", table, "ms", None)


def flat_view(terrain):
    clear = terrain.layers[..., TOP] <= terrain.layers[..., GROUND] + decimetres(PERSON_HEIGHT)
    return lambda x, y: tcod.map.compute_fov(clear, (y, x), algorithm=tcod.constants.FOV_SYMMETRIC_SHADOWCAST)


@pytest.mark.parametrize("name", MAPS)
def test_a_viewshed_beside_tcod(compare, name):
    """The peer knows no heights, windows or leaning, so the two agree only where there are none."""
    terrain = Terrain.of(load_map(name))
    peer = flat_view(terrain)

    def times(cell):
        ours = lambda: line_of_sight.viewshed(terrain, Footprint(*cell))  # noqa: E731
        return race(ours, lambda: peer(*cell), lambda: clear_caches(line_of_sight, horizon))

    compare(f"Viewshed, {name}", "tcod", np.mean([times(cell) for cell in places(terrain)], axis=0), 8)


def test_tcod_and_the_viewshed_agree_on_a_plain_room():
    terrain = Terrain.of(Map("Room", "\n".join(["....#...."] * 9)))
    assert np.array_equal(
        line_of_sight.viewshed(terrain, Footprint(1, 3)), flat_view(terrain)(1, 3) & terrain.standable
    )


@pytest.mark.parametrize("mode", [FireMode.BURST, FireMode.FULL_AUTO])
@pytest.mark.parametrize("name", ["trooper", "recruit"])
def test_odds_beside_icepool(compare, name, mode):
    shooter, target = (build_combatant(BOOK, load_unit(BOOK, each)) for each in ("rifleman", name))
    attack = declare(BOOK, shooter, target, BOOK.weapons["Assault Rifle"], Situation(20), mode)

    def ours():
        found = odds.odds(BOOK, attack, target)
        return found.hit, found.drop, found.damage

    def peer():
        return icepool_odds(BOOK, attack, target.body)

    assert ours() == pytest.approx(peer(), abs=1e-12)
    times = race(
        ours, peer, lambda: clear_caches(odds, attack_roll_and_hit_location, damage_and_armour, checks)
    )
    compare(f"Odds, {mode} at a {name}", "icepool", times, 0.1 if mode is FireMode.BURST else None)


@pytest.mark.parametrize("firefight", ["shot", "grenade"], indirect=True)
def test_a_frame_beside_bare_blits(compare, firefight):  # noqa: F811
    """A whole frame of dragging the map, against an opaque picture and two with alpha, all full screen."""
    x, y = firefight.top_screen.view.actor.footprint.cell
    firefight.key(pygame.K_TAB)
    firefight.point(firefight.pixel_of((x - 3, y + 1) if firefight.showing == "shot" else (x + 8, y + 2)))
    assert firefight.showing == "shot" or "SCATTER" in firefight.reads()
    screen = firefight.window.surface
    layers = [screen.copy(), *(pygame.Surface(screen.size, pygame.SRCALPHA) for _ in range(2))]
    for overlay in layers[1:]:
        overlay.fill((40, 120, 200, 90))
    times = []
    for number in range(400):
        (x, y), dx, dy = (
            firefight.window.pointer,
            round(9 * math.cos(number / 40)),
            round(5 * math.sin(number / 40)),
        )
        started = time.thread_time()
        firefight.send(
            pygame.Event(pygame.MOUSEMOTION, pos=(x + dx, y + dy), rel=(dx, dy), buttons=(0, 0, 1))
        )
        drawn = time.thread_time()
        screen.fblits([(layer, (0, 0)) for layer in layers])
        times.append((drawn - started, time.thread_time() - drawn))
    compare(f"Frame with a {firefight.showing}", "blits", np.median(times, axis=0) * 1000, 3)
