"""A popup offers a list of things, a page at a time."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from game.ui.toolkit.layout import Column, Grid, Row, Widget
from game.ui.toolkit.lists import PAGER_WIDTH, Pager, page_count, page_of
from game.ui.toolkit.panels import PopupPanel
from game.ui.toolkit.style import LARGE, NOTE, SMALL
from game.ui.toolkit.text import Text
from game.ui.toolkit.window import Popup, Window

T = TypeVar("T")


class PagedPopup(Popup, Generic[T]):
    """A subclass sets `title` and `width`, and overrides `cell`. The popup is as tall as a first page."""

    title: str
    width: float
    columns, max_rows = 1, 12
    gap: float = SMALL
    downwards = False
    """Whether a column is filled before the next is begun."""

    def __init__(self, window: Window, items: Sequence[T], note: str = "") -> None:
        """Show the items, with a `note` beside the pager."""
        super().__init__(window)
        self._items, self._note, self._page = items, note, 0

    def cell(self, item: T) -> Widget:
        """Return the widget for an item. Only those on the page are asked for."""
        raise NotImplementedError

    def _turn_to(self, page: int) -> None:
        self._page = page

    def lay_out(self) -> None:
        self.place_panel(self._panel, self._page)

    def _panel(self, page: int) -> Widget:
        count, per_page = len(self._items), self.columns * self.max_rows
        cells = [self.cell(item) for item in page_of(self._items, page, per_page)]
        rows = min(self.max_rows, page_count(count, self.columns))
        grid = Grid(cells, self.columns, self.gap, rows=rows, downwards=self.downwards)
        pager = Pager(page, page_count(count, per_page), self._turn_to, width=PAGER_WIDTH)
        footer = Row([Text(self._note, NOTE, grow=1), pager], LARGE)
        body = Column([grid, footer if self._note or count > per_page else None], LARGE)
        return PopupPanel(self.title, body, self.window.back, width=self.width)
