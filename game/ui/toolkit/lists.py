"""These widgets show more than fits at once, by pages or by scrolling."""

import math
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import partial
from typing import Generic, TypeVar

import pygame
from pygame import FRect

from game.render.theme import DIVIDER_COLOUR, HIGHLIGHT, INK, SECONDARY, TEXT
from game.ui.toolkit.buttons import SMALL_BUTTON_HEIGHT, Pressable, SmallButton
from game.ui.toolkit.canvas import CENTRE, Canvas, DragArea, Point, ScrollArea
from game.ui.toolkit.choices_and_sliders import Option, option_id
from game.ui.toolkit.layout import Column, Composite, Grid, Row, Size, Spacer, Widget, Wrapper, cells_that_fit
from game.ui.toolkit.panels import Tint
from game.ui.toolkit.pictures import Drawing
from game.ui.toolkit.style import LABEL, MEDIUM, MUTED, SMALL, STRONG, TIGHT
from game.ui.toolkit.text import Text

T = TypeVar("T")
PAGER_WIDTH = 290
SCROLL_BAR_WIDTH = 24
ARROW_STEP = 0.8
"""The share of a scrolling area's height that one press of an arrow moves it by."""


def page_count(items: int, per_page: int) -> int:
    return max(1, math.ceil(items / per_page))


def page_of(items: Sequence[T], page: int, per_page: int) -> Sequence[T]:
    return items[page * per_page : (page + 1) * per_page]


@dataclass(eq=False)
class Pager(Composite):
    """Previous and Next buttons, which go round. With a single page it is blank."""

    page: int
    pages: int
    on_page: Callable[[int], object]
    id: str = "page"
    page_keys: bool = True
    """Whether Page Up and Page Down work it, which they can for only one pager on a screen."""

    def compose(self) -> Widget:
        if self.pages <= 1:
            return Spacer(width=0, height=SMALL_BUTTON_HEIGHT)
        position = Text(f"{self.page + 1} of {self.pages}", MUTED, align=CENTRE, grow=1)
        previous = self._button("Previous", -1, pygame.K_PAGEUP)
        return Row([previous, position, self._button("Next", 1, pygame.K_PAGEDOWN)], gap=TIGHT)

    def _button(self, label: str, way: int, key: int) -> Widget:
        page = (self.page + way) % self.pages
        return SmallButton(
            label,
            partial(self.on_page, page),
            id=option_id(self.id, page),
            key=key if self.page_keys else None,
            width=104,
        )


