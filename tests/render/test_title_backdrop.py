import subprocess
import sys

import numpy as np
import pygame
import pytest
from pygame import Surface

from game.render.title_backdrop import Backdrop, weathered
from game.render.title_backdrop.backdrop import MENU_SHARE
from game.render.title_backdrop.figures import CHIMERA, SQUAD
from game.render.title_backdrop.framing import SUN_RADIUS, SUN_X, SUN_Y, Framing

SHAPES = [(640, 360), (480, 360), (860, 360), (1280, 360), (361, 641)]


def frame(backdrop, seconds=0.0, over="black"):
    screen = Surface(backdrop.size)
    screen.fill(over)
    backdrop.draw(screen, seconds)
    return pygame.surfarray.array3d(screen)


@pytest.fixture(scope="module", params=SHAPES, ids=str)
def backdrop(request):
    return Backdrop(request.param)


def test_every_pixel_is_painted(backdrop):
    assert np.array_equal(frame(backdrop), frame(backdrop, over="white"))
    assert frame(backdrop).max(axis=2).min() > 0


def test_the_menu_side_is_dark_and_the_sun_is_bright(backdrop):
    brightness = frame(backdrop).mean(axis=2)
    assert brightness[: int(backdrop.size[0] * MENU_SHARE)].mean() < 50
    assert brightness[Framing(backdrop.size).pixel(SUN_X + 40, SUN_Y - SUN_RADIUS + 40)] > 200


@pytest.mark.parametrize("size", [(1280, 720), (1280, 1024), (1920, 1200), (3440, 1440), (3840, 2160)])
def test_the_figures_stand_in_the_window_and_clear_of_the_menu(size):
    stage = Framing(size)
    for x in [figure.x for figure in SQUAD] + [x for _, x, _ in CHIMERA]:
        assert MENU_SHARE * size[0] < stage.pixel(x, 0)[0] < size[0]


def test_time_moves_the_embers_and_nothing_else(backdrop):
    moved = (frame(backdrop, 0) != frame(backdrop, 2)).any(axis=2)
    assert 0 < moved.mean() < 0.03


def test_the_same_moment_gives_the_same_picture():
    played, fresh = Backdrop((320, 180)), Backdrop((320, 180))
    frame(played, 3)
    assert np.array_equal(frame(played, 86_400.5), frame(fresh, 86_400.5))


@pytest.mark.parametrize("size", [(1, 1), (3, 200), (200, 3)])
def test_a_window_dragged_to_nothing_still_draws(size):
    assert frame(Backdrop(size)).shape[:2] == size


def test_the_title_does_not_wait_for_the_compiler():
    check = "import sys, game.render.title_backdrop; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], capture_output=True).returncode == 0


@pytest.mark.parametrize("height", [60, 200])
def test_weathering_chips_a_little_from_a_copy(height):
    logo = Surface((height * 6, height + 20), pygame.SRCALPHA)
    logo.fill("#FFE066", (10, 10, height * 5, height))
    before = pygame.surfarray.array_alpha(logo)

    worn = weathered(logo)

    after = pygame.surfarray.array_alpha(worn)
    assert (after <= before).all()
    assert 0.9 < after.sum() / before.sum() < 0.99
    assert (pygame.surfarray.array3d(worn)[after > 0] == (255, 224, 102)).all()
    assert np.array_equal(pygame.surfarray.array_alpha(logo), before)


def test_weathering_nothing_gives_nothing():
    assert not weathered(Surface((40, 20), pygame.SRCALPHA)).get_bounding_rect()
