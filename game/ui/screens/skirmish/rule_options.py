"""Choosing how the rules are read."""

from collections.abc import Callable, Mapping

from game.render.theme import SECONDARY, TEXT, Typeface
from game.ui.toolkit import widgets
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.layer import MIDDLE
from game.ui.toolkit.widgets import HEAD, INSET, ROW
from game.ui.toolkit.window import Popup, Window
from rules.aegis.options import OPTIONS

WIDTH, VALUES, STEP = 920, 320, 64


class RuleOptions(Popup):
    def __init__(
        self,
        window: Window,
        chosen: Mapping[str, str],
        usual: Mapping[str, str],
        changed: Callable[[dict[str, str]], None],
    ) -> None:
        super().__init__(window)
        self._chosen, self._usual, self._changed = dict(chosen), usual, changed

    def press(self, id: str) -> None:
        if id == "back":
            self.window.back()
            return
        option, _, value = id.partition(":")
        self._chosen = dict(self._usual) if id == "reset" else self._chosen | {option: value}
        self._changed(self._chosen)

    def lay_out(self) -> None:
        self.layer.place(self.layer.paint(_paint, self._chosen), MIDDLE)


def _worded(id: str) -> str:
    return id.replace("-", " ").capitalize().replace("Ap ", "AP ")


def _paint(scale: float, chosen: Mapping[str, str]) -> Canvas:
    foot, x = HEAD + STEP * len(OPTIONS) + 8, WIDTH - INSET - VALUES
    canvas = widgets.sheet(scale, "Rule options", WIDTH, foot + ROW + 20, "Done")
    for index, option in enumerate(OPTIONS.values()):
        y = HEAD + STEP * index
        canvas.rule(INSET, y, WIDTH - 2 * INSET)
        canvas.text(_worded(option.id), INSET, y + 28, 22, TEXT, Typeface.HEADING)
        canvas.text(option.summary, INSET, y + 51, 18, SECONDARY, room=x - INSET - 16)
        values = {value: (_worded(value), f"{option.summary}.") for value in option.values}
        value = chosen.get(option.id, option.values[0])
        widgets.choices(canvas, option.id, "", values, value, (x, y + 15, VALUES, ROW))
    widgets.tab(canvas, "reset", "Usual rules", (x, foot, VALUES, ROW - 8))
    return canvas
