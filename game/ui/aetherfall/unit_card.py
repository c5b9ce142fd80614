"""An Aetherfall card adds the ladders of Wounds and Exhaustion."""

from functools import partial

from pygame import FRect

from game.aetherfall.view import AetherfallView
from game.engine.card_and_action_types import Ladder
from game.render.theme import ALLY, DISABLED, DIVIDER_COLOUR, ENEMY, HIGHLIGHT, TEXT, WHITE, Typeface
from game.ui.hud.glossary_tips import explained
from game.ui.hud.parts import with_minus
from game.ui.hud.unit_card import unit_card
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.layout import Column, Grid, Row, Widget
from game.ui.toolkit.pictures import Drawing
from game.ui.toolkit.style import LABEL, LARGE, STRONG, TIGHT, TextStyle
from game.ui.toolkit.text import Text

TIER_COLOURS = (ALLY, HIGHLIGHT, ENEMY, ENEMY)
TIER_NAME = TextStyle(15, Typeface.HEADING)


def aetherfall_card(view: AetherfallView, unit: int, colour: str) -> Widget:
    card = view.card(unit)
    ladders = [explained(view.book, ladder.label, _ladder(ladder)) for ladder in card.ladders]
    return unit_card(view.book, card, colour, Column(ladders, gap=TIGHT) if ladders else None)


def _ladder(ladder: Ladder) -> Widget:
    """Return a ladder whose tiers empty from the left, with the present tier named in colour."""
    full, colour = ladder.per_tier * len(ladder.tiers), TIER_COLOURS[ladder.tier]

    def draw_points(tier: int, canvas: Canvas, box: FRect) -> None:
        step = box.width / ladder.per_tier
        for point in range(ladder.per_tier):
            lost = tier * ladder.per_tier + point < full - ladder.left
            pip = box.x + step * point, box.y, max(1, step - 2), box.height
            canvas.fill(pip, DIVIDER_COLOUR if lost else colour, outline=1 if lost else 0)

    tiers = []
    for tier, (name, penalty) in enumerate(ladder.tiers):
        words = with_minus(f"{name} {penalty}") if penalty else name
        caption = Text(words, TIER_NAME, colour if tier == ladder.tier else DISABLED)
        tiers.append(Column([Drawing(partial(draw_points, tier), height=LARGE), caption], gap=3))
    figures = Text(with_minus(f"{ladder.left}/{full}"), STRONG, WHITE)
    heading = Row([Text(ladder.label, LABEL, TEXT, grow=1), figures])
    return Column([heading, Grid(tiers, len(tiers), gap=TIGHT)], gap=2)
