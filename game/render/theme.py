"""This module holds the interface's colours and typefaces, and measures and renders text."""

from collections.abc import Iterable
from enum import Enum
from functools import cache

import pygame
from pygame import Font, Surface

from game.render.font_files import shipped_font
from game.render.text_runs import JOINERS, PLAIN, clusters, open_font, split_runs
from rules.caches import bounded_cache

INK = "#0B0F16"
PANEL = "#121923"
DIVIDER_COLOUR = "#334152"
TEXT = "#F4EDDD"
SECONDARY = "#9AA9B8"
DISABLED = "#7C8B9B"
WHITE = "#FFFFFF"
ALLY = "#5CCBFF"
ENEMY = "#FF6238"
ACID = "#8FE03A"
HIGHLIGHT = "#FFE066"
REACH = "#9BDFFF"
KEYLINE = "#FFF1DC"
SIDE_COLOURS = (ALLY, ENEMY, "#FF6FD8", "#8BE07A")
SIDE_LETTERS = dict(zip(SIDE_COLOURS[2:], "CD", strict=True))

MARGIN = 24
PADDING = 16


class Typeface(Enum):
    DISPLAY = "BarlowCondensed-ExtraBold"
    HEADING = "BarlowCondensed-SemiBold"
    BODY = "BarlowSemiCondensed-Medium"
    STRONG = "BarlowSemiCondensed-SemiBold"


@cache
def font(face: Typeface, pixels: int) -> Font:
    pygame.font.init()
    return Font(str(shipped_font(face.value)), max(1, pixels))


def printable(text: str) -> str:
    if text.isprintable():
        return text
    return "".join(each if each.isprintable() or each in JOINERS else " " for each in text)


def _pieces(text: str, face: Typeface, pixels: int, spaced: bool = False) -> list[tuple[Font, str]]:
    """Return what is drawn from left to right, with its font. If `spaced`, letters are drawn one by one."""
    pieces = []
    for run in split_runs(printable(text), face.value):
        if run.path is None or (run.path is shipped_font(face.value) and not run.shaped):
            typeface = font(face, pixels)
        else:
            typeface = open_font(run.path, pixels, run.script, run.right_to_left)
        pieces += [
            (typeface, each) for each in (clusters(run.text) if spaced and not run.shaped else [run.text])
        ]
    return pieces


@bounded_cache(2048)
def ascent(text: str, face: Typeface, pixels: int) -> int:
    """Return how far below its top the baseline of some lettering is."""
    if PLAIN.fullmatch(text):
        return font(face, pixels).get_ascent()
    pieces = [(font(face, pixels), ""), *_pieces(text, face, pixels)]
    return max(_piece_ascent(typeface, piece) for typeface, piece in pieces)


def _piece_ascent(typeface: Font, piece: str) -> int:
    """Return a piece's ascent. SDL lowers the baseline for a letter taller than its font, such as Ễ."""
    tops = [] if PLAIN.fullmatch(piece) else [each[3] for each in typeface.metrics(piece) if each]
    return max([typeface.get_ascent(), *tops])


def rendered_width(text: str, face: Typeface, pixels: int) -> int:
    """Return the width of some lettering with no tracking."""
    if PLAIN.fullmatch(text):
        return font(face, pixels).size(text)[0]
    return sum(typeface.size(piece)[0] for typeface, piece in _pieces(text, face, pixels))


@bounded_cache(2048)
def render_text(text: str, face: Typeface, pixels: int, colour: str, tracking: int = 0) -> Surface:
    if not tracking and PLAIN.fullmatch(text):
        return font(face, pixels).render(text, True, colour)
    baseline = ascent(text, face, pixels)
    # SDL refuses to draw a piece that has no width, such as a joiner by itself.
    drawn = [
        (typeface.render(piece, True, colour), baseline - _piece_ascent(typeface, piece))
        for typeface, piece in _pieces(text, face, pixels, bool(tracking))
        if typeface.size(piece)[0]
    ]
    width = sum(piece.width + tracking for piece, _ in drawn) - tracking
    height = max([font(face, pixels).get_height(), *(top + piece.height for piece, top in drawn)])
    line, x = Surface((max(0, width), height), pygame.SRCALPHA), 0
    for piece, top in drawn:
        line.blit(piece, (x, top))
        x += piece.width + tracking
    return line


def side_colours(sides: Iterable[str]) -> dict[str, str]:
    return dict(zip(sides, SIDE_COLOURS, strict=False))


def unit_mark(colour: str, number: int) -> str:
    """Return a unit's mark: none for the first side, a number for the second, and a letter too after that."""
    return "" if colour == ALLY else f"{SIDE_LETTERS.get(colour, '')}{number}"


def mix_colours(colour: str, toward: str, amount: float) -> str:
    red, green, blue, _ = pygame.Color(colour).lerp(toward, amount)
    return f"#{red:02X}{green:02X}{blue:02X}"
