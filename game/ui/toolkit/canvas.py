"""A canvas draws a panel, in the pixels of a 1920×1080 screen whatever the window's size."""

import math
import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pygame
from pygame import FRect, Surface, Vector2

from game.render import svg_art
from game.render.text_runs import clusters
from game.render.theme import (
    DIVIDER_COLOUR,
    HIGHLIGHT,
    INK,
    PANEL,
    SECONDARY,
    TEXT,
    Typeface,
    ascent,
    render_text,
    rendered_width,
)
from rules.caches import bounded_cache

Box = tuple[float, float, float, float]
Point = tuple[float, float]
Tip = tuple[str, ...]
"""The heading of a tooltip, and then its paragraphs."""
Handler = Callable[[], object]
LEFT, CENTRE, RIGHT = 0, 0.5, 1
WORD = re.compile(r"\S*\d m\b\S*|\S+")
"""A number stays on one line with its metres."""
UNSPACED = re.compile("[\u0e00-\u109f\u1780-\u17ff\u2e80-\u9fff\uff00-\uffef\U00020000-\U0003ffff]")
"""The scripts that put no spaces between words: Thai to Burmese, Khmer, Chinese and Japanese."""
GEORGIAN_CAPITALS = re.compile("[\u1c90-\u1cbf]")
GREEK_STRESS = re.compile("(?<=[\u0391-\u03a9])(\u0308?)\u0301")


@dataclass(frozen=True)
class Hotspot:
    """A place that answers the pointer, and perhaps a key."""

    id: str
    box: FRect
    keys: tuple[int, ...] = ()
    tip: Tip = ()
    pressable: bool = True
    on_press: Handler | None = None


class DragArea(NamedTuple):
    """A place that follows the pointer from a click until the button is released."""

    id: str
    box: FRect
    on_drag: Callable[[Point, bool], object]
    """It is given the point, measured from the corner of the box, and whether this is the click itself."""


class ScrollArea(NamedTuple):
    """A place that the wheel or a finger scrolls."""

    box: FRect
    scroll_by: Callable[[float], object]


