"""The bonus list shows how each of a side's bonus goals stands."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game.engine.bonus_progress import BonusProgress, grade_for
from game.engine.components import BonusState
from game.engine.scenario import BonusKind
from game.render.theme import DISABLED, HIGHLIGHT, SECONDARY, TEXT
from game.text.bonus_text import GRADING, bonus_rule
from game.ui.hud.parts import FIGURE, LINE
from game.ui.shared.grade_marks import grade_mark
from game.ui.toolkit.buttons import Tooltip
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.layout import Column, Row, Widget
from game.ui.toolkit.pictures import Drawing
from game.ui.toolkit.style import BODY, LABEL, MEDIUM, NOTE, SMALL, WARNING_TEXT, TextStyle
from game.ui.toolkit.text import Text

MARK_RADIUS, CROSS_RADIUS = 7, 5
ENDING = "The battle ends as soon as it is won, so see to the bonuses first."


def bonus_list(rows: Sequence[BonusProgress], scored: bool = True, style: TextStyle = BODY) -> Widget:
    """Return a checklist. Unless it is `scored`, it only says what the bonuses are."""
    return Column([_bonus_row(row, scored, style) for row in rows], gap=0)


def bonuses_in_play(rows: Sequence[BonusProgress]) -> Widget | None:
    """Return a compact checklist, under the grade that a win would now have."""
    if not (grade := grade_for(rows)):
        return None
    heading = Row([Text("Bonus", LABEL, grow=1), Text("So far", NOTE), grade_mark(grade)], SMALL, height=LINE)
    tip = f"A win now would be {grade.label}", GRADING, ENDING
    return Column([Tooltip(heading, tip, "grade"), bonus_list(rows, style=NOTE)], gap=0)


def _bonus_row(row: BonusProgress, scored: bool, style: TextStyle) -> Widget:
    failed = row.state is BonusState.FAILED
    verdict = "Met" if row.met else "Failed" if failed else _score(row)
    colour = HIGHLIGHT if row.met else WARNING_TEXT if failed else SECONDARY
    cells = [
        Drawing(partial(_draw_mark, row.state, scored and row.on_course), width=MEDIUM),
        Text(row.title, style, DISABLED if failed else TEXT, grow=1),
        Text(verdict, FIGURE, colour, size=style.size) if scored else None,
    ]
    tip = row.title, bonus_rule(row.bonus), _standing(row) if scored else GRADING
    return Tooltip(Row(cells, gap=10, height=LINE), tip, "bonus")


def _score(row: BonusProgress) -> str:
    if row.kind is BonusKind.QUICK:
        left = row.need - max(row.have, 1)
        return f"{left} more" if left else "Last round"
    if row.kind is BonusKind.UNHARMED:
        return f"{row.have} lost" if row.need else "So far"
    return f"{row.have} / {row.need}"


def _standing(row: BonusProgress) -> str:
    if row.state is not BonusState.OPEN:
        return "It has been met." if row.met else "It has been failed."
    if row.on_course:
        return "It would count if you won now, but it can still be lost."
    unseen = " What happens out of your sight is added at the end."
    secret = row.kind in (BonusKind.ELIMINATE, BonusKind.DESTROY_LURES)
    return f"It would not count if you won now.{unseen if secret else ''}"


def _draw_mark(state: BonusState, on_course: bool, canvas: Canvas, box: FRect) -> None:
    """Draw a diamond that is empty, half full while on course, or full once met; or else a cross."""
    x, y = box.center
    if state is BonusState.FAILED:
        for rise in (-CROSS_RADIUS, CROSS_RADIUS):
            canvas.polygon(
                [(x - CROSS_RADIUS, y - rise), (x + CROSS_RADIUS, y + rise)], edge=WARNING_TEXT, width=2
            )
        return
    left, top = (x - MARK_RADIUS, y), (x, y - MARK_RADIUS)
    right, bottom = (x + MARK_RADIUS, y), (x, y + MARK_RADIUS)
    if on_course:
        canvas.polygon(
            [left, top, right, bottom] if state is BonusState.MET else [left, right, bottom], HIGHLIGHT
        )
    canvas.polygon([left, top, right, bottom], edge=HIGHLIGHT, width=1.5)
