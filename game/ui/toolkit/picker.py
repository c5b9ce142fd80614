"""A popup offers many names, of which one is picked."""

from collections.abc import Callable, Mapping
from functools import partial

from game.ui.toolkit.buttons import SmallButton
from game.ui.toolkit.layout import Widget
from game.ui.toolkit.paged_popup import PagedPopup
from game.ui.toolkit.window import Window


class PickerPopup(PagedPopup[str]):
    width, columns, max_rows, downwards = 1200, 5, 15, True

    def __init__(
        self, window: Window, title: str, names: Mapping[str, str], picked: Callable[[str], None]
    ) -> None:
        """Show the values of `names`, and pass `picked` the key of the one that is pressed."""
        super().__init__(window, list(names))
        self.title, self._names, self._picked = title, dict(names), picked

    def cell(self, key: str) -> Widget:
        return SmallButton(self._names[key], partial(self._pick, key), id=f"pick:{key}")

    def _pick(self, key: str) -> None:
        self.window.back()
        self._picked(key)
