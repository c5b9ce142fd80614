"""The ground and the objectives as one side believes them to be."""

from collections import Counter
from collections.abc import Container, Iterable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from game.engine.components import STAGED, Cloud, CloudKind, Identity, Scoreboard, Unnoticed, Withdrawn
from game.engine.objectives import Progress, counts, is_inside
from game.engine.scenario import Goal
from game.grid.cells import Cell
from game.grid.terrain import Changes, Terrain

if TYPE_CHECKING:
    from game.engine.context import BattleContext

UNKNOWN = 0
"""Stands for the id of a unit that a side may not know of."""


def if_known(id: int | None, known: Container[int]) -> int | None:
    return id if id is None or id in known else UNKNOWN


def known_terrain(context: "BattleContext", side: str, open_doors: frozenset[Cell]) -> Terrain:
    """Return the ground as a side last saw it, with these doors open."""
    terrain = context.terrain
    missed = context.world.find(context.sides[side], Unnoticed)
    if missed is None:
        return terrain.with_open_doors(open_doors)
    smoke = smoke_of(known_clouds(context, side)) if missed.formed or missed.cleared else terrain.smoke
    return terrain.changed(
        Changes(open_doors, terrain.rubble ^ missed.rubble, smoke, terrain.wrecks ^ missed.wrecks)
    )


def known_clouds(context: "BattleContext", side: str) -> tuple[Cloud, ...]:
    """Return the clouds that a side has seen, and has not seen clear."""
    clouds = context.all(Cloud)
    if missed := context.world.find(context.sides[side], Unnoticed):
        clouds = without(clouds, missed.formed) + missed.cleared
    # The order in which they were laid is not known, so they are given in that of the map.
    return tuple(sorted((as_seen(context, side, cloud) for cloud in clouds), key=lambda cloud: cloud.at))


def as_seen(context: "BattleContext", side: str, cloud: Cloud) -> Cloud:
    """Return a cloud without its maker, unless that is one of the side's own units."""
    return cloud if context.world.get(cloud.by, Identity).side == side else replace(cloud, by=UNKNOWN)


def without(clouds: Iterable[Cloud], gone: Iterable[Cloud]) -> tuple[Cloud, ...]:
    """Take some clouds from others, one for one, as two may be alike."""
    return tuple((Counter(clouds) - Counter(gone)).elements())


def smoke_of(clouds: Iterable[Cloud]) -> frozenset[Cell]:
    return frozenset().union(*(cloud.cells for cloud in clouds if cloud.kind is CloudKind.SMOKE))


def is_told_exactly(context: "BattleContext", side: str, row: Progress) -> bool:
    """Say whether a side always knows an objective's true score.

    Rounds held or survived are announced to all. Any other score could give an unseen unit away.
    """
    if row.objective.kind is Goal.ELIMINATE:
        return row.side != side and len(context.sides) == 2
    return row.side == side or row.objective.terms.timed


def scoreboard(context: "BattleContext", side: str) -> Scoreboard:
    return context.world.find(context.sides[side], Scoreboard) or Scoreboard()


def known_objectives(context: "BattleContext", side: str) -> tuple[Progress, ...]:
    """Return every side's objectives, scored by what one side has seen."""
    board = scoreboard(context, side)
    rows = [
        row if is_told_exactly(context, side, row) else _as_scored_by(context, side, board, index, row)
        for index, row in enumerate(context.objectives)
    ]
    met = {None, *(row.objective.id for row in rows if row.met)}
    return tuple(
        replace(row, unlocked=False) if row.side != side and row.objective.after not in met else row
        for row in rows
    )


def _as_scored_by(
    context: "BattleContext", side: str, board: Scoreboard, index: int, row: Progress
) -> Progress:
    if row.objective.kind is Goal.ELIMINATE:
        return _known_losses(context, side, row)
    if row.objective.terms.leaving:
        return replace(row, have=row.have - board.missed.count(index))
    if row.met and board.reported[index : index + 1] == (row.need,):
        return row
    theirs = (unit for unit in context.units() if unit.side == row.side and context.knows(side, unit.id))
    inside = sum(counts(row.objective, unit) and is_inside(row.objective, unit) for unit in theirs)
    return replace(row, have=min(inside, row.have))


def _known_losses(context: "BattleContext", side: str, row: Progress) -> Progress:
    """Score an objective to drop the enemy by the units that a side has met."""
    if row.met and row.side == side:
        return row
    known = context.knowledge(side)
    ours = [id for id, each in context.world.each(Identity) if each.side == side]
    met = {*ours, *known.met, *known.seen, *(each.unit for each in known.sightings)}
    fallen = {*known.fallen, *(each.unit for each in known.sightings if not each.able)}
    fallen.update(unit.id for unit in context.units() if unit.side == side and not unit.able)
    fallen.update(id for id, _ in context.world.each(Withdrawn))
    marked = {id for id in met if _is_marked(context, row, context.world.get(id, Identity))}
    have = len(marked & fallen) if row.unlocked else 0
    if row.met and have == row.need:
        return row
    return replace(row, have=have, need=max(len(marked), have + 1), at_least=True)


def _is_marked(context: "BattleContext", row: Progress, who: Identity) -> bool:
    if who.side == row.side or who.wave == STAGED:
        return False
    return row.objective.counts(who.group, context.listing(who.sheet).machine)
