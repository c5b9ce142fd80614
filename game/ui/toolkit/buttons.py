"""These widgets answer the pointer or a key."""

from dataclasses import KW_ONLY, dataclass

from pygame import FRect

from game.render.theme import DISABLED, DIVIDER_COLOUR, HIGHLIGHT, INK, SECONDARY, TEXT
from game.ui.toolkit.canvas import CENTRE, Canvas, Handler, Hotspot, Tip, capitals
from game.ui.toolkit.input.key_labels import key_name
from game.ui.toolkit.layout import Padding, Row, Size, Widget, Wrapper
from game.ui.toolkit.style import BUTTON, LABEL, STRONG
from game.ui.toolkit.text import Text

BUTTON_HEIGHT, SMALL_BUTTON_HEIGHT = 48, 34


@dataclass(eq=False, kw_only=True)
class Interactive(Widget):
    """What everything that can be pressed has in common."""

    id: str = ""
    key: int | None = None
    tip: Tip = ()

    def add_hotspot(self, canvas: Canvas, box: FRect, on_press: Handler | None) -> None:
        keys = (self.key,) if self.key else ()
        canvas.hotspots.append(Hotspot(self.id, FRect(box), keys, self.tip, on_press=on_press))


@dataclass(eq=False)
class Pressable(Interactive):
    """Any widget, as a button. A button or a tooltip inside it comes first."""

    child: Widget
    on_press: Handler | None

    def content_size(self, scale: float, room: float) -> Size:
        return self.child.measure(scale, room)

    def draw(self, canvas: Canvas, box: FRect) -> None:
        self.child.draw(canvas, box)
        self.add_hotspot(canvas, box, self.on_press)


@dataclass(eq=False)
class Tooltip(Wrapper):
    """Any widget, which explains itself when it is hovered or has the focus."""

    tip: Tip
    id: str = ""

    def draw(self, canvas: Canvas, box: FRect) -> None:
        self.child.draw(canvas, box)
        canvas.hotspots.append(Hotspot(self.id, FRect(box), tip=self.tip, pressable=False))


@dataclass(eq=False)
class Shortcut(Widget):
    """A key that has no button. Put it in a `Stack`, where it leaves no gap."""

    key: int
    on_press: Handler | None
    id: str = ""

    def draw(self, canvas: Canvas, box: FRect) -> None:
        canvas.hotspots.append(Hotspot(self.id, FRect(), (self.key,), on_press=self.on_press))


@dataclass(eq=False)
class Button(Interactive):
    """A large button, which shows its key."""

    label: str
    on_press: Handler | None
    _: KW_ONLY
    primary: bool = False
    dimmed: bool = False
    """Whether it looks unavailable. It can still be pressed, so that its handler may say why."""

    def _caption(self) -> Widget:
        name = key_name(self.key) if self.key and not self.dimmed else ""
        # A single character is already as the keyboard prints it, and the capital of ß is SS.
        name = name if len(name) == 1 else capitals(name)
        key = Text(name, LABEL._replace(capitals=False), INK if self._lit else SECONDARY) if name else None
        colour = INK if self._lit else DISABLED if self.dimmed else TEXT
        return Padding(Row([Text(self.label, BUTTON, colour, grow=1), key], gap=10), (18, 0))

    @property
    def _lit(self) -> bool:
        return self.primary and not self.dimmed

    def content_size(self, scale: float, room: float) -> Size:
        return self._caption().measure(scale)[0], BUTTON_HEIGHT

    def draw(self, canvas: Canvas, box: FRect) -> None:
        fill, edge = (HIGHLIGHT, HIGHLIGHT) if self._lit else (INK, DIVIDER_COLOUR)
        canvas.plate((box.x, box.y, box.width, box.height), fill=fill, edge=edge, cut=8)
        self._caption().draw(canvas, box)
        self.add_hotspot(canvas, box, self.on_press)


@dataclass(eq=False)
class SmallButton(Interactive):
    label: str | Widget
    """Words, or a symbol such as an `Arrow`."""
    on_press: Handler | None
    _: KW_ONLY
    meaning: str = ""
    """The text of a tooltip that the label heads, in place of a `tip`."""
    selected: bool = False
    dimmed: bool = False
    """Whether it looks unavailable. It can still be pressed, so that its handler may say why."""

    def __post_init__(self) -> None:
        colour = INK if self.selected else DISABLED if self.dimmed else TEXT
        label = self.label
        self._face = Text(label, STRONG, colour, align=CENTRE) if isinstance(label, str) else label
        if self.meaning and isinstance(label, str):
            self.tip = label, self.meaning

    def content_size(self, scale: float, room: float) -> Size:
        return self._face.measure(scale)[0] + 24, SMALL_BUTTON_HEIGHT

    def constant_height(self) -> float:
        return SMALL_BUTTON_HEIGHT

    def draw(self, canvas: Canvas, box: FRect) -> None:
        fill, edge = (TEXT, TEXT) if self.selected else (INK, DIVIDER_COLOUR)
        canvas.plate((box.x, box.y, box.width, box.height), fill=fill, edge=edge, cut=6)
        self._face.draw(canvas, box.inflate(-10, 0))
        self.add_hotspot(canvas, box, self.on_press)
