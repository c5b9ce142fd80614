"""A player's own picture of a unit is shown as a portrait, or cut out as a round token."""

from contextlib import suppress

import pygame
from PIL import Image, ImageDraw, ImageOps
from pygame import Surface

from game.files.pictures import own_picture
from game.render.theme import INK
from rules.names import RuleError

OVERSAMPLE = 3
RING, KEYLINE = 0.085, 0.03
"""These are shares of a token's width."""


def as_surface(image: Image.Image) -> Surface:
    return pygame.image.frombytes(image.tobytes(), image.size, "RGBA")


def fitted(text: str, size: tuple[int, int]) -> Image.Image | None:
    """Return a picture cropped to fill a size. A replay's is unchecked, so a bad one is ignored."""
    with suppress(RuleError):
        return ImageOps.fit(own_picture(text), size, Image.Resampling.LANCZOS) if text else None
    return None


def round_token(text: str, colour: str, width: int) -> Surface | None:
    """Return a token with a ring of its side's colour."""
    side = max(4, width) * OVERSAMPLE
    if (picture := fitted(text, (side, side))) is None:
        return None
    token, disc = (
        Image.alpha_composite(Image.new("RGBA", picture.size, INK), picture),
        Image.new("L", picture.size),
    )
    whole = 0, 0, side - 1, side - 1
    ImageDraw.Draw(disc).ellipse(whole, 255)
    for paint, share in ((colour, RING), (INK, KEYLINE)):
        ImageDraw.Draw(token).ellipse(whole, outline=paint, width=max(1, round(side * share)))
    token.putalpha(disc)
    return as_surface(token.reduce(OVERSAMPLE))
