"""Smoke, fire and trembling ground: laying them, and clearing them in their time."""

from collections.abc import Iterable

from game.battle.aegis.table import AegisSystem, AegisTable
from game.battle.components import Cloud, CloudKind
from game.battle.events import CloudCleared, CloudFormed
from game.battle.knowledge import smoke_of
from game.battle.moments import Boundary, Moment
from game.battle.systems.noticing import report_cloud
from game.grid.cells import Cell


class Clouds(AegisSystem):
    def process(self, table: AegisTable, moment: Moment) -> None:
        for id, cloud in table.world.each(Cloud):
            if _is_over(table, cloud, moment):
                table.remove(id, Cloud)
                _stir(table)
                report_cloud(table, CloudCleared(cloud))


def lay(
    table: AegisTable, kind: CloudKind, at: Cell, cells: Iterable[Cell], by: int, rounds: int | None = None
) -> None:
    cloud = Cloud(kind, at, frozenset(cells), by, rounds and table.clock.round + rounds)
    if cloud.cells:
        table.world.create(cloud)
        _stir(table)
        report_cloud(table, CloudFormed(cloud))


def _stir(table: AegisTable) -> None:
    table.reshape(smoke=smoke_of(table.all(Cloud)))


def _is_over(table: AegisTable, cloud: Cloud, moment: Moment) -> bool:
    clock = table.clock
    if cloud.kind is CloudKind.TREMOR:
        return not (table.fighting(cloud.by) and table.unit(cloud.by).state.stance.undermining)
    if cloud.until != clock.round:
        return False
    if moment is Boundary.TURN_START and clock.active is not None:
        return clock.order.index(clock.active) >= clock.order.index(cloud.by)
    return moment is Boundary.ROUND_END
