"""This gives a tooltip to a place on a canvas, for screens that do not yet build widgets."""

from game.text.glossary import explain
from game.ui.toolkit.canvas import Box, Canvas


def gloss(canvas: Canvas, term: str, box: Box) -> None:
    canvas.hotspot(f"term:{term}", box, tip=explain(term, canvas.book), pressable=False)
