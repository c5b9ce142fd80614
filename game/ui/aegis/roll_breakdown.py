"""A preview shows a 2d10 check term by term, with the curve of the dice."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect, Surface

from game.aegis.plans.plan_types import ContestPlan
from game.render.theme import DIVIDER_COLOUR, HIGHLIGHT, SECONDARY, Typeface
from game.text.log import signed
from game.ui.aegis.log_lines import sum_of
from game.ui.hud.glossary_tips import explained, meaning
from game.ui.hud.odds_and_modifiers import PREVIEW_INNER, line, lines, modifier_list, note, total_line
from game.ui.hud.parts import FIGURE
from game.ui.toolkit.buttons import Pressable, Tooltip
from game.ui.toolkit.canvas import Canvas, Handler, text_width
from game.ui.toolkit.layout import Widget
from game.ui.toolkit.pictures import Drawing, Icon
from game.ui.toolkit.style import NOTE, STRONG, TIGHT, TextStyle
from game.ui.toolkit.text import Text
from rules.aegis.actions.checks import Check
from rules.aegis.book import Book
from rules.caches import bounded_cache

CURVE_HEIGHT, BAR_STEP, BAR_WIDTH, BAR_RISE = 42, 18, 16, 3
TERMS = TextStyle(17, Typeface.HEADING, SECONDARY)
TERMS_WIDTH = PREVIEW_INNER - 100
LOWEST_SUCCESS = 3
"""Two ones always fail."""


def check_line(check: Check, working_open: bool, toggle_working: Handler) -> Widget:
    """Return a check in one line, which is a button that opens or shuts its full working."""
    cells = line(
        Text(f"Need {_needed(check)}+", FIGURE, HIGHLIGHT),
        Text(target_number_text(check.tn, check.modifiers[1:]), TERMS, grow=1),
        Icon("more", HIGHLIGHT if working_open else SECONDARY, size=20),
    )
    return Pressable(cells, toggle_working, id="working")


def target_number_text(tn: int, modifiers: Sequence[tuple[str, int]]) -> str:
    """Return a Target Number with as many of its modifiers as fit whole."""
    terms = [f"{signed(value)} {label[0].lower()}{label[1:]}" for label, value in modifiers]
    for count in range(len(terms), 0, -1):
        rest = f" and {len(terms) - count} more" if terms[count:] else ""
        text = f"TN {tn} ({', '.join(terms[:count])}{rest})"
        if text_width(1, text, TERMS.size, TERMS.face) <= TERMS_WIDTH:
            return text
    return f"TN {tn}"


def opposed_rolls(book: Book, plan: ContestPlan) -> Widget:
    ours, theirs = (
        f"2d{each.die} {signed(each.bonus - each.tn)}"
        for each in (plan.contest.challenger, plan.contest.defender)
    )
    return explained(book, "Opposed roll", note(f"{ours} must beat their {theirs}"))


def check_sections(book: Book, check: Check | None) -> list[Widget | None]:
    if check is None:
        return []
    roll = f"2d{check.die} {signed(check.bonus)}"
    bonuses = (f"{label} {signed(value)}: {meaning(book, label)}" for label, value in check.bonuses)
    bonus_line = line(Text(sum_of(check.bonuses), NOTE, grow=1), Text(roll, STRONG))
    curve = Drawing(partial(_draw_curve, check), width=PREVIEW_INNER, height=CURVE_HEIGHT)
    dice = [
        explained(book, "Target number", total_line("Target number", str(check.tn))),
        Tooltip(bonus_line, (roll, *bonuses), "bonuses"),
        explained(book, "Dice curve", curve),
    ]
    return [modifier_list(book, check.modifiers), lines(dice)]


def _needed(check: Check) -> int:
    return min(max(check.tn - check.bonus, LOWEST_SUCCESS), 2 * check.die)


def _draw_curve(check: Check, canvas: Canvas, box: FRect) -> None:
    needed = _needed(check)
    canvas.picture(_bars(canvas.scale, check.die, needed), box.x, box.y)
    Text(f"Need {needed}+", FIGURE, HIGHLIGHT).draw(
        canvas, FRect(box.topleft, (box.width, FIGURE.line_height))
    )


@bounded_cache(32)
def _bars(scale: float, die: int, needed: int) -> Surface:
    """Return a picture with a bar for each total of two dice, in which those that pass are lit."""
    canvas = Canvas(scale, PREVIEW_INNER, CURVE_HEIGHT)
    for index, total in enumerate(range(2, 2 * die + 1)):
        height = BAR_RISE * (die - abs(total - die - 1)) + 1
        bar = index * BAR_STEP, CURVE_HEIGHT - TIGHT - height, BAR_WIDTH, height
        canvas.fill(bar, HIGHLIGHT if total >= needed else DIVIDER_COLOUR)
    return canvas.surface
