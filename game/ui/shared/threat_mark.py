"""A scenario's threat is shown as a word and a row of diamonds."""

from pygame import FRect

from game.engine.scenario import Scenario
from game.render.theme import ALLY, DIVIDER_COLOUR, ENEMY
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.layout import Padding, Row, Widget
from game.ui.toolkit.pictures import Drawing
from game.ui.toolkit.style import LABEL, TIGHT
from game.ui.toolkit.text import Text

THREATS = ("Low", "Medium", "High", "Extreme")
STEP, RADIUS, HEIGHT = 18, 8, 28


def threat_mark(scenario: Scenario, worded: bool = True) -> Widget:
    if scenario.lessons:
        return Padding(Text("Training", LABEL, ALLY), (TIGHT, 0))

    def paint(canvas: Canvas, box: FRect) -> None:
        for level in range(len(THREATS)):
            colour = ENEMY if level < scenario.threat else DIVIDER_COLOUR
            canvas.diamond(box.x + STEP * (level + 0.5), box.centery, RADIUS, colour)

    word = Text(THREATS[scenario.threat - 1], LABEL, ENEMY) if worded else None
    return Row([word, Drawing(paint, width=STEP * len(THREATS) + TIGHT)], gap=TIGHT, height=HEIGHT)
