"""These time the editor in a window of 1920 × 1080, on a small map and on the largest."""

import itertools
import math
import time

import numpy as np
import pygame
import pytest

from game.editor.draft import Draft
from game.editor.new_documents import document_on
from game.engine.scenario import DEFAULT_RULESET
from game.grid.generation.generate import generate
from game.grid.generation.recipe import Landscape, MapRecipe
from game.ui import routes
from tests.support.game_master import GameMaster

pytestmark = pytest.mark.benchmark
FRAME = 1 / 60


@pytest.fixture(params=[(64, 48), (256, 256)], ids=["64x48", "256x256"])
def gm(request):
    map = generate(MapRecipe(Landscape.WARD, *request.param, seed=5))
    master = GameMaster((1920, 1080))
    routes.editor(master.window, Draft(document_on(map, DEFAULT_RULESET)))
    master.send()
    master.top_screen.view.camera.zoom = 32
    master.title = "{}×{}".format(*request.param)
    until_painted(master)
    time.sleep(4)
    yield master
    master.leave()


def milliseconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return (time.perf_counter() - start) * 1000


def until_painted(gm):
    while True:
        time.sleep(max(0, FRAME - milliseconds(gm.send) / 1000))
        if gm.top_screen.view.is_painted:
            return


def test_a_stroke(report, gm):
    shown, painted, frames = [], [], []
    for row in range(20):
        x, y = 620 + 35 * row, 240 + 32 * (row * 7 % 20)
        gm.point((x, y))
        press = pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=1)
        shown.append(milliseconds(gm.send, press))
        for step in range(1, 8):
            frames.append(milliseconds(gm.point, (x + 16 * step, y)))
            time.sleep(max(0, FRAME - frames[-1] / 1000))
        gm.send(pygame.Event(pygame.MOUSEBUTTONUP, pos=gm.window.pointer, button=1))
        painted.append(milliseconds(until_painted, gm))
    report(
        f"Editor, {gm.title}: the frame that shows a stroke, p95", np.percentile(shown, 95), "ms", 1000 / 60
    )
    report(f"Editor, {gm.title}: a frame while drawing, p95", np.percentile(frames, 95), "ms", 1000 / 60)
    report(f"Editor, {gm.title}: a stroke fully painted, p95", np.percentile(painted, 95), "ms", 250)


def test_a_frame_while_panning(report, gm):
    gm.point((960, 540))
    angles = itertools.islice((step / 40 for step in itertools.count()), 500)
    frames = [milliseconds(gm.drag, round(9 * math.cos(each)), round(5 * math.sin(each))) for each in angles]
    report(f"Editor, {gm.title}: a frame while dragging the map, p95", np.percentile(frames, 95), "ms", 12)
