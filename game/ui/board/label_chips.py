"""These functions paint the small labels that sit on the map."""

from typing import NamedTuple

from pygame import Surface

from game.render.theme import (
    DIVIDER_COLOUR,
    HIGHLIGHT,
    INK,
    SECONDARY,
    TEXT,
    Typeface,
)
from game.ui.toolkit.canvas import CENTRE, RIGHT, Canvas, capitals, text_width
from rules.caches import bounded_cache
from rules.terms import Pace

DASHES = {Pace.RUN: ((0, 7), (11, 7)), Pace.SPRINT: ((0, 3), (7, 3), (14, 3))}


@bounded_cache(256)
def chip(
    scale: float,
    text: str,
    colour: str = TEXT,
    fill: str = INK,
    icon: str | None = None,
    pace: Pace | None = None,
) -> Surface:
    room = min(420, text_width(scale, capitals(text), 16, Typeface.HEADING, 1))
    canvas = Canvas(scale, room + 14 + (26 if pace else 22 if icon else 0), 24)
    canvas.fill((0, 0, canvas.width, 24), fill, 3)
    for start, length in DASHES.get(pace, ((0, 18),)) if pace else ():
        canvas.fill((8 + start, 10.5, length, 3), colour)
    if icon:
        canvas.icon(icon, 7, 4, colour, 16)
    canvas.label(text, canvas.width - 7 - room / 2, 18, colour, CENTRE, room)
    return canvas.surface


@bounded_cache(64)
def odds_plate(scale: float, chance: str, caption: str, now: bool) -> Surface:
    colour = HIGHLIGHT if now else SECONDARY
    width = (
        34
        + text_width(scale, chance, 36, Typeface.DISPLAY)
        + text_width(scale, capitals(caption), 16, Typeface.HEADING, 1)
    )
    canvas = Canvas(scale, width, 54)
    canvas.plate(fill=INK, edge=colour, cut=8)
    canvas.text(chance, 12, 40, 36, colour, Typeface.DISPLAY)
    canvas.label(caption, width - 12, 40, colour, RIGHT)
    return canvas.surface


@bounded_cache(256)
def health_tag(scale: float, colour: str, health: float, number: str, width: float) -> Surface:
    """Paint a health bar, beside a diamond if there is a number to put in it."""
    left, width, height = (18, width, 22) if number else (0, min(width, 38), 8)
    canvas, top, inside = Canvas(scale, width, height), height / 2 - 4, width - left - 4
    canvas.fill((left, top, width - left, 8), INK, 3)
    canvas.fill((left + 2, top + 2, inside, 4), DIVIDER_COLOUR)
    canvas.fill((left + 2, top + 2, inside * health, 4), colour)
    if number:
        canvas.diamond(11, 11, 10.5, colour, number)
    return canvas.surface


class Badge(NamedTuple):
    icon: str
    number: str = ""


@bounded_cache(64)
def badge_row(scale: float, badges: tuple[Badge, ...]) -> Surface:
    widths = [20 + 9 * len(badge.number) for badge in badges]
    canvas, x = Canvas(scale, sum(widths), 20), 0
    canvas.fill((0, 0, canvas.width, 20), INK, 4)
    for badge, width in zip(badges, widths, strict=True):
        canvas.icon(badge.icon, x + 2, 2, HIGHLIGHT, 16)
        canvas.text(badge.number, x + 18, 16, 16, HIGHLIGHT, Typeface.HEADING)
        x += width
    return canvas.surface


@bounded_cache(128)
def dice_plate(
    scale: float,
    faces: tuple[int, ...],
    lit: int | None,
    verdict: str,
    score: str,
    colour: str,
    turn: int = 0,
) -> Surface:
    canvas = Canvas(scale, 196, 56)
    canvas.plate(fill=INK, edge=colour, cut=8)
    for index, face in enumerate(faces):
        canvas.die(
            face, 28 + 38 * index, 28, face == lit and lit not in faces[:index], 1.3, turn * (-1) ** index
        )
    canvas.text(capitals(verdict), 94, 27, 22, colour, Typeface.DISPLAY, room=94)
    canvas.text(score, 94, 46, 16, SECONDARY, room=94)
    return canvas.surface


def centred(screen: Surface, surface: Surface, x: float, y: float) -> None:
    """Draw a surface with its centre at a pixel."""
    screen.blit(surface, (round(x - surface.width / 2), round(y - surface.height / 2)))
