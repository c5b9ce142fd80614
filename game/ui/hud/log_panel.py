"""The dice log shows the last few rolls, or everything while it is open, with the newest at the top."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

import pygame
from pygame import FRect

from game.render.theme import HIGHLIGHT, PADDING, SECONDARY
from game.text.log import LogEntry, Tone
from game.ui.hud.handlers import HudHandlers
from game.ui.hud.parts import FIGURE, SIDE_INNER, SIDE_WIDTH, BareButton, keyed_label
from game.ui.toolkit.buttons import SmallButton, Tooltip
from game.ui.toolkit.canvas import CENTRE, RIGHT, Canvas
from game.ui.toolkit.layout import Column, Padding, Row, Size, Widget
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.pictures import Divider, Drawing
from game.ui.toolkit.style import LABEL, NOTE, TIGHT
from game.ui.toolkit.text import Paragraph, Text

FRESH_ENTRIES = 2
"""How many of the newest entries the short log shows, even if they have no dice."""
MARGIN_DOWN, HEADER_HEIGHT, ROLL_HEIGHT, ROLL_LINE = 6, 28, 48, 19
DIE_STEP = 29
FRAME_HEIGHT = 2 * MARGIN_DOWN + HEADER_HEIGHT + TIGHT
SHORT_LOG_HEIGHT = FRAME_HEIGHT + 3 * ROLL_HEIGHT
ENTRY = NOTE._replace(line_spacing=1.25)


def log_panel(entries: Sequence[LogEntry], max_height: float, is_open: bool, handlers: HudHandlers) -> Widget:
    room, newest_first = max_height - FRAME_HEIGHT, entries[::-1]
    if not is_open:
        newest_first = [entry for age, entry in enumerate(newest_first) if _in_short_log(entry, age)]
    contents = Column([_header(is_open, handlers), _FittingRows(map(_entry, newest_first), room)], gap=TIGHT)
    return Panel(contents, (PADDING, MARGIN_DOWN), width=SIDE_WIDTH, height=max_height if is_open else None)


@dataclass(eq=False)
class _FittingRows(Widget):
    """A column of as many rows as fit a height. It makes no more of them than it must."""

    rows: Iterable[Widget]
    max_height: float
    _column: Column | None = None

    def _fitting(self, scale: float) -> Column:
        if self._column is None:
            kept, left = [], self.max_height
            for row in self.rows:
                left -= row.measure(scale, SIDE_INNER)[1]
                if left < 0:
                    break
                kept.append(row)
            self._column = Column(kept, gap=0)
        return self._column

    def content_size(self, scale: float, room: float) -> Size:
        return self._fitting(scale).measure(scale, room)

    def draw(self, canvas: Canvas, box: FRect) -> None:
        self._fitting(canvas.scale).draw(canvas, box)


def _in_short_log(entry: LogEntry, age: int) -> bool:
    return not entry.minor and bool(entry.dice or entry.working or entry.major or age < FRESH_ENTRIES)


def _header(is_open: bool, handlers: HudHandlers) -> Widget:
    cells: list[Widget] = [Text("Dice log", LABEL, grow=1)]
    if is_open:
        cells += [
            SmallButton(label, partial(handlers.scroll_log, way), id=f"scroll:{way}", width=60)
            for label, way in (("Newer", -1), ("Older", 1))
        ]
    toggle = keyed_label("Less" if is_open else "More", pygame.K_l)
    cells.append(BareButton(toggle, handlers.toggle_log, id="log", key=pygame.K_l))
    return Row(cells, gap=MARGIN_DOWN, height=HEADER_HEIGHT)


def _entry(entry: LogEntry) -> Widget:
    if entry.dice:
        return Column([Divider(), _roll(entry)], gap=0)
    text = " · ".join(filter(None, (entry.text, entry.detail)))
    words = Paragraph(text, ENTRY, HIGHLIGHT if entry.tone is Tone.NOTICE else SECONDARY, max_lines=3)
    return Column([Divider(), Padding(words, (0, 3, 0, TIGHT))], gap=0)


def _roll(entry: LogEntry) -> Widget:
    def draw_dice(canvas: Canvas, box: FRect) -> None:
        for index, face in enumerate(entry.dice):
            lit = face == entry.lit and face not in entry.dice[:index]
            canvas.die(face, box.x + DIE_STEP * (index + 0.5), box.centery, lit)

    verdict = Text(entry.verdict, LABEL, HIGHLIGHT if entry.tone is Tone.SUCCESS else SECONDARY, align=RIGHT)
    lines = [
        Row([Text(entry.text, FIGURE, grow=1), verdict], gap=TIGHT, height=ROLL_LINE),
        Row([Text(entry.detail, NOTE, grow=1), Text(entry.score, NOTE)], gap=TIGHT, height=ROLL_LINE),
    ]
    cells = [Drawing(draw_dice, width=2 * DIE_STEP), Column(lines, gap=0, justify=CENTRE, grow=1)]
    row = Row(cells, width=SIDE_INNER, height=ROLL_HEIGHT - 1)
    return Tooltip(row, (entry.text, *entry.working), "roll") if entry.working else row
