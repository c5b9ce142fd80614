"""A widget measures itself, and rows, columns and grids give each child its box."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from pygame import FRect

from game.ui.toolkit.canvas import CENTRE, Canvas, Point
from game.ui.toolkit.style import SMALL

Size = tuple[float, float]
Insets = float | tuple[float, float] | tuple[float, float, float, float]
"""One figure for every side, or (across, down), or (left, top, right, bottom)."""
START, END = 0, 1
ROUNDING = 0.01
"""Boxes hold single-precision floats, so what was measured to fit may be out by this much."""


@dataclass(kw_only=True, eq=False)
class Widget:
    """A part of a panel. A new kind of widget overrides `content_size` and `draw`."""

    width: float | None = None
    height: float | None = None
    min_width: float = 0
    max_width: float = math.inf
    grow: float = 0
    """Its share of the room that the other children of its row or column leave."""
    _sizes: dict[tuple[float, float], Size] = field(default_factory=dict, init=False, repr=False)

    def measure(self, scale: float, room: float = math.inf) -> Size:
        """Return the size that the widget wants, when it can be no wider than `room`."""
        if self.width is not None:
            if self.height is not None:
                return self.width, self.height
            room = self.width
        room = min(room, self.max_width)
        if (size := self._sizes.get((scale, room))) is None:
            width, height = self.content_size(scale, room)
            size = self._sizes[scale, room] = (
                min(max(width, self.min_width), room) if self.width is None else self.width,
                height if self.height is None else self.height,
            )
        return size

    def content_size(self, scale: float, room: float) -> Size:
        return 0, 0

    def constant_height(self) -> float | None:
        """Return the height of the contents if it is the same at any width, which spares measuring them."""
        return None

    def draw(self, canvas: Canvas, box: FRect) -> None:
        raise NotImplementedError


Children = Sequence[Widget | None]


def render(scale: float, widget: Widget, size: Size | None = None) -> Canvas:
    """Draw a widget on a new canvas, of the widget's own size unless one is given."""
    width, height = size or widget.measure(scale)
    canvas = Canvas(scale, width, height)
    widget.draw(canvas, FRect(0, 0, width, height))
    return canvas


@dataclass(eq=False)
class Spacer(Widget):
    """Empty room, which takes all that is spare unless it has a width or a height."""

    def __post_init__(self) -> None:
        if self.width is None and self.height is None:
            self.grow = self.grow or 1

    def draw(self, canvas: Canvas, box: FRect) -> None:
        pass


@dataclass(eq=False)
class Container(Widget):
    children: Children

    def __post_init__(self) -> None:
        self.shown = [child for child in self.children if child is not None]


@dataclass(eq=False)
class Row(Container):
    """Children side by side. If they don't fit, the widest of those with no `width` give way."""

    gap: float = SMALL
    align: float | None = None
    """Where each child sits from top to bottom. With None it is stretched, or centred if it has a height."""
    justify: float = START
    """Where the children sit when none of them grows."""

    def content_size(self, scale: float, room: float) -> Size:
        if not self.shown:
            return 0, 0
        growing = [child for child in self.shown if child.grow]
        share = max((child.measure(scale)[0] / child.grow for child in growing), default=0)
        wanted = (
            sum(share * child.grow if child.grow else child.measure(scale)[0] for child in self.shown)
            + self._gaps
        )
        widths = self._widths(scale, min(wanted, room))
        return wanted, max(
            _height(child, scale, width) for child, width in zip(self.shown, widths, strict=True)
        )

    def constant_height(self) -> float | None:
        tallest = 0.0
        for child in self.shown:
            if (height := child.constant_height() if child.height is None else child.height) is None:
                return None
            tallest = max(tallest, height)
        return tallest

    @property
    def _gaps(self) -> float:
        return self.gap * (len(self.shown) - 1)

    def _widths(self, scale: float, room: float) -> list[float]:
        widths = [0 if child.grow else child.measure(scale)[0] for child in self.shown]
        spare = room - self._gaps - sum(widths)
        if spare >= -ROUNDING:
            return _share_out(self.shown, widths, spare)
        flexible = sorted(
            (widths[index], index) for index, child in enumerate(self.shown) if child.width is None
        )
        left = max(0, spare + sum(width for width, _ in flexible))
        for done, (width, index) in enumerate(flexible):
            widths[index] = min(width, left / (len(flexible) - done))
            left -= widths[index]
        return widths

    def draw(self, canvas: Canvas, box: FRect) -> None:
        widths = self._widths(canvas.scale, box.width)
        x = box.x + max(0, box.width - self._gaps - sum(widths)) * self.justify
        for child, width in zip(self.shown, widths, strict=True):
            height = box.height
            if self.align is not None or child.height is not None:
                height = min(height, _height(child, canvas.scale, width))
            y = box.y + (box.height - height) * (CENTRE if self.align is None else self.align)
            child.draw(canvas, FRect(x, y, width, height))
            x += width + self.gap


