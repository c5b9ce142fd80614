"""The outline of how far a unit can go at each pace."""

from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.battle.view import View
from game.grid.cells import Cell
from game.grid.terrain import Mask, Terrain
from game.ui.board.camera import LIFT
from game.ui.board.plates import chip
from game.ui.board.strokes import Points, Stroke, pace_pen, stroke, wash
from game.ui.theme import REACH
from rules.aegis.movement import Gait
from rules.aegis.terms import Pace

WASHES = {
    Pace.WALK: ("#2FB0FF", 0.3),
    Pace.CRAWL: ("#2FB0FF", 0.3),
    Pace.BURROW: ("#2FB0FF", 0.3),
    Pace.RUN: ("#0A5FA8", 0.36),
}
LABEL_SIDES = {Pace.RUN: (0, 1), Pace.SPRINT: (1, -0.3)}
LABELLED_ZOOM = 16
SMOOTHING = 2
LEDGE = 1
"""A rise of more metres than this is drawn as a wall, and needs no line."""


class Loop(NamedTuple):
    points: Points
    """In metres, as drawn: higher ground lies further up the screen."""
    frontier: NDArray[np.bool_]
    """For each point, whether it is the distance that ends there, rather than a wall."""


def outline(terrain: Terrain, inside: Mask, easing: int = 0) -> list[Loop]:
    """Each pass of `easing` evens out the steps of the cells a little more."""
    padded, beyond = np.pad(inside, 1), np.pad(terrain.standable, 1)
    edges: dict[Cell, list[tuple[Cell, float, bool]]] = {}
    for (dx, dy), start, end in _SIDES:
        rows, columns = np.nonzero(padded & ~np.roll(padded, (-dy, -dx), (0, 1)))
        for x, y in zip((columns - 1).tolist(), (rows - 1).tolist(), strict=True):
            level = terrain.level((x, y))
            onward = beyond[y + 1 + dy, x + 1 + dx] and abs(terrain.level((x + dx, y + dy)) - level) <= LEDGE
            edge = (x + end[0], y + end[1]), level, bool(onward)
            edges.setdefault((x + start[0], y + start[1]), []).append(edge)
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
        smooth = _rounded(loop)
        loops.append(Loop(smooth[:, :2], smooth[:, 2] > 0.4))
    return loops


_SIDES = (
    ((0, -1), (0, 0), (1, 0)),
    ((1, 0), (1, 0), (1, 1)),
    ((0, 1), (1, 1), (0, 1)),
    ((-1, 0), (0, 1), (0, 0)),
)


def _rounded(loop: Points) -> Points:
    """Chaikin's corner cutting."""
    for _ in range(SMOOTHING):
        following = np.roll(loop, -1, axis=0)
        loop = np.stack([0.75 * loop + 0.25 * following, 0.25 * loop + 0.75 * following], axis=1).reshape(
            -1, 3
        )
    return loop


def _frontiers(loop: Loop) -> list[Points]:
    closed = [*range(len(loop.points)), 0]
    runs = groupby(closed, key=lambda index: bool(loop.frontier[index]))
    return [loop.points[list(indices)] for is_frontier, indices in runs if is_frontier]


class Contours(NamedTuple):
    """Painted for one view, pace and zoom."""

    ground: Stroke
    labels: Stroke


def paint_contours(view: View, pace: Pace | None, zoom: int, scale: float) -> Contours:
    """One stride of each pace, or with a pace fixed, each stride of that one."""
    washes, dabs, labels, footprint = [], [], [], view.actor.footprint
    taken = [(*unit.footprint.centre, 1.5) for unit in view.units.values() if not unit.dead]
    taken += [(area.x + area.width / 2, area.y, 3) for row in view.objectives if (area := row.objective.area)]
    for index, (gait, ap) in reversed(list(enumerate(_rings(view, pace)))):
        loops = outline(view.terrain, view.reach.within(gait, ap))
        loops = [Loop((loop.points + (footprint.size - 1) / 2) * zoom, loop.frontier) for loop in loops]
        if gait.pace in WASHES and (pace is None or not index):
            washes.append(wash([loop.points for loop in loops], *WASHES[gait.pace]))
        lines = [line for loop in loops for line in _frontiers(loop)]
        dabs += stroke(lines, pace_pen(gait.pace, REACH, scale)).dabs
        if lines and zoom >= LABELLED_ZOOM * scale:
            metres = int(gait.reach(ap))
            text = f"{gait.pace} {metres} m · {ap} AP" if ap else f"{metres} m free"
            label = chip(scale, text, REACH, pace=gait.pace)
            half = label.width / zoom / 2
            if place := _label_place(view, np.concatenate(lines) / zoom, gait.pace, half, taken):
                taken.append((place[0], place[1] + 0.7, half))
                labels.append((label, label.get_rect(center=(place[0] * zoom, place[1] * zoom)).topleft))
    return Contours(Stroke(washes + Stroke(dabs).fused().dabs), Stroke(labels))


def _label_place(
    view: View, points: Points, pace: Pace, half: float, taken: list[tuple[float, float, float]]
) -> tuple[float, float] | None:
    """Toward the pace's own side of its ring, and clear of `taken`: each an x, a y and half a width."""
    for x, y, other in taken:
        across, down = (points - (x, y)).T
        points = points[(abs(across) > half + other) | (abs(down + 0.7) > 2.2)]
    offsets = points - view.actor.footprint.centre
    merit = offsets @ LABEL_SIDES.get(pace, (0, -1)) / (np.hypot(*offsets.T) + 1)
    return tuple(points[merit.argmax()]) if len(points) else None


def _rings(view: View, pace: Pace | None) -> list[tuple[Gait, int]]:
    ap = view.actor.state.turn.ap
    rings: dict[int, tuple[Gait, int]] = {}
    for gait in view.reach.gaits:
        first = gait.ap + gait.limp_ap
        budgets = (
            [min(first, ap)] if pace is None else range(min(first, ap), ap + 1) if gait.pace is pace else []
        )
        for budget in budgets:
            if gait.reach(budget) >= 1:
                rings.setdefault(round(gait.reach(budget)), (gait, int(gait.cost(gait.reach(budget) - 0.01))))
    return list(rings.values())
