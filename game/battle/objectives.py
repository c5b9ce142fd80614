"""How far each side is toward winning."""

from collections.abc import Mapping

from msgspec import Struct

from game.battle.scenario import Goal, Objective, Scenario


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


def tally(scenario: Scenario, progress: Mapping[str, tuple[int, ...]]) -> tuple[Progress, ...]:
    """Every side's objectives, which are public, from how much of each it has."""
    rows = [
        (side.id, objective, have, _need(scenario, side.id, objective))
        for side in scenario.sides
        for objective, have in zip(side.objectives, progress[side.id], strict=True)
    ]
    met = {objective.id for _, objective, have, need in rows if have >= need}
    return tuple(Progress(*row, unlocked=row[1].after is None or row[1].after in met) for row in rows)


def _need(scenario: Scenario, side: str, objective: Objective) -> int:
    if objective.kind is Goal.ELIMINATE:
        return sum(force.count for other in scenario.sides if other.id != side for force in other.forces)
    return objective.rounds if objective.kind in (Goal.HOLD, Goal.SURVIVE) else objective.count