@dataclass(eq=False)
class Column(Container):
    """Children from top to bottom."""

    gap: float = SMALL
    align: float | None = None
    """Where each child sits from left to right. With None it is stretched, unless it has a width."""
    justify: float = START
    """Where the children sit when none of them grows."""
    spread: bool = False
    """Whether spare room goes into the gaps, rather than before or after the children."""

    def content_size(self, scale: float, room: float) -> Size:
        if not self.shown:
            return 0, 0
        widths, heights = zip(*(child.measure(scale, room) for child in self.shown), strict=True)
        return max(widths), sum(heights) + self.gap * (len(heights) - 1)

    def draw(self, canvas: Canvas, box: FRect) -> None:
        heights = [0 if child.grow else _height(child, canvas.scale, box.width) for child in self.shown]
        room = box.height - self.gap * (len(heights) - 1)
        heights = _share_out(self.shown, heights, room - sum(heights))
        spare, gap = max(0, room - sum(heights)), self.gap
        if self.spread and len(heights) > 1:
            spare, gap = 0, gap + spare / (len(heights) - 1)
        y = box.y + spare * self.justify
        for child, height in zip(self.shown, heights, strict=True):
            width = box.width
            if self.align is not None or child.width is not None or child.max_width < width:
                width = min(width, child.measure(canvas.scale, width)[0])
            child.draw(canvas, FRect(box.x + (box.width - width) * (self.align or START), y, width, height))
            y += height + gap


def _height(child: Widget, scale: float, width: float) -> float:
    height = child.constant_height() if child.height is None else child.height
    return child.measure(scale, width)[1] if height is None else height


def _share_out(children: Sequence[Widget], lengths: list[float], spare: float) -> list[float]:
    if spare <= 0 or not (shares := sum([child.grow for child in children])):
        return lengths
    return [length + spare * child.grow / shares for child, length in zip(children, lengths, strict=True)]


@dataclass(eq=False)
class Grid(Container):
    """Children in cells of one size, each as tall as the tallest child."""

    columns: int
    gap: float = SMALL
    row_gap: float | None = None
    rows: int | None = None
    """If given, the grid's height is shared among this many rows, however few are filled."""
    downwards: bool = False
    """Whether a column is filled before the next is begun."""

    @property
    def _row_count(self) -> int:
        return self.rows or max(1, math.ceil(len(self.shown) / self.columns))

    @property
    def _row_gap(self) -> float:
        return self.gap if self.row_gap is None else self.row_gap

    def _cell_size(self, scale: float, room: float) -> Size:
        sizes = [child.measure(scale, (room + self.gap) / self.columns - self.gap) for child in self.shown]
        return max((size[0] for size in sizes), default=0), max((size[1] for size in sizes), default=0)

    def content_size(self, scale: float, room: float) -> Size:
        width, height = self._cell_size(scale, room)
        return (
            (width + self.gap) * self.columns - self.gap,
            (height + self._row_gap) * self._row_count - self._row_gap,
        )

    def draw(self, canvas: Canvas, box: FRect) -> None:
        across = (box.width + self.gap) / self.columns
        if self.rows:
            down = (box.height + self._row_gap) / self.rows
        else:
            down = self._cell_size(canvas.scale, box.width)[1] + self._row_gap
        for index, child in enumerate(self.shown):
            if self.downwards:
                column, row = divmod(index, self._row_count)
            else:
                row, column = divmod(index, self.columns)
            child.draw(
                canvas,
                FRect(box.x + across * column, box.y + down * row, across - self.gap, down - self._row_gap),
            )


