"""The steps of a move that nobody would remark on, and that can be taken as one."""

from collections.abc import Sequence

from game.aegis.context import AegisContext
from game.aegis.unit import AegisUnit
from game.engine.components import Thing, Unnoticed
from game.grid.cells import Cell, distance
from game.grid.sight_cache import Post, SightCache, spots

BRUSHING = 1.5
"""More than any one step, in metres."""


def unremarked(context: AegisContext, mover: AegisUnit, cells: Sequence[Cell]) -> int:
    """How many of these cells a unit can pass through with no side learning more than where it is.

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
    eyes: dict[str, list[Post]] = {side: [] for side in context.sides}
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
    its_own = [
        (unit.footprint, unit.id in known.seen)
        for unit in others
        if mover.watching and not (unit.hidden or friends.sees(unit.footprint))
    ]
    near = context.units.finds_within(mover)
    snags = [
        (unit.footprint, max(near, BRUSHING) if unit.hidden else BRUSHING) for unit in others if not unit.dead
    ]
    snags += [(each.footprint, near) for each in known.sightings if each.able and each.unit not in known.seen]
    snags = [(at, gap) for at, gap in snags if distance(mover.footprint, at) <= gap + BRUSHING * len(cells)]
    for count, cell in enumerate(cells):
        place = mover.footprint.at(cell)
        if (
            (cell in terrain.doors and cell not in terrain.open_doors)
            or any(distance(place, at) <= gap for at, gap in snags)
            or any(lookout.sees(place) != seen for lookout, seen in watchers)
            or any(spots(terrain, (place, mover.sight), there) != seen for there, seen in its_own)
        ):
            return count
    return len(cells)
