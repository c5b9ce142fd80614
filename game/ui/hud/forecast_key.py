"""The key says what the forecast's marks on the board mean."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.render.theme import ENEMY
from game.ui.board.threatened_cells import safe_tile, threatened_tile
from game.ui.hud.control_hints import Hints, hints_panel
from game.ui.hud.parts import CUT
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.layout import Column, Row, Widget
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.pictures import Drawing
from game.ui.toolkit.style import MEDIUM, NOTE, TIGHT
from game.ui.toolkit.text import Text

MARK_WIDTH, ROW_HEIGHT, TILE_OPACITY = 34, 23, 0.6


def hints_with_key(hints: Hints) -> Widget:
    marks: dict[str, Callable[[Canvas, FRect], None]] = {
        "Safe from all in sight": partial(_draw_tile, True),
        "In an enemy's reach": partial(_draw_tile, False),
        "Where an enemy will go": _draw_way,
    }
    lines = [
        Row([Drawing(paint, width=MARK_WIDTH, height=ROW_HEIGHT), Text(words, NOTE)], height=ROW_HEIGHT)
        for words, paint in marks.items()
    ]
    key = Panel(Column(lines, gap=0), (MEDIUM, TIGHT), cut=CUT)
    return Column([key, hints_panel(hints)], gap=TIGHT)


def _draw_tile(safe: bool, canvas: Canvas, box: FRect) -> None:
    pixels = round(box.height * canvas.scale)
    tile = safe_tile(pixels, TILE_OPACITY) if safe else threatened_tile(pixels, TILE_OPACITY / 2)
    canvas.picture(tile, box.centerx - box.height / 2, box.top)


def _draw_way(canvas: Canvas, box: FRect) -> None:
    x, y = box.midright
    for back in (30, 21):
        canvas.disc(x - back, y, 3.5, ENEMY)
    canvas.polygon([(x, y), (x - 14, y - 7), (x - 14, y + 7)], ENEMY)
