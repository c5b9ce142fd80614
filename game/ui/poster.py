"""A map or a scenario as one picture."""

import io

import pygame
from pygame import Surface

from game.battle.battle import Battle
from game.battle.scenario import Setup
from game.battle.view import View
from game.grid.maps import Map
from game.ui.board.camera import Camera
from game.ui.board.marks import draw_objectives
from game.ui.board.scenery import draw_claims, draw_fixtures, draw_things, lighting
from game.ui.board.stage import Stage
from game.ui.board.terrain import picture
from game.ui.seating import Seating

ZOOM = 24
SMALLEST_ZOOM = 8
LONGEST_SIDE = 4096


def map_poster(map: Map) -> Surface:
    return picture(map, _zoom(map))


def scenario_poster(setup: Setup) -> Surface:
    """With every side's starting forces."""
    poster, (width, height) = picture(setup.map, _zoom(setup.map), *lighting(setup.scenario)), setup.map.size
    camera = Camera(poster.size, width / 2, height / 2, _zoom(setup.map))
    draw_forces(poster, camera, 1, Battle(setup).view(None), Seating.of(setup).colours)
    return poster


def draw_forces(screen: Surface, camera: Camera, scale: float, view: View, colours: dict[str, str]) -> None:
    draw_fixtures(screen, camera, scale, 0, view.scenario, view.terrain)
    draw_things(screen, camera, scale, view, view.things)
    draw_claims(screen, camera, scale, view, colours)
    draw_objectives(screen, camera, scale, view.terrain, view.objectives)
    for puppet in sorted(Stage(view, (), colours).figures.values(), key=lambda puppet: puppet.at.y):
        puppet.draw_base(screen, camera)
        puppet.draw(screen, camera)


def png(surface: Surface) -> bytes:
    file = io.BytesIO()
    pygame.image.save(surface, file, "poster.png")
    return file.getvalue()


def _zoom(map: Map) -> int:
    return max(SMALLEST_ZOOM, min(ZOOM, LONGEST_SIDE // max(map.size)))
