"""This panel explains something that the player has just met for the first time."""

from game.render.theme import ALLY, INK, PADDING
from game.text.tips import FirstTimeTip
from game.ui.hud.parts import SIDE_WIDTH
from game.ui.toolkit.buttons import Pressable
from game.ui.toolkit.canvas import Handler
from game.ui.toolkit.input.key_bindings import TIP
from game.ui.toolkit.layout import Column, Row, Spacer, Widget
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.pictures import Icon
from game.ui.toolkit.style import BODY, LABEL, SMALL, STRONG, TIGHT
from game.ui.toolkit.text import KeyCap, Paragraph, Text

MOST_LINES = 8


def tip_panel(tip: FirstTimeTip, on_dismiss: Handler) -> Widget:
    contents = [
        Row([Icon(tip.icon, ALLY, 24), Text(tip.title, STRONG, size=22, grow=1)], SMALL),
        Paragraph(tip.text, BODY, size=19, max_lines=MOST_LINES),
        Row([Text("Tip", LABEL), Spacer(), KeyCap(TIP), Text("Got it", LABEL, ALLY)], SMALL),
    ]
    panel = Panel(Column(contents, TIGHT), (PADDING, SMALL), fill=INK, edge=ALLY, width=SIDE_WIDTH)
    return Pressable(panel, on_dismiss, id="tip", key=TIP)
