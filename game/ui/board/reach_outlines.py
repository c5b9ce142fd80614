"""This module outlines and tints how far a unit can go at each pace."""

from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface

from game.engine.view import ReachRing, View
from game.grid.cells import Cell
from game.grid.terrain import DECIMETRES, GROUND, Mask, Terrain
from game.render.projection import LIFT
from game.render.theme import REACH
from game.ui.board.camera import FAR
from game.ui.board.label_chips import chip
from game.ui.board.label_placement import Labels
from game.ui.board.line_drawing import Points, Stroke, stroke, wash
from game.ui.board.pace_line_styles import pace_pen
from game.ui.toolkit.canvas import Point
from rules.caches import bounded_cache
from rules.terms import Pace

WASHES = {
    Pace.WALK: ("#2FB0FF", 0.3),
    Pace.CRAWL: ("#2FB0FF", 0.3),
    Pace.BURROW: ("#2FB0FF", 0.3),
    Pace.DRIVE: ("#2FB0FF", 0.3),
    Pace.JUMP: ("#2FB0FF", 0.3),
    Pace.RUN: ("#0A5FA8", 0.36),
}
LABEL_SIDES = {Pace.RUN: (0, 1), Pace.SPRINT: (1, -0.3)}
LABELLED_ZOOM = 16
LABEL_PLACES = 16
FULL_WASH, FAINTEST_WASH = 12, 0.4
"""A wash that reaches more metres than this is fainter, or it would drown the screen and hide the fog."""
WASH_PIXELS = 900
"""The greatest side of a wash as it is painted."""
WASH_TILE = (320, 128)
SMOOTHING = 2
LEDGE = 1
"""A rise of more metres than this is drawn as a wall, and needs no line."""


class Loop(NamedTuple):
    points: Points
    """They are in metres, as drawn, so higher ground lies further up the screen."""
    frontier: NDArray[np.bool_]
    """For each point, whether it is the distance that ends there, rather than a wall."""


def outline(terrain: Terrain, inside: Mask, easing: int = 0) -> list[Loop]:
    """Return the loops round some cells. Each pass of `easing` evens out their steps a little more."""
    padded, beyond, ground = np.pad(inside, 1), np.pad(terrain.standable, 1), terrain.layers[..., GROUND]
    edges: dict[Cell, list[tuple[Cell, float, bool]]] = {}
    for (dx, dy), start, end in _SIDES:
        rows, columns = np.nonzero(inside & ~padded[1 + dy :, 1 + dx :][: terrain.height, : terrain.width])
        levels = ground[rows, columns] / DECIMETRES
        there = ground[(rows + dy) % terrain.height, (columns + dx) % terrain.width] / DECIMETRES
        onward = beyond[rows + 1 + dy, columns + 1 + dx] & (abs(there - levels) <= LEDGE)
        for x, y, level, frontier in zip(
            columns.tolist(), rows.tolist(), levels.tolist(), onward.tolist(), strict=True
        ):
            edges.setdefault((x + start[0], y + start[1]), []).append(
                ((x + end[0], y + end[1]), level, frontier)
            )
    loops = []
    while edges:
        corner, rows_of_loop = next(iter(edges)), []
        while corner in edges:
            following, level, frontier = edges[corner].pop()
            if not edges[corner]:
                del edges[corner]
            middle = (corner[0] + following[0]) / 2, (corner[1] + following[1]) / 2 - level * LIFT
            rows_of_loop.append((*middle, frontier))
            corner = following
        loop = np.array(rows_of_loop)
        for _ in range(easing if len(loop) > 12 else 0):
            loop = (np.roll(loop, 1, axis=0) + 2 * loop + np.roll(loop, -1, axis=0)) / 4
        smooth = _smoothed(loop)
        loops.append(Loop(smooth[:, :2], smooth[:, 2] > 0.4))
    return loops


_SIDES = (
    ((0, -1), (0, 0), (1, 0)),
    ((1, 0), (1, 0), (1, 1)),
    ((0, 1), (1, 1), (0, 1)),
    ((-1, 0), (0, 1), (0, 0)),
)


def _smoothed(loop: Points) -> Points:
    """Smooth a loop by Chaikin's corner cutting."""
    for _ in range(SMOOTHING):
        following = np.concatenate([loop[1:], loop[:1]])
        loop = np.stack([0.75 * loop + 0.25 * following, 0.25 * loop + 0.75 * following], axis=1).reshape(
            -1, 3
        )
    return loop


def _frontiers(loop: Loop) -> list[Points]:
    points = np.concatenate([loop.points, loop.points[:1]])
    turns = np.flatnonzero(np.diff(np.concatenate([[False], loop.frontier, loop.frontier[:1], [False]])))
    return [points[start:stop] for start, stop in turns.reshape(-1, 2)]


class Tint(NamedTuple):
    loops: list[Points]
    """Their points are in metres."""
    colour: str
    opacity: float


