"""Miniatures as sprites: inked, in their side's colour, standing on a base and casting a shadow."""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Surface, Vector2

from game.ui import art
from game.ui.theme import INK, KEYLINE, shade

PIXELS_PER_METRE = 22
"""The zoom at which a miniature is drawn at its own size."""
SIZES = {
    "pack-hunter": 0.7,
    "stalker": 0.66,
    "burrower": 0.41,
    "corroder": 0.4,
    "warden": 0.41,
    "harvester": 0.4,
    "burrowed": 0.47,
}
FACES = {
    "pack-hunter": (48, 19, 1.25),
    "stalker": (68, 28, 0.95),
    "rig": (64, 34, 0.8),
    "burrower": (68, 26, 1.05),
    "corroder": (63, 26, 1.0),
    "warden": (57, 23, 1.15),
    "harvester": (58, 34, 1.2),
    "burrowed": (36, 21, 1.1),
    "hazmat": (18, 20, 2.0),
}
HUMAN_FACE = (19, 13, 2.0)
"""Where a portrait centres, and how much it enlarges."""
TEAM_BLUE, DARK_TEAM_BLUE = "#2E9FE6", "#1A64A8"
OVERSAMPLE = 2
RIM = 4


class Pose(Enum):
    STANDING = auto()
    PRONE = auto()
    FALLEN = auto()


class Sprite(NamedTuple):
    surface: Surface
    anchor: Vector2
    """The point that stands on the middle of the cell."""

    def draw(self, screen: Surface, at: tuple[float, float], opacity: int = 255) -> None:
        self.surface.set_alpha(opacity)
        screen.blit(self.surface, (round(at[0] - self.anchor.x), round(at[1] - self.anchor.y)))

    def contains(self, offset: Vector2) -> bool:
        x, y = map(int, offset + self.anchor)
        return self.surface.get_rect().collidepoint(x, y) and self.surface.get_at((x, y)).a > 127


@lru_cache(128)
def figure(name: str, colour: str, zoom: float, left: bool = False, pose: Pose = Pose.STANDING) -> Sprite:
    surface, anchor = _inked(name, colour, zoom / PIXELS_PER_METRE * SIZES.get(name, 1))
    if pose is not Pose.STANDING:
        upright = surface.height > surface.width * 0.9
        if upright:
            surface = pygame.transform.rotozoom(surface, -78 if pose is Pose.PRONE else 90, 0.9)
        else:
            surface = pygame.transform.smoothscale_by(
                pygame.transform.flip(surface, False, pose is Pose.FALLEN), (0.9, 0.6)
            )
        anchor = Vector2(surface.get_rect().center) + Vector2(0, zoom * 0.15)
    if pose is Pose.FALLEN:
        surface.fill((140, 130, 140), special_flags=pygame.BLEND_RGB_MULT)
    if left:
        surface, anchor = (
            pygame.transform.flip(surface, True, False),
            Vector2(surface.width - anchor.x, anchor.y),
        )
    return Sprite(surface, anchor)


@lru_cache(64)
def shadow(name: str, colour: str, zoom: float, left: bool) -> Sprite:
    """Sheared to the south-east, as the terrain's shadows fall."""
    surface, anchor = figure(name, colour, zoom, left)
    dark, height = _silhouette(surface, "#0C0E1E", 110), int(anchor.y)
    cast = Surface((surface.width + height, height // 2 + 4), pygame.SRCALPHA)
    for row in range(height):
        up = height - row
        cast.blit(dark, (up * 0.85, 2 + up * 0.42), (0, row, surface.width, 1), pygame.BLEND_RGBA_MAX)
    return Sprite(pygame.transform.gaussian_blur(cast, 1), Vector2(anchor.x, 2))


@lru_cache(64)
def flash(sprite_of: tuple[str, str, float, bool, Pose]) -> Sprite:
    surface, anchor = figure(*sprite_of)
    return Sprite(_silhouette(surface, "#FFFFFF"), anchor)


@lru_cache(32)
def base(colour: str, zoom: float, round_base: bool, active: bool) -> Sprite:
    """A circle for the first side and a diamond for its enemies, so that hue is never the only sign."""

    def outline(radius: float, paint: str) -> str:
        if round_base:
            return f'<circle cx="32" cy="32" r="{radius}" {paint}/>'
        corner = radius * 1.3
        return (
            f'<path d="M32,{32 - corner}l{corner},{corner} -{corner},{corner} -{corner},-{corner}Z" {paint}/>'
        )

    shapes = outline(
        13, f'fill="{INK}" stroke="{INK}" stroke-width="6" opacity=".65" stroke-linejoin="round"'
    )
    shapes += outline(13, f'fill="none" stroke="{colour}" stroke-width="2.5" stroke-linejoin="round"')
    if active:
        shapes += outline(19, f'fill="none" stroke="{INK}" stroke-width="5" opacity=".6"')
        shapes += outline(19, 'fill="none" stroke="#FFFFFF" stroke-width="2.4"')
    side = 64 * zoom / PIXELS_PER_METRE
    surface = art.svg(f'<svg width="64" height="64">{shapes}</svg>', (side, side))
    return Sprite(surface, Vector2(surface.size) / 2)


@lru_cache(64)
def portrait(name: str, colour: str, size: tuple[int, int]) -> Surface:
    x, y, enlarge = FACES.get(name, HUMAN_FACE)
    scale = enlarge * size[1] / 56
    picture = Surface(size)
    picture.fill(shade(colour, INK, 0.76))
    picture.blit(
        _inked(name, colour, scale)[0], (size[0] / 2 - (x + RIM) * scale, size[1] / 2 - (y + RIM) * scale)
    )
    return picture


def _inked(name: str, colour: str, scale: float) -> Sprite:
    markup, (width, height), anchor = art.miniature_source(name)
    wears_colours = TEAM_BLUE in markup
    markup = markup.replace(TEAM_BLUE, _paint(colour, 0.12)).replace(DARK_TEAM_BLUE, _paint(colour, 0.42))
    large = scale * OVERSAMPLE
    body = art.svg(markup, (width * large, height * large))
    sheet = Surface((round((width + 2 * RIM) * large), round((height + 2 * RIM) * large)), pygame.SRCALPHA)
    corner = Vector2(RIM, RIM) * large
    # Red Chimera look sand-coloured to some players, so they get a pale keyline outside the ink.
    for line, thickness in [(KEYLINE, 2.7)] * (not wears_colours) + [(INK, 1.5)]:
        edge = _silhouette(body, line)
        sheet.fblits(
            [(edge, corner + Vector2(thickness * large, 0).rotate(angle)) for angle in range(0, 360, 24)]
        )
    sheet.blit(body, corner)
    return Sprite(
        pygame.transform.smoothscale_by(sheet, 1 / OVERSAMPLE), (Vector2(anchor) + Vector2(RIM, RIM)) * scale
    )


def _paint(colour: str, darken: float) -> str:
    hue, saturation, value, _ = pygame.Color(colour).hsva
    deep = pygame.Color.from_hsva(hue, max(saturation, 80), value * (1 - darken), 100)
    return f"#{deep.r:02X}{deep.g:02X}{deep.b:02X}"


def _silhouette(surface: Surface, colour: str, opacity: int = 255) -> Surface:
    flat = surface.copy()
    flat.set_alpha(255)
    flat.fill((0, 0, 0, opacity), special_flags=pygame.BLEND_RGBA_MULT)
    flat.fill(colour, special_flags=pygame.BLEND_RGB_ADD)
    return flat
