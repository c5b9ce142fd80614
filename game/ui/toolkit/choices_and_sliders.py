"""These widgets show a value and let the player change it."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import Enum
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from pygame import FRect

from game.render.theme import DIVIDER_COLOUR, HIGHLIGHT, INK, SECONDARY, TEXT
from game.ui.toolkit.arrow import Arrow
from game.ui.toolkit.buttons import Pressable, SmallButton
from game.ui.toolkit.canvas import CENTRE, Canvas, DragArea, Point
from game.ui.toolkit.layout import Column, Composite, Row, Widget, Wrapper
from game.ui.toolkit.panels import Panel, Tile
from game.ui.toolkit.pictures import Drawing, Meter
from game.ui.toolkit.style import BUTTON, MEDIUM, NAME, SMALL, STRONG, SUBHEADING, TIGHT
from game.ui.toolkit.text import Text

T = TypeVar("T")
STEP_BUTTON_WIDTH = 48


class Option(NamedTuple, Generic[T]):
    value: T
    label: str
    meaning: str = ""
    """The text of its tooltip."""
    colour: str = TEXT
    """The colour of its label on a tab that isn't chosen."""


def option_id(group: str, value: object) -> str:
    """Return the id of one of a group of widgets, such as "light:dark"."""
    return f"{group}:{value.name if isinstance(value, Enum) and not isinstance(value, str) else value}"


@dataclass(eq=False)
class Choices(Composite, Generic[T]):
    """A row of small buttons of equal width, of which one is chosen."""

    options: Sequence[Option[T]]
    chosen: T | None
    on_choose: Callable[[T], object]
    id: str = ""

    def compose(self) -> Widget:
        buttons = [
            SmallButton(
                option.label,
                partial(self.on_choose, option.value),
                id=option_id(self.id, option.value),
                meaning=option.meaning,
                selected=option.value == self.chosen,
                grow=1,
            )
            for option in self.options
        ]
        return Row(buttons, gap=TIGHT)


@dataclass(eq=False)
class Tabs(Choices[T]):
    """The large buttons that choose among a screen's pages."""

    id: str = "tab"
    tab_width: float = 170
    """The least width of a tab, while there is room."""

    def compose(self) -> Widget:
        return Row([self._tab(option) for option in self.options], gap=6)

    def _tab(self, option: Option[T]) -> Widget:
        fill, edge, colour = (
            (HIGHLIGHT, HIGHLIGHT, INK)
            if option.value == self.chosen
            else (INK, DIVIDER_COLOUR, option.colour)
        )
        label = Text(option.label, BUTTON, colour, align=CENTRE)
        return Pressable(
            Panel(label, (MEDIUM, 0), fill=fill, edge=edge, cut=8, height=46, min_width=self.tab_width),
            partial(self.on_choose, option.value),
            id=option_id(self.id, option.value),
            tip=(option.label, option.meaning) if option.meaning else (),
        )


@dataclass(eq=False)
class Toggle(Composite):
    """An Off button and an On button."""

    on: bool
    on_change: Callable[[bool], object]
    id: str = ""
    meaning: str = ""

    def compose(self) -> Widget:
        options = [Option("off", "Off"), Option("on", "On", self.meaning)]
        return Choices(
            options, "on" if self.on else "off", lambda value: self.on_change(value == "on"), self.id
        )


@dataclass(eq=False)
class Stepper(Composite):
    """A value between a − and a + button, which pass -1 and 1 to `on_step`."""

    value: str | Widget
    on_step: Callable[[int], object]
    id: str = ""
    share: float | None = None
    """If given, a bar under the value is filled this far."""

    def compose(self) -> Widget:
        middle = Text(self.value, STRONG, align=CENTRE) if isinstance(self.value, str) else self.value
        if self.share is not None:
            middle = Column([Wrapper(middle, grow=1), Meter(self.share)], gap=0)
        less, more = (
            SmallButton(
                label, partial(self.on_step, way), id=option_id(self.id, way), width=STEP_BUTTON_WIDTH
            )
            for label, way in (("−", -1), ("+", 1))
        )
        return Row([less, Wrapper(middle, grow=1), more])


@dataclass(eq=False)
class Carousel(Composite):
    """The name of one thing among many, between arrows that pass -1 and 1 to `on_step`."""

    name: str
    on_step: Callable[[int], object]
    noun: str
    """What kind of thing it is, for the arrows' tooltips."""
    id: str = ""

    def compose(self) -> Widget:
        plate = Tile(Text(self.name, NAME, align=CENTRE), (TIGHT, 0), cut=6, grow=1)
        return Row(
            [self._arrow(-1, "Previous"), plate, self._arrow(1, "Next")], TIGHT, height=STEP_BUTTON_WIDTH
        )

    def _arrow(self, way: int, word: str) -> Widget:
        step, id = partial(self.on_step, way), option_id(self.id, way)
        return SmallButton(Arrow(way), step, id=id, tip=(f"{word} {self.noun}",), width=STEP_BUTTON_WIDTH)


@dataclass(eq=False)
class Slider(Composite):
    """A number that is set by clicking or dragging along a bar, or by the buttons at its ends."""

    value: int
    on_change: Callable[[int], object]
    _: KW_ONLY
    low: int = 0
    high: int = 100
    step: int = 1
    label: str = ""
    id: str = ""

    def compose(self) -> Widget:
        share = (self.value - self.low) / max(1, self.high - self.low)
        track = Drawing(self._draw_track)
        return Stepper(track, lambda way: self._set(self.value + way * self.step), self.id, share)

    def _draw_track(self, canvas: Canvas, box: FRect) -> None:
        Text(self.label or str(self.value), STRONG, align=CENTRE).draw(canvas, box)
        area = FRect(box.x, box.y, box.width, box.height + SMALL)
        canvas.drag_areas.append(DragArea(self.id, area, partial(self._slide, box.width)))

    def _slide(self, length: float, point: Point, starting: bool) -> None:
        self._set(self.low + round(point[0] / length * (self.high - self.low) / self.step) * self.step)

    def _set(self, value: int) -> None:
        value = min(self.high, max(self.low, value))
        if value != self.value:
            self.on_change(value)


@dataclass(eq=False)
class FormRow(Composite):
    """A control with its name at the left."""

    label: str
    control: Widget
    label_width: float = 152

    def compose(self) -> Widget:
        label = Text(self.label, SUBHEADING, SECONDARY, size=20, width=self.label_width)
        return Row([label, Wrapper(self.control, grow=1)], gap=MEDIUM)
