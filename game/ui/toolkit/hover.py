"""These are drawn over whatever has the focus or is under the pointer."""

from game.render.theme import HIGHLIGHT, INK, PADDING, SECONDARY, TEXT, WHITE
from game.ui.toolkit.canvas import Canvas, Tip, chamfer
from game.ui.toolkit.layout import Column, Widget
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.pictures import Drawing
from game.ui.toolkit.style import SUBHEADING
from game.ui.toolkit.text import Paragraph, Text

TOOLTIP_WIDTH = 340
RING_MARGIN = 5
"""How far the focus ring stands out from what it surrounds."""


def focus_ring(width: float, height: float) -> Widget:
    def paint(canvas: Canvas, _: object) -> None:
        outline = chamfer((3, 3, canvas.width - 6, canvas.height - 6), min(9, height / 5))
        canvas.polygon(outline, edge=INK, width=5.5)
        canvas.polygon(outline, edge=WHITE, width=3)

    return Drawing(paint, width=width + 2 * RING_MARGIN, height=height + 2 * RING_MARGIN)


def highlight(width: float, height: float) -> Widget:
    outline = chamfer((1, 1, width - 2, height - 2), min(8, height / 6))
    return Drawing(
        lambda canvas, _: canvas.polygon(outline, WHITE, WHITE, 1.5, opacity=0.08), width=width, height=height
    )


def tooltip_panel(tip: Tip) -> Widget:
    paragraphs = [Paragraph(text, colour=SECONDARY if index else TEXT) for index, text in enumerate(tip[1:])]
    contents = Column([Text(tip[0], SUBHEADING), *paragraphs], gap=0)
    return Panel(contents, (PADDING, 10, PADDING, 11), fill=INK, edge=HIGHLIGHT, cut=8, width=TOOLTIP_WIDTH)
