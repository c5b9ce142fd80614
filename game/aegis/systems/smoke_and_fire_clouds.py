"""This module lays smoke, fire and trembling ground, and clears each in its time."""

from collections.abc import Iterable

from game.aegis.context import AegisContext, AegisSystem
from game.engine.components import Cloud, CloudKind
from game.engine.context.side_knowledge import smoke_cells
from game.engine.events import CloudCleared, CloudFormed
from game.engine.system import runs_while_any
from game.engine.systems.ground_sight import report_cloud
from game.engine.triggers import BattlePhase, Trigger
from game.grid.cells import Cell


class CloudSystem(AegisSystem):
    @runs_while_any(Cloud)
    def clear_clouds(self, context: AegisContext, trigger: Trigger) -> None:
        for id, cloud in context.world.query(Cloud):
            if _is_over(context, cloud, trigger):
                context.world.remove(id, Cloud)
                _update_smoke(context)
                report_cloud(context, CloudCleared(cloud))


def lay_cloud(
    context: AegisContext,
    kind: CloudKind,
    at: Cell,
    cells: Iterable[Cell],
    by: int,
    rounds: int | None = None,
) -> None:
    cloud = Cloud(kind, at, frozenset(cells), by, rounds and context.field.clock.round + rounds)
    if cloud.cells:
        context.world.create(cloud)
        _update_smoke(context)
        report_cloud(context, CloudFormed(cloud))


def _update_smoke(context: AegisContext) -> None:
    context.field.change_terrain(smoke=smoke_cells(context.world.all(Cloud)))


def _is_over(context: AegisContext, cloud: Cloud, trigger: Trigger) -> bool:
    clock = context.field.clock
    if cloud.kind is CloudKind.TREMOR:
        return not (context.units.is_fighting(cloud.by) and context.units[cloud.by].state.stance.undermining)
    if cloud.until != clock.round:
        return False
    if trigger is BattlePhase.TURN_START and clock.active is not None:
        return clock.order.index(clock.active) >= clock.order.index(cloud.by)
    return trigger is BattlePhase.ROUND_END
