"""A 2d10 check, term by term."""

from game.render.theme import CHOICE, PADDING, RULE, SECONDARY, TEXT, Typeface
from game.text.glossary import explain
from game.text.log import signed
from game.ui.aegis.log import sum_of
from game.ui.hud.preview_parts import EDGE, INNER, ROW
from game.ui.hud.tooltip_areas import gloss
from game.ui.toolkit.canvas import RIGHT, Canvas
from rules.aegis.actions.checks import Check

DICE = 96


def working_height(check: Check) -> float:
    return ROW * len(check.modifiers) + DICE + 12


def working(canvas: Canvas, check: Check, top: float) -> None:
    y = top + 18
    for index, (label, value) in enumerate(check.modifiers):
        colour = TEXT if index else SECONDARY
        canvas.text(label, PADDING, y, 18, colour, room=INNER - 40)
        canvas.text(signed(value) if index else str(value), EDGE, y, 18, colour, Typeface.STRONG, RIGHT)
        gloss(canvas, label, (PADDING, y - 18, INNER, ROW))
        y += ROW
    canvas.rule(PADDING, y - 14, INNER)
    canvas.text("Target number", PADDING, y + 12, 22, TEXT, Typeface.HEADING)
    canvas.text(str(check.tn), EDGE, y + 12, 22, TEXT, Typeface.DISPLAY, RIGHT)
    canvas.text(sum_of(check.bonuses), PADDING, y + 36, 16, SECONDARY, room=INNER - 72)
    canvas.text(f"2d{check.die} {signed(check.bonus)}", EDGE, y + 36, 18, TEXT, Typeface.STRONG, RIGHT)
    needed = min(max(check.tn - check.bonus, 3), 2 * check.die)
    for total in range(2, 2 * check.die + 1):
        height = 3 * (check.die - abs(total - check.die - 1)) + 1
        canvas.fill(
            (PADDING + (total - 2) * 16, y + 80 - height, 14, height), CHOICE if total >= needed else RULE
        )
    canvas.text(f"Need {needed}+", PADDING, y + 60, 16, CHOICE, Typeface.STRONG)
    canvas.rule(PADDING, y + 90, INNER)
    gloss(canvas, "Target number", (PADDING, y - 12, INNER, 30))
    bonuses = (f"{label} {signed(value)}: {explain(label, canvas.book)[1]}" for label, value in check.bonuses)
    tip = f"2d{check.die} {signed(check.bonus)}", *bonuses
    canvas.hotspot("bonuses", (PADDING, y + 18, INNER, ROW), tip=tip, pressable=False)
    gloss(canvas, "Dice curve", (PADDING, y + 42, INNER, 44))