class Canvas:
    def __init__(self, scale: float, width: float, height: float) -> None:
        self.scale = scale
        self.width, self.height = width, height
        self.surface = Surface((math.ceil(width * scale), math.ceil(height * scale)), pygame.SRCALPHA)
        self.hotspots: list[Hotspot] = []
        self.drag_areas: list[DragArea] = []
        self.scroll_areas: list[ScrollArea] = []
        self.caret: FRect | None = None
        """Where a text field's cursor is."""
        self.solid: list[FRect] = []
        """The parts that keep the pointer from what lies beneath."""
        self.words: list[tuple[str, FRect]] = []
        """Each string drawn, and where: what a reader, or a test, sees."""

    def text(
        self,
        text: str,
        x: float,
        baseline: float,
        size: float = 18,
        colour: str = TEXT,
        face: Typeface = Typeface.BODY,
        align: float = LEFT,
        *,
        room: float = math.inf,
        tracking: float = 0,
    ) -> float:
        """Draw one line, made a little smaller and then cut short to fit its room. Return where it ends."""
        text, line, rise = _fitted_line(self.scale, text, size, colour, face, room, tracking)
        width = line.width / self.scale
        left = x - width * align
        self.surface.blit(line, (round(left * self.scale), round(baseline * self.scale) - rise))
        if text:
            self.words.append((text, FRect(left, baseline - size * 0.7, width, size * 0.75)))
        return left + width

    def label(
        self,
        text: str,
        x: float,
        baseline: float,
        colour: str = SECONDARY,
        align: float = LEFT,
        room: float = math.inf,
    ) -> float:
        return self.text(
            capitals(text), x, baseline, 16, colour, Typeface.HEADING, align, room=room, tracking=1
        )

    def fill(self, box: Box, colour: str, radius: float = 0, outline: float = 0) -> None:
        x, y, width, height = (value * self.scale for value in box)
        if width > 0:
            rect = (
                round(x),
                round(y),
                max(1, round(x + width) - round(x)),
                max(1, round(y + height) - round(y)),
            )
            thickness = max(1, round(outline * self.scale)) if outline else 0
            pygame.draw.rect(self.surface, colour, rect, thickness, round(radius * self.scale))

    def polygon(
        self,
        points: Sequence[Point],
        fill: str = "none",
        edge: str = "none",
        width: float = 1,
        opacity: float = 1,
    ) -> None:
        stroke = max(1, width * self.scale)
        local, corner = _in_pixels(self.scale, tuple(points), stroke)
        self.surface.blit(_polygon(local, fill, edge, stroke, opacity), corner)

    def plate(
        self,
        box: Box | None = None,
        accent: str | None = None,
        fill: str = PANEL,
        edge: str = DIVIDER_COLOUR,
        cut: float = 12,
    ) -> None:
        """Draw a chamfered panel, by default the whole canvas."""
        x, y, width, height = box = box or (0, 0, self.width, self.height)
        inset = 0.5 / self.scale
        outline = chamfer((x + inset, y + inset, width - 2 * inset, height - 2 * inset), cut)
        self.polygon(outline, fill, edge, opacity=0.95 if fill == PANEL else 1)
        if accent:
            self.polygon([(x, y), (x + width - cut, y), (x + width - cut + 3, y + 3), (x, y + 3)], accent)
        self.solid.append(FRect(box))

    def picture(self, surface: Surface, x: float, y: float) -> None:
        self.surface.blit(surface, (round(x * self.scale), round(y * self.scale)))

    def icon(self, name: str, x: float, y: float, colour: str = TEXT, size: float = 32) -> None:
        self.picture(svg_art.icon(name, colour, round(size * self.scale)), x, y)

    def keycap(self, key: str, x: float, y: float, lit: bool = False, align: float = LEFT) -> float:
        if not key:
            return x
        width = keycap_width(self.scale, key)
        x -= width * align
        self.fill((x, y, width, 20), INK if lit else DIVIDER_COLOUR, 3)
        self.text(key, x + width / 2, y + 16, 16, HIGHLIGHT if lit else TEXT, Typeface.HEADING, CENTRE)
        return x + width

    def diamond(self, x: float, y: float, radius: float, colour: str, text: str = "") -> None:
        """Draw a diamond. For more than one character it is stretched to a hexagon, so that they fit."""
        flat = 0.55 * radius * (len(text) > 1)
        right = [(x + flat, y - radius), (x + radius, y), (x + flat, y + radius)]
        self.polygon(
            [*right, *((2 * x - across, down) for across, down in reversed(right))], colour, INK, 1.5
        )
        self.text(text, x, y + 5, 15, INK, Typeface.DISPLAY, CENTRE, room=radius * 1.5 + flat)

    def disc(self, x: float, y: float, radius: float, colour: str) -> None:
        corners = [
            (x + radius * math.cos(i * math.tau / 24), y + radius * math.sin(i * math.tau / 24))
            for i in range(24)
        ]
        self.polygon(corners, colour, INK, 1.5)

    def die(self, face: int, x: float, y: float, lit: bool = False, size: float = 1, turn: float = 0) -> None:
        shape = ((0, -15), (13, -3), (12, 6), (0, 15), (-12, 6), (-13, -3))
        corners = [
            (x + each.x, y + each.y) for each in (Vector2(corner).rotate(turn) * size for corner in shape)
        ]
        self.polygon(corners, TEXT if lit else INK, TEXT if lit else SECONDARY, 1.2)
        self.text(str(face), x, y + 7 * size, 18 * size, INK if lit else TEXT, Typeface.HEADING, CENTRE)

    def hotspot(
        self, id: str, box: Box, keys: tuple[int, ...] = (), tip: tuple[str, ...] = (), pressable: bool = True
    ) -> None:
        self.hotspots.append(Hotspot(id, FRect(box), keys, tip, pressable))


def chamfer(box: Box, cut: float) -> list[Point]:
    x, y, width, height = box
    right, bottom = x + width, y + height
    return [(x, y), (right - cut, y), (right, y + cut), (right, bottom), (x + cut, bottom), (x, bottom - cut)]


