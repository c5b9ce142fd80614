"""The typefaces, which of them has each character, and how wide it is."""

import unicodedata
from enum import Enum
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from fpdf import FPDF, FPDFException
from fpdf.fonts import TTFFont
from pygame import Font

from game.ui import text_runs
from game.ui.text_runs import INVISIBLE, Run, open_font

POINT = 25.4 / 72
CAP_HEIGHT = 0.7
BLANK_WIDTH = 0.9
"""In ems, of the box that stands for a character which no face has."""
PICTURE_EM = 160
"""In pixels, for text that is printed as a picture."""


class Face(Enum):
    DISPLAY = "BarlowCondensed-ExtraBold"
    HEADING = "BarlowCondensed-SemiBold"
    BODY = "BarlowSemiCondensed-Regular"
    STRONG = "BarlowSemiCondensed-SemiBold"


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


def runs(text: str, face: Face) -> list[tuple[Path | None, str]]:
    """Each stretch of text with the font that prints it, or None where none can."""
    return [(run.path, run.text) for run in text_runs.runs(text, face.value)]


def picture_font(run: Run) -> Font | None:
    """Return the font for a run that is printed as a picture, as fpdf can't shape it or embed its font."""
    if run.path is None or (not run.shaped and _advances(run.path).keys() >= set(visible(run.text))):
        return None
    return open_font(run.path, PICTURE_EM, run.script, run.right_to_left)


def visible(text: str) -> str:
    return text if text.isascii() else INVISIBLE.sub("", text)


def width_of(text: str, style: Style) -> float:
    return _ems(text, style.face) * style.em


def ems_of(run: Run) -> float:
    if run.path is None:
        return BLANK_WIDTH * len(text_runs.clusters(run.text))
    if font := picture_font(run):
        return font.size(run.text)[0] / PICTURE_EM
    return sum(map(_advances(run.path).__getitem__, visible(run.text)))


@lru_cache(4096)
def _ems(text: str, face: Face) -> float:
    return sum(map(ems_of, text_runs.runs(text, face.value)))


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
