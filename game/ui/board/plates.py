"""A plate is a label with an icon, for what the player must not miss. Without a detail, it is small."""

import math
from typing import NamedTuple

from pygame import Rect, Surface

from game.render.theme import INK, TEXT, Typeface
from game.ui.board.label_placement import Labels, Rank
from game.ui.toolkit.layout import Column, Row, Widget, render
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.pictures import Icon
from game.ui.toolkit.style import SMALL, TIGHT, TextStyle
from game.ui.toolkit.text import Text
from rules.caches import bounded_cache

TITLE = TextStyle(22, Typeface.DISPLAY, capitals=True, line_spacing=1.05)
DETAIL = TextStyle(16, Typeface.STRONG, TEXT, line_spacing=1.15)
BRIEF = TextStyle(18, Typeface.HEADING, capitals=True, line_spacing=1.15)
LONGEST_LINE = 330


class Plate(NamedTuple):
    title: str
    detail: str
    colour: str
    icon: str

    def place(self, labels: Labels, subject: Rect) -> None:
        rank = Rank.PLATE if self.detail else Rank.SMALL_PLATE
        labels.place(_painted(self, labels.scale), subject, rank=rank)

    def size(self, scale: float) -> tuple[int, int]:
        return _size(self, scale)

    def widget(self, scale: float) -> Widget:
        if not self.detail:
            brief = Row([Icon(self.icon, self.colour, 18), Text(self.title, BRIEF, self.colour)], gap=TIGHT)
            return Panel(brief, (6, 5, SMALL, 5), fill=INK, edge=self.colour, cut=5)
        lines = [Text(self.title, TITLE, self.colour), Text(self.detail, DETAIL)]
        width = min(LONGEST_LINE, max(line.content_size(scale, 0)[0] for line in lines))
        contents = Row([Icon(self.icon, self.colour, 28), Column(lines, gap=0, width=width)], gap=SMALL)
        return Panel(contents, (SMALL, 4, 14, 5), fill=INK, edge=self.colour, cut=8)


@bounded_cache(64)
def _painted(plate: Plate, scale: float) -> Surface:
    return render(scale, plate.widget(scale)).surface


@bounded_cache(64)
def _size(plate: Plate, scale: float) -> tuple[int, int]:
    width, height = plate.widget(scale).measure(scale)
    return math.ceil(width * scale), math.ceil(height * scale)
