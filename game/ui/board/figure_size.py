"""This module says how large figures are drawn. Close in, each fits its footprint, so none hides another."""

from functools import cache

from pygame import Rect, Surface

from game.render import miniature_sprites, vehicle_sprites
from game.render.miniature_sprites import TALLEST
from game.render.theme import ALLY
from game.ui.board.camera import Camera
from game.ui.toolkit.layer import scale_for
from rules.caches import bounded_cache

FITTING_ZOOM = 39
"""Pixels a metre, at 1920×1080, from which figures fit their cells. Farther out they would be too small."""
SMALLEST_ZOOM = 15
"""The zoom below which figures stop shrinking with the map."""
USUAL_SHARE = 0.93
"""An ordinary figure takes this share of its room, so that an elite can be larger."""
LONGEST_HULL = 1.2
"""A vehicle's greatest length, as a share of its footprint. Any shorter, it would not hold its riders."""
OPAQUE = 128


def cell_pixels(camera: Camera) -> float:
    """Return the width that a figure may have for each cell of its footprint."""
    return _cell_pixels(camera.zoom, camera.viewport)


@bounded_cache(8)
def _cell_pixels(zoom: int, viewport: tuple[int, int]) -> float:
    return max(zoom, FITTING_ZOOM * scale_for(viewport))


def miniature_zoom(miniature: str, size: int, stature: float, camera: Camera) -> float:
    return _miniature_zoom(miniature, size, stature, camera.zoom, camera.viewport)


@bounded_cache(64)
def _miniature_zoom(miniature: str, size: int, stature: float, zoom: int, viewport: tuple[int, int]) -> float:
    fitted = _cell_pixels(zoom, viewport) * size * min(1, USUAL_SHARE * stature) * _zoom_per_pixel(miniature)
    return round(min(max(SMALLEST_ZOOM, zoom * size) * stature, fitted), 1)


def hull_zoom(vehicle: str, size: int, camera: Camera) -> float:
    fitted = cell_pixels(camera) * size * LONGEST_HULL / _hull_metres(vehicle)
    return round(min(max(SMALLEST_ZOOM / size, camera.zoom), fitted), 1)


@cache
def _hull_metres(vehicle: str) -> float:
    zoom = miniature_sprites.PIXELS_PER_METRE
    return opaque_bounds(vehicle_sprites.vehicle_sprite(vehicle, ALLY, zoom, 0).surface).width / zoom


@cache
def _zoom_per_pixel(miniature: str) -> float:
    """Return the zoom at which a miniature would fit a footprint one pixel wide."""
    zoom = miniature_sprites.PIXELS_PER_METRE
    width, height = opaque_bounds(miniature_sprites.figure_sprite(miniature, ALLY, zoom).surface).size
    return zoom / max(width, height / TALLEST)


@bounded_cache(128)
def opaque_bounds(picture: Surface) -> Rect:
    return picture.get_bounding_rect(OPAQUE)
