"""This module weighs every way to attack one target, for the table of attacks."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from game.engine.card_and_action_types import LEAST_PERCENT, Action, ActionGroup
from game.engine.commands import Command
from game.engine.forecast import WORTH_A_WARNING
from game.engine.plans import Plan
from game.engine.unit import Unit
from game.engine.view import View
from game.match.attack_choice import AttackChoice, choice_of, command_on, takes_aim, weigh

Dangers = Mapping[int, float]


class AttackRow(NamedTuple):
    action: Action
    choice: AttackChoice
    command: Command
    plan: Plan | None
    objection: str | None
    """Why it can't be made now. If there is a plan as well, that is how it would stand next turn."""


def attack_rows(
    view: View, there: View, target: Unit, chosen: AttackChoice, aim: str | None
) -> list[AttackRow]:
    """Return a row for each of the actor's attacks, as made from `there`.

    An aimed attack has two: for the target's first part, and for the part aimed at or else its second.
    """
    parts = [part for part in view.aimable if any(part == track.id for track in view.card(target.id).tracks)]
    aims = [*parts[:1], aim] if aim and aim not in parts[:1] else parts[:2]
    rows = []
    for action in view.actions:
        is_area_fire = action.pointed is not None and not action.group
        if action.menu_group is ActionGroup.ATTACK or is_area_fire or action.id == chosen.action:
            for part in _aims(there, action, target, aims or [aim], chosen):
                command = command_on(action, part, target)
                rows.append(AttackRow(action, choice_of(action, part), command, *weigh(there, command)))
    return rows


def _aims(
    view: View, action: Action, target: Unit, aims: Sequence[str | None], chosen: AttackChoice
) -> Sequence[str | None]:
    """Return the aim of each of an action's rows. One is enough if it couldn't be made even next turn."""
    if not takes_aim(action):
        return [None]
    if weigh(view, command_on(action, aims[0], target))[0] is None:
        return [chosen.aim or aims[0]]
    return aims


def changed_units(now: Dangers, outcomes: Iterable[Dangers]) -> list[int]:
    """Return the units whose danger some outcome changes, the most changed first."""
    changes = dict.fromkeys(now, 0.0)
    for dangers in outcomes:
        for id in now:
            changes[id] = max(changes[id], abs(dangers[id] - now[id]))
    return _noticeable(changes)


def helped_units(now: Dangers, outcomes: Iterable[Dangers]) -> list[int]:
    """Return the units whose danger some outcome lowers, the most helped first."""
    return changed_units(now, ({id: min(now[id], each[id]) for id in now} for each in outcomes))


def most_harmed(now: Dangers, after: Dangers, least: float = WORTH_A_WARNING) -> int | None:
    """Return the unit whose danger rises most, if it rises by at least so much."""
    worst = max(now, key=lambda id: after[id] - now[id])
    return worst if after[worst] - now[worst] >= least else None


def most_affected(now: Dangers, outcomes: Iterable[Dangers]) -> list[int]:
    """Return the `changed_units`, or with none the one unit in most danger, if any is in danger."""
    return changed_units(now, outcomes) or _noticeable(now)[:1]


def _noticeable(chances: Dangers) -> list[int]:
    return sorted((id for id in chances if chances[id] >= LEAST_PERCENT), key=lambda id: -chances[id])