def cells_that_fit(room: Size, cell: Size, gap: float) -> tuple[int, int]:
    """Return how many columns and rows of cells fit the room, which is at least one of each."""
    columns, rows = (max(1, int((room[axis] + gap) // (cell[axis] + gap))) for axis in (0, 1))
    return columns, rows


@dataclass(eq=False)
class Flow(Container):
    """Children side by side, running on to a new line as words do."""

    gap: float = SMALL
    upwards: bool = False
    """Whether the first line is at the bottom."""

    def _lines(self, scale: float, room: float) -> Column:
        lines: list[list[Widget]] = []
        used = 0.0
        for child in self.shown:
            width = child.measure(scale)[0]
            if not lines or used + width > room + ROUNDING:
                lines.append([])
                used = 0
            lines[-1].append(child)
            used += width + self.gap
        rows = [Row(line, self.gap) for line in lines]
        return Column(rows[::-1] if self.upwards else rows, self.gap)

    def content_size(self, scale: float, room: float) -> Size:
        return self._lines(scale, room).measure(scale, room)

    def draw(self, canvas: Canvas, box: FRect) -> None:
        self._lines(canvas.scale, box.width).draw(canvas, box)


@dataclass(eq=False)
class Stack(Container):
    """Children in one box, each drawn over the one before."""

    def content_size(self, scale: float, room: float) -> Size:
        sizes = [child.measure(scale, room) for child in self.shown]
        return max((size[0] for size in sizes), default=0), max((size[1] for size in sizes), default=0)

    def draw(self, canvas: Canvas, box: FRect) -> None:
        first = len(canvas.hotspots)
        for child in self.shown:
            # The pointer finds the earliest hotspot, so those on top go first.
            beneath = canvas.hotspots[first:]
            del canvas.hotspots[first:]
            child.draw(canvas, box)
            canvas.hotspots += beneath


@dataclass(eq=False)
class Wrapper(Widget):
    """A widget that adds something to one child."""

    child: Widget

    def content_size(self, scale: float, room: float) -> Size:
        return self.child.measure(scale, room)

    def draw(self, canvas: Canvas, box: FRect) -> None:
        self.child.draw(canvas, box)


@dataclass(eq=False)
class Padding(Wrapper):
    padding: Insets = SMALL

    def _sides(self) -> tuple[float, ...]:
        if not isinstance(self.padding, tuple):
            return (self.padding,) * 4
        return self.padding * 2 if len(self.padding) == 2 else self.padding

    def content_size(self, scale: float, room: float) -> Size:
        left, top, right, bottom = self._sides()
        width, height = self.child.measure(scale, max(0, room - left - right))
        return width + left + right, height + top + bottom

    def draw(self, canvas: Canvas, box: FRect) -> None:
        left, top, right, bottom = self._sides()
        size = max(0, box.width - left - right), max(0, box.height - top - bottom)
        self.child.draw(canvas, FRect((box.x + left, box.y + top), size))


@dataclass(eq=False)
class Align(Wrapper):
    """A child at its own size, at a corner, the middle of an edge or the centre of the box."""

    anchor: Point = (CENTRE, CENTRE)

    def draw(self, canvas: Canvas, box: FRect) -> None:
        width, height = self.child.measure(canvas.scale, box.width)
        x, y = box.x + (box.width - width) * self.anchor[0], box.y + (box.height - height) * self.anchor[1]
        self.child.draw(canvas, FRect(x, y, width, height))


@dataclass(eq=False)
class Responsive(Widget):
    """Contents that depend on the width and height that they get. Give it a size, or let it grow."""

    build: Callable[[float, float], Widget]

    def draw(self, canvas: Canvas, box: FRect) -> None:
        self.build(box.width, box.height).draw(canvas, box)


@dataclass(eq=False)
class Composite(Widget):
    """A widget that is made of others. A subclass overrides `compose`."""

    _composed: Widget | None = field(default=None, init=False, repr=False)

    def compose(self) -> Widget:
        raise NotImplementedError

    @property
    def _contents(self) -> Widget:
        if self._composed is None:
            self._composed = self.compose()
        return self._composed

    def content_size(self, scale: float, room: float) -> Size:
        return self._contents.measure(scale, room)

    def constant_height(self) -> float | None:
        return self._contents.constant_height() if self._contents.height is None else self._contents.height

    def draw(self, canvas: Canvas, box: FRect) -> None:
        self._contents.draw(canvas, box)


def split_columns(box: FRect, *widths: float | None, gap: float = SMALL) -> list[FRect]:
    """Cut a box into columns. Those whose width is None share what the others leave."""
    return [FRect(x, box.y, width, box.height) for x, width in _split(box.x, box.width, widths, gap)]


def split_rows(box: FRect, *heights: float | None, gap: float = SMALL) -> list[FRect]:
    """Cut a box into rows. Those whose height is None share what the others leave."""
    return [FRect(box.x, y, box.width, height) for y, height in _split(box.y, box.height, heights, gap)]


def _split(
    start: float, whole: float, lengths: Sequence[float | None], gap: float
) -> list[tuple[float, float]]:
    spare = max(0, whole - gap * (len(lengths) - 1) - sum(length or 0 for length in lengths))
    spans = []
    for length in lengths:
        spans.append((start, spare / lengths.count(None) if length is None else length))
        start += spans[-1][1] + gap
    return spans
