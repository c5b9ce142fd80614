"""Cells are marked as safe or threatened, with a hatch so that hue is not the only sign."""

import numpy as np
import pygame
from pygame import Surface

from game.grid.terrain import DECIMETRES, GROUND, Mask, Terrain
from game.render import svg_art
from game.render.projection import LIFT
from game.render.theme import ENEMY
from game.ui.board.line_drawing import Stamps
from rules.caches import bounded_cache

SAFE_COLOUR, SAFE_OPACITY = "#2FB0FF", 0.36
SMALLEST_ZOOM = 14
"""Below this many pixels to a metre, single cells can't be told apart."""


@bounded_cache(16)
def safe_tile(zoom: int, opacity: float = SAFE_OPACITY) -> Surface:
    return _tile(zoom, _square(SAFE_COLOUR, opacity))


@bounded_cache(16)
def threatened_tile(zoom: int, tint: float = 0) -> Surface:
    hatch = f'<path d="M68,88L88,68M80,88L88,80" stroke="{ENEMY}" stroke-width="4.5" stroke-linecap="round"/>'
    return _tile(zoom, _square(ENEMY, tint) + hatch if tint else f'<g opacity="0.45">{hatch}</g>')


def _square(colour: str, opacity: float) -> str:
    return f'<rect x="4" y="4" width="92" height="92" rx="9" fill="{colour}" opacity="{opacity}"/>'


def _tile(zoom: int, shapes: str) -> Surface:
    tile = svg_art.render_svg(f'<svg width="100" height="100">{shapes}</svg>', (zoom, zoom))
    tile.set_alpha(255, pygame.RLEACCEL)
    return tile


def tiled(terrain: Terrain, cells: Mask, tile: Surface, zoom: int, shift: tuple[int, int] = (0, 0)) -> Stamps:
    """Return a tile on each of some cells, so many pixels from its corner."""
    rows, columns = np.nonzero(cells)
    lift = terrain.layers[rows, columns, GROUND] / DECIMETRES * LIFT
    return Stamps(tile, np.rint(np.stack([columns, rows - lift], axis=1) * zoom).astype(int) + shift)


def bordered(terrain: Terrain, cells: Mask, zoom: int, width: int) -> list[Stamps]:
    """Return a bar along each edge of some cells that has open ground beyond it."""
    beyond, bars = np.pad(terrain.standable & ~cells, 1), []
    for dx, dy in ((0, -1), (1, 0), (0, 1), (-1, 0)):
        bar = Surface((width, zoom) if dx else (zoom, width), pygame.SRCALPHA)
        bar.fill(ENEMY)
        edge = cells & beyond[1 + dy :, 1 + dx :][: terrain.height, : terrain.width]
        bars.append(
            tiled(terrain, edge, bar, zoom, (max(0, dx) * (zoom - width), max(0, dy) * (zoom - width)))
        )
    return bars
