"""A popup chooses how the rules are read, where the rulebook leaves a doubt."""

from collections.abc import Mapping
from functools import partial

from game.skirmish.draft import SkirmishDraft
from game.ui.toolkit.buttons import SmallButton
from game.ui.toolkit.canvas import CENTRE
from game.ui.toolkit.choices_and_sliders import Choices, Option
from game.ui.toolkit.layer import MIDDLE
from game.ui.toolkit.layout import END, Column, Row, Widget
from game.ui.toolkit.panels import PopupPanel
from game.ui.toolkit.pictures import Divider
from game.ui.toolkit.style import LARGE, MUTED, SUBHEADING, TIGHT
from game.ui.toolkit.text import Text
from game.ui.toolkit.window import Popup, Window

WIDTH, CHOICES_WIDTH = 920, 320


class RuleOptionsPopup(Popup):
    def __init__(self, window: Window, draft: SkirmishDraft) -> None:
        super().__init__(window)
        self._draft = draft

    def _choose(self, option: str, value: str) -> None:
        self._draft.change(options=self._draft.skirmish.options | {option: value})

    def _reset(self) -> None:
        self._draft.change(options=dict(self._draft.book.skirmish.options))

    def lay_out(self) -> None:
        self.layer.place(self.layer.build(self._panel, self._draft.skirmish.options), MIDDLE)

    def _panel(self, chosen: Mapping[str, str]) -> Widget:
        rows: list[Widget] = []
        for id, value in self._draft.with_default_options(chosen).items():
            _, allowed, summary = self._draft.rule_options[id]
            words = Column([Text(_label(id), SUBHEADING), Text(summary, MUTED)], 0, grow=1)
            values = [Option(each, _label(each), f"{summary}.") for each in allowed]
            choices = Choices(values, value, partial(self._choose, id), id, width=CHOICES_WIDTH)
            rows += [Divider(), Row([words, choices], LARGE, align=CENTRE)]
        reset = Row([SmallButton("Usual rules", self._reset, id="reset", width=CHOICES_WIDTH)], justify=END)
        body = Column([Column(rows, TIGHT), reset], LARGE)
        return PopupPanel("Rule options", body, self.window.back, "Done", width=WIDTH)


def _label(id: str) -> str:
    return id.replace("-", " ").capitalize().replace("Ap ", "AP ")
