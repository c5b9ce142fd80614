"""These widgets show words."""

import sys
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass

from pygame import FRect

from game.render.theme import DIVIDER_COLOUR, HIGHLIGHT, TEXT, Typeface
from game.ui.toolkit.canvas import CENTRE, LEFT, Canvas, Tip, capitals, keycap_width, text_width, wrap
from game.ui.toolkit.input.key_labels import key_name
from game.ui.toolkit.layout import ROUNDING, Children, Column, Composite, Row, Size, Spacer, Widget
from game.ui.toolkit.pictures import Divider
from game.ui.toolkit.style import BODY, LABEL, MEDIUM, NOTE, TIGHT, TextStyle

CAP_HEIGHT = 0.7
"""The height of a capital letter, as a share of the size of the type."""


@dataclass(eq=False)
class Text(Widget):
    """One line, centred from top to bottom. If it doesn't fit, it is made a little smaller and then cut."""

    text: str
    style: TextStyle = BODY
    colour: str | None = None
    _: KW_ONLY
    size: float | None = None
    align: float = LEFT

    def __post_init__(self) -> None:
        if self.size is not None and self.size != self.style.size:
            self.style = self.style._replace(size=self.size)
        if self.style.capitals:
            self.text = capitals(self.text)

    def width_of(self, scale: float, text: str) -> float:
        return text_width(scale, text, self.style.size, self.style.face, self.style.tracking)

    def content_size(self, scale: float, room: float) -> Size:
        return self.width_of(scale, self.text), self.style.line_height

    def constant_height(self) -> float | None:
        return self.style.line_height

    def draw(self, canvas: Canvas, box: FRect) -> None:
        self._draw_line(canvas, self.text, box)

    def _draw_line(self, canvas: Canvas, line: str, box: FRect) -> None:
        style = self.style
        if line and box.width > 0:
            canvas.text(
                line,
                box.x + box.width * self.align,
                box.centery + round(style.size * CAP_HEIGHT / 2),
                style.size,
                self.colour or style.colour,
                style.face,
                self.align,
                room=box.width + ROUNDING,
                tracking=style.tracking,
            )


@dataclass(eq=False, kw_only=True)
class Paragraph(Text):
    """Text that wraps. It ends in an ellipsis after `max_lines`, or when its box is full."""

    max_lines: int = sys.maxsize
    terms: Mapping[str, Tip] | None = None
    """The tooltip of each phrase that has one, in the order in which they come."""

    def constant_height(self) -> None:
        return None

    def _lines(self, scale: float, width: float, most: int) -> list[str]:
        size, face = self.style.size, self.style.face
        lines = wrap(scale, self.text, width + ROUNDING, size, sys.maxsize, face)
        if len(lines) > most:
            last = wrap(scale, lines[most - 1], width - size, size, face=face) or [""]
            lines[most - 1 :] = [last[0].rstrip(".,:;") + "…"]
        return lines

    def content_size(self, scale: float, room: float) -> Size:
        lines = self._lines(scale, room, self.max_lines)
        return max((self.width_of(scale, line) for line in lines), default=0), self.style.line_height * len(
            lines
        )

    def draw(self, canvas: Canvas, box: FRect) -> None:
        step = self.style.line_height
        lines = self._lines(
            canvas.scale, box.width, min(self.max_lines, max(1, int(box.height / step + ROUNDING)))
        )
        boxes = [FRect(box.x, box.y + step * row, box.width, step) for row in range(len(lines))]
        for line, line_box in zip(lines, boxes, strict=True):
            self._draw_line(canvas, line, line_box)
        if self.terms:
            self._mark_terms(canvas, self.terms, lines, boxes)

    def _mark_terms(
        self, canvas: Canvas, terms: Mapping[str, Tip], lines: list[str], boxes: list[FRect]
    ) -> None:
        """Give each term a hotspot on every line that it runs over."""
        text, end = " ".join(lines), 0
        for term, tip in terms.items():
            start = text.find(term, end)
            if start < 0:
                return
            end, offset = start + len(term), 0
            for line, box in zip(lines, boxes, strict=True):
                left, right = (
                    self.width_of(canvas.scale, line[: max(0, at - offset)]) for at in (start, end)
                )
                if right > left:
                    x = box.x + (box.width - self.width_of(canvas.scale, line)) * self.align + left
                    canvas.hotspot(
                        f"term:{term}", (x, box.y, right - left, box.height), tip=tip, pressable=False
                    )
                offset += len(line) + 1


@dataclass(eq=False)
class Heading(Composite):
    """The label of a section, with a note at the right and a line beneath."""

    text: str
    note: str = ""
    colour: str = HIGHLIGHT

    def compose(self) -> Widget:
        return Column([_label_and_note(self.text, self.colour, self.note), Divider()], gap=2)


@dataclass(eq=False)
class Section(Composite):
    """Controls under a label, which has a note at the right."""

    label: str
    contents: Children
    note: str = ""

    def compose(self) -> Widget:
        return Column([_label_and_note(self.label, HIGHLIGHT, self.note), *self.contents], TIGHT)


def _label_and_note(label: str, colour: str, note: str) -> Widget:
    return Row([Text(label, LABEL, colour), Spacer(), Text(note, NOTE)], gap=MEDIUM / 2)


@dataclass(eq=False)
class Badge(Widget):
    """A word or two on a small patch of colour."""

    text: str
    fill: str = DIVIDER_COLOUR
    colour: str = TEXT

    def content_size(self, scale: float, room: float) -> Size:
        return text_width(scale, self.text, 15, Typeface.HEADING) + 12, 20

    def draw(self, canvas: Canvas, box: FRect) -> None:
        canvas.fill((box.x, box.centery - 10, box.width, 20), self.fill, 3)
        canvas.text(
            self.text, box.centerx, box.centery + 5, 15, self.colour, Typeface.HEADING, CENTRE, room=box.width
        )


@dataclass(eq=False)
class KeyCap(Widget):
    """A key, as the device in hand names it, or any name. It is empty if the device has no such key."""

    key: int | str
    lit: bool = False

    @property
    def name(self) -> str:
        return self.key if isinstance(self.key, str) else key_name(self.key)

    def content_size(self, scale: float, room: float) -> Size:
        return keycap_width(scale, self.name) if self.name else 0, 20

    def draw(self, canvas: Canvas, box: FRect) -> None:
        canvas.keycap(self.name, box.x, box.centery - 10, self.lit)
