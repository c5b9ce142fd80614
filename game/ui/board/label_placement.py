"""This module finds room on the board for one frame's labels, and draws them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from itertools import chain, islice
from typing import NamedTuple

import pygame
from pygame import SRCALPHA, Rect, Surface, Vector2

from game.render.theme import INK, TEXT
from game.ui.toolkit.canvas import Point

GAP, SPEECH_GAP, PLATE_GAP = 3, 14, 30
"""A label starts a gap from its subject. Plates leave room for small labels."""
STEPS = (0, 20, 40, 65, 95, 130, 175, 230, 300, 380, 470)
"""It then tries places that are this much farther off."""
WAYS = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))
WAYS_BETWEEN = tuple(
    (x * across, y * down) for x, y in ((1, 0.5), (0.5, 1)) for across in (1, -1) for down in (1, -1)
)
PLACES_TO_COMPARE = 6
"""So many free places are tried for one whose leader line crosses no figure."""
CORE = 0.8
"""A leader line ends on this middle share of its subject."""


class Rank(IntEnum):
    """Labels choose their places in this order."""

    SMALL_PLATE = auto()
    """It goes close beside its figure, so it chooses before a large one takes that place."""
    PLATE = auto()
    EVENT = auto()
    PLAN = auto()
    DETAIL = auto()
    SPEECH = auto()
    """It gives way to all that bears on play, and always has a leader line to its speaker."""
    SCENERY = auto()


GAPS = {Rank.PLATE: PLATE_GAP, Rank.SPEECH: SPEECH_GAP}
ALWAYS_LED = (Rank.SMALL_PLATE, Rank.PLATE, Rank.SPEECH)


@dataclass
class LastPlace:
    """A label that has one of these stays where it was for as long as that is free."""

    offset: Vector2 | None = None


class _Request(NamedTuple):
    rank: Rank
    label: Surface
    subject: Rect | None
    places: Sequence[Point]
    below: bool = False
    colour: str = TEXT
    last: LastPlace | None = None


class Labels:
    """It keeps labels off figures, panels and each other. Nothing is placed until `draw` is called."""

    def __init__(self, screen: Surface, scale: float = 1, panels: Iterable[Rect] = ()) -> None:
        self.screen, self.scale = screen, scale
        self.drawn: list[Rect] = []
        self._bounds, self._panels = screen.get_rect(), list(panels)
        self._taken = list(self._panels)
        self._figures: list[Rect] = []
        self._requests: list[_Request] = []

    def avoid(self, box: Rect) -> None:
        self._taken.append(box)

    def avoid_figure(self, box: Rect) -> None:
        """Keep labels off a figure, and their leader lines too where there is a choice."""
        self.avoid(box)
        self._figures.append(box.scale_by(0.8))

    def is_free(self, box: Rect) -> bool:
        return box.collidelist(self._taken) < 0 and self._bounds.contains(box)

    def in_sight(self, pixel: Point) -> bool:
        """Return whether a pixel is on the screen, and under no panel."""
        return self._bounds.collidepoint(pixel) and Rect(pixel, (1, 1)).collidelist(self._panels) < 0

    def offer(self, label: Surface, *places: Point, rank: Rank = Rank.SCENERY) -> None:
        """Ask for a label at the first of some places that is free, or not at all."""
        self._requests.append(_Request(rank, label, None, places))

    def place(
        self,
        label: Surface,
        subject: Rect,
        *,
        places: Sequence[Point] = (),
        below: bool = False,
        colour: str = TEXT,
        rank: Rank = Rank.PLAN,
        last: LastPlace | None = None,
    ) -> None:
        """Ask for a label at one of `places`, or else as near its subject as there is room.

        One that isn't where it first asked to be has a leader line. It is left out if neither its subject nor
        any of its places is in sight.
        """
        self._requests.append(_Request(rank, label, subject, places, below, colour, last))

    def place_on(self, label: Surface, pixel: Point, rank: Rank = Rank.SCENERY) -> None:
        self.place(label, Rect(pixel, (0, 0)), places=[pixel], rank=rank)

    def draw(self) -> None:
        """Place and draw all that has been asked for."""
        pictures = []
        for request in sorted(self._requests, key=lambda request: request.rank):
            if box := self._at_own_place(request) or self._near_subject(request):
                self.avoid(box)
                self.drawn.append(box)
                pictures.append((request.label, box))
        self.screen.fblits(pictures)
        self._requests.clear()

    def _at_own_place(self, request: _Request) -> Rect | None:
        if request.last and request.last.offset is not None:
            return None
        boxes = (request.label.get_rect(center=place) for place in request.places)
        return next(filter(self.is_free, boxes), None)

    def _near_subject(self, request: _Request) -> Rect | None:
        subject, last = request.subject, request.last
        if subject is None or not any(map(self.in_sight, (subject.center, *request.places))):
            return None
        core, boxes = subject.scale_by(CORE), self._boxes_around(subject, request)
        first = next(boxes)
        if last and last.offset is not None:
            kept = request.label.get_rect(center=last.offset + subject.center)
            box = kept if self.is_free(kept) else self._best(chain([first], boxes), core)
        else:
            box = self._best(chain([first], boxes), core)
        if box and last:
            last.offset = Vector2(box.center) - subject.center
        if box and (box != first or request.places or request.rank in ALWAYS_LED):
            self._draw_leader(*_leader(box, core), request.colour)
        return box

    def _best(self, boxes: Iterable[Rect], core: Rect) -> Rect | None:
        nearest = None
        for box in islice(filter(self.is_free, boxes), PLACES_TO_COMPARE):
            nearest, line = nearest or box, _leader(box, core)
            between = (self._figures[index] for index in box.union(core).collidelistall(self._figures))
            if not any(each.clipline(line) and not each.collidepoint(core.center) for each in between):
                return box
        return nearest

    def _boxes_around(self, subject: Rect, request: _Request) -> Iterator[Rect]:
        """Yield boxes above and below a subject, then to its sides and corners, and then farther off."""
        (width, height), (x, y) = request.label.size, subject.center
        left, top, sign = x - width // 2, y - height // 2, 1 if request.below else -1
        for step in STEPS:
            gap = (GAPS.get(request.rank, GAP) + step) * self.scale + 1
            across, down = (subject.w + width) / 2 + gap, ((subject.h + height) / 2 + gap) * sign
            for right, lower in WAYS + WAYS_BETWEEN if step else WAYS:
                yield Rect(left + right * across, top + lower * down, width, height)

    def _draw_leader(self, start: Point, end: Point, colour: str) -> None:
        for paint, width in ((INK, 4), (colour, 2)):
            pygame.draw.aaline(self.screen, paint, start, end, max(1, round(width * self.scale)))
            pygame.draw.aacircle(self.screen, paint, end, (width / 2 + 1.5) * self.scale)


def _leader(label: Rect, subject: Rect) -> tuple[Point, Point]:
    """Return the shortest line from a label to its subject."""
    start = _nearest_in(label.inflate(-6, -6), subject.center)
    return start, _nearest_in(subject, start)


def _nearest_in(box: Rect, point: Point) -> Point:
    return min(max(point[0], box.left), box.right), min(max(point[1], box.top), box.bottom)


def column(labels: list[Surface], gap: int) -> Surface:
    """Join several labels into one, so that they stay together."""
    size = max(each.width for each in labels), sum(each.height + gap for each in labels) - gap
    stack, y = Surface(size, SRCALPHA), 0
    for each in labels:
        stack.blit(each, ((stack.width - each.width) // 2, y))
        y += each.height + gap
    return stack
