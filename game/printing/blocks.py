"""This module defines what can be put on a page, and ways to set one block beside another."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from game.printing.fonts import TextStyle

BLACK, MID, PALE, WHITE = 0, 150, 220, 255
HAIR, THIN, THICK = 0.12, 0.2, 0.45
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
Point = tuple[float, float]
Ink = int | str
"""An ink is a grey, or a colour as #RRGGBB."""


class Text(NamedTuple):
    """Text is placed by the left end of its baseline."""

    text: str
    style: TextStyle


class Shape(NamedTuple):
    points: tuple[Point, ...]
    weight: float = THIN
    grey: Ink = BLACK
    fill: Ink | None = None
    closed: bool = True
    dash: float = 0


class Tick(NamedTuple):
    size: float
    crossed: bool = False
    shaded: bool = False


class Picture(NamedTuple):
    file: bytes
    """These are the bytes of a PNG or a JPEG."""
    width: float
    height: float


Mark = Text | Shape | Tick | Picture


class Block(NamedTuple):
    width: float = 0
    height: float = 0
    parts: tuple["Placed", ...] = ()

    def marks(self, x: float = 0, y: float = 0) -> Iterator[tuple[float, float, Mark]]:
        for across, down, part in self.parts:
            if isinstance(part, Block):
                yield from part.marks(x + across, y + down)
            else:
                yield x + across, y + down, part

    def within(self, width: float, height: float, align: float = CENTRE) -> "Block":
        """Return this block aligned in a larger one."""
        return Block(width, height, (((width - self.width) * align, (height - self.height) / 2, self),))

    def padded(self, above: float, below: float = 0) -> "Block":
        return Block(self.width, above + self.height + below, ((0, above, self),))

    def over(self, *marks: Mark) -> "Block":
        """Return this block with marks drawn beneath it."""
        return self._replace(parts=(*((0, 0, mark) for mark in marks), *self.parts))


Placed = tuple[float, float, Block | Mark]


def stack(blocks: Iterable[Block], gap: float = 0, align: float = LEFT) -> Block:
    kept = [each for each in blocks if each.height]
    width, y = max((each.width for each in kept), default=0), 0.0
    parts = []
    for each in kept:
        parts.append(((width - each.width) * align, y, each))
        y += each.height + gap
    return Block(width, max(0, y - gap), tuple(parts))


def beside(blocks: Iterable[Block], gap: float = 0, align: float = CENTRE) -> Block:
    kept = [each for each in blocks if each.width]
    height, x = max((each.height for each in kept), default=0), 0.0
    parts = []
    for each in kept:
        parts.append((x, (height - each.height) * align, each))
        x += each.width + gap
    return Block(max(0, x - gap), height, tuple(parts))


def flow(blocks: Iterable[Block], width: float, gap: float, leading: float) -> Block:
    """Set blocks side by side, on as many lines as it takes."""
    lines: list[list[Block]] = [[]]
    x = 0.0
    for each in blocks:
        if lines[-1] and x + each.width > width:
            lines.append([])
            x = 0
        lines[-1].append(each)
        x += each.width + gap
    return stack((beside(line, gap) for line in lines), leading)


def rule(width: float, weight: float = HAIR, grey: int = MID) -> Shape:
    return Shape(((0, 0), (width, 0)), weight, grey, closed=False)


def corners(width: float, height: float, chamfer: float = 0) -> tuple[Point, ...]:
    if not chamfer:
        return (0, 0), (width, 0), (width, height), (0, height)
    return (
        (chamfer, 0),
        (width, 0),
        (width, height - chamfer),
        (width - chamfer, height),
        (0, height),
        (0, chamfer),
    )
