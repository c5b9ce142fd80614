"""A 256×256 map with 60 units in play. The figures are reported, never asserted: machines differ."""

import itertools
import json
import math
import subprocess
import sys
import time
from dataclasses import replace as copy_of

import numpy as np
import pygame
import pytest
from msgspec.structs import replace

from game.api import Battle
from game.content.maps import load_map
from game.engine.bots.play_out import play_out
from game.engine.events import TurnBegan
from game.engine.match_config import MatchConfig
from game.engine.scenario import Controller, Crew, Force, Goal, Objective, Scenario, Setup, Side
from game.grid.areas import cells_within
from game.grid.cells import Area, Footprint
from game.grid.footing import fits
from game.grid.line_of_sight import viewshed
from game.grid.terrain import Terrain
from game.grid.tiles import TileKind
from game.rulesets import make_bot
from game.ui.board.camera_controller import ZOOMS
from rules.aegis.book import open_book
from tests.benchmarks.memory import peak_megabytes
from tests.support.player import Player
from tests.support.units import sheet

pytestmark = pytest.mark.benchmark
FULL_HD = (1920, 1080)
MACHINES = [
    ("scout-rig", ["ace-pilot"]),
    ("a-rig", ["rig-pilot"]),
    ("armoured-personnel-carrier", ["driver", "support-gunner"]),
    ("hover-apc", ["driver", "support-gunner"]),
]


def tiled_map(width, height):
    tile = load_map("dry-wells")
    across, down = tile.size

    def tiled(grid):
        rows = [(row * math.ceil(width / across))[:width] for row in grid.split()]
        return "\n".join(itertools.islice(itertools.cycle(rows), height))

    props = [
        replace(prop, at=points[0], through=tuple(points[1:]))
        for left, top, prop in itertools.product(range(0, width, across), range(0, height, down), tile.props)
        for points in [[(x + left, y + top) for x, y in (prop.at, *prop.through)]]
        if all(x < width and y < height for x, y in points)
    ]
    return replace(tile, terrain=tiled(tile.terrain), elevation=tiled(tile.elevation), props=tuple(props))


def large_field(width=256, height=256):
    """Dry Wells tiled, with two RIGs, two vehicles, their six crew and twenty soldiers a side."""
    map, (across, down) = tiled_map(width, height), load_map("dry-wells").size
    x, y = width // 2 // across * across, height // 2 // down * down + 32
    ours = [(x + 20, y), (x + 6, y), (x - 14, y + 8), (x + 24, y + 6), (x - 50, y + 3)]
    theirs = [(x + 42, y + 5), (x + 58, y + 6), (x + 66, y + 10), (x + 44, y - 18), (x + 100, y + 2)]
    hold = (Objective(Goal.HOLD, place="the crossing", area=Area(x + 30, y, 6, 6), rounds=3),)
    terrain, book = Terrain.of(map), open_book()

    def company(soldier, places):
        forces = [Force(soldier, at, count=4) for at in places]
        for (machine, crew), at in zip(MACHINES, places, strict=False):
            room = (
                cell
                for cell in cells_within(terrain, Footprint(*at), 12)
                if fits(terrain, Footprint(*cell, 3, 6))
            )
            forces.insert(0, Force(machine, next(room), crew=tuple(Crew(each) for each in crew)))
        return tuple(forces)

    sides = (
        Side("blue", units=company("ours", ours), objectives=hold),
        Side("red", "", Controller.VETERAN, company("theirs", theirs)),
    )
    sheets = dict(book.units) | {
        "ours": replace(sheet("Assault Rifle", AWR=30), name="Ranger"),
        "theirs": replace(sheet("Assault Rifle"), name="Raider"),
    }
    return Setup(Scenario("Large Field", "large-field", sides), map, sheets)


def deployed():
    player = Player.seated(MatchConfig.of(large_field(), seed=1), FULL_HD)
    assert len(player.top_screen.match.battle.view(None).units) == 60
    return player


def zoom(player, key):
    for _ in ZOOMS:
        player.key(key)
        player.top_screen.viewport.board.ground.wait(player.top_screen.viewport.camera)


@pytest.fixture(scope="module")
def painted():
    """Zooming right out has the whole map painted, and cached for the tests that follow."""
    player, started = deployed(), time.perf_counter()
    zoom(player, pygame.K_MINUS)
    player.leave()
    return time.perf_counter() - started


