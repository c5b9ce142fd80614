"""This module draws boxes to tick, lines to write on, and boxes that show a number."""

from collections.abc import Sequence

from game.printing.blocks import CENTRE, THIN, Block, Shape, Tick, beside, corners, flow, rule, stack
from game.printing.fonts import BODY, FIGURE, LABEL, SMALL
from game.printing.text_blocks import line

LARGE, LITTLE = 2.9, 2.2
GROUP, GAP = 5, 0.7
MAX_BOXES = 400
"""House rules can ask for more boxes than a page holds."""
STAT_BOX_HEIGHT = 12.5


def ticks(count: int, crossed: int, width: float, size: float = LARGE, shaded: bool = False) -> Block:
    """Return boxes in fives, with the first `crossed` of them crossed."""
    if count > MAX_BOXES:
        return flow((line(f"{count - crossed} left", BODY), blank(min(width, 14))), width, 1, 0)
    boxes = [tick(index < crossed, size, shaded) for index in range(count)]
    group = max(1, min(GROUP, int(width // size)))
    return flow((beside(boxes[start : start + group]) for start in range(0, count, group)), width, GAP, GAP)


def tick(crossed: bool = False, size: float = LARGE, shaded: bool = False) -> Block:
    return Block(size, size, ((0, 0, Tick(size, crossed, shaded)),))


def blank(width: float, height: float = 4) -> Block:
    return Block(width, height, ((0, height, rule(width, THIN)),))


def _stat_box(label: str, figure: Block | str, width: float, note: str = "") -> Block:
    body = line(figure, FIGURE) if isinstance(figure, str) else figure
    body = beside((body, line(note, SMALL)), 1)
    content = stack((line(label.upper(), LABEL), body.within(body.width, max(body.height, 7))), align=CENTRE)
    height = max(STAT_BOX_HEIGHT, content.height + 2)
    return content.within(width, height).over(Shape(corners(width, height, 1.8), 0.3))


def stat_boxes(figures: Sequence[tuple[str, Block | str, str]], width: float) -> Block:
    """Return a row of boxes, each with a label, a figure and a note. They share the width by need."""
    needs = []
    for label, figure, note in figures:
        body = line(figure, FIGURE) if isinstance(figure, str) else figure
        needs.append(max(9, line(label.upper(), LABEL).width, body.width + line(note, SMALL).width + 1) + 2)
    gap = 1.3
    spare = (width - sum(needs) - gap * (len(needs) - 1)) / len(needs)
    made = (
        _stat_box(label, figure, need + max(0, spare), note)
        for (label, figure, note), need in zip(figures, needs, strict=True)
    )
    return flow(made, width + 0.01, gap, gap)
