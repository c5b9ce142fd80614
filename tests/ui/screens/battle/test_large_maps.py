"""Commanding a large field: far zooms, tokens, the minimap and a long initiative order."""

import itertools

import numpy as np
import pygame
import pytest
from pygame import Event, Vector2

from game.engine.scenario import Controller, Goal, Objective
from game.grid.cells import Area
from game.render.theme import ALLY, ENEMY, HIGHLIGHT
from game.ui.aegis import hud
from game.ui.board.camera_controller import ZOOMS
from game.ui.board.label_placement import Labels
from game.ui.board.reach_outlines import Tint, Wash
from game.ui.board.terrain import chunk_renderer
from game.ui.board.unit_tokens import Tokens
from game.ui.toolkit.layout import Spacer
from game.ui.toolkit.panels import Panel
from tests.support.units import sheet

QUICK = sheet("Assault Rifle", AGI=5, AWR=30)
SOLO = {"red": {"controller": Controller.GREEDY}}
FULL_HD = (1920, 1080)


@pytest.fixture(autouse=True)
def painted_only_where_looked_at(monkeypatch):
    monkeypatch.setattr(chunk_renderer, "MAX_PRERENDERED_CHUNKS", 0)


def field(width, height, wall=None, **marks):
    rows = [["#" if x == wall else "." for x in range(width)] for _ in range(height)]
    for mark, (x, y) in marks.items():
        rows[y][x] = mark
    return " ".join(map("".join, rows))


def zoom_out(player):
    for _ in ZOOMS:
        player.key(pygame.K_MINUS)


def on_minimap(player, x, y):
    box, terrain = player.top_screen.viewport.minimap.box, player.top_screen.view.terrain
    return round(box.x + x / terrain.width * box.width), round(box.y + y / terrain.height * box.height)


def minimap(player):
    player.send()
    return pygame.surfarray.array3d(
        player.window.surface.subsurface(player.top_screen.viewport.minimap.box)
    ).astype(int)


def count(picture, colour):
    return int((abs(picture - pygame.Color(colour)[:3]).max(2) < 40).sum())


@pytest.mark.parametrize("size", [(1280, 720), FULL_HD])
def test_zooming_out_shows_all_of_a_long_map(seat, size):
    player = seat(field(250, 70, a=(3, 3), m=(240, 60)), a=QUICK, size=size)
    zoom_out(player)
    screen = player.window.surface.get_rect()
    assert screen.collidepoint(player.pixel_of((0, 0))) and screen.collidepoint(player.pixel_of((249, 69)))


def test_far_out_each_of_a_packed_squad_can_be_picked(seat):
    player = seat(field(250, 9, a=(100, 4), m=(125, 4)), a=QUICK, forces_of={"m": {"count": 6}}, size=FULL_HD)
    zoom_out(player)
    scene = player.top_screen
    places = Tokens(scene.viewport.animator.sprites, scene.viewport.camera, 1).places
    assert min(a.distance_to(b) for a, b in itertools.combinations(places.values(), 2)) > 18
    assert len(scene.player.enemies) == 6
    for enemy in scene.player.enemies:
        player.point(places[enemy.id])
        assert f"| {enemy.name.upper()} |" in player.reads()


def test_a_label_gives_way_to_those_before_it():
    screen, first, second = pygame.Surface((90, 10)), pygame.Surface((30, 10)), pygame.Surface((30, 10))
    first.fill("red")
    second.fill("blue")
    labels = Labels(screen)
    labels.offer(first, (15, 5))
    labels.offer(second, (25, 5), (75, 5))
    labels.offer(second, (40, 5))
    labels.draw()
    assert [screen.get_at((x, 5)) for x in (25, 45, 75)] == list(map(pygame.Color, ("red", "black", "blue")))


def test_a_wide_wash_is_seamless_and_ends_where_it_should():
    square = np.array([(0, 0), (120, 0), (120, 120), (0, 120)], float)
    screen = pygame.Surface((1200, 500))
    Wash([Tint([square], "#FFFFFF", 0.5)], 64).draw(screen, (1000 - 120 * 64, -3000))
    red = pygame.surfarray.array_red(screen)
    assert 120 < red[:985].min() <= red[:985].max() < 132
    assert not red[1015:].any()


