"""These functions paint a map or a battle as one still picture."""

import io
from collections.abc import Iterable

import pygame
from pygame import Surface

from game.engine.scenario import Setup
from game.engine.view import View
from game.grid.maps import Map
from game.render.theme import side_colours
from game.ui.board.camera import Camera
from game.ui.board.clouds_hazards_and_items import (
    draw_fixtures,
    draw_things,
    hazard_zones,
    label_fallen_units,
    lighting,
)
from game.ui.board.ground_marks import draw_last_known, draw_objectives, draw_signals
from game.ui.board.label_placement import Labels
from game.ui.board.terrain import render_map
from game.ui.rulesets import PRESENTATIONS

ZOOM = 24
SMALLEST_ZOOM = 8
LONGEST_SIDE = 4096


def map_poster(map: Map) -> Surface:
    return render_map(map, _zoom(map))


def battle_poster(setup: Setup, view: View, sides: Iterable[str]) -> Surface:
    """Paint the map with all that a view holds. `sides` is in the order in which they take their colours."""
    poster, (width, height) = (
        render_map(setup.map, _zoom(setup.map), *lighting(setup.scenario), view.terrain),
        setup.map.size,
    )
    camera = Camera(poster.size, width / 2, height / 2, _zoom(setup.map))
    for zone in hazard_zones(setup):
        zone.draw(poster, camera)
    draw_forces(poster, camera, 1, view, side_colours(sides))
    return poster


def draw_forces(screen: Surface, camera: Camera, scale: float, view: View, colours: dict[str, str]) -> None:
    presentation = PRESENTATIONS[view.scenario.ruleset]
    labels, animator = Labels(screen, scale), presentation.animator(view, (), colours)
    draw_fixtures(labels, camera, view.scenario, view.terrain, presentation.lamp)
    draw_things(labels, camera, scale, view, view.things, presentation)
    presentation.draw_ground_marks(labels, camera, scale, view, colours)
    label_fallen_units(labels, camera, view, animator.visible_sprites, presentation)
    draw_objectives(labels, camera, view.terrain, view.objectives)
    draw_signals(labels, camera, view, colours)
    draw_last_known(labels, camera, view, colours, animator.sprites)
    for sprite in sorted(animator.visible_sprites.values(), key=lambda sprite: sprite.at.y):
        sprite.draw_base(screen, camera)
        sprite.draw(screen, camera)
        labels.avoid_figure(sprite.body(camera))
    labels.draw()


def png(surface: Surface) -> bytes:
    file = io.BytesIO()
    pygame.image.save(surface, file, "poster.png")
    return file.getvalue()


def _zoom(map: Map) -> int:
    return max(SMALLEST_ZOOM, min(ZOOM, LONGEST_SIDE // max(map.size)))
