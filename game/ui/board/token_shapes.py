"""A token is a circle for the first side and a diamond for its enemies, on the board and on the minimap."""

import math

from pygame import Surface

from game.render.theme import (
    ALLY,
    DIVIDER_COLOUR,
    INK,
    KEYLINE,
    WHITE,
    Typeface,
)
from game.ui.toolkit.canvas import CENTRE, Canvas
from rules.caches import bounded_cache


@bounded_cache(512)
def token(
    scale: float,
    colour: str,
    radius: float,
    text: str = "",
    health: float = 1,
    *,
    active: bool = False,
    hollow: bool = False,
) -> Surface:
    """Paint a unit as it is seen from afar: a circle for the first side, and a diamond for its enemies."""
    corners, radius = (24, radius) if colour == ALLY else (4, radius * 1.35)
    middle = math.ceil(radius + (8 if active else 5 if health < 1 else 2))
    canvas = Canvas(scale, 2 * middle, 2 * middle)

    def outline(reach: float) -> list[tuple[float, float]]:
        turns = (corner * math.tau / corners for corner in range(corners))
        return [(middle + reach * math.cos(turn), middle + reach * math.sin(turn)) for turn in turns]

    if active:
        canvas.polygon(outline(radius + 4.5), edge=INK, width=5)
        canvas.polygon(outline(radius + 4.5), edge=WHITE, width=2.4)
    canvas.polygon(outline(radius), INK, INK, 2.5)
    if hollow:
        canvas.polygon(outline(radius - 1), edge=colour, width=1.5)
    else:
        canvas.polygon(outline(radius - 0.8), colour, KEYLINE if text else "none")
    ink = colour if hollow else INK
    canvas.text(text, middle, middle + 5, 15, ink, Typeface.DISPLAY, CENTRE, room=radius * 1.3)
    if health < 1:
        canvas.fill((middle - 9, middle + radius - 2, 18, 6), INK, 2)
        canvas.fill((middle - 8, middle + radius - 1, 16, 4), DIVIDER_COLOUR)
        canvas.fill((middle - 8, middle + radius - 1, 16 * health, 4), colour)
    return canvas.surface