@pytest.mark.parametrize(("width", "shown"), [(100, False), (101, True)])
def test_the_minimap_starts_open_on_a_large_map_and_a_key_toggles_it(seat, width, shown):
    player = seat(field(width, 5, a=(1, 1), m=(9, 1)), a=QUICK)
    assert ("MAP | HIDE" in player.reads()) == shown
    player.key(pygame.K_n)
    assert ("MAP | HIDE" in player.reads()) != shown
    player.key(pygame.K_F1)
    assert "N | Minimap" in player.reads()


def test_clicking_or_dragging_on_the_minimap_moves_the_camera_and_no_unit(seat):
    player = seat(field(200, 100, a=(100, 50), m=(190, 90)), a=QUICK)
    camera, before = player.top_screen.viewport.camera, minimap(player)
    player.click(on_minimap(player, 110, 60))
    assert Vector2(camera.x, camera.y).distance_to((110, 60)) < 1.5
    assert not np.array_equal(minimap(player), before)
    player.send(Event(pygame.MOUSEMOTION, pos=on_minimap(player, 60, 40), rel=(0, 0), buttons=(1, 0, 0)))
    player.send(Event(pygame.MOUSEBUTTONUP, pos=(0, 0), button=1))
    player.point(on_minimap(player, 150, 70))
    assert Vector2(camera.x, camera.y).distance_to((60, 40)) < 1.5
    assert player.top_screen.player.actor.footprint.cell == (100, 50)


def test_the_minimap_shows_what_the_side_knows_and_no_more(seat):
    hold = {"objectives": (Objective(Goal.HOLD, area=Area(100, 20, 6, 6)),)}
    pictures = []
    for enemy in ((80, 10), (110, 30), (40, 10)):
        drawing = field(120, 40, wall=60, a=(10, 20), m=enemy)
        pictures.append(minimap(seat(drawing, a=QUICK, sides=SOLO | {"blue": hold}, size=FULL_HD)))
    unseen, moved, seen = pictures
    assert np.array_equal(unseen, moved)
    assert (
        count(unseen, ALLY) and count(unseen, HIGHLIGHT) and count(seen, ENEMY) and not count(unseen, ENEMY)
    )
    (warm_red, _, warm_blue), (cold_red, _, cold_blue) = unseen[100, 60], unseen[220, 20]
    assert warm_red > warm_blue and cold_red < cold_blue


def test_the_minimap_remembers_where_an_enemy_was(seat):
    rows = ["....#" + "." * 115] * 6 + ["....a" + "." * 50 + "m" + "." * 64] + ["....#" + "." * 115] * 6
    player = seat(" ".join(rows), a=QUICK, sides=SOLO, size=(3840, 2160))
    seen = count(minimap(player), ENEMY)
    player.click(player.find((3, 2)))
    player.wait()
    assert not player.top_screen.view.enemies
    assert 0 < count(minimap(player), ENEMY) < seen


@pytest.mark.parametrize("size", [(1280, 720), (1440, 900), FULL_HD, (2560, 1080), (3840, 2160)])
@pytest.mark.parametrize("shape", [(110, 110), (20, 120)])
def test_the_minimap_keeps_clear_of_long_objectives_and_a_tall_card(seat, monkeypatch, size, shape):
    def tall_card(*_):
        return Panel(Spacer(), width=440, height=470)

    monkeypatch.setattr(hud, "aegis_card", tall_card)
    many = {"objectives": tuple(Objective(Goal.HOLD, area=Area(x, 9, 1, 1), rounds=3) for x in range(6))}
    player = seat(field(*shape, a=(1, 1), m=(9, 1)), a=QUICK, sides={"blue": many, "red": many}, size=size)
    player.press("tip")
    assert "MAP | HIDE" in player.reads()
    panels = [[box.move(at) for box in canvas.solid] for canvas, at in player.layer.placed]
    for first, second in itertools.combinations(panels, 2):
        assert all(box.collidelist(second) < 0 for box in first)


def test_the_strip_pages_through_sixty_units(seat):
    crowds = {"a": {"count": 30}, "m": {"count": 30}}
    player = seat(field(30, 12, a=(5, 5), m=(24, 5)), forces_of=crowds)
    assert "+47 | 100% | More" in player.reads()
    pages = []
    for _ in range(6):
        pages.append([spot.id for spot, _ in player.layer.hotspots() if spot.id.startswith("unit:")])
        player.press("initiative")
    assert sorted(itertools.chain(*pages[:5])) == sorted(f"unit:{id}" for id in player.top_screen.view.units)
    assert pages[5] == pages[0]