@bounded_cache(1024)
def capitals(text: str) -> str:
    """Return text in upper case, but for the symbol of the metre."""
    text = re.sub(r"(\d) M\b", r"\1 m", text.upper())
    if text.isascii():
        return text
    # Greek capitals take no stress mark, and few fonts have capitals for Georgian, which seldom uses them.
    text = GREEK_STRESS.sub(r"\1", unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFC", GEORGIAN_CAPITALS.sub(lambda found: found[0].lower(), text))


@bounded_cache(4096)
def text_width(
    scale: float, text: str, size: float, face: Typeface = Typeface.BODY, tracking: float = 0
) -> float:
    letters = rendered_width(text, face, round(size * scale))
    # Tracked letters are drawn one by one, and each may be rounded up.
    spacing = round(tracking * scale) + 0.5 if tracking else 0
    return (letters + len(text) * spacing) / scale


def keycap_width(scale: float, key: str) -> float:
    return max(18, text_width(scale, key, 16, Typeface.HEADING) + 10)


def wrap(
    scale: float, text: str, width: float, size: float = 18, most: int = 99, face: Typeface = Typeface.BODY
) -> list[str]:
    lines = _wrapped(scale, text, width, size, face)
    return list(lines) if len(lines) <= most else [*lines[: most - 1], "…"]


@bounded_cache(512)
def _wrapped(scale: float, text: str, width: float, size: float, face: Typeface) -> tuple[str, ...]:
    lines: list[str] = []
    for paragraph in text.splitlines():
        lines.append("")
        for word in WORD.findall(paragraph):
            for index, part in enumerate(_breakable(word)):
                longer = lines[-1] + part if index else f"{lines[-1]} {part}".lstrip()
                if lines[-1] and text_width(scale, longer, size, face) > width:
                    lines.append(part)
                else:
                    lines[-1] = longer
    return tuple(lines)


def _breakable(word: str) -> list[str]:
    """Split a word where a line may end, which in an unspaced script is before any letter."""
    if not UNSPACED.search(word):
        return [word]
    parts: list[str] = []
    for letter in clusters(word):
        if not parts or (UNSPACED.match(letter) and letter[0].isalpha()):
            parts.append(letter)
        else:
            parts[-1] += letter
    return parts


@bounded_cache(512)
def _fitted_line(
    scale: float, text: str, size: float, colour: str, face: Typeface, room: float, tracking: float
) -> tuple[str, Surface, int]:
    """Return as much of a line as fits its room, the picture of that, and its rise above the baseline."""
    text = unicodedata.normalize("NFC", text)
    pixels, spacing = round(size * scale), round(tracking * scale)
    # A unit's number tells it from its fellows, so the cut comes before it.
    number = found[0] if (found := re.search(r" \d{1,3}$", text)) and room > 3 * size else ""
    line, smallest = render_text(text, face, pixels, colour, spacing), round(pixels * 0.82)
    while line.width > room * scale and len(text) > 1 + len(number):
        if pixels > smallest:
            pixels -= 1
        else:
            fitting = min(len(text) - 2, int(len(text) * room * scale / line.width))
            text = text[: max(0, fitting - len(number))].rstrip() + "…" + number
        line = render_text(text, face, pixels, colour, spacing)
    return text, line, ascent(text, face, pixels)


@bounded_cache(512)
def _in_pixels(scale: float, points: tuple[Point, ...], stroke: float) -> tuple[tuple[Point, ...], Point]:
    """Return a polygon's points in pixels from the corner of its picture, and where that corner is."""
    scaled = [(x * scale, y * scale) for x, y in points]
    left, top = (math.floor(min(axis) - stroke) for axis in zip(*scaled, strict=True))
    return tuple((round(x - left, 2), round(y - top, 2)) for x, y in scaled), (left, top)


@bounded_cache(512)
def _polygon(points: tuple[Point, ...], fill: str, edge: str, stroke: float, opacity: float) -> Surface:
    width, height = (math.ceil(max(axis) + stroke) for axis in zip(*points, strict=True))
    path = " ".join(f"{x},{y}" for x, y in points)
    paint = f'fill="{fill}" fill-opacity="{opacity}" stroke="{edge}" stroke-width="{stroke}"'
    paint += ' stroke-linejoin="round"'
    return svg_art.render_svg(
        f'<svg width="{width}" height="{height}"><path d="M{path}Z" {paint}/></svg>', (width, height)
    )
