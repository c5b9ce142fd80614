"""Colours and type."""

from collections.abc import Iterable
from enum import Enum
from functools import cache, lru_cache
from importlib.resources import files

import pygame
from pygame import Font, Surface

INK = "#0B0F16"
PANEL = "#121923"
RULE = "#334152"
TEXT = "#F4EDDD"
SECONDARY = "#9AA9B8"
DISABLED = "#7C8B9B"
WHITE = "#FFFFFF"
ALLY = "#5CCBFF"
ENEMY = "#FF6238"
CHOICE = "#FFE066"
REACH = "#9BDFFF"
KEYLINE = "#FFF1DC"
SIDE_COLOURS = (ALLY, ENEMY, "#8BE07A", "#D79BFF")
SIDE_LETTERS = dict(zip(SIDE_COLOURS[2:], "CD", strict=True))

MARGIN = 24
PADDING = 16


class Face(Enum):
    DISPLAY = "BarlowCondensed-ExtraBold"
    HEADING = "BarlowCondensed-SemiBold"
    BODY = "BarlowSemiCondensed-Medium"
    STRONG = "BarlowSemiCondensed-SemiBold"


@cache
def font(face: Face, pixels: int) -> Font:
    family = "semi_condensed" if "SemiCondensed" in face.value else "condensed"
    pygame.font.init()
    return Font(str(files(f"fontpkg_barlow_{family}") / "files" / f"{face.value}.ttf"), max(1, pixels))


def printable(text: str) -> str:
    return "".join(each if each.isprintable() else " " for each in text)


@lru_cache(2048)
def lettering(text: str, face: Face, pixels: int, colour: str, tracking: int = 0) -> Surface:
    typeface, text = font(face, pixels), printable(text)
    if not tracking:
        return typeface.render(text, True, colour)
    letters = [typeface.render(letter, True, colour) for letter in text]
    width = sum(letter.width + tracking for letter in letters) - tracking
    line, x = Surface((max(0, width), typeface.get_height()), pygame.SRCALPHA), 0
    for letter in letters:
        line.blit(letter, (x, 0))
        x += letter.width + tracking
    return line


def side_colours(sides: Iterable[str]) -> dict[str, str]:
    return dict(zip(sides, SIDE_COLOURS, strict=False))


def numeral(colour: str, number: int) -> str:
    """What marks a unit apart from its colour: nothing for the first side, and a letter after the second."""
    return "" if colour == ALLY else f"{SIDE_LETTERS.get(colour, '')}{number}"


def shade(colour: str, toward: str, amount: float) -> str:
    red, green, blue, _ = pygame.Color(colour).lerp(toward, amount)
    return f"#{red:02X}{green:02X}{blue:02X}"