class Wash:
    """Some tints as one picture. A wide one is painted coarsely, and enlarged only where it is on screen."""

    def __init__(self, tints: list[Tint], zoom: int) -> None:
        points = np.concatenate([loop for tint in tints for loop in tint.loops])
        self._corner = np.floor(points.min(axis=0)).astype(int)
        size = np.ceil(points.max(axis=0)).astype(int) - self._corner + 1
        self._zoom, self._density = zoom, max(1, min(zoom, WASH_PIXELS // int(size.max())))
        self._picture = Surface((size * self._density).tolist(), pygame.SRCALPHA)
        for loops, colour, opacity in tints:
            scaled = [(loop - self._corner) * self._density for loop in loops]
            self._picture.blit(*wash(scaled, colour, opacity))
        self._tiles: dict[Cell, Surface | None] = {}

    def draw(self, screen: Surface, origin: tuple[int, int]) -> None:
        left, top = (self._corner * self._zoom + origin).tolist()
        if self._density == self._zoom:
            screen.blit(self._picture, (left, top))
            return
        across, down = (max(1, side // self._zoom) for side in WASH_TILE)
        width, height = across * self._zoom, down * self._zoom
        known, self._tiles = self._tiles, {}
        for i in range(max(0, -left // width), (screen.width - left) // width + 1):
            for j in range(max(0, -top // height), (screen.height - top) // height + 1):
                tile = (
                    known[i, j] if (i, j) in known else self._tile(Rect(i * across, j * down, across, down))
                )
                self._tiles[i, j] = tile
                if tile:
                    screen.blit(tile, (left + i * width, top + j * height))

    def _tile(self, metres: Rect) -> Surface | None:
        density = self._density
        metres = metres.clip(0, 0, self._picture.width // density - 1, self._picture.height // density - 1)
        if not metres:
            return None
        x, y, width, height = (side * density for side in metres)
        # Enlarging maps the last pixel to the far edge, so tiles that share it meet without a seam.
        part = self._picture.subsurface(x, y, width + 1, height + 1)
        if not part.get_bounding_rect():
            return None
        return pygame.transform.smoothscale(part, (metres.width * self._zoom, metres.height * self._zoom))


class Contours(NamedTuple):
    """A unit's reach, painted for one view, pace and zoom."""

    wash: Wash | None
    lines: Stroke
    labels: list[tuple[Surface, list[Point]]]
    """Each label comes with places on its ring, the best first."""

    def draw_ground(self, screen: Surface, origin: tuple[int, int], washed: bool) -> None:
        if self.wash and washed:
            self.wash.draw(screen, origin)
        self.lines.draw(screen, origin)

    def draw_labels(self, labels: Labels, origin: tuple[int, int]) -> None:
        for label, places in self.labels:
            labels.offer(label, *((x + origin[0], y + origin[1]) for x, y in places))


@bounded_cache(1)
def _outlines(view: View, pace: Pace | None) -> list[tuple[ReachRing, list[Loop]]]:
    """Outline each ring as if nobody stood in it, or every enemy would have a line of its own."""
    return [
        (ring, outline(view.terrain, _with_enemies_filled_in(view, ring.cells))) for ring in view.rings(pace)
    ]


def _with_enemies_filled_in(view: View, cells: Mask) -> Mask:
    filled = cells.copy()
    for x, y, size, _ in (enemy.footprint for enemy in view.enemies if enemy.takes_room):
        if (
            view.actor.footprint.size == 1
            and cells[max(0, y - 1) : y + size + 1, max(0, x - 1) : x + size + 1].sum() > 3 * size
        ):
            filled[y : y + size, x : x + size] = True
    return filled


def paint_contours(view: View, pace: Pace | None, zoom: int, scale: float) -> Contours:
    """Paint one stride of each pace, or with a pace fixed, each stride of that one."""
    tints, dabs, labels, footprint = [], [], [], view.actor.footprint
    for index, (ring, loops) in reversed(list(enumerate(_outlines(view, pace)))):
        loops = [Loop(loop.points + (footprint.size - 1) / 2, loop.frontier) for loop in loops]
        if ring.pace in WASHES and ((pace is None and ring.pace is not Pace.DRIVE) or not index):
            colour, opacity = WASHES[ring.pace]
            strength = min(1, max(FULL_WASH / max(1, ring.metres), FAINTEST_WASH))
            opacity *= 1 if ring.pace is Pace.JUMP else strength
            tints.append(Tint([loop.points for loop in loops], colour, opacity))
        lines = [line * zoom for loop in loops for line in _frontiers(loop)]
        dabs += stroke(lines, pace_pen(ring.pace, REACH, scale * (0.75 if zoom < FAR * scale else 1))).dabs
        if lines and zoom >= LABELLED_ZOOM * scale:
            label = chip(scale, ring.label, REACH, pace=ring.pace)
            labels.append((label, _label_places(view, np.concatenate(lines), ring.pace, zoom)))
    return Contours(Wash(tints, zoom) if tints else None, Stroke(dabs).fused(), labels[::-1])


def _label_places(view: View, points: Points, pace: Pace, zoom: int) -> list[Point]:
    """Return places spread round a ring, those on the pace's own side first."""
    points = points[:: max(1, len(points) // LABEL_PLACES)]
    offsets = points / zoom - view.actor.footprint.centre
    merit = offsets @ LABEL_SIDES.get(pace, (0, -1)) / (np.hypot(*offsets.T) + 1)
    return [(x, y) for x, y in points[np.argsort(-merit)].tolist()]
