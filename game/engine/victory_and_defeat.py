"""This module decides whether a side has won, or can no longer win."""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from game.engine.components import Standing
from game.engine.objective_progress import Progress, counts_for, rescuable
from game.engine.scenario import Bonus, Force, Goal, Objective, Side, Victory, with_crews
from game.engine.unit import Unit
from rules.rulebook import UnitDefinition

Listings = Callable[[str], UnitDefinition]


class DefeatCause(Enum):
    CONCEDED = auto()
    NOBODY_STANDING = auto()
    TOO_FEW_TO_GET_OUT = auto()
    TOO_LATE_TO_RESCUE = auto()


class Defeat(NamedTuple):
    cause: DefeatCause
    objective: Objective | None = None
    """This is the one that can no longer be met."""


def meets_victory_condition(side: Side, results: Iterable[bool]) -> bool:
    """Return whether a side wins with these of its objectives met."""
    return all(results) if side.victory is Victory.ALL else any(results)


def standalone_title(objective: Objective) -> str:
    """Return an objective's title as it reads away from the list."""
    title = objective.title.removeprefix("Or ")
    return title[:1].upper() + title[1:]


def count_eligible(objective: Objective | Bonus, forces: Sequence[Force], listing: Listings) -> int:
    """Return how many units of some forces, crews included, count for an objective."""
    listed = ((each, listing(each.unit)) for each in with_crews(forces))
    return sum(
        force.count for force, unit in listed if objective.counts(force.name or unit.name, unit.machine)
    )


def forces_to_come(side: Side, standing: Standing) -> list[Force]:
    """Return a side's forces that wait for room, and those of its waves that have yet to arrive."""
    waves = [wave for number, wave in enumerate(side.waves, 1) if number not in standing.waves_arrived]
    return [*(each.force for each in standing.reserves), *(each for wave in waves for each in wave.units)]


def defeat(
    side: Side, standing: Standing, rows: Sequence[Progress], units: Iterable[Unit], listing: Listings
) -> Defeat | None:
    """Return why a side is beaten, or None if it isn't. `rows` are its objectives, and `units` are all."""
    if standing.conceded:
        return Defeat(DefeatCause.CONCEDED)
    to_come = forces_to_come(side, standing)
    ours = [unit for unit in units if unit.side == side.id]
    if not (side.director or to_come or any(unit.acts for unit in ours)):
        return Defeat(DefeatCause.NOBODY_STANDING)
    losses = [_failed_objective(row, ours, to_come, listing) for row in rows]
    return (
        None if meets_victory_condition(side, [not loss for loss in losses]) else next(filter(None, losses))
    )


def _failed_objective(
    row: Progress, ours: list[Unit], to_come: list[Force], listing: Listings
) -> Defeat | None:
    objective = row.objective
    if objective.kind is Goal.EXTRACT or (objective.kind is Goal.REACH and objective.target):
        left = sum(unit.able and counts_for(objective, unit) for unit in ours)
        left += count_eligible(objective, to_come, listing)
        gone = row.have if objective.kind is Goal.EXTRACT else 0
        return (
            Defeat(DefeatCause.TOO_FEW_TO_GET_OUT, objective)
            if gone + left < row.need and not row.met
            else None
        )
    if objective.kind is Goal.RESCUE and not to_come:
        alive = sum(rescuable(objective, unit) for unit in ours)
        return Defeat(DefeatCause.TOO_LATE_TO_RESCUE, objective) if row.have + alive < row.need else None
    return None
