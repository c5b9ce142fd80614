"""This module counts the steps of a move that would show nobody anything new, and can be taken as one."""

from collections.abc import Sequence

from game.aegis.context import AegisContext
from game.aegis.unit import AegisUnit
from game.engine.components import Thing, Unnoticed
from game.grid.cells import Cell, distance
from game.grid.sight_cache import SightCache, Viewpoint, spots

STEP_LIMIT = 1.5
"""No one step is as long as this many metres."""


def count_unnoticed_steps(context: AegisContext, mover: AegisUnit, cells: Sequence[Cell]) -> int:
    """Count the cells that a unit can pass through with no side learning more than where it is.

    It is never too many. Whatever is rare, such as a door that a side has yet to notice, makes it 0.
    """
    terrain, known = context.field.terrain, context.fog.knowledge(mover.side)
    if (
        mover.hidden
        or mover.crew
        or context.fog.open_table
        or known.things != context.world.all(Thing)
        or any(context.fog.knowledge(side).open_doors != terrain.open_doors for side in context.sides)
        or any(
            context.fog.knows(side, mover.id) and context.world.find(id, Unnoticed)
            for side, id in context.sides.items()
        )
    ):
        return 0
    eyes: dict[str, list[Viewpoint]] = {side: [] for side in context.sides}
    for unit in context.units.on_field():
        if unit.burrowed:
            return 0
        if unit.watching and unit is not mover:
            eyes[unit.side].append((unit.footprint, unit.sight))
    friends = SightCache(
        terrain, frozenset(eyes.pop(mover.side)), context.sight_memo.unit_sight.get(mover.side)
    )
    watchers = [
        (SightCache(terrain, frozenset(posts)), mover.id in context.fog.knowledge(side).seen)
        for side, posts in eyes.items()
    ]
    others = [unit for unit in context.units.on_field() if unit.side != mover.side]
    seen_by_mover_alone = [
        (unit.footprint, unit.id in known.seen)
        for unit in others
        if mover.watching and not (unit.hidden or friends.sees(unit.footprint))
    ]
    near = context.units.finds_within(mover)
    keep_clear = [
        (unit.footprint, max(near, STEP_LIMIT) if unit.hidden else STEP_LIMIT)
        for unit in others
        if not unit.dead
    ]
    keep_clear += [
        (each.footprint, near) for each in known.sightings if each.able and each.unit not in known.seen
    ]
    keep_clear = [
        (at, gap) for at, gap in keep_clear if distance(mover.footprint, at) <= gap + STEP_LIMIT * len(cells)
    ]
    for count, cell in enumerate(cells):
        place = mover.footprint.at(cell)
        if (
            (cell in terrain.doors and cell not in terrain.open_doors)
            or any(distance(place, at) <= gap for at, gap in keep_clear)
            or any(sight.sees(place) != seen for sight, seen in watchers)
            or any(spots(terrain, (place, mover.sight), there) != seen for there, seen in seen_by_mover_alone)
        ):
            return count
    return len(cells)
