"""A text field's lines map each place in its text to a point, and back."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from game.render.text_runs import clusters, split_runs
from game.ui.toolkit.canvas import text_width
from game.ui.toolkit.style import TextStyle


def cursor_stops(text: str) -> list[int]:
    """Return the places where a cursor may stand, which are never between a letter and its marks."""
    return [0, *accumulate(map(len, clusters(text)))]


class TextLines:
    def __init__(self, text: str, scale: float, style: TextStyle, width: float | None = None) -> None:
        """Wrap the text to `width`, if one is given. Unlike `canvas.wrap`, this keeps every space."""
        self.text, self._scale, self._style, self._wrap_width = text, scale, style, width
        self.spans: list[tuple[int, int]] = []
        """Where each line starts and ends in the text."""
        start = 0
        for paragraph in text.split("\n"):
            end = start + len(paragraph)
            self.spans += [(start, end)] if width is None else self._wrap(start, end, width)
            start = end + 1

    def of(self, text: str) -> "TextLines":
        """Return the lines of another text in the same field."""
        return self if text == self.text else TextLines(text, self._scale, self._style, self._wrap_width)

    def _wrap(self, start: int, end: int, width: float) -> Iterator[tuple[int, int]]:
        fits_to = start
        for place in self._breaks(start, end, width):
            if fits_to > start and self._width(self.text[start:place].rstrip()) > width:
                yield start, fits_to
                start = fits_to
            fits_to = place
        yield start, end

    def _breaks(self, start: int, end: int, width: float) -> Iterator[int]:
        """Yield where a line may end: after a word's spaces, or anywhere in a word too wide for a line."""
        for word in re.finditer(r"\S+\s*|\s+", self.text[start:end]):
            if self._width(word[0].rstrip()) > width:
                yield from (start + word.start() + stop for stop in cursor_stops(word[0])[1:])
            else:
                yield start + word.end()

    def _width(self, text: str) -> float:
        return text_width(self._scale, text, self._style.size, self._style.face) if text else 0

    def row_of(self, place: int) -> int:
        return bisect_right(self.spans, place, key=lambda span: span[0]) - 1

    def x_of(self, place: int, row: int) -> float:
        start, end = self.spans[row]
        line, before = self.text[start:end], self._width(self.text[start:place])
        if line and all(run.right_to_left for run in split_runs(line, self._style.face.value)):
            return self._width(line) - before
        return before

    def places(self, row: int) -> list[int]:
        """Return where the cursor may stand on a line. The end of a wrapped line is the start of the next."""
        start, end = self.spans[row]
        return [
            start + stop for stop in cursor_stops(self.text[start:end]) if self.row_of(start + stop) == row
        ]

    def place_at(self, x: float, row: int) -> int:
        """Return the place in the text that is nearest to a point."""
        row = max(0, min(row, len(self.spans) - 1))
        return min(self.places(row), key=lambda place: abs(self.x_of(place, row) - x))
