"""The roll of honour shows one tab's list, beside the details of the entry that is chosen in it."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame
from pygame import FRect

from game.files.reading import BadInput
from game.render.theme import HIGHLIGHT
from game.ui.screens.roll_of_honour.tabs import TABS, Entry, RollTab
from game.ui.shared.menu_screen import MenuScreen
from game.ui.shared.service_cards import ROW_HEIGHT
from game.ui.toolkit.buttons import Button, Shortcut
from game.ui.toolkit.canvas import CENTRE
from game.ui.toolkit.choices_and_sliders import Option, Tabs
from game.ui.toolkit.layout import Align, Column, Row, Spacer, Stack, Widget, Wrapper
from game.ui.toolkit.lists import PagedGrid, Scroll
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.style import BODY, HUGE, LARGE, MEDIUM, MUTED, OPAQUE_FILL, TITLE, WARNING_TEXT, WIDE
from game.ui.toolkit.text import KeyCap, Paragraph, Text
from game.ui.toolkit.window import Window

LARGEST = 1400, 852
DETAILS_WIDTH, ROW_WIDTH, NOTICE_WIDTH = 600, 600, 760


class RollOfHonourScreen(MenuScreen):
    def __init__(self, window: Window, leave: Callable[[], None] | None = None) -> None:
        super().__init__(window)
        self._leave = leave or window.go_home
        self._lists: dict[str, Sequence[Entry] | BadInput] = {}
        self._open_tab(TABS[0])

    def _open_tab(self, tab: RollTab) -> None:
        self._tab, self._page, self._chosen, self._offset = tab, 0, 0, 0.0
        if tab.id not in self._lists:
            try:
                self._lists[tab.id] = tab.read()
            except BadInput as error:
                self._lists[tab.id] = error

    def _open_tab_by_id(self, id: str) -> None:
        self._open_tab(next(tab for tab in TABS if tab.id == id))

    def _turn_to(self, page: int) -> None:
        self._page = page

    def _choose(self, index: int) -> None:
        self._chosen, self._offset = index, 0

    def _scroll_to(self, offset: float) -> None:
        self._offset = offset

    def lay_out(self, area: FRect) -> None:
        box = FRect(0, 0, min(area.width, LARGEST[0]), min(area.height, LARGEST[1]))
        box.center = area.center
        self.layer.fill(box, self._panel, self._tab, self._page, self._chosen, self._offset)

    def _panel(self, tab: RollTab, page: int, chosen: int, offset: float) -> Widget:
        tabs = Tabs([Option(each.id, each.label) for each in TABS], tab.id, self._open_tab_by_id)
        top = Row([tabs, KeyCap(pygame.K_TAB)], MEDIUM)
        body = Wrapper(self._body(tab, page, chosen, offset), grow=1)
        following = TABS[(TABS.index(tab) + 1) % len(TABS)]
        back = Button("Back", self._leave, id="back", key=pygame.K_ESCAPE, width=164)
        contents = Column(
            [Row([Text("Roll of honour", TITLE), Spacer(), top, Spacer(), back], LARGE), body], WIDE
        )
        panel = Panel(contents, (HUGE, WIDE, HUGE, HUGE), accent=HIGHLIGHT, fill=OPAQUE_FILL)
        return Stack([Shortcut(pygame.K_TAB, partial(self._open_tab, following)), panel])

    def _body(self, tab: RollTab, page: int, chosen: int, offset: float) -> Widget:
        entries = self._lists[tab.id]
        if isinstance(entries, BadInput):
            return Align(Paragraph(str(entries), BODY, WARNING_TEXT, size=22, width=NOTICE_WIDTH))
        if not entries:
            return Align(Paragraph(tab.when_empty, MUTED, size=22, align=CENTRE, width=NOTICE_WIDTH))

        def row(index: int) -> Widget:
            return entries[index].row(
                partial(self._choose, index), chosen=index == chosen, id=f"entry:{index}"
            )

        rows = PagedGrid(range(len(entries)), row, (ROW_WIDTH, ROW_HEIGHT), page, self._turn_to, grow=1)
        return Row(
            [rows, Scroll(entries[chosen].details(), offset, self._scroll_to, width=DETAILS_WIDTH)], HUGE
        )
