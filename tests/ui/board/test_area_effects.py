import math
from functools import partial

import numpy as np
import pygame
import pytest

from game.grid.cells import Area
from game.render.projection import LIFT
from game.ui.board import area_effects
from game.ui.board.area_effects import picture_cache
from game.ui.board.camera import Camera
from game.ui.board.line_drawing import Stroke, wash

GROUND = (120, 110, 100)
SIDE = 20
DISC = frozenset(cell for cell in Area(0, 0, SIDE, SIDE).cells() if math.dist(cell, (10, 10)) <= 4)
green_haze = partial(area_effects.draw_haze, colour="#40E040")
lingering = pytest.mark.parametrize(
    "draw", [area_effects.draw_smoke, area_effects.draw_flames, green_haze, area_effects.draw_cracks]
)
bursts = pytest.mark.parametrize(
    "draw",
    [
        area_effects.draw_explosion,
        area_effects.draw_pulse,
        area_effects.draw_splash,
        area_effects.draw_eruption,
    ],
)


def drawn(draw, *arguments, zoom=16, ground=GROUND, looking_at=(SIDE / 2, SIDE / 2)):
    screen = pygame.Surface((SIDE * zoom, SIDE * zoom))
    screen.fill(ground)
    draw(screen, Camera(screen.size, *looking_at, zoom), *arguments)
    return pygame.surfarray.array3d(screen).swapaxes(0, 1).astype(int)


def ink(frame):
    return abs(frame - GROUND).max(2)


def extent(frame):
    """The left, top, right and bottom of what was drawn, in metres."""
    rows, columns = np.nonzero(ink(frame) > 8)
    return np.array([columns.min(), rows.min(), columns.max(), rows.max()]) * SIDE / len(frame)


@lingering
@pytest.mark.parametrize("zoom", [5, 16, 37])
def test_an_element_covers_its_cells_and_little_else(draw, zoom):
    assert extent(drawn(draw, DISC, 0, 1, 1, zoom=zoom)) == pytest.approx([6, 6, 15, 15], abs=1.6)


@lingering
def test_an_element_moves_with_the_clock_and_nothing_else(draw):
    first, later, again = (drawn(draw, DISC, 0, seconds, 1) for seconds in (1, 1.7, 1))
    assert not np.array_equal(first, later)
    assert np.array_equal(first, again)


@lingering
def test_an_element_fades_and_comes_back(draw):
    full, half, none, again = (ink(drawn(draw, DISC, 0, 1, opacity)).sum() for opacity in (1, 0.5, 0, 1))
    assert half == pytest.approx(full / 2, rel=0.25)
    assert (none, again) == (0, full)


@lingering
def test_an_element_stands_on_its_level(draw):
    low, high = (extent(drawn(draw, DISC, level, 1, 1)) for level in (0, 5))
    assert low - high == pytest.approx([0, 5 * LIFT, 0, 5 * LIFT], abs=0.1)


@lingering
def test_one_cell_shows_and_none_does_not(draw):
    assert ink(drawn(draw, frozenset({(3, 3)}), 0, 1, 1)).max() > 20
    assert not ink(drawn(draw, frozenset(), 0, 1, 1)).any()


@lingering
def test_nothing_is_painted_for_an_element_off_screen(draw, monkeypatch):
    monkeypatch.setattr(picture_cache.PICTURE_CACHE, "fetch", lambda *_: 1 / 0)
    assert not ink(drawn(draw, DISC, 0, 1, 1, looking_at=(90, 90))).any()


def test_smoke_stops_at_a_wall():
    clipped = frozenset((x, y) for x, y in DISC if x < 11)
    assert extent(drawn(area_effects.draw_smoke, clipped, 0, 1, 1))[2] < 12


@pytest.mark.parametrize(
    ("draw", "least", "most"), [(area_effects.draw_smoke, 0.1, 0.5), (green_haze, 0.5, 0.92)]
)
def test_the_ground_shows_through(draw, least, most):
    dark, light = (drawn(draw, DISC, 0, 1, 1, ground=ground) for ground in ("black", "white"))
    through = (light - dark)[8 * 16 : 13 * 16, 8 * 16 : 13 * 16] / 255
    assert least < through.min() <= through.max() < most


def test_haze_has_its_colour_an_edge_and_no_seams():
    frame = drawn(green_haze, frozenset(Area(2, 2, 16, 16).cells()), 0, 1, 1, zoom=32)
    red, green, _ = frame[100:540, 100:540].mean((0, 1))
    assert green > red + 10
    assert ink(frame)[64, 100:540].mean() > 1.5 * ink(frame)[100:540, 100:540].mean()
    assert max(abs(np.diff(frame[100:540, 100:540], axis=axis)).max() for axis in (0, 1)) <= 5


def test_zooming_keeps_a_bounded_number_of_pixels(monkeypatch):
    monkeypatch.setattr(picture_cache, "MAX_BYTES", 2**20)
    for zoom in range(20, 30):
        assert ink(drawn(area_effects.draw_flames, DISC, 0, 1, 1, zoom=zoom)).any()
        assert 0 < picture_cache.PICTURE_CACHE.bytes <= 2**20


@bursts
def test_a_burst_grows_to_about_its_radius_and_is_gone(draw):
    early, grown, late, over = (drawn(draw, (10, 10), 0, 4, progress) for progress in (0, 0.45, 0.98, 1))
    assert not np.array_equal(early, grown)
    assert np.array_equal(grown, drawn(draw, (10, 10), 0, 4, 0.45))
    assert extent(grown) == pytest.approx([6, 6, 14, 14], abs=1.9)
    assert ink(late).sum() < ink(grown).sum() / 5
    assert not ink(over).any()


@bursts
@pytest.mark.parametrize("radius", [0, 0.1, 60])
def test_a_burst_of_any_size_can_be_drawn(draw, radius):
    for progress in (0, 0.3, 0.9):
        drawn(draw, (0, 10), 0, radius, progress)


@pytest.mark.parametrize(
    ("draw", "channel"),
    [(area_effects.draw_explosion, 0), (area_effects.draw_splash, 1), (area_effects.draw_pulse, 2)],
)
def test_each_burst_has_its_own_colour(draw, channel):
    assert (drawn(draw, (10, 10), 0, 4, 0.25) - GROUND).sum((0, 1)).argmax() == channel


def test_a_wash_leaves_a_hole_where_a_loop_runs_the_other_way():
    square = np.array([(0, 0), (30, 0), (30, 30), (0, 30)], float)
    picture, _ = wash([square[::-1] / 3 + 10, square], "#FF0000", 1)
    assert (picture.get_at((5, 5)).a, picture.get_at((15, 15)).a) == (255, 0)


def test_a_trimmed_wash_looks_the_same_and_has_fewer_pixels():
    turns = np.linspace(0, 2 * np.pi, 50)
    circle = np.stack([np.cos(turns), np.sin(turns)], axis=1)
    whole = Stroke([wash([circle * 200 + 210, circle[::-1] * 120 + 210], "#FF0000", 0.5)])
    pictures = [pygame.Surface((420, 420)), pygame.Surface((420, 420))]
    for each, picture in zip((whole, whole.trimmed()), pictures, strict=True):
        each.draw(picture, (3, 5))
    assert np.array_equal(*map(pygame.surfarray.array3d, pictures))
    assert sum(box.w * box.h for box in whole.trimmed().boxes((0, 0))) < 0.8 * 400**2
