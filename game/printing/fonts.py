"""This module knows the typefaces, which of them has each character, and how wide it is."""

import unicodedata
from enum import Enum
from functools import cache
from pathlib import Path
from typing import NamedTuple

from fpdf import FPDF, FPDFException
from fpdf.fonts import TTFFont
from pygame import Font

from game.render import text_runs
from game.render.text_runs import INVISIBLE, Run, open_font
from rules.caches import bounded_cache

POINT = 25.4 / 72
CAP_HEIGHT = 0.7
BLANK_WIDTH = 0.9
"""A box this many ems wide stands for a character that no face has."""
PICTURE_EM = 160
"""Text that is printed as a picture has this many pixels to the em."""


class PrintFont(Enum):
    DISPLAY = "BarlowCondensed-ExtraBold"
    HEADING = "BarlowCondensed-SemiBold"
    BODY = "BarlowSemiCondensed-Regular"
    STRONG = "BarlowSemiCondensed-SemiBold"


class TextStyle(NamedTuple):
    face: PrintFont
    points: float
    grey: int = 0

    @property
    def em(self) -> float:
        return self.points * POINT

    @property
    def leading(self) -> float:
        return self.em * 1.2


FIGURE = TextStyle(PrintFont.DISPLAY, 17)
TOTAL = TextStyle(PrintFont.DISPLAY, 11)
NUMBER = TextStyle(PrintFont.HEADING, 10.5)
HEADING = TextStyle(PrintFont.DISPLAY, 10.5)
LABEL = TextStyle(PrintFont.HEADING, 7, 60)
PROSE = TextStyle(PrintFont.BODY, 10)
BODY = TextStyle(PrintFont.BODY, 8.5)
STRONG = TextStyle(PrintFont.STRONG, 8.5)
SMALL = TextStyle(PrintFont.BODY, 7)
SMALL_STRONG = TextStyle(PrintFont.STRONG, 7)


def normalised(text: str) -> str:
    """Return the text on one line, with each accent joined to its letter."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def runs(text: str, face: PrintFont) -> list[tuple[Path | None, str]]:
    """Return each stretch of text with the font that prints it, or None where none can."""
    return [(run.path, run.text) for run in text_runs.split_runs(text, face.value)]


def picture_font(run: Run) -> Font | None:
    """Return the font for a run that is printed as a picture, as fpdf can't shape it or embed its font."""
    if run.path is None or (not run.shaped and _advances(run.path).keys() >= set(visible(run.text))):
        return None
    return open_font(run.path, PICTURE_EM, run.script, run.right_to_left)


def visible(text: str) -> str:
    return text if text.isascii() else INVISIBLE.sub("", text)


def width_of(text: str, style: TextStyle) -> float:
    return _ems(text, style.face) * style.em


def ems_of(run: Run) -> float:
    if run.path is None:
        return BLANK_WIDTH * len(text_runs.clusters(run.text))
    if font := picture_font(run):
        return font.size(run.text)[0] / PICTURE_EM
    return sum(map(_advances(run.path).__getitem__, visible(run.text)))


@bounded_cache(4096)
def _ems(text: str, face: PrintFont) -> float:
    return sum(map(ems_of, text_runs.split_runs(text, face.value)))


@cache
def _advances(path: Path) -> dict[str, float]:
    pdf = FPDF()
    try:
        pdf.add_font(path.stem, fname=path)
    except (FPDFException, KeyError, NotImplementedError):
        # A system's font may lack a table that a PDF needs.
        return {}
    (font,) = pdf.fonts.values()
    assert isinstance(font, TTFFont)
    advances = {chr(code): font.cw[code] / 1000 for code in font.cmap}
    font.close()
    return advances
