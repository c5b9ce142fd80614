"""Places on a panel that explain themselves when hovered."""

from collections.abc import Sequence

from game.text.glossary import explain
from game.ui.toolkit.canvas import Box, Canvas, leading, text_width


def gloss(canvas: Canvas, term: str, box: Box) -> None:
    canvas.hotspot(f"term:{term}", box, tip=explain(term, canvas.book), pressable=False)


def gloss_each(
    canvas: Canvas, terms: Sequence[str], lines: Sequence[str], x: float, baseline: float, size: float
) -> None:
    """For terms that were joined up and wrapped into `lines`. One may run on into the next line."""
    text, end = " ".join(lines), 0
    for term in terms:
        start = text.find(term, end)
        if start < 0:
            return
        end, offset = start + len(term), 0
        for row, line in enumerate(lines):
            left, right = (text_width(canvas.scale, line[: max(0, at - offset)], size) for at in (start, end))
            if right > left:
                top = baseline - size + row * leading(size)
                gloss(canvas, term, (x + left, top, right - left, leading(size)))
            offset += len(line) + 1
