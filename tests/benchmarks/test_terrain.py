from itertools import count

import numpy as np
import pygame
import pytest

from game.content.maps import load_map
from game.ui.board.camera import Camera
from game.ui.board.terrain import TerrainView

pytestmark = pytest.mark.benchmark(group="terrain")
VIEWPORT = 1920, 1080


@pytest.fixture(scope="module")
def map():
    return load_map("dry-wells")


@pytest.fixture
def camera():
    return Camera(VIEWPORT, 40, 30)


@pytest.fixture
def ground(map, camera):
    ground = TerrainView(map)
    ground.wait(Camera(VIEWPORT, 40, 30, 8))
    ground.set_fog(circle(map, 30))
    ground.wait(camera)
    yield ground
    ground.close()


def circle(map, x):
    rows, columns = np.indices(map.size[::-1])
    return np.hypot(columns - x, rows - 30) < 22


def test_first_view_with_nothing_cached(benchmark, map, camera, ground, tmp_path, monkeypatch):
    folders = (tmp_path / str(number) for number in count())

    def bake():
        monkeypatch.setenv("ASHAEGIS_CACHE", str(next(folders)))
        fresh = TerrainView(map)
        fresh.wait(camera)
        fresh.close()

    benchmark.pedantic(bake, rounds=3)


def test_frame_while_panning(benchmark, ground, camera):
    screen, frames = pygame.Surface(VIEWPORT), count()

    def frame():
        seconds = next(frames) / 60
        camera.x, camera.y = 40 + 14 * np.sin(seconds * 2), 30 + 14 * np.cos(seconds * 2)
        ground.draw(screen, camera, frozenset(), seconds)

    benchmark.pedantic(frame, rounds=600, warmup_rounds=1)


def test_frame_while_the_fog_moves(benchmark, map, ground, camera):
    screen, frames = pygame.Surface(VIEWPORT), count()

    def frame():
        number = next(frames)
        if number % 5 == 0:
            ground.set_fog(circle(map, 30 + number // 5 % 20))
        ground.draw(screen, camera, frozenset(), number / 60)

    benchmark.pedantic(frame, rounds=300, warmup_rounds=1)
