"""This module paints the miniatures, lit from behind by the setting sun."""

from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect, Surface

from game.render.svg_art import miniature, render_svg
from game.render.title_backdrop import land
from game.render.title_backdrop.framing import SUN_X, Framing
from game.render.title_backdrop.pixels import (
    Field,
    blit_stretched,
    colour,
    glow,
    gradient,
    noise,
    smoothstep,
    to_surface,
)


class BacklitFigure(NamedTuple):
    miniature: str
    x: float
    y: float
    zoom: float
    brightness: float


RIG = BacklitFigure("rig", 1270, 940, 5, 1)
SQUAD = (
    RIG,
    BacklitFigure("medic", 975, 950, 2.35, 0.74),
    BacklitFigure("marksman", 1535, 944, 2.3, 0.74),
    BacklitFigure("leader", 1648, 974, 2.7, 0.74),
    BacklitFigure("gunner", 1782, 1016, 3, 0.74),
)
CHIMERA = (("pack-hunter", 1582, 0.85), ("pack-hunter", 1660, 0.95), ("stalker", 1812, 1.45))
"""Each has a miniature, an x and a zoom. They stand wherever the far ridge is."""
VISOR = (75, 21)
"""This is in the RIG miniature's own units."""
DUSK_LIGHT = {0.0: "#FAD0B6", 0.4: "#BC9CA0", 1: "#4C4C70"}
"""This gradient runs from a figure's head to its feet."""
SHADOW_SOURCE = 640
"""The shadows would meet at this height in the scene."""


def paint_chimera(picture: Surface, framing: Framing) -> None:
    for name, x, zoom in CHIMERA:
        ground = float(land.far_ridge(np.array([x], np.float32))[0])
        _paint_figure(picture, framing, BacklitFigure(name, x, ground, zoom, 0.66), facing_left=True)


def paint_squad(picture: Surface, framing: Framing) -> None:
    for figure in SQUAD:
        _cast_shadow(picture, framing, figure)
    for figure in SQUAD:
        _paint_figure(picture, framing, figure)
    _light_visor(picture, framing)


def _paint_figure(
    picture: Surface, framing: Framing, figure: BacklitFigure, facing_left: bool = False
) -> None:
    markup, (width, height), (foot_x, foot_y), *_ = miniature(figure.miniature)
    zoom = figure.zoom * framing.scale
    sprite = render_svg(markup, (width * zoom, height * zoom))
    if facing_left:
        sprite, foot_x = pygame.transform.flip(sprite, True, False), width - foot_x
    line = max(1, round(framing.scale * (0.8 + figure.zoom * 0.3)))
    sprite = _outlined(_shaded(sprite, figure.brightness, zoom), line)
    _light_rim(sprite, line + 1, from_left=facing_left)
    x, y = framing.pixel(figure.x - foot_x * figure.zoom, figure.y - foot_y * figure.zoom)
    picture.blit(sprite, (x - line, y - line))


def _shaded(sprite: Surface, brightness: float, zoom: float) -> Surface:
    """Tint a sprite in place, warm above and cold below, with blotches of grime."""
    xs, ys = (np.linspace(0, 1, max(2, side // 2), dtype=np.float32) for side in sprite.size)
    stains = noise(xs * sprite.width / zoom / 9, ys * sprite.height / zoom / 9, seed=8, roughness=0.75)
    light = (
        gradient(DUSK_LIGHT, ys)[:, None] * (1 - 0.2 * smoothstep(0.1, 1.2, stains))[..., None] * brightness
    )
    tint = pygame.transform.smoothscale(to_surface(light, np.ones_like(stains)), sprite.size)
    sprite.blit(tint, special_flags=pygame.BLEND_RGB_MULT)
    return sprite


def _outlined(sprite: Surface, line: int) -> Surface:
    """Return a copy with an outline, which makes it `line` pixels larger on every side."""
    silhouette = to_surface(colour("#12131D"), _opacity(sprite))
    inked = Surface((sprite.width + 2 * line, sprite.height + 2 * line), pygame.SRCALPHA)
    for angle in range(0, 360, 45):
        offset = pygame.Vector2(line, 0).rotate(angle)
        inked.blit(silhouette, (line + round(offset.x), line + round(offset.y)))
    inked.blit(sprite, (line, line))
    return inked


def _light_rim(sprite: Surface, width: int, from_left: bool) -> None:
    """Light the edges that a copy of the figure, moved away from the sun, would leave uncovered."""
    body = _opacity(sprite)
    padding = ((width, 0), (width, 0) if from_left else (0, width))
    padded = np.pad(body, padding)[:-width]
    moved = padded[:, :-width] if from_left else padded[:, width:]
    fading = smoothstep(1.15, 0.45, np.linspace(0, 1, sprite.height, dtype=np.float32))
    sprite.blit(to_surface(colour("#FFD08C"), (1 - moved) * fading[:, None]))
    pygame.surfarray.pixels_alpha(sprite).T[:] = body * 255


def _opacity(sprite: Surface) -> Field:
    return pygame.surfarray.array_alpha(sprite).T.astype(np.float32) / 255


def _cast_shadow(picture: Surface, framing: Framing, figure: BacklitFigure) -> None:
    """Draw the figure's own outline, laid out toward the viewer and fanning away from the sun."""
    markup, size, (foot_x, foot_y), *_ = miniature(figure.miniature)
    body = np.pad(_opacity(render_svg(markup, size)), 1)
    area = framing.band(figure.y)
    xs, ys = framing.axes(area, detail=0.4)
    spread = (ys[:, None] - SHADOW_SOURCE) / (figure.y - SHADOW_SOURCE)
    across = foot_x + 1 + (SUN_X + (xs - SUN_X) / spread - figure.x) / figure.zoom
    up = foot_y + 1 - (ys[:, None] - figure.y) / figure.zoom / 1.8
    shade = body[up.clip(0, size[1]).astype(np.intp), across.clip(0, size[0] + 1).astype(np.intp)]
    shade *= smoothstep(0, 6, ys[:, None] - land.foreground(xs))
    shadow = pygame.transform.box_blur(to_surface(colour("#07080F"), shade * 0.62), 1)
    blit_stretched(picture, shadow, area)


def _light_visor(picture: Surface, framing: Framing) -> None:
    foot_x, foot_y = miniature(RIG.miniature).anchor
    x, y = RIG.x + (VISOR[0] - foot_x) * RIG.zoom, RIG.y + (VISOR[1] - foot_y) * RIG.zoom
    halo = glow("#6FD4FF", 190 * framing.scale, 84 * framing.scale)
    picture.blit(halo, halo.get_rect(center=framing.pixel(x, y)))
    slit = (
        f'<path d="M{x - 29},{y - 2}l29,6 32,-6" fill="none" stroke="#E4FCFF" stroke-width="7" '
        'stroke-linecap="round" stroke-linejoin="round"/>'
    )
    framing.draw(picture, slit, Rect(x - 40, y - 10, 80, 20))
