"""The title's menu has large buttons at the bottom, and a quieter row of links at the top."""

from collections.abc import Sequence
from typing import NamedTuple

from game.ui.toolkit.buttons import Button, Pressable
from game.ui.toolkit.canvas import Handler
from game.ui.toolkit.layout import END, Column, Row, Widget
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.style import MEDIUM, SMALL, SUBHEADING
from game.ui.toolkit.text import KeyCap, Text


class MenuItem(NamedTuple):
    id: str
    label: str
    key: int
    on_press: Handler


def menu_buttons(*rows: Sequence[MenuItem]) -> Widget:
    return Column([Row(list(map(_button, items)), height=52, justify=END) for items in rows if items])


def _button(item: MenuItem) -> Widget:
    return Button(item.label, item.on_press, id=item.id, key=item.key, width=240)


def menu_links(items: Sequence[MenuItem]) -> Widget:
    return Row([_link(item) for item in items], height=44)


def _link(item: MenuItem) -> Widget:
    caption = Row([KeyCap(item.key), Text(item.label, SUBHEADING, grow=1)], gap=10)
    return Pressable(
        Panel(caption, (MEDIUM, 0, SMALL, 0), cut=8), item.on_press, id=item.id, key=item.key, width=132
    )
