"""Each kind of contract has its own objectives, the units that they are about, and bonus goals to suit."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from game.contracts.ground import Ground
from game.contracts.tables import Foe, Story
from game.contracts.terms import Kind
from game.engine.scenario import Bonus, BonusKind, Crew, Force, Goal, Objective, Wave
from rules.aegis.chimera.form_abilities import PEARLS

HAULER, HARVESTER = "heavy-hauler", "harvester"


class Cast(NamedTuple):
    """A cast holds what a task is made from."""

    story: Story
    ground: Ground
    foe: Foe
    who: str
    """This is the name of whoever is to be rescued, escorted or hunted."""


class Task(NamedTuple):
    objectives: tuple[Objective, ...]
    bonuses: tuple[Bonus, ...] = ()
    """These may be drawn, beside the bonus goals that suit any contract."""
    allies: tuple[Force, ...] = ()
    enemies: tuple[Force, ...] = ()
    waves: tuple[Wave, ...] = ()


def task_for(kind: Kind, cast: Cast) -> Task:
    """Return a kind's task, whose objectives come one after another and have the story's labels."""
    task = TASKS[kind](cast)
    objectives = (
        replace(each, id=_id(index), after=_id(index - 1) if index else None, label=label)
        for index, (each, label) in enumerate(zip(task.objectives, cast.story.tasks, strict=True))
    )
    return task._replace(objectives=tuple(objectives))


def _id(index: int) -> str:
    return f"step-{index + 1}"


def _hold_site(cast: Cast, rounds: int, site: int = 0, target: str | None = None) -> Objective:
    area, place = cast.ground.sites[site], cast.story.places[site]
    return Objective(Goal.HOLD, place=place, area=area, rounds=rounds, target=target)


def _at_exit(cast: Cast, goal: Goal) -> Objective:
    return Objective(goal, place=cast.story.places[-1], area=cast.ground.exit)


def _hold(cast: Cast) -> Task:
    return Task((_hold_site(cast, 6),))


def _rescue(cast: Cast) -> Task:
    casualty = Force(cast.story.charge, cast.ground.sites[0].middle, cast.who, casualty=True)
    objectives = _hold_site(cast, 4), replace(_at_exit(cast, Goal.RESCUE), target=cast.who)
    return Task(objectives, allies=(casualty,))


def _salvage(cast: Cast) -> Task:
    site = cast.ground.sites[0]
    objectives = (
        Objective(Goal.ELIMINATE, place=cast.story.places[0], area=site, target="Harvester"),
        _hold_site(cast, 3),
        replace(_at_exit(cast, Goal.RETRIEVE), item=PEARLS),
    )
    more = Bonus(BonusKind.RETRIEVE, "Bring out two loads of pearls", 2, item=PEARLS)
    return Task(objectives, (more,), enemies=(Force(HARVESTER, site.middle),))


def _escort(cast: Cast) -> Task:
    x, y, *_ = cast.ground.start
    if cast.story.charge == HAULER:
        charge, at_work = Force(HAULER, (x, y), "Hauler", crew=(Crew("driver", cast.who),)), None
    else:
        charge, at_work = Force(cast.story.charge, (x + 1, y + 1), cast.who), cast.who
    objectives = (
        _hold_site(cast, 4, target=at_work),
        replace(_at_exit(cast, Goal.EXTRACT), target=charge.name),
    )
    return Task(objectives, allies=(charge,))


def _hunt(cast: Cast) -> Task:
    quarry = Force(cast.foe.quarry, cast.ground.entrances[0], cast.who)
    objectives = (
        _hold_site(cast, 4),
        Objective(Goal.ELIMINATE, place=cast.story.places[0], area=cast.ground.sites[0], target=cast.who),
    )
    return Task(objectives, waves=(Wave((quarry,), after=_id(0), warning=f"{cast.who} is coming."),))


def _sabotage(cast: Cast) -> Task:
    objectives = (
        _hold_site(cast, 2),
        _hold_site(cast, 2, site=1),
        replace(_at_exit(cast, Goal.EXTRACT), count=2),
    )
    return Task(objectives, (Bonus(BonusKind.EXTRACT, "Have four at the way out", 4),))


TASKS: dict[Kind, Callable[[Cast], Task]] = {
    Kind.HOLD: _hold,
    Kind.RESCUE: _rescue,
    Kind.SALVAGE: _salvage,
    Kind.ESCORT: _escort,
    Kind.HUNT: _hunt,
    Kind.SABOTAGE: _sabotage,
}
