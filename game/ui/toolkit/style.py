"""Spacing steps, text styles and colours give every screen the same look."""

from typing import NamedTuple

from game.render.theme import ALLY, DIVIDER_COLOUR, ENEMY, INK, PANEL, SECONDARY, TEXT, Typeface, mix_colours

TIGHT, SMALL, MEDIUM, LARGE, WIDE, HUGE = 4, 8, 12, 16, 24, 32
"""The steps of a gap or of padding."""

SELECTED_FILL = mix_colours(ALLY, INK, 0.84)
RAISED_FILL = mix_colours(DIVIDER_COLOUR, INK, 0.4)
OPAQUE_FILL = mix_colours(PANEL, INK, 0.1)
"""For a panel of small print, behind which the backdrop would otherwise show."""
WARNING_TEXT = mix_colours(ENEMY, TEXT, 0.42)


class TextStyle(NamedTuple):
    size: float
    face: Typeface = Typeface.BODY
    colour: str = TEXT
    capitals: bool = False
    tracking: float = 0
    line_spacing: float = 1.33

    @property
    def line_height(self) -> float:
        return round(self.size * self.line_spacing)


TITLE = TextStyle(40, Typeface.DISPLAY, capitals=True, line_spacing=1.1)
NAME = TextStyle(28, Typeface.DISPLAY, capitals=True, line_spacing=1.1)
BUTTON = TextStyle(26, Typeface.DISPLAY, capitals=True, tracking=1, line_spacing=1.1)
SUBHEADING = TextStyle(22, Typeface.HEADING)
LABEL = TextStyle(16, Typeface.HEADING, SECONDARY, capitals=True, tracking=1)
BODY = TextStyle(18)
STRONG = TextStyle(18, Typeface.STRONG)
MUTED = TextStyle(18, colour=SECONDARY)
NOTE = TextStyle(16, colour=SECONDARY)
