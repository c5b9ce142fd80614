"""The ground and the objectives as one side believes them to be."""

from collections import Counter
from collections.abc import Container, Iterable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from game.battle.components import STAGED, Cloud, CloudKind, Identity, Scoreboard, Unnoticed, Withdrawn
from game.battle.objectives import Progress, counts, is_inside
from game.battle.scenario import Goal
from game.grid.cells import Cell
from game.grid.terrain import Changes, Terrain

if TYPE_CHECKING:
    from game.battle.table import Table

UNKNOWN = 0
"""Stands for the id of a unit that a side may not know of."""


def if_known(id: int | None, known: Container[int]) -> int | None:
    return id if id is None or id in known else UNKNOWN


def known_terrain(table: "Table", side: str, open_doors: frozenset[Cell]) -> Terrain:
    """Return the ground as a side last saw it, with these doors open."""
    terrain = table.terrain
    missed = table.world.find(table.sides[side], Unnoticed)
    if missed is None:
        return terrain.with_open_doors(open_doors)
    smoke = smoke_of(known_clouds(table, side)) if missed.formed or missed.cleared else terrain.smoke
    return terrain.changed(
        Changes(open_doors, terrain.rubble ^ missed.rubble, smoke, terrain.wrecks ^ missed.wrecks)
    )


def known_clouds(table: "Table", side: str) -> tuple[Cloud, ...]:
    """Return the clouds that a side has seen, and has not seen clear."""
    clouds = table.all(Cloud)
    if missed := table.world.find(table.sides[side], Unnoticed):
        clouds = without(clouds, missed.formed) + missed.cleared
    # The order in which they were laid is not known, so they are given in that of the map.
    return tuple(sorted((as_seen(table, side, cloud) for cloud in clouds), key=lambda cloud: cloud.at))


def as_seen(table: "Table", side: str, cloud: Cloud) -> Cloud:
    """Return a cloud without its maker, unless that is one of the side's own units."""
    return cloud if table.world.get(cloud.by, Identity).side == side else replace(cloud, by=UNKNOWN)


def without(clouds: Iterable[Cloud], gone: Iterable[Cloud]) -> tuple[Cloud, ...]:
    """Take some clouds from others, one for one, as two may be alike."""
    return tuple((Counter(clouds) - Counter(gone)).elements())


def smoke_of(clouds: Iterable[Cloud]) -> frozenset[Cell]:
    return frozenset().union(*(cloud.cells for cloud in clouds if cloud.kind is CloudKind.SMOKE))


def is_told_exactly(table: "Table", side: str, row: Progress) -> bool:
    """Say whether a side always knows an objective's true score.

    Rounds held or survived are announced to all. Any other score could give an unseen unit away.
    """
    if row.objective.kind is Goal.ELIMINATE:
        return row.side != side and len(table.sides) == 2
    return row.side == side or row.objective.terms.timed


def scoreboard(table: "Table", side: str) -> Scoreboard:
    return table.world.find(table.sides[side], Scoreboard) or Scoreboard()


def known_objectives(table: "Table", side: str) -> tuple[Progress, ...]:
    """Return every side's objectives, scored by what one side has seen."""
    board = scoreboard(table, side)
    rows = [
        row if is_told_exactly(table, side, row) else _as_scored_by(table, side, board, index, row)
        for index, row in enumerate(table.objectives)
    ]
    met = {None, *(row.objective.id for row in rows if row.met)}
    return tuple(
        replace(row, unlocked=False) if row.side != side and row.objective.after not in met else row
        for row in rows
    )


def _as_scored_by(table: "Table", side: str, board: Scoreboard, index: int, row: Progress) -> Progress:
    if row.objective.kind is Goal.ELIMINATE:
        return _known_losses(table, side, row)
    if row.objective.terms.leaving:
        return replace(row, have=row.have - board.missed.count(index))
    if row.met and board.reported[index : index + 1] == (row.need,):
        return row
    theirs = (unit for unit in table.units() if unit.side == row.side and table.knows(side, unit.id))
    inside = sum(counts(row.objective, unit) and is_inside(row.objective, unit) for unit in theirs)
    return replace(row, have=min(inside, row.have))


def _known_losses(table: "Table", side: str, row: Progress) -> Progress:
    """Score an objective to drop the enemy by the units that a side has met."""
    if row.met and row.side == side:
        return row
    known = table.knowledge(side)
    ours = [id for id, each in table.world.each(Identity) if each.side == side]
    met = {*ours, *known.met, *known.seen, *(each.unit for each in known.sightings)}
    fallen = {*known.fallen, *(each.unit for each in known.sightings if not each.able)}
    fallen.update(unit.id for unit in table.units() if unit.side == side and not unit.able)
    fallen.update(id for id, _ in table.world.each(Withdrawn))
    marked = {id for id in met if _is_marked(table, row, table.world.get(id, Identity))}
    have = len(marked & fallen) if row.unlocked else 0
    if row.met and have == row.need:
        return row
    return replace(row, have=have, need=max(len(marked), have + 1), at_least=True)


def _is_marked(table: "Table", row: Progress, who: Identity) -> bool:
    if who.side == row.side or who.wave == STAGED:
        return False
    return row.objective.counts(who.group, table.listing(who.sheet).machine)
