"""How far each side is toward winning."""

from collections.abc import Mapping

from msgspec import Struct

from game.battle.scenario import Goal, Objective, Setup
from game.battle.unit import Unit
from rules.aegis import gear


class Progress(Struct, frozen=True):
    side: str
    objective: Objective
    have: int
    need: int
    unlocked: bool

    @property
    def met(self) -> bool:
        return self.have >= self.need

    @property
    def open(self) -> bool:
        return self.unlocked and not self.met


def tally(setup: Setup, progress: Mapping[str, tuple[int, ...]]) -> tuple[Progress, ...]:
    """Every side's objectives, which are public, from how much of each it has."""
    rows = [
        (side.id, objective, have, _need(setup, side.id, objective))
        for side in setup.scenario.sides
        for objective, have in zip(side.objectives, progress[side.id], strict=True)
    ]
    met = {objective.id for _, objective, have, need in rows if have >= need}
    return tuple(Progress(*row, unlocked=row[1].after is None or row[1].after in met) for row in rows)


def _need(setup: Setup, side: str, objective: Objective) -> int:
    if objective.kind is Goal.ELIMINATE:
        forces = (force for other in setup.scenario.sides if other.id != side for force in other.forces)
        return sum(force.count for force in forces if objective.target in (None, setup.name_of(force)))
    return objective.rounds if objective.kind in (Goal.HOLD, Goal.SURVIVE) else objective.count


def carried_out(objective: Objective, unit: Unit, dragged: Unit | None) -> int:
    """What a unit would add to an objective by leaving the field."""
    if objective.kind is Goal.RETRIEVE:
        return sum(gear.count(each.state, objective.item or "") for each in (unit, dragged) if each)
    if objective.kind is Goal.RESCUE:
        return sum(
            rescuable(objective, each)
            for each in (unit, dragged)
            if each and (objective.target or not each.able)
        )
    return objective.kind is Goal.EXTRACT


def rescuable(objective: Objective, unit: Unit) -> bool:
    return not unit.dead and objective.target in (None, unit.identity.group)
