"""The forecast leaves out enemies that are out of sight. This module says what the side knows of them."""

from functools import partial
from typing import NamedTuple

import numpy as np

from game.engine.components import Home, Sighting, Signal
from game.engine.unit import Unit
from game.engine.view import View
from game.engine.view_cache import once_per_view
from game.grid.cells import Footprint, distance
from game.grid.footing import occupancy
from game.grid.terrain import Mask

NEAR_METRES = 20
"""An enemy that was last seen this near is worth a warning."""
ARRIVAL_METRES = 40
"""So is a group that has arrived this near, as it makes straight for the fight."""
ARRIVED = "More have arrived, out of sight"


def unseen_arrivals(view: View) -> list[Signal]:
    """Return the enemy's arrivals at which the side can't see, until the round in which they act is over."""
    if view.visible is None:
        return []
    return [each for each in view.arrived if each.side != view.side and not view.visible[each.cell[::-1]]]


class Lurkers(NamedTuple):
    """These enemies are out of sight, and were last seen near a unit."""

    nearest: str
    metres: float
    number: int

    @property
    def names(self) -> str:
        return f"{self.nearest} and {self.number - 1} more" if self.number > 1 else self.nearest


def lurkers_near(view: View, unit: Unit) -> Lurkers | None:
    near = [(metres, each.name) for each in _roaming(view) if (metres := _gap(each, unit)) <= NEAR_METRES]
    return Lurkers(min(near)[1], min(near)[0], len(near)) if near else None


def unseen_nearby(view: View, unit: Unit) -> str:
    """Return the most pressing warning of unseen enemies near a unit, if there is one."""
    names = {each.unit: each.identity.name for each in view.last_known}
    for home in _unwatched_territories(view):
        if home.circle.holds(unit.footprint):
            return f"In the territory of {names.get(home.unit, 'one')}, out of sight"
    if lurkers := lurkers_near(view, unit):
        return f"{lurkers.names} last seen {lurkers.metres:.0f} m away"
    come = (distance(Footprint(*each.cell), unit.footprint) for each in unseen_arrivals(view))
    return ARRIVED if any(each <= ARRIVAL_METRES for each in come) else ""


@once_per_view
def nearest_to_the_unseen(view: View) -> dict[int, Lurkers]:
    """Return the side's unit that is nearest to each enemy last seen close by, the nearest of all first."""
    own = [each for each in view.allies if not each.aboard]
    nearest = {min(own, key=partial(_gap, enemy)).id for enemy in _roaming(view) if own}
    found = {id: lurkers for id in sorted(nearest) if (lurkers := lurkers_near(view, view.units[id]))}
    return dict(sorted(found.items(), key=lambda each: each[1].metres))


def _roaming(view: View) -> list[Sighting]:
    """Return the unseen enemies that could come, which those that keep to a territory won't."""
    guards = {home.unit for home in view.homes if home.territory}
    return [each for each in view.last_seen if each.unit not in guards]


def _gap(enemy: Sighting, unit: Unit) -> float:
    return distance(enemy.footprint, unit.footprint)


def guarded_cells(view: View) -> Mask:
    """Return the territories of enemies that are out of sight."""
    circles = (home.circle.cells(view.terrain) for home in _unwatched_territories(view))
    return np.asarray(np.logical_or.reduce([occupancy(view.terrain, ()), *circles]))


def _unwatched_territories(view: View) -> list[Home]:
    return [home for home in view.homes if home.territory and home.unit not in view.units]
