"""The typefaces, which of them has each character, and how wide it is."""

import unicodedata
from enum import Enum
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from fpdf import FPDF
from fpdf.fonts import TTFFont

POINT = 25.4 / 72
CAP_HEIGHT = 0.7
BLANK_WIDTH = 0.9
"""In ems, of the box that stands for a character which no face has."""


class Face(Enum):
    DISPLAY = "BarlowCondensed-ExtraBold"
    HEADING = "BarlowCondensed-SemiBold"
    BODY = "BarlowSemiCondensed-Regular"
    STRONG = "BarlowSemiCondensed-SemiBold"
    SPARE = "freesansbold"
    """pygame's own, which has the Greek and Cyrillic that Barlow lacks."""

    @property
    def path(self) -> Path:
        if self is Face.SPARE:
            return Path(str(files("pygame")), f"{self.value}.ttf")
        family = "semi_condensed" if "SemiCondensed" in self.value else "condensed"
        return Path(str(files(f"fontpkg_barlow_{family}")), "files", f"{self.value}.ttf")


class Style(NamedTuple):
    face: Face
    points: float
    grey: int = 0

    @property
    def em(self) -> float:
        return self.points * POINT

    @property
    def leading(self) -> float:
        return self.em * 1.2


FIGURE = Style(Face.DISPLAY, 17)
TOTAL = Style(Face.DISPLAY, 11)
NUMBER = Style(Face.HEADING, 10.5)
HEADING = Style(Face.DISPLAY, 10.5)
LABEL = Style(Face.HEADING, 7, 60)
PROSE = Style(Face.BODY, 10)
BODY = Style(Face.BODY, 8.5)
STRONG = Style(Face.STRONG, 8.5)
SMALL = Style(Face.BODY, 7)
SMALL_STRONG = Style(Face.STRONG, 7)


def composed(text: str) -> str:
    """On one line, with each accent joined to its letter."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def runs(text: str, face: Face) -> list[tuple[Face | None, str]]:
    """Each stretch of text with the face that prints it, or None where none can."""

    if _advances(face).keys() >= set(text):
        return [(face, text)]

    def holder(character: str) -> Face | None:
        return next((each for each in (face, Face.SPARE) if character in _advances(each)), None)

    return [(each, "".join(run)) for each, run in groupby(text, holder)]


def width_of(text: str, style: Style) -> float:
    return _ems(text, style.face) * style.em


@lru_cache(4096)
def _ems(text: str, face: Face) -> float:
    return sum(
        sum(map(_advances(holder).__getitem__, run)) if holder else BLANK_WIDTH * len(run)
        for holder, run in runs(text, face)
    )


@cache
def _advances(face: Face) -> dict[str, float]:
    pdf = FPDF()
    pdf.add_font(face.name, fname=face.path)
    (font,) = pdf.fonts.values()
    assert isinstance(font, TTFFont)
    advances = {chr(code): font.cw[code] / 1000 for code in font.cmap if chr(code).isprintable()}
    font.close()
    return advances
