"""Cells are marked as safe or threatened, with a hatch so that hue is not the only sign."""

import numpy as np
import pygame
from pygame import Surface

from game.grid.terrain import DECIMETRES, GROUND, Mask, Terrain
from game.render import svg_art
from game.render.projection import LIFT
from game.render.theme import ENEMY
from game.ui.board.camera import Camera
from rules.caches import bounded_cache

SAFE_COLOUR, SAFE_OPACITY, THREATENED_OPACITY = "#2FB0FF", 0.3, 0.24
SMALLEST_ZOOM = 14
"""Below this many pixels to a metre, single cells can't be told apart."""


@bounded_cache(16)
def safe_tile(zoom: int, opacity: float = SAFE_OPACITY) -> Surface:
    return _tile(zoom, _square(SAFE_COLOUR, opacity))


@bounded_cache(16)
def threatened_tile(zoom: int, tinted: bool) -> Surface:
    hatch = f'<path d="M68,88L88,68M80,88L88,80" stroke="{ENEMY}" stroke-width="4.5" stroke-linecap="round"/>'
    return _tile(
        zoom, _square(ENEMY, THREATENED_OPACITY) + hatch if tinted else f'<g opacity="0.6">{hatch}</g>'
    )


def _square(colour: str, opacity: float) -> str:
    return f'<rect x="4" y="4" width="92" height="92" rx="9" fill="{colour}" opacity="{opacity}"/>'


def _tile(zoom: int, shapes: str) -> Surface:
    tile = svg_art.render_svg(f'<svg width="100" height="100">{shapes}</svg>', (zoom, zoom))
    tile.set_alpha(255, pygame.RLEACCEL)
    return tile


class TiledCells:
    """This draws one tile on each of some cells, at one zoom."""

    def __init__(self, terrain: Terrain, cells: Mask, tile: Surface) -> None:
        rows, columns = np.nonzero(cells)
        lift = terrain.layers[rows, columns, GROUND] / DECIMETRES * LIFT
        self._corners = np.rint(np.stack([columns, rows - lift], axis=1) * tile.width).astype(int)
        self._tile = tile

    def draw(self, screen: Surface, camera: Camera) -> None:
        corners = self._corners + camera.origin
        shown = corners[((corners > -self._tile.width) & (corners < screen.size)).all(axis=1)]
        screen.fblits([(self._tile, corner) for corner in shown.tolist()])
