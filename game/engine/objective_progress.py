"""This module works out how far each side is toward winning."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from game.engine.scenario import Goal, Objective, Setup, Side, Victory
from game.engine.unit import Unit


class Progress(Struct, frozen=True):
    side: str
    objective: Objective
    have: int
    need: int
    unlocked: bool
    at_least: bool = False
    """This says whether `need` counts only the enemies that are known of, so that there may be more."""

    @property
    def met(self) -> bool:
        return self.have >= self.need

    @property
    def open(self) -> bool:
        return self.unlocked and not self.met


def objective_progress(setup: Setup, progress: Mapping[str, tuple[int, ...]]) -> tuple[Progress, ...]:
    """Return every side's objectives as they really stand, from how much of each it has."""
    rows = [
        (side.id, objective, have, _points_needed(setup, side.id, objective))
        for side in setup.scenario.sides
        for objective, have in zip(side.objectives, progress[side.id], strict=True)
    ]
    met = {objective.id for _, objective, have, need in rows if have >= need}
    return tuple(Progress(*row, unlocked=row[1].after is None or row[1].after in met) for row in rows)


def opening_objectives(setup: Setup, secret: bool = True) -> tuple[Progress, ...]:
    """Return every side's objectives before the battle. With `secret`, they don't count the enemy."""
    rows = objective_progress(setup, {side.id: (0,) * len(side.objectives) for side in setup.scenario.sides})
    return tuple(
        replace(row, need=1, at_least=True) if secret and row.objective.kind is Goal.ELIMINATE else row
        for row in rows
    )


def victory_share(side: Side, rows: Sequence[Progress]) -> float:
    """Return how near a side is to winning by its objectives, from 0 to 1."""
    shares = [row.have / row.need if row.need else 1 for row in rows if row.side == side.id]
    return sum(shares) / len(shares) if side.victory is Victory.ALL else max(shares)


def _points_needed(setup: Setup, side: str, objective: Objective) -> int:
    if objective.kind is Goal.ELIMINATE:
        forces = (force for other in setup.scenario.sides if other.id != side for force in other.forces)
        return sum(
            force.count
            for force in forces
            if objective.counts(setup.name_of(force), setup.listing(force.unit).machine)
        )
    return objective.rounds if objective.terms.timed else objective.count


def points_for_leaving(objective: Objective, leaving: Sequence[Unit]) -> int:
    """Return what some units would add to an objective by leaving the field."""
    if objective.kind is Goal.RETRIEVE:
        return sum(each.holding(objective.item or "") for each in leaving)
    if objective.kind is Goal.RESCUE:
        return sum(rescuable(objective, each) for each in leaving if objective.target or not each.able)
    return sum(
        objective.kind is Goal.EXTRACT and each.able and counts_for(objective, each) for each in leaving
    )


def counts_for(objective: Objective, unit: Unit) -> bool:
    return objective.counts(unit.identity.group, unit.machine)


def holds(objective: Objective, unit: Unit) -> bool:
    """Return whether a unit can score a `hold` objective, as any can unless it names a target."""
    return objective.target is None or counts_for(objective, unit)


def is_inside(objective: Objective, unit: Unit) -> bool:
    present = unit.able and not (unit.burrowed or unit.derelict)
    return present and objective.area is not None and objective.area.touches(unit.footprint)


def rescuable(objective: Objective, unit: Unit) -> bool:
    return not unit.dead and counts_for(objective, unit)
