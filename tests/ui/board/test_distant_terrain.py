"""Terrain from far out, and whole structures flattened."""

import threading

import numpy as np
import pygame
import pytest

from game.grid.cells import Area
from game.grid.maps import Map
from game.render.terrain.map_arrays import MapArrays
from game.render.terrain.noise import DENSITY
from game.render.terrain.painter import paint_area
from game.ui.board.camera import Camera
from game.ui.board.terrain import TerrainView, chunk_cache, chunk_renderer

BLOCK = Area(2, 3, 8, 5)


def block(symbol):
    return Map("Block", "\n".join(["." * 12] * 3 + [f"..{symbol * 8}.."] * 5 + ["." * 12] * 2))


@pytest.fixture
def ground(tmp_path, monkeypatch):
    monkeypatch.setenv("ASHAEGIS_CACHE", str(tmp_path))
    monkeypatch.setattr(chunk_renderer, "MAX_PRERENDERED_CHUNKS", 0)
    monkeypatch.setattr(chunk_renderer, "MAX_FULL_SIZE_CHUNKS", 1)
    ground = TerrainView(block("B"))
    yield ground
    ground.close()


def look(ground, zoom, wait=True):
    camera = Camera((12 * zoom, 10 * zoom), 6, 5, zoom)
    screen = pygame.Surface(camera.viewport)
    if wait:
        ground.wait(camera)
    ground.draw(screen, camera, frozenset(), 0)
    return pygame.surfarray.array3d(screen).astype(int)


def test_what_has_been_painted_once_serves_every_far_zoom(ground, monkeypatch):
    ground.wait(Camera((400, 400), 6, 5, 7))
    monkeypatch.setattr(chunk_cache.ChunkCache, "fetch", lambda *_: 1 / 0)
    red, green, _ = look(ground, 3)[3 * 3 : 9 * 3, 3 * 3 : 6 * 3].mean((0, 1))
    assert green > red


def test_a_plan_stands_in_until_the_ground_is_painted(ground, monkeypatch):
    release, fetch = threading.Event(), chunk_cache.ChunkCache.fetch
    monkeypatch.setattr(
        chunk_cache.ChunkCache, "fetch", lambda *arguments: release.wait() and fetch(*arguments)
    )
    ground.wait(Camera((8, 8), 900, 900, 4))
    try:
        picture = look(ground, 4, wait=False)
    finally:
        release.set()
    (roof_red, roof_green, _), (sand_red, sand_green, _) = picture[24, 20], picture[2, 2]
    assert roof_green > roof_red and sand_red > sand_green


def test_rubble_shows_from_far_out_and_is_assessed_off_the_drawing_thread(ground, monkeypatch):
    threads, disturbed = set(), chunk_renderer.area_to_repaint
    monkeypatch.setattr(
        chunk_renderer, "area_to_repaint", lambda *a: threads.add(threading.get_ident()) or disturbed(*a)
    )
    whole = look(ground, 4)
    ground.set_rubble(frozenset(BLOCK.cells()))
    assert abs(look(ground, 4) - whole)[12:36, 12:24].mean() > 15
    assert threads and threading.get_ident() not in threads


@pytest.mark.parametrize("symbol", "BCT")
def test_a_flattened_structure_lies_low_and_leaves_wreckage_of_its_own(symbol):
    cells, area = frozenset(BLOCK.cells()), Area(0, 0, 12, 10)
    ruin, trampled = (
        paint_area(MapArrays(block(each)).with_rubble(cells), area).astype(int) for each in (symbol, ".")
    )
    assert ruin[..., 3].max() <= 2
    middle = np.s_[4 * DENSITY : 7 * DENSITY, 3 * DENSITY : 9 * DENSITY, :3]
    assert (abs(ruin - trampled)[middle].max(2) > 40).mean() > 0.1


def test_a_ruin_painted_in_pieces_matches_the_whole():
    site = MapArrays(block("B")).with_rubble(frozenset(Area(4, 3, 5, 4).cells()))
    pieces = [np.hstack([paint_area(site, Area(x, y, 6, 5)) for x in (0, 6)]) for y in (0, 5)]
    assert abs(np.vstack(pieces) - paint_area(site, Area(0, 0, 12, 10)).astype(int)).max() <= 1
