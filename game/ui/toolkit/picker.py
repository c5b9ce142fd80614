"""A popup offers many names, of which one is picked."""

from collections.abc import Callable, Mapping
from functools import partial

from game.ui.toolkit.buttons import SmallButton
from game.ui.toolkit.layer import MIDDLE
from game.ui.toolkit.layout import Column, Grid, Widget
from game.ui.toolkit.lists import Pager, page_count, page_of
from game.ui.toolkit.panels import PopupPanel
from game.ui.toolkit.style import SMALL, TIGHT
from game.ui.toolkit.window import Popup, Window

WIDTH, COLUMNS, MAX_ROWS = 1200, 5, 15
PER_PAGE = COLUMNS * MAX_ROWS


class PickerPopup(Popup):
    def __init__(
        self, window: Window, title: str, names: Mapping[str, str], picked: Callable[[str], None]
    ) -> None:
        """Show the values of `names`, and pass `picked` the key of the one that is pressed."""
        super().__init__(window)
        self._title, self._names, self._picked, self._page = title, dict(names), picked, 0

    def _turn_to(self, page: int) -> None:
        self._page = page

    def _pick(self, key: str) -> None:
        self.window.back()
        self._picked(key)

    def lay_out(self) -> None:
        self.layer.place(self.layer.build(self._panel, self._page), MIDDLE)

    def _panel(self, page: int) -> Widget:
        buttons = [
            SmallButton(self._names[key], partial(self._pick, key), id=f"pick:{key}")
            for key in page_of(list(self._names), page, PER_PAGE)
        ]
        rows, pages = (
            min(MAX_ROWS, page_count(len(self._names), COLUMNS)),
            page_count(len(self._names), PER_PAGE),
        )
        grid = Grid(buttons, COLUMNS, TIGHT, row_gap=SMALL, rows=rows, downwards=True)
        body = Column([grid, Pager(page, pages, self._turn_to) if pages > 1 else None])
        return PopupPanel(self._title, body, self.window.back, width=WIDTH)