@dataclass(eq=False)
class PagedGrid(Widget, Generic[T]):
    """As many cells as fit the box, with a pager. Only the items on the page are made into widgets."""

    items: Sequence[T]
    cell: Callable[[T], Widget]
    min_cell: Size
    page: int
    on_page: Callable[[int], object]
    _: KW_ONLY
    header: Widget | None = None
    """If given, this shares a row above the grid with the pager. Otherwise the pager is below."""
    footer: Widget | None = None
    """What shares the row below the grid with the pager."""
    showing: int | None = None
    """The index of an item whose page is shown in place of `page`."""
    gap: float = SMALL
    id: str = "page"
    page_keys: bool = True

    def draw(self, canvas: Canvas, box: FRect) -> None:
        beside = self.header or self.footer or Spacer()
        bar_height = max(
            SMALL_BUTTON_HEIGHT, beside.measure(canvas.scale, box.width - PAGER_WIDTH - MEDIUM)[1]
        )
        columns, rows = cells_that_fit((box.width, box.height - bar_height - MEDIUM), self.min_cell, self.gap)
        per_page = columns * rows
        pages = page_count(len(self.items), per_page)
        page = min(self.page if self.showing is None else self.showing // per_page, pages - 1)
        size = min(PAGER_WIDTH, box.width), SMALL_BUTTON_HEIGHT
        pager = Pager(page, pages, self.on_page, self.id, self.page_keys, width=size[0], height=size[1])
        bar = Row([Wrapper(beside, grow=1), pager if pages > 1 else None], gap=MEDIUM, height=bar_height)
        cells = [self.cell(item) for item in page_of(self.items, page, per_page)]
        grid = Grid(cells, columns, self.gap, rows=rows, grow=1)
        Column([bar, grid] if self.header else [grid, bar], gap=MEDIUM).draw(canvas, box)


@dataclass(eq=False)
class ListBox(Composite, Generic[T]):
    """Lines of which one is chosen. An option's `meaning` is shown at the right of its line."""

    options: Sequence[Option[T]]
    chosen: T | None
    on_choose: Callable[[T], object]
    id: str = ""

    def compose(self) -> Widget:
        return Column([self._line(option) for option in self.options], gap=TIGHT)

    def _line(self, option: Option[T]) -> Widget:
        chosen = option.value == self.chosen
        label = Text(option.label, STRONG, INK if chosen else option.colour, size=20, grow=1)
        note = Text(option.meaning, LABEL, INK if chosen else SECONDARY) if option.meaning else None
        line = Tint(Row([label, note]), padding=(MEDIUM, 0), fill=TEXT if chosen else INK)
        return Pressable(
            line, partial(self.on_choose, option.value), id=option_id(self.id, option.value), height=36
        )


@dataclass(eq=False)
class Scroll(Wrapper):
    """A view of a tall child, moved by the wheel, a finger or its bar. Give it a height, or let it grow."""

    offset: float
    on_scroll: Callable[[float], object]
    id: str = "scroll"

    def draw(self, canvas: Canvas, box: FRect) -> None:
        if self.child.measure(canvas.scale, box.width)[1] <= box.height + 1:
            self.child.draw(canvas, box)
            return
        view = FRect(box.x, box.y, box.width - SCROLL_BAR_WIDTH - TIGHT, box.height)
        length = self.child.measure(canvas.scale, view.width)[1]
        offset = max(0, min(self.offset, length - view.height))

        def scroll_to(wanted: float) -> None:
            self.on_scroll(max(0, min(wanted, length - view.height)))

        inner = Canvas(canvas.scale, view.width, view.height)
        self.child.draw(inner, FRect(0, -offset, view.width, length))
        _paste(canvas, inner, view)
        canvas.scroll_areas.append(ScrollArea(FRect(box), lambda distance: scroll_to(offset + distance)))
        bar = ScrollBar(offset, view.height, length, scroll_to, view.height * ARROW_STEP, self.id)
        bar.draw(canvas, FRect(box.right - SCROLL_BAR_WIDTH, box.y, SCROLL_BAR_WIDTH, box.height))


def _paste(canvas: Canvas, inner: Canvas, view: FRect) -> None:
    """Copy one canvas into a box of another, with those of its words and hotspots that are in sight."""
    canvas.picture(inner.surface, view.x, view.y)
    words = ((text, box.move(view.topleft)) for text, box in inner.words)
    canvas.words += [(text, box) for text, box in words if view.top <= box.top and box.bottom <= view.bottom]
    for spot in inner.hotspots:
        visible = spot.box.move(view.topleft).clip(view)
        if visible or spot.keys:
            canvas.hotspots.append(replace(spot, box=visible))
    areas = (area._replace(box=area.box.move(view.topleft)) for area in inner.drag_areas)
    canvas.drag_areas += [area for area in areas if view.contains(area.box)]


@dataclass(eq=False)
class ScrollBar(Composite):
    """A bar that shows which part of a whole is in view, in any unit, with an arrow at each end."""

    offset: float
    visible: float
    whole: float
    on_scroll: Callable[[float], object]
    step: float = 1
    id: str = "scroll"
    on_track: Callable[[float], object] | None = None
    """If given, it is told the place under the pointer on the track, and `on_scroll` serves the arrows."""

    def compose(self) -> Widget:
        up, down = (
            self._arrow(-1, self.offset > 0),
            self._arrow(1, self.offset + self.visible < self.whole - 0.5),
        )
        return Column([up, Drawing(self._draw_track, grow=1), down], gap=TIGHT, width=SCROLL_BAR_WIDTH)

    def _arrow(self, way: int, more: bool) -> Widget:
        def paint(canvas: Canvas, box: FRect) -> None:
            x, y = box.center
            corners = [(x - 9, y - 5 * way), (x + 9, y - 5 * way), (x, y + 6 * way)]
            canvas.polygon(corners, HIGHLIGHT if more else DIVIDER_COLOUR, INK)

        arrow = Drawing(paint, height=SCROLL_BAR_WIDTH)
        move = partial(self.on_scroll, self.offset + way * self.step)
        return Pressable(arrow, move, id=option_id(self.id, way)) if more else arrow

    def _draw_track(self, canvas: Canvas, box: FRect) -> None:
        x, unit = box.centerx, box.height / self.whole
        canvas.fill((x - 5, box.y - 2, 10, box.height + 4), INK, 5)
        canvas.fill((x - 3, box.y, 6, box.height), DIVIDER_COLOUR, 3)
        canvas.fill((x - 3, box.y + unit * self.offset, 6, max(6, unit * self.visible)), HIGHLIGHT, 3)

        def drag(point: Point, starting: bool) -> None:
            if self.on_track:
                self.on_track(point[1] / unit)
            else:
                self.on_scroll(point[1] / unit - self.visible / 2)

        canvas.drag_areas.append(DragArea(self.id, FRect(box), drag))
