"""This module finds each label on a map a place where it hides no other."""

import math
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from game.printing.blocks import BLACK, HAIR, THIN, WHITE, Block, Placed, Point, Shape

Box = tuple[float, float, float, float]
"""A box is its left, top, right and bottom."""
DOT = 0.45
NEAR, FAR = 20, 90


class MapLabel(NamedTuple):
    at: Point
    block: Block
    pinned: bool = False
    """A pinned label marks its very spot, which no other label may cover."""


def place_labels(labels: Sequence[MapLabel], size: Point) -> tuple[list[Placed], list[Box]]:
    """Return what to draw, with a line back from any label that had to move, and the room that it takes."""
    pins = {each.at: _dot(each.at) for each in labels if each.pinned}
    taken: list[Box] = []
    trails: list[Box] = []
    leaders: list[Placed] = []
    blocks: list[Placed] = []
    for at, block, pinned in sorted(labels, key=lambda each: each.pinned):
        barred = [*taken, *trails, *(dot for place, dot in pins.items() if place != at)]
        near, far = ((box_at(spot, block, size) for spot in _spiral(at, reach)) for reach in (NEAR, FAR))
        in_view = (each for each in near if not any(overlaps(dot, taken, 0) for dot in _trail(at, each)))
        box = next(
            (each for each in chain(in_view, far) if not overlaps(each, barred)), box_at(at, block, size)
        )
        taken.append(box)
        blocks.append((box[0], box[1], block))
        if not overlaps(_dot(at), [box]) or (pinned and math.dist(_middle(box), at) > 1):
            trails += _trail(at, box)[:NEAR]
            leaders.append((0, 0, Shape((at, _middle(box)), THIN, closed=False)))
            leaders.append((*at, Shape(ring(DOT, 12), HAIR, WHITE, BLACK)))
    return leaders + blocks, taken


def box_at(centre: Point, block: Block, size: Point) -> Box:
    """Return the box of a block centred here, moved in from the edge if need be."""
    left = max(0, min(centre[0] - block.width / 2, size[0] - block.width))
    top = max(0, min(centre[1] - block.height / 2, size[1] - block.height))
    return left, top, left + block.width, top + block.height


def overlaps(box: Box, others: Iterable[Box], gap: float = 0.15) -> bool:
    left, top, right, bottom = box[0] - gap, box[1] - gap, box[2] + gap, box[3] + gap
    return any(left < r and x < right and top < b and y < bottom for x, y, r, b in others)


def ring(radius: float, sides: int) -> tuple[Point, ...]:
    turns = (math.tau * each / sides for each in range(sides + 1))
    return tuple((radius * math.cos(each), radius * math.sin(each)) for each in turns)


def _spiral(at: Point, reach: int) -> Iterable[Point]:
    yield at
    for radius in range(4, reach, 2):
        yield from ((at[0] + across, at[1] + down) for across, down in ring(radius, max(24, 2 * radius)))


def _trail(at: Point, box: Box) -> list[Box]:
    """Return points along the line from a place to its label."""
    x, y = _middle(box)
    steps = math.ceil(math.dist(at, (x, y)))
    shares = (step / steps for step in range(1, steps))
    return [_dot((at[0] + (x - at[0]) * share, at[1] + (y - at[1]) * share), 0) for share in shares]


def _dot(at: Point, radius: float = DOT) -> Box:
    return at[0] - radius, at[1] - radius, at[0] + radius, at[1] + radius


def _middle(box: Box) -> Point:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
