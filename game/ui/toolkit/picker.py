"""Picking one of many names."""

from collections.abc import Callable, Mapping

from game.ui.toolkit import widgets
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.layer import MIDDLE
from game.ui.toolkit.widgets import HEAD, INSET, ROW
from game.ui.toolkit.window import Popup, Window

WIDTH, COLUMNS, ROWS = 1200, 5, 15
PAGE = COLUMNS * ROWS


class PickerPopup(Popup):
    def __init__(
        self, window: Window, title: str, names: Mapping[str, str], picked: Callable[[str], None]
    ) -> None:
        super().__init__(window)
        self._title, self._names, self._picked, self._page = title, dict(names), picked, 0

    def press(self, id: str) -> None:
        kind, _, value = id.partition(":")
        if kind == "page":
            self._page = int(value)
            return
        self.window.back()
        if kind == "pick":
            self._picked(value)

    def lay_out(self) -> None:
        self.layer.place(self.layer.paint(_paint, self._title, self._names, self._page), MIDDLE)


def _paint(scale: float, title: str, names: Mapping[str, str], page: int) -> Canvas:
    rows, step = min(ROWS, -(-len(names) // COLUMNS)), (WIDTH - 2 * INSET + 4) / COLUMNS
    foot = HEAD + ROW * rows
    canvas = widgets.sheet(scale, title, WIDTH, foot + ROW * (len(names) > PAGE) + INSET)
    for index, (id, name) in enumerate(list(names.items())[page * PAGE :][:PAGE]):
        column, row = divmod(index, rows)
        widgets.tab(canvas, f"pick:{id}", name, (INSET + step * column, HEAD + ROW * row, step - 4, ROW - 8))
    widgets.pager(canvas, page, widgets.pages(len(names), PAGE), (INSET, foot, WIDTH - 2 * INSET, ROW))
    return canvas
