"""This page lists the rules that a sheet breaks, as one that was typed by hand may."""

from game.render.theme import ENEMY
from game.ui.screens.builder.page_context import PageContext
from game.ui.toolkit.buttons import Tooltip
from game.ui.toolkit.canvas import CENTRE
from game.ui.toolkit.layout import Row, Widget
from game.ui.toolkit.lists import PagedGrid
from game.ui.toolkit.panels import Tile
from game.ui.toolkit.pictures import Icon
from game.ui.toolkit.style import MEDIUM, MUTED
from game.ui.toolkit.text import Paragraph, Text

SMALLEST_TILE = 500, 64


def broken_rules_page(context: PageContext) -> Widget:
    rules, page = context.draft.broken_rules, context.position.page
    header = Text("It can be saved as it is. Each goes as you mend it.", MUTED, size=20)
    return PagedGrid(rules, _tile, SMALLEST_TILE, page, context.show_page, header=header)


def _tile(rule: str) -> Widget:
    contents = Row([Icon("warning", ENEMY, 28), Paragraph(rule, max_lines=2, grow=1)], MEDIUM, align=CENTRE)
    return Tooltip(Tile(contents, (MEDIUM, 0), edge=ENEMY), ("Broken rule", rule), "fault")
