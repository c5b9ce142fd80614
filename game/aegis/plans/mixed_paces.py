"""This module finds the moves, at one pace or two, that reach a cell in one turn."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from game.aegis.plans.move_plans import STRAIGHT_LINE_SHARE, mobility
from game.aegis.view import AegisView
from game.engine.commands import Move
from game.grid.cells import Cell
from game.grid.pathfinding import step
from rules.aegis.movement.movement import Gait
from rules.terms import Pace


class _Mix(NamedTuple):
    """This is some strides at a steadier pace, if any, and then the rest at a faster one."""

    steadier: Gait
    strides: int
    faster: Gait

    def reach(self, ap: int) -> float:
        return self.strides * self.steadier.metres + self.faster.reach(ap - self.strides * self.steadier.ap)

    def rank(self, metres: float, efforts: int) -> tuple[float, bool, int, bool]:
        """Return its AP, and then how much it spoils the aim."""
        rest = metres - self.strides * self.steadier.metres
        strides = {self.steadier.pace: self.strides, self.faster.pace: self.faster.strides(rest)}
        ap = self.strides * self.steadier.ap + self.faster.cost(rest, efforts)
        return ap, bool(strides.get(Pace.SPRINT)), strides.get(Pace.RUN, 0), bool(self.strides)


def moves_to(view: AegisView, to: Cell, paces: Sequence[Pace]) -> Iterator[tuple[Move, ...]]:
    """Yield the ways to a cell, the cheapest first, and of those the steadiest.

    The steadier pace comes first, so that a unit which is halted early has given up less.
    """
    ap, gaits = view.actor.ap, [gait for gait in view.reach.gaits if gait.pace in paces]
    mixes = [_Mix(gait, 0, gait) for gait in gaits]
    mixes += [_Mix(slow, strides, fast) for slow, fast in combinations(gaits, 2) for strides in range(1, ap)]
    farthest = max((mix.reach(ap) for mix in mixes), default=0)
    if farthest < math.dist(view.actor.footprint.cell, to) * STRAIGHT_LINE_SHARE:
        return
    field = view.reach.paths_within(farthest)
    ways = [
        (mix.rank(metres, efforts), number, efforts)
        for efforts, metres in enumerate(field.metres[:, to[1], to[0]].tolist())
        if metres < math.inf
        for number, mix in enumerate(mixes)
    ]
    for (cost, *_), number, efforts in sorted(ways):
        mix = mixes[number]
        if cost > ap:
            return
        if not mix.strides:
            yield (Move(to, mix.faster.pace),)
        elif change := _change_of_pace(view, field.path(to, efforts), mix):
            yield Move(change, mix.steadier.pace), Move(to, mix.faster.pace)


def _change_of_pace(view: AegisView, path: Sequence[Cell], mix: _Mix) -> Cell | None:
    """Return the last free cell of a path that takes all of the steadier strides, and no more."""
    going, metres, found = mobility(view.book, view.actor), 0.0, None
    for start, (x, y) in pairwise(path[:-1]):
        taken = step(view.terrain, start, (x, y), going)
        assert taken is not None
        metres += taken.metres
        if (strides := mix.steadier.strides(metres)) > mix.strides:
            break
        if strides == mix.strides and view.reach.stops[y, x]:
            found = x, y
    return found
