"""This module paints the ridges, each darker than the one behind it."""

from collections.abc import Callable, Mapping

import numpy as np
import pygame
from pygame import Surface

from game.render.title_backdrop.framing import HEIGHT, Framing
from game.render.title_backdrop.pixels import (
    Field,
    blit_stretched,
    colour,
    gradient,
    noise,
    noise_1d,
    smoothstep,
    to_surface,
)

Crest = Callable[[Field], Field]
"""This gives the height of a skyline at each x."""


def horizon(xs: Field) -> Field:
    buttes = noise_1d(xs / 260, seed=4, octaves=3)
    mesa = smoothstep(1490, 1560, xs) * 60 + smoothstep(1575, 1600, xs) * 50 - smoothstep(1715, 1770, xs) * 84
    return 716 - smoothstep(0.1, 0.4, buttes) * 44 - mesa + noise_1d(xs / 40, seed=5) * 3


def far_ridge(xs: Field) -> Field:
    ledges = smoothstep(1480, 1545, xs) * 62 + smoothstep(1700, 1738, xs) * 50
    return (
        806
        - ledges
        + smoothstep(1940, 2200, xs) * 100
        + noise_1d(xs / 120, seed=1) * 5
        + noise_1d(xs / 14, seed=3) * 1.5
    )


def near_ridge(xs: Field) -> Field:
    return 868 + noise_1d(xs / 260, seed=9, octaves=7) * 24


def foreground(xs: Field) -> Field:
    knoll = smoothstep(620, 960, xs) * 98 - smoothstep(1660, 2040, xs) * 84
    return 1012 - knoll + noise_1d(xs / 90, seed=2) * 6 + noise_1d(xs / 12, seed=8) * 1.5


def paint_horizon(picture: Surface, framing: Framing) -> None:
    _paint_ridge(picture, framing, horizon, {560: "#C9704F", 700: "#D98352", 820: "#F2A566"}, rim=0.25)


def paint_ridges(picture: Surface, framing: Framing) -> None:
    _paint_haze(picture, framing)
    _paint_ridge(picture, framing, far_ridge, {690: "#532F42", 800: "#74414A", 910: "#B4664A"}, rim=0.45)
    _paint_ridge(picture, framing, near_ridge, {840: "#3E283A", 930: "#583440", 1030: "#74423F"}, rim=0.35)


def paint_foreground(picture: Surface, framing: Framing) -> None:
    _paint_ridge(picture, framing, foreground, {905: "#4A2F3A", 975: "#2A1F2D", HEIGHT: "#12121C"}, rim=0.8)


def _paint_haze(picture: Surface, framing: Framing) -> None:
    area = framing.band(660, 830)
    xs, ys = framing.axes(area, detail=0.25)
    depth = ys[:, None] + noise(xs / 300, ys / 40, seed=3, octaves=3) * 14
    blit_stretched(picture, to_surface(colour("#EB935A"), smoothstep(685, 815, depth) * 0.85), area)


def _paint_ridge(
    picture: Surface, framing: Framing, crest: Crest, shades: Mapping[float, str], rim: float
) -> None:
    """Fill from a crest down to the last of its shades. `rim` is how brightly the sun catches the edge."""
    skyline = crest(framing.axes(framing.band())[0])
    area = framing.band(float(skyline.min()) - 2, max(shades))
    xs, ys = framing.axes(area, detail=0.4)
    strata = 1 + noise(xs / 130, ys / 14, seed=6, octaves=3, roughness=0.7) * 0.035
    rock = to_surface(gradient(shades, ys)[:, None] * strata[..., None], np.ones_like(strata))
    rock = pygame.transform.smoothscale(rock, area.size)

    # Only the rows that the crest passes through need painting pixel by pixel.
    rows = framing.axes(area)[1][: area.height]
    depth = rows[: np.searchsorted(rows, skyline.max() + 4) + 1, None] - skyline[: area.width]
    rock.blit(to_surface(colour("#F5A062"), smoothstep(4, -2, depth) * rim))
    pygame.surfarray.pixels_alpha(rock).T[: len(depth)] = (depth * framing.scale).clip(0, 1) * 255
    picture.blit(rock, area)
