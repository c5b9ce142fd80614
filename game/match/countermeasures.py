"""This module finds who of a side the enemy threatens most, and who could do what about it."""

from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from game.engine.forecast import Forecast, attacks_on, may_collapse
from game.engine.unit import Unit
from game.engine.view import View
from game.match.countermeasure_search import LEAST_RISKS, Countermeasure, Danger, Harm, best_options

MOST_UNITS, MOST_HELPERS = 3, 5
MUCH_GAIN, ENOUGH_GAIN = 0.12, 0.6
"""An option helps much if it takes away the first share of a risk. With the second, no more is sought."""
URGENCY = 1.5
"""A danger counts this many times over for a unit that has no turn in which to meet it."""


class Countermeasures(NamedTuple):
    """These are what the actor of a view can do for one unit."""

    view: View
    unit: Unit
    harm: Harm
    risk: float
    options: list[Countermeasure]
    acting_first: list[Unit]
    """These friends also have a turn before the first of the attackers."""
    attackers: list[Unit]
    beyond_help: Unit | None = None
    """This unit is in more danger, but the actor can do little or nothing for it."""
    later: "Countermeasures | None" = None
    """This is what a friend could do for the unit in most danger, if it is better than the actor's best."""

    @property
    def gain(self) -> float:
        """Return the share of the risk that the best option takes away."""
        return 1 - min(each.risk for each in self.options) / self.risk if self.options else 0


def find_countermeasures(view: View, forecast: Forecast) -> Countermeasures | None:
    """Return the best option of each kind, or None if nobody is in much danger.

    They are for the unit in most danger that the actor can help much, or else for the one in most danger.
    """
    dangers = [*islice(_dangers(view, forecast), MOST_UNITS)]
    if not dangers:
        return None
    worst = _against(view, forecast, dangers[0])
    later = _best_later(worst, forecast, dangers[0]) if worst.gain < ENOUGH_GAIN else None
    if worst.gain < MUCH_GAIN:
        for danger in (each for each in dangers if each.unit is not worst.unit):
            if (found := _against(view, forecast, danger)).gain >= MUCH_GAIN:
                return found._replace(beyond_help=worst.unit, later=later)
    return worst._replace(later=later)


def _against(view: View, forecast: Forecast, danger: Danger) -> Countermeasures:
    risk, options = danger.harm.risks(forecast)[danger.unit.id], best_options(view, forecast, danger)
    attackers = [view.units[each.enemy] for each in danger.threats]
    return Countermeasures(
        view, danger.unit, danger.harm, risk, options, _acting_before(view, danger), attackers
    )


def _best_later(now: Countermeasures, forecast: Forecast, danger: Danger) -> Countermeasures | None:
    """Return the most that one of the friends who act in time could do, if it is much more than the actor."""
    best = None
    helpers = sorted(now.acting_first, key=lambda each: each.mover != danger.unit.id)
    for helper in helpers[:MOST_HELPERS]:
        theirs = now.view.at_turn_of(helper.id)
        options = best_options(theirs, forecast.after(theirs), danger)
        found = now._replace(view=theirs, options=options[:1])
        if found.gain >= (best.gain if best else now.gain) + MUCH_GAIN:
            best = found
        if best and best.gain >= ENOUGH_GAIN:
            break
    return best


def _dangers(view: View, forecast: Forecast) -> Iterator[Danger]:
    """Yield each of the side's units that is in much danger, the most pressing first."""
    for harm, least in LEAST_RISKS.items():
        risks = harm.risks(forecast)
        urgencies = {
            id: each * (1 if forecast.acts_before_attack(id) else URGENCY) for id, each in risks.items()
        }
        for id in sorted(urgencies, key=lambda id: -urgencies[id]):
            if risks[id] < least or view.units[id].side != view.side:
                continue
            exposing = forecast.indirect_danger(id).after or 0
            if harm is Harm.DOWN and may_collapse(forecast, id):
                yield Danger(view.units[id], Harm.COLLAPSE, [])
            elif threats := attacks_on(id, forecast) or attacks_on(exposing, forecast):
                yield Danger(view.units[id], harm, sorted(threats, key=lambda each: -each.drop))


def _acting_before(view: View, danger: Danger) -> list[Unit]:
    """Return the friends whose turns come before the first attack, or before the round ends if none will."""
    ends: Sequence[int | None] = [each.enemy for each in danger.threats] or [None]
    coming = (view.units[id] for id in takewhile(lambda id: id not in ends, view.coming_turns) if id)
    return [unit for unit in coming if unit.side == view.side and unit.able and unit.id != view.active]
