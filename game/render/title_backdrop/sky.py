"""This module paints the dusk sky, the sun and the clouds across it."""

import numpy as np
from pygame import Rect, Surface

from game.render.title_backdrop.framing import SUN_RADIUS, SUN_X, SUN_Y, Framing
from game.render.title_backdrop.pixels import (
    Field,
    blit_stretched,
    colour,
    gradient,
    mix,
    noise,
    smoothstep,
    to_surface,
)

HORIZON = 780
DUSK = {-500.0: "#080D1A", 0: "#111B2E", 220: "#2D3450", 430: "#8A4E58", 620: "#E6814A", HORIZON: "#FFC478"}
CLOUD = {40.0: "#171C31", 260: "#4A3146", 440: "#93504F", 620: "#D4744C"}
CLOUD_BANKS = ((820, 50, 520, 75), (850, 300, 480, 52), (1680, 480, 330, 42), (1800, 170, 300, 40))
"""These are the centre and half size of each place where cloud gathers."""


def paint(picture: Surface, framing: Framing) -> None:
    area = framing.band(bottom=HORIZON)
    blit_stretched(picture, _sky_gradient(*framing.axes(area, detail=0.2)), area)
    _paint_sun(picture, framing)
    blit_stretched(picture, _clouds(*framing.axes(area, detail=0.5)), area)


def _sunlight(xs: Field, ys: Field, reach: float) -> Field:
    return np.asarray(np.exp(-np.hypot(xs - SUN_X, ys[:, None] - SUN_Y) / reach))


def _sky_gradient(xs: Field, ys: Field) -> Surface:
    halo = _sunlight(xs, ys, 400) * 0.42 + _sunlight(xs, ys, 110) * 1.5
    return to_surface(gradient(DUSK, ys)[:, None] + halo[..., None] * colour("#FF9645"), np.ones_like(halo))


def _paint_sun(picture: Surface, framing: Framing) -> None:
    disc = (
        '<defs><linearGradient id="sun" x1="0%" y1="0%" x2="0%" y2="100%">'
        '<stop offset="0.15" stop-color="#FFF3D2"/><stop offset="0.55" stop-color="#FFDC9E"/>'
        '<stop offset="1" stop-color="#FFB866"/></linearGradient></defs>'
        f'<circle cx="{SUN_X}" cy="{SUN_Y}" r="{SUN_RADIUS}" fill="url(#sun)"/>'
    )
    framing.draw(picture, disc, Rect(SUN_X, SUN_Y, 0, 0).inflate(2 * SUN_RADIUS + 4, 2 * SUN_RADIUS + 4))


def _clouds(xs: Field, ys: Field) -> Surface:
    density = noise(xs / 380, ys / 40, seed=7, octaves=5, roughness=0.62) * 0.6 - 0.2
    for x, y, half_width, half_height in CLOUD_BANKS:
        density += 0.72 * np.outer(
            np.exp(-(((ys - y) / half_height) ** 2)), np.exp(-(((xs - x) / half_width) ** 2))
        )
    cover = smoothstep(0.12, 0.6, density) * smoothstep(700, 520, ys)[:, None]
    # A low sun lights the undersides, where the cloud thins downward.
    underside = smoothstep(0, -0.07, np.gradient(density, float(ys[1] - ys[0]), axis=0))
    colours = mix(gradient(CLOUD, ys)[:, None], colour("#FFAE6E"), underside * _sunlight(xs, ys, 560))
    return to_surface(colours, cover * 0.82)
