"""The ridges, each darker than the one behind it."""

from collections.abc import Callable, Mapping

import numpy as np
import pygame
from pygame import Surface

from game.render.title_backdrop.framing import HEIGHT, Framing
from game.render.title_backdrop.pixels import (
    Field,
    colour,
    noise,
    ramp,
    smoothstep,
    stretch,
    to_surface,
    wobble,
)

Crest = Callable[[Field], Field]
"""The height of a skyline at each x."""


def horizon(xs: Field) -> Field:
    buttes = wobble(xs / 260, seed=4, octaves=3)
    mesa = smoothstep(1490, 1560, xs) * 60 + smoothstep(1575, 1600, xs) * 50 - smoothstep(1715, 1770, xs) * 84
    return 716 - smoothstep(0.1, 0.4, buttes) * 44 - mesa + wobble(xs / 40, seed=5) * 3


def far_ridge(xs: Field) -> Field:
    ledges = smoothstep(1480, 1545, xs) * 62 + smoothstep(1700, 1738, xs) * 50
    return (
        806
        - ledges
        + smoothstep(1940, 2200, xs) * 100
        + wobble(xs / 120, seed=1) * 5
        + wobble(xs / 14, seed=3) * 1.5
    )


def near_ridge(xs: Field) -> Field:
    return 868 + wobble(xs / 260, seed=9, octaves=7) * 24


def foreground(xs: Field) -> Field:
    knoll = smoothstep(620, 960, xs) * 98 - smoothstep(1660, 2040, xs) * 84
    return 1012 - knoll + wobble(xs / 90, seed=2) * 6 + wobble(xs / 12, seed=8) * 1.5


def paint_horizon(picture: Surface, stage: Framing) -> None:
    _paint_ridge(picture, stage, horizon, {560: "#C9704F", 700: "#D98352", 820: "#F2A566"}, rim=0.25)


def paint_ridges(picture: Surface, stage: Framing) -> None:
    _paint_haze(picture, stage)
    _paint_ridge(picture, stage, far_ridge, {690: "#532F42", 800: "#74414A", 910: "#B4664A"}, rim=0.45)
    _paint_ridge(picture, stage, near_ridge, {840: "#3E283A", 930: "#583440", 1030: "#74423F"}, rim=0.35)


def paint_foreground(picture: Surface, stage: Framing) -> None:
    _paint_ridge(picture, stage, foreground, {905: "#4A2F3A", 975: "#2A1F2D", HEIGHT: "#12121C"}, rim=0.8)


def _paint_haze(picture: Surface, stage: Framing) -> None:
    area = stage.band(660, 830)
    xs, ys = stage.axes(area, detail=0.25)
    depth = ys[:, None] + noise(xs / 300, ys / 40, seed=3, octaves=3) * 14
    stretch(picture, to_surface(colour("#EB935A"), smoothstep(685, 815, depth) * 0.85), area)


def _paint_ridge(
    picture: Surface, stage: Framing, crest: Crest, shades: Mapping[float, str], rim: float
) -> None:
    """Fills from a crest down to the last of its shades. `rim` is how brightly the sun catches the edge."""
    skyline = crest(stage.axes(stage.band())[0])
    area = stage.band(float(skyline.min()) - 2, max(shades))
    xs, ys = stage.axes(area, detail=0.4)
    strata = 1 + noise(xs / 130, ys / 14, seed=6, octaves=3, roughness=0.7) * 0.035
    rock = to_surface(ramp(shades, ys)[:, None] * strata[..., None], np.ones_like(strata))
    rock = pygame.transform.smoothscale(rock, area.size)

    # Only the rows that the crest passes through need painting pixel by pixel.
    rows = stage.axes(area)[1][: area.height]
    depth = rows[: np.searchsorted(rows, skyline.max() + 4) + 1, None] - skyline[: area.width]
    rock.blit(to_surface(colour("#F5A062"), smoothstep(4, -2, depth) * rim))
    pygame.surfarray.pixels_alpha(rock).T[: len(depth)] = (depth * stage.scale).clip(0, 1) * 255
    picture.blit(rock, area)
