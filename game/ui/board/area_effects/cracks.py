"""This module draws ground that something has tunnelled under."""

import math
from collections.abc import Iterator
from random import Random

from pygame import Surface, Vector2

from game.grid.cells import Cell
from game.render import svg_art
from game.render.terrain.image_maths import ramp
from game.render.terrain.pixels import solid_colour, to_surface
from game.ui.board.area_effects.area_picture import AreaPicture
from game.ui.board.area_effects.picture_cache import PICTURE_CACHE, scaled
from game.ui.board.area_effects.soft_shape import BORDER, soft_shape_of, visible_rect
from game.ui.board.area_effects.sprites import blit_with_opacity, noise, puff
from game.ui.board.camera import Camera
from rules.caches import bounded_cache

DENSITY = 8
SPOKES = 11
Fissure = tuple[Vector2, Vector2, float]
"""A fissure has two ends and a width, in metres."""


def draw_cracks(
    screen: Surface, camera: Camera, cells: frozenset[Cell], level: float, seconds: float, opacity: float
) -> None:
    """Draw a sunken web of fissures, which shakes in fits and gives off dust."""
    place = visible_rect(screen, camera, cells, level, opacity)
    if not place:
        return
    zone, zoom = soft_shape_of(cells), camera.zoom
    _sunken_ground(cells).draw(screen, place, zoom, opacity)
    shudder = max(zoom / 18, 1) * (0.7 + 0.6 * math.sin(seconds * 3.1))
    web = PICTURE_CACHE.fetch((_render_fissures, cells, zoom), None, lambda: _render_fissures(cells, zoom))
    left, top = round(math.sin(seconds * 47) * shudder), round(math.sin(seconds * 61) * shudder / 2)
    blit_with_opacity(screen, web, place.move(BORDER * zoom + left, BORDER * zoom + top).topleft, opacity)
    for vent in range(min(5, len(cells))):
        cycle, age = divmod(seconds * 0.6 + vent / 5, 1)
        x, y = zone.cells[int(cycle * 7 + vent * 11) % len(cells)]
        dust = scaled(puff(vent, "#8A7358", "#D8C4A0"), round(1.5 * zoom))
        corner = camera.to_screen(x - 0.25 + age * 0.4, y - 0.25, level + age * 2.5)
        blit_with_opacity(screen, dust, corner, math.sin(age * math.pi) * 0.45 * opacity)


@bounded_cache(16)
def _sunken_ground(cells: frozenset[Cell]) -> AreaPicture:
    zone = soft_shape_of(cells)
    inside = zone.inside(DENSITY, 1)
    sunk = ramp(inside + noise(inside.shape, 5, zone.seed) * 0.12, 0.25, 0.7, 0.24)
    return AreaPicture(
        to_surface(solid_colour("#2E2020", sunk), sunk + ramp(zone.inside(DENSITY, 6), 0.5, 1, 0.24)), DENSITY
    )


def _render_fissures(cells: frozenset[Cell], zoom: int) -> Surface:
    area = soft_shape_of(cells).area.grown(-BORDER)
    fissures = list(_fissures(cells))
    # The sun catches the lip on the far side of each.
    lines = "".join(
        f'<path d="M{a.x + shift:.2f},{a.y + shift:.2f} {b.x + shift:.2f},{b.y + shift:.2f}" '
        f'stroke="{colour}" stroke-width="{max(width, 0.8 / zoom):.3f}" stroke-linecap="round"/>'
        for colour, shift in (("#BFA580", 0.04), ("#261A18", 0))
        for a, b, width in fissures
    )
    size = area.width * zoom, area.height * zoom
    moved = f'<g transform="scale({zoom}) translate({-area.x} {-area.y})">{lines}</g>'
    return svg_art.render_svg(f'<svg width="{size[0]}" height="{size[1]}">{moved}</svg>', size)


def _fissures(cells: frozenset[Cell]) -> Iterator[Fissure]:
    """Yield spokes from the middle, tied to their neighbours here and there, and forking as they thin."""
    zone = soft_shape_of(cells)
    rng = Random(zone.seed)
    centres = [Vector2(x + 0.5, y + 0.5) for x, y in zone.cells]
    middle = sum(centres, Vector2()) / len(centres)
    reach = max(map(middle.distance_to, centres)) + 0.45
    steps = max(round(reach / 0.7), 2)

    def crack(start: Vector2, end: Vector2, width: float) -> Iterator[Fissure]:
        kink = start.lerp(end, rng.uniform(0.3, 0.7)) + (end - start).rotate(90) * rng.uniform(-0.22, 0.22)
        for a, b, share in ((start, kink, 1), (kink, end, 0.8)):
            if all((math.floor(point.x), math.floor(point.y)) in cells for point in (a, b)):
                yield a, b, width * share

    def joint(spoke: int, step: int) -> Vector2:
        bearing = (spoke + rng.uniform(-0.22, 0.22)) * 360 / SPOKES
        distance = reach * (step + rng.uniform(-0.3, 0.3)) / steps
        return middle + Vector2(distance, 0).rotate(bearing) if step else middle

    spokes = [[joint(spoke, step) for step in range(steps + 1)] for spoke in range(SPOKES)]
    for spoke, neighbour in zip(spokes, spokes[1:] + spokes[:1], strict=True):
        widest = rng.uniform(0.1, 0.22)
        for step in range(1, steps + 1):
            start, end = spoke[step - 1], spoke[step]
            yield from crack(start, end, widest * (1.2 - step / steps))
            if step < steps and rng.random() < 1.05 - step / steps * 0.5:
                yield from crack(end, neighbour[step], rng.uniform(0.04, 0.09))
            if step > 1:
                yield from crack(start, start + (end - start).rotate(rng.choice((-45, 45))), 0.045)
