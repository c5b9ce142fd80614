"""Smoke, fire and trembling ground: laying them, and clearing them in their time."""

from collections.abc import Iterable

from game.aegis.context import AegisContext, AegisSystem
from game.engine.components import Cloud, CloudKind
from game.engine.events import CloudCleared, CloudFormed
from game.engine.knowledge import smoke_of
from game.engine.systems.ground_sight import report_cloud
from game.engine.triggers import BattlePhase, Trigger
from game.grid.cells import Cell


class CloudSystem(AegisSystem):
    def process(self, context: AegisContext, trigger: Trigger) -> None:
        for id, cloud in context.world.each(Cloud):
            if _is_over(context, cloud, trigger):
                context.remove(id, Cloud)
                _stir(context)
                report_cloud(context, CloudCleared(cloud))


def lay(
    context: AegisContext,
    kind: CloudKind,
    at: Cell,
    cells: Iterable[Cell],
    by: int,
    rounds: int | None = None,
) -> None:
    cloud = Cloud(kind, at, frozenset(cells), by, rounds and context.clock.round + rounds)
    if cloud.cells:
        context.world.create(cloud)
        _stir(context)
        report_cloud(context, CloudFormed(cloud))


def _stir(context: AegisContext) -> None:
    context.reshape(smoke=smoke_of(context.all(Cloud)))


def _is_over(context: AegisContext, cloud: Cloud, trigger: Trigger) -> bool:
    clock = context.clock
    if cloud.kind is CloudKind.TREMOR:
        return not (context.fighting(cloud.by) and context.unit(cloud.by).state.stance.undermining)
    if cloud.until != clock.round:
        return False
    if trigger is BattlePhase.TURN_START and clock.active is not None:
        return clock.order.index(clock.active) >= clock.order.index(cloud.by)
    return trigger is BattlePhase.ROUND_END
