"""Each pace has its own style of line, so that hue is not the only sign."""

from game.ui.board.line_drawing import Pen
from rules.terms import Pace


def pace_pen(pace: Pace, colour: str, scale: float, width: float = 2.6) -> Pen:
    """Return a pace's pen: Run is dashed, Sprint is dotted and the rest are solid."""
    if pace is Pace.SPRINT:
        return Pen(colour, width * 1.55 * scale, 0, width * 3.6 * scale)
    return Pen(colour, width * scale, width * 4 * scale, width * 3.4 * scale if pace is Pace.RUN else 0)
