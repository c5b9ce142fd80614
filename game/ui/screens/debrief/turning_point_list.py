"""Each of a battle's turning points is a sentence, with a button that shows it in the replay."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import pygame

from game.match.turning_points import MOST, MomentKind, TurningPoint
from game.render.theme import ENEMY
from game.ui.toolkit.buttons import Pressable
from game.ui.toolkit.canvas import CENTRE, Handler
from game.ui.toolkit.layout import Column, Responsive, Row, Widget
from game.ui.toolkit.panels import Tile
from game.ui.toolkit.pictures import Icon
from game.ui.toolkit.style import LABEL, MEDIUM, MUTED, RAISED_FILL, SMALL, STRONG, TIGHT
from game.ui.toolkit.text import Heading, KeyCap, Paragraph, Text

TALLEST_ROW = 88
ICONS = {
    MomentKind.FALL: "skull",
    MomentKind.RESCUE: "treat",
    MomentKind.LONG_SHOT: "aim",
    MomentKind.SURE_MISS: "warning",
    MomentKind.MANY_KILLS: "burst",
    MomentKind.AREA_KILLS: "grenade",
    MomentKind.OBJECTIVE: "done",
    MomentKind.SWING: "command",
    MomentKind.KILL: "fire",
    MomentKind.HIT: "fire",
}


def turning_point_list(
    moments: Sequence[TurningPoint], colours: Mapping[str, str], on_watch: Callable[[TurningPoint], None]
) -> Widget:
    """Return a list that takes the spare height of its column."""

    def rows(width: float, height: float) -> Widget:
        row_height = min(TALLEST_ROW, (height + TIGHT) / MOST - TIGHT)
        tiles = [
            _row(number, moment, colours[moment.side], partial(on_watch, moment), row_height)
            for number, moment in enumerate(moments, 1)
        ]
        return Column(tiles, TIGHT)

    body = Responsive(rows, grow=1) if moments else Text("Nothing happened that changed the battle.", MUTED)
    return Column([Heading("Turning points"), body], SMALL, grow=1)


def _row(number: int, moment: TurningPoint, colour: str, watch: Handler, height: float) -> Widget:
    key = pygame.K_0 + number
    words = [
        Text(f"Round {moment.when.round}", LABEL, height=18),
        Paragraph(moment.sentence, STRONG._replace(line_spacing=1.2), max_lines=2),
    ]
    button = Tile(Row([Text("Watch", STRONG), KeyCap(key)], SMALL), (MEDIUM, 0), fill=RAISED_FILL, height=34)
    icon = Icon(ICONS[moment.kind], ENEMY if moment.kind is MomentKind.FALL else colour)
    row = Row([icon, Column(words, 0, justify=CENTRE, grow=1), button], MEDIUM)
    return Pressable(Tile(row, (MEDIUM, 0)), watch, id=f"moment:{number}", key=key, height=height)
