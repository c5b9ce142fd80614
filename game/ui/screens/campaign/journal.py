"""The journal's lines are shown with their dice, on a page and in a popup that reports the latest."""

from collections.abc import Sequence
from functools import partial

import pygame
from msgspec.structs import replace
from pygame import FRect

from game.campaign.state import JournalLine
from game.engine.card_and_action_types import percent
from game.render.theme import ALLY, HIGHLIGHT
from game.text.templates import with_sign
from game.ui.screens.campaign.stop_context import StopContext
from game.ui.screens.campaign.wording import describe_check
from game.ui.toolkit.buttons import SMALL_BUTTON_HEIGHT, Button, Tooltip
from game.ui.toolkit.canvas import RIGHT, Canvas, Handler, wrap
from game.ui.toolkit.layout import END, Column, Responsive, Row, Widget
from game.ui.toolkit.lists import PAGER_WIDTH, Pager, page_count, page_of
from game.ui.toolkit.panels import PopupPanel
from game.ui.toolkit.pictures import Divider, Drawing
from game.ui.toolkit.style import HUGE, LABEL, MEDIUM, MUTED, SUBHEADING, TIGHT, WARNING_TEXT, WIDE
from game.ui.toolkit.text import Text
from game.ui.toolkit.window import Popup, Window
from rules.aegis.actions.checks import Check, Roll

ROW_HEIGHT, TEXT_SIZE, DIE_WIDTH = 34, 20, 26
REPORT_WIDTH, REPORT_ROWS = 1000, 18
WRAP_SHARE = 0.96
"""Lines are wrapped at one scale and drawn at any, where they may come out a little wider."""


def journal_page(context: StopContext) -> Widget:
    def contents(width: float, height: float) -> Widget:
        rows = _wrap_lines(context.state.journal, width)
        per_page = int((height - SMALL_BUTTON_HEIGHT - MEDIUM) // ROW_HEIGHT)
        pages = page_count(len(rows), per_page)
        page = min(context.selection.page, pages - 1)
        pager = Pager(page, pages, context.show_page, width=PAGER_WIDTH)
        header = Row([Text("The latest page comes first.", MUTED, grow=1), pager])
        return Column([header, _journal_rows(page_of(rows[::-1], page, per_page)[::-1])], MEDIUM)

    return Responsive(contents)


class ReportPopup(Popup):
    """This shows the lines that an order or a mission has just added to the journal."""

    def __init__(self, window: Window, lines: Sequence[JournalLine], on_close: Handler | None = None) -> None:
        super().__init__(window)
        self._title, body = (lines[0].text, lines[1:]) if lines[0].heading else ("What came of it", lines)
        self._rows = _wrap_lines(body, REPORT_WIDTH - 2 * HUGE)
        self._on_close, self._page = on_close, 0

    def _next_page(self) -> None:
        self._page += 1

    def _finish(self) -> None:
        self.window.back()
        if self._on_close:
            self._on_close()

    def lay_out(self) -> None:
        self.place_panel(self._panel, self._page)

    def _panel(self, page: int) -> Widget:
        more = page + 1 < page_count(len(self._rows), REPORT_ROWS)
        id, label, on_press = ("more", "More", self._next_page) if more else ("done", "Go on", self._finish)
        button = Button(label, on_press, id=id, key=pygame.K_RETURN, primary=True, width=240)
        height = ROW_HEIGHT * min(len(self._rows), REPORT_ROWS)
        rows = _journal_rows(page_of(self._rows, page, REPORT_ROWS), height)
        body = Column([rows, Row([button], justify=END)], WIDE)
        return PopupPanel(self._title, body, self._finish, "Close", width=REPORT_WIDTH)


def _wrap_lines(lines: Sequence[JournalLine], width: float) -> list[JournalLine]:
    """Split each line that is too long for one row. A line with a roll is left whole."""
    rows = []
    for line in lines:
        texts = [line.text] if line.roll else wrap(1, line.text, width * WRAP_SHARE, TEXT_SIZE)
        rows += [replace(line, text=text) for text in texts]
    return rows


def _journal_rows(lines: Sequence[JournalLine], height: float | None = None) -> Widget:
    return Column([_journal_row(line) for line in lines], gap=0, height=height)


def _journal_row(line: JournalLine) -> Widget:
    if line.heading:
        return Column([Text(line.text, SUBHEADING, HIGHLIGHT), Divider()], gap=2, height=ROW_HEIGHT)
    if line.roll and line.check:
        return _roll_row(line.text, line.check, line.roll)
    return Text(line.text, size=TEXT_SIZE, height=ROW_HEIGHT)


def _roll_row(text: str, check: Check, roll: Roll) -> Widget:
    dice = [Drawing(partial(_draw_die, face, roll.critical), width=DIE_WIDTH) for face in roll.dice]
    verdict, colour = ("Passed", ALLY) if roll.success else ("Failed", WARNING_TEXT)
    cells = [
        Text(text, size=TEXT_SIZE, grow=1),
        Text(percent(check.chance), MUTED),
        Row(dice, TIGHT),
        Text(f"{with_sign(roll.bonus)} = {roll.total} against {roll.tn}", width=164),
        Text(verdict, LABEL, colour, align=RIGHT, width=60),
    ]
    return Tooltip(Row(cells, MEDIUM), (check.purpose, describe_check(check)), "roll", height=ROW_HEIGHT)


def _draw_die(face: int, critical: bool, canvas: Canvas, box: FRect) -> None:
    canvas.die(face, box.centerx, box.centery, critical)
