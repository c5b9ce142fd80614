"""Lines of the journal, with their dice."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import pygame
from pygame import FRect

from game.campaign.state import CampaignState, JournalLine
from game.engine.display import percent
from game.render.theme import ALLY, CHOICE, SECONDARY, TEXT, Typeface
from game.text.templates import with_sign
from game.ui.screens.builder.parts import BAR, BARRED, PAGER
from game.ui.screens.campaign.order_buttons import OrderButtons, StopPosition, workings
from game.ui.toolkit import widgets
from game.ui.toolkit.canvas import RIGHT, Canvas, wrap
from game.ui.toolkit.layer import MIDDLE
from game.ui.toolkit.widgets import HEAD, INSET
from game.ui.toolkit.window import Popup, Window

ROW, WIDTH, MOST_ROWS, VERDICT = 34, 1000, 18, 372
Row = tuple[str, JournalLine]


@lru_cache(1024)
def _wrapped(text: str, width: float) -> list[str]:
    return wrap(1, text, width * 0.96, 20)


def rows_of(lines: Sequence[JournalLine], width: float) -> list[Row]:
    return [
        (text, line) for line in lines for text in ([line.text] if line.roll else _wrapped(line.text, width))
    ]


def draw_rows(canvas: Canvas, rows: Sequence[Row], x: float, top: float, width: float) -> None:
    for index, (text, line) in enumerate(rows):
        y, right = top + ROW * index, x + width
        if line.heading:
            canvas.text(text, x, y + 24, 22, CHOICE, Typeface.HEADING, room=width)
            canvas.rule(x, y + 31, width)
            continue
        canvas.text(text, x, y + 23, 20, TEXT, room=width - VERDICT * bool(line.roll))
        if line.roll and line.check:
            roll = line.roll
            canvas.text(percent(line.check.chance), right - 316, y + 23, 18, SECONDARY, align=RIGHT)
            for place, face in enumerate(roll.dice):
                canvas.die(face, right - 290 + 30 * place, y + 17, roll.critical)
            total = f"{with_sign(roll.bonus)} = {roll.total} against {roll.tn}"
            canvas.text(total, right - 238, y + 23, 18, room=168)
            verdict, colour = ("Passed", ALLY) if roll.success else ("Failed", BARRED)
            canvas.label(verdict, right, y + 23, colour, RIGHT)
            canvas.hotspot(
                "roll", (x, y, width, ROW), tip=(line.check.purpose, workings(line.check)), pressable=False
            )


def paint(
    canvas: Canvas, area: FRect, counter: OrderButtons, state: CampaignState, place: StopPosition
) -> None:
    """The first page is the latest."""
    rows, each = rows_of(state.journal, area.width), int((area.height - BAR) // ROW)
    count = widgets.pages(len(rows), each)
    end = len(rows) - each * min(place.page, count - 1)
    canvas.text("The latest page comes first.", area.x, area.y + 24, 18, SECONDARY)
    widgets.pager(canvas, min(place.page, count - 1), count, (area.right - PAGER, area.y, PAGER, BAR))
    draw_rows(canvas, rows[max(0, end - each) : end], area.x, area.y + BAR, area.width)


class Report(Popup):
    """What has just happened."""

    def __init__(
        self, window: Window, lines: Sequence[JournalLine], then: Callable[[], object] = bool
    ) -> None:
        super().__init__(window)
        headed = lines[0].heading
        self._title = lines[0].text if headed else "What came of it"
        self._rows, self._then, self._page = tuple(rows_of(lines[headed:], WIDTH - 2 * INSET)), then, 0

    def press(self, id: str) -> None:
        if id == "more":
            self._page += 1
        else:
            self.window.back()
            self._then()

    def lay_out(self) -> None:
        self.layer.place(self.layer.paint(_paint_report, self._title, self._rows, self._page), MIDDLE)


def _paint_report(scale: float, title: str, rows: Sequence[Row], page: int) -> Canvas:
    bottom = HEAD + ROW * min(len(rows), MOST_ROWS)
    canvas = widgets.sheet(scale, title, WIDTH, bottom + 96, "Close")
    draw_rows(canvas, rows[page * MOST_ROWS :][:MOST_ROWS], INSET, HEAD, WIDTH - 2 * INSET)
    id, label = ("more", "More") if (page + 1) * MOST_ROWS < len(rows) else ("done", "Go on")
    canvas.button(id, label, (WIDTH - INSET - 240, bottom + 20, 240, 48), pygame.K_RETURN, primary=True)
    return canvas
