"""The forecast leaves out enemies that are out of sight. This module says what the side knows of them."""

import numpy as np

from game.engine.components import Home, Signal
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


def unseen_nearby(view: View, unit: Unit) -> str:
    """Return the most pressing warning of unseen enemies near a unit, if there is one."""
    names = {each.unit: each.identity.name for each in view.last_known}
    for home in _unwatched_territories(view):
        if home.circle.holds(unit.footprint):
            return f"In the territory of {names.get(home.unit, 'one')}, out of sight"
    metres = {each.unit: distance(each.footprint, unit.footprint) for each in view.last_known if each.able}
    if near := [id for id in metres if metres[id] <= NEAR_METRES]:
        nearest = min(near, key=metres.__getitem__)
        others = f" and {len(near) - 1} more" if len(near) > 1 else ""
        return f"{names[nearest]}{others} last seen {metres[nearest]:.0f} m away"
    come = (distance(Footprint(*each.cell), unit.footprint) for each in unseen_arrivals(view))
    return ARRIVED if any(each <= ARRIVAL_METRES for each in come) else ""


@once_per_view
def nearest_to_the_unseen(view: View) -> dict[int, str]:
    """Return the side's unit that is nearest to each enemy last seen close by, with its warning."""
    own, nearest = [each for each in view.allies if not each.aboard], {}
    for enemy in (each for each in view.last_known if each.able and own):
        metres, id = min((distance(each.footprint, enemy.footprint), each.id) for each in own)
        if metres <= NEAR_METRES:
            nearest[id] = unseen_nearby(view, view.units[id])
    return nearest


def guarded_cells(view: View) -> Mask:
    """Return the territories of enemies that are out of sight."""
    circles = (home.circle.cells(view.terrain) for home in _unwatched_territories(view))
    return np.asarray(np.logical_or.reduce([occupancy(view.terrain, ()), *circles]))


def _unwatched_territories(view: View) -> list[Home]:
    return [home for home in view.homes if home.territory and home.unit not in view.units]