@pytest.fixture(params=["usual", "farthest"])
def field(request, painted):
    player = deployed()
    player.zoom = request.param
    if request.param == "farthest":
        zoom(player, pygame.K_MINUS)
    player.pixels()
    time.sleep(4)
    player.point((1000, 500))
    yield player
    player.leave()


def timings(work, rounds):
    """Milliseconds by the clock, and of this thread's CPU time, which other programs disturb less."""
    times = []
    for number in range(rounds):
        started = time.perf_counter(), time.thread_time()
        work(number)
        times.append((time.perf_counter() - started[0], time.thread_time() - started[1]))
    return np.array(times).T * 1000


def test_painting_the_whole_map(report, painted):
    report("Large field: painting all of it, uncached", painted, "s", None)


def test_a_frame_while_panning(report, field):
    def frame(number):
        angle, (x, y) = number / 60, field.window.pointer
        dx, dy = round(18 * math.cos(angle)), round(12 * math.sin(angle))
        field.send(
            pygame.Event(pygame.MOUSEMOTION, pos=(x, y), rel=(dx, dy), buttons=(0, 0, 1)), seconds=1 / 60
        )

    assert field.top_screen.player.reach.gaits
    clock, cpu = timings(frame, 750)
    picture = field.window.surface.copy()
    blits, _ = timings(lambda _: field.window.surface.blit(picture, (0, 0)), 200)
    report(f"Large field, panning at the {field.zoom} zoom: median", np.median(clock), "ms", None)
    report(f"Large field, panning at the {field.zoom} zoom: p95", np.percentile(clock, 95), "ms", 12)
    report(f"Large field, panning at the {field.zoom} zoom: p95 of CPU", np.percentile(cpu, 95), "ms", 12)
    report("Peer: one bare full-screen blit, median", np.median(blits), "ms", None)


def test_a_frame_while_buildings_fall(report, field):
    """A swathe of five cells goes down every tenth of a second, nearest to the camera first."""
    terrain, camera = field.top_screen.view.terrain, field.top_screen.viewport.camera
    solid = [
        cell
        for cell in Area(0, 0, terrain.width, terrain.height).cells()
        if terrain.tile(cell).kind in (TileKind.BUILDING, TileKind.CONTAINER, TileKind.TANK, TileKind.WALL)
    ]
    solid.sort(key=lambda cell: math.dist(cell, (camera.x, camera.y)))

    def frame(number):
        if number % 6 == 0:
            field.top_screen.viewport.animator.rubble = frozenset(solid[: number // 6 * 5])
        field.send(seconds=1 / 60)

    clock, cpu = timings(frame, 600)
    report(f"Large field, 500 cells falling, {field.zoom} zoom: p95", np.percentile(clock, 95), "ms", None)
    report(f"Large field, 500 cells falling, {field.zoom} zoom: worst CPU", cpu.max(), "ms", None)


def test_the_fog_after_a_move(report):
    player = deployed()
    view = player.top_screen.view
    player.leave()

    def fog(_):
        viewshed.cache_clear()
        return copy_of(view).visible

    cpu = np.median(timings(fog, 5)[1])
    report("Large field: one ally's viewshed, as after a move, CPU", cpu / len(view.allies), "ms", None)
    report("Large field: every ally's, as after a change to the terrain, CPU", cpu, "ms", None)


def test_a_bots_turn(report):
    turns = []
    for seed in range(3):
        battle = Battle(large_field(), seed)
        bots = {side: make_bot("veteran", side, seed) for side in ("blue", "red")}
        started = time.perf_counter()
        for events in play_out(battle, bots):
            if any(isinstance(event, TurnBegan) for event in events):
                turns.append(time.perf_counter() - started)
                started = time.perf_counter()
    report(
        f"Large field: a bot's whole turn, p95 of {len(turns)}", np.percentile(turns, 95) * 1000, "ms", 400
    )


def test_peak_memory(report, painted):
    command = [sys.executable, "-m", "tests.benchmarks.test_large_field"]
    megabytes = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    report("Large field: peak memory after zooming right out and in", megabytes, "MB", 900)


if __name__ == "__main__":
    tourist = deployed()
    zoom(tourist, pygame.K_MINUS)
    zoom(tourist, pygame.K_EQUALS)
    print(peak_megabytes())
