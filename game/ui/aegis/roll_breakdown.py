"""A preview shows a 2d10 check term by term, with the curve of the dice."""

from functools import partial

from pygame import FRect, Surface

from game.render.theme import DIVIDER_COLOUR, HIGHLIGHT
from game.text.log import signed
from game.ui.aegis.log_lines import sum_of
from game.ui.hud.glossary_tips import explained, meaning
from game.ui.hud.odds_and_modifiers import line, lines, modifier_list, total_line
from game.ui.hud.parts import FIGURE, SIDE_INNER
from game.ui.toolkit.buttons import Tooltip
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.layout import Widget
from game.ui.toolkit.pictures import Drawing
from game.ui.toolkit.style import NOTE, STRONG, TIGHT
from game.ui.toolkit.text import Text
from rules.aegis.actions.checks import Check
from rules.aegis.book import Book
from rules.caches import bounded_cache

CURVE_HEIGHT, BAR_STEP, BAR_WIDTH, BAR_RISE = 42, 16, 14, 3
LOWEST_SUCCESS = 3
"""Two ones always fail."""


def check_sections(book: Book, check: Check | None) -> list[Widget | None]:
    if check is None:
        return []
    roll = f"2d{check.die} {signed(check.bonus)}"
    bonuses = (f"{label} {signed(value)}: {meaning(book, label)}" for label, value in check.bonuses)
    bonus_line = line(Text(sum_of(check.bonuses), NOTE, grow=1), Text(roll, STRONG))
    curve = Drawing(partial(_draw_curve, check), width=SIDE_INNER, height=CURVE_HEIGHT)
    dice = [
        explained(book, "Target number", total_line("Target number", str(check.tn))),
        Tooltip(bonus_line, (roll, *bonuses), "bonuses"),
        explained(book, "Dice curve", curve),
    ]
    return [modifier_list(book, check.modifiers), lines(dice)]


def _draw_curve(check: Check, canvas: Canvas, box: FRect) -> None:
    needed = min(max(check.tn - check.bonus, LOWEST_SUCCESS), 2 * check.die)
    canvas.picture(_bars(canvas.scale, check.die, needed), box.x, box.y)
    Text(f"Need {needed}+", FIGURE, HIGHLIGHT).draw(
        canvas, FRect(box.topleft, (box.width, FIGURE.line_height))
    )


@bounded_cache(32)
def _bars(scale: float, die: int, needed: int) -> Surface:
    """Return a picture with a bar for each total of two dice, in which those that pass are lit."""
    canvas = Canvas(scale, SIDE_INNER, CURVE_HEIGHT)
    for index, total in enumerate(range(2, 2 * die + 1)):
        height = BAR_RISE * (die - abs(total - die - 1)) + 1
        bar = index * BAR_STEP, CURVE_HEIGHT - TIGHT - height, BAR_WIDTH, height
        canvas.fill(bar, HIGHLIGHT if total >= needed else DIVIDER_COLOUR)
    return canvas.surface
