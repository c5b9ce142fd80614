import re
from importlib.resources import files

import numpy as np
import pygame
import pytest
from pygame import Vector2

from game.render import svg_art
from game.render.miniature_sprites import DRAWN_FALLEN, Pose, base_sprite, figure_sprite, portrait
from game.render.theme import ALLY, ENEMY
from game.render.vehicle_sprites import is_vehicle_art, vehicle_sprite
from rules.names import slug
from tests.support.units import BOOK

FRAMES = {"gear-frame": 2, "i-rig": 3, "scout-rig": 3, "rig": 3, "a-rig": 3, "eidolon": 3, "quad-rig": 3}
CHIMERA = {form.miniature or slug(name): form.size for name, form in BOOK.forms.items()}
CELLS = FRAMES | CHIMERA | {"pilot": 1, "driver": 1, "exo": 1, "generator": 1}
VEHICLES = [
    "hoverbike",
    "hovercar-2-seat",
    "hovercar-4-seat",
    "wheeled-runner",
    "wheeled-4x4",
    "hover-cargo-skimmer",
    "hover-personnel-carrier",
    "heavy-hauler",
    "armoured-personnel-carrier",
    "hover-apc",
    "armoured-command-vehicle",
    "heavy-gun-platform",
]
ICONS = """mount dismount link overclock jump damage-control quad carry seat drive ram resupply swipe
stabilise calibrate compensate reactor exo reroll"""
ZOOM = 22


def body(sprite):
    return sprite.surface.get_bounding_rect(128).move(-sprite.anchor)


def solid_pixels(surface):
    return pygame.surfarray.array3d(surface)[pygame.surfarray.array_alpha(surface) > 200].astype(int)


def blue_share(surface):
    red, green, blue = solid_pixels(surface).T
    return np.mean((blue - red > 90) & (blue - green > 30))


@pytest.mark.parametrize(("name", "cells"), CELLS.items())
def test_a_miniature_suits_its_footprint(name, cells):
    box = body(figure_sprite(name, ALLY, ZOOM * cells))
    assert cells <= max(box.size) / ZOOM <= cells * 1.5 + 2.5
    assert 0 <= box.bottom <= cells * ZOOM / 2


@pytest.mark.parametrize("name", [*FRAMES, "pilot", "driver", "exo"])
def test_a_miniature_wears_only_its_own_side_s_colour(name):
    assert blue_share(figure_sprite(name, ALLY, ZOOM * 3).surface) > 0.03
    assert blue_share(figure_sprite(name, ENEMY, ZOOM * 3).surface) < 0.002


@pytest.mark.parametrize("name", sorted(DRAWN_FALLEN))
def test_a_wreck_lies_low_on_its_footprint(name):
    standing, fallen = (
        figure_sprite(name, ALLY, ZOOM * CELLS[name], pose=pose) for pose in (Pose.STANDING, Pose.FALLEN)
    )
    assert body(fallen).top > body(standing).top * 0.85
    assert fallen.contains(Vector2())


@pytest.mark.parametrize("name", VEHICLES)
def test_a_vehicle_covers_its_anchor_at_every_heading(name):
    assert is_vehicle_art(name)
    for heading in range(16):
        for wrecked in (False, True):
            assert vehicle_sprite(name, ALLY, 8, heading, wrecked).contains(Vector2(0, -2))
    assert 2.5 < body(vehicle_sprite(name, ALLY, ZOOM, 0)).width / ZOOM < 4.9


def test_a_figure_is_not_a_hull():
    assert not is_vehicle_art("rig")


@pytest.mark.parametrize(("heading", "way"), [(0, (1, 0)), (4, (0, 1)), (8, (-1, 0)), (12, (0, -1))])
def test_headings_run_clockwise_from_east(heading, way):
    def yellow_load(heading):
        hauler = vehicle_sprite("heavy-hauler", ALLY, ZOOM, heading % 16)
        red, _, blue = pygame.surfarray.array3d(hauler.surface).astype(int).transpose(2, 0, 1)
        return Vector2(*np.argwhere(red - blue > 120).mean(axis=0)) - hauler.anchor

    assert (yellow_load(heading + 8) - yellow_load(heading)).dot(way) > ZOOM / 2


def test_a_large_base_keeps_a_thin_ring():
    thick, thin = (
        len(solid_pixels(base_sprite(ALLY, ZOOM * 7, True, False, cells).surface)) for cells in (1, 7)
    )
    assert 0 < thin < thick / 2


@pytest.mark.parametrize("name", VEHICLES)
def test_a_vehicle_shows_its_side_and_its_ruin(name):
    ally, enemy = (vehicle_sprite(name, colour, ZOOM, 1).surface for colour in (ALLY, ENEMY))
    assert blue_share(ally) > blue_share(enemy) + 0.03
    assert (
        solid_pixels(vehicle_sprite(name, ALLY, ZOOM, 1, True).surface).mean()
        < solid_pixels(ally).mean() * 0.8
    )


@pytest.mark.parametrize("name", VEHICLES)
def test_only_working_hover_craft_glow(name):
    def glows(wrecked):
        surface = vehicle_sprite(name, ENEMY, ZOOM, 0, wrecked).surface
        alpha = pygame.surfarray.array_alpha(surface)
        return (pygame.surfarray.array_blue(surface)[(alpha > 100) & (alpha < 128)] > 200).sum() > 20

    assert glows(False) == name.startswith("hover")
    assert not glows(True)


@pytest.mark.parametrize("name", [*CELLS, *VEHICLES])
def test_a_portrait_is_filled_by_its_subject(name):
    pixels = pygame.surfarray.array3d(portrait(name, ALLY, (60, 56)))
    assert pixels.shape == (60, 56, 3)
    assert np.mean(pixels.max(axis=2) > 110) > 0.12


@pytest.mark.parametrize("name", ICONS.split())
def test_an_icon_takes_the_colour_asked_for(name):
    pixels = solid_pixels(svg_art.icon(name, "#FF0000", 32))
    assert len(pixels) > 100
    assert pixels[:, 1:].max() == 0


@pytest.mark.parametrize("folder", ["miniatures", "icons"])
def test_no_drawing_uses_what_the_loader_mishandles(folder):
    for drawing in (files("assets") / folder).iterdir():
        markup = drawing.read_text(encoding="utf-8")
        assert not re.search(r"<(text|use|clipPath|mask|filter|pattern)\b|rgba\(", markup), drawing.name
