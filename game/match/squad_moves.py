"""A squad move takes several units to places round one cell, and keeps them near each other on the way."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.engine.commands import IllegalCommand, Stand
from game.engine.routes import EFFORT_TOLL
from game.engine.unit import stopping_places
from game.engine.view import View
from game.engine.view_cache import once_per_view
from game.grid.cells import Cell, Footprint
from game.grid.footing import fits, occupancy
from game.grid.pathfinding import Mobility, tolled_paths
from game.grid.terrain import Mask
from game.match.ways import (
    NO_WAY,
    Guide,
    guide_to,
    hazards_for,
    paces_up_to,
    reachable,
    rules_of,
    stride,
)
from rules.terms import Pace

LEAD_METRES = 15
"""Nobody gets more than this far ahead of the last of the squad, as contact may come after any turn."""
LEAST_GAP_METRES = 5
"""However large the squad, a unit may get this far ahead of the foremost of the others."""
GATHERING_METRES = 25
"""The squad's places are looked for within this far of the cell."""
SPACING_METRES = 2
"""A place is worth going this many metres farther for if it isn't next to another."""


@dataclass(frozen=True, eq=False)
class SquadMove:
    to: Cell
    fastest: Pace
    guides: Mapping[int, Guide]
    """These lead each unit to its place."""
    strides: Mapping[int, float]
    """These are the metres that each unit covers in a turn."""
    left_behind: tuple[str, ...]
    """These are the names of those who can't get there."""
    pilots: Mapping[int, str]
    """These units are left out of the order, each with the words that say why."""

    @property
    def lead(self) -> float:
        """Return how far ahead a unit may get, which is more if even the slowest is fast."""
        return max(LEAD_METRES, min(self.strides[id] for id in self.guides) / 2)

    @property
    def gap(self) -> float:
        """Return how far a unit may get ahead of the foremost other: its share of the lead."""
        return max(LEAST_GAP_METRES, self.lead / max(1, len(self.guides) - 1))

    @property
    def turns(self) -> int:
        """Return about how many turns it takes. The last unit to move passes the rest, and so on."""
        count = len(self.guides)
        most = self.lead * count / (count - 1) if count > 1 else math.inf
        # The first to move goes only as far as the gap.
        held_back = self.lead - self.gap
        turns = (
            max(guide.metres[-1] / self.strides[id], (guide.metres[-1] + held_back) / most)
            for id, guide in self.guides.items()
        )
        return max(1, math.ceil(max(turns)))

    @property
    def warnings(self) -> list[str]:
        risky = any(guide.hazards is None for guide in self.guides.values())
        staying = [*self.pilots.values(), *(f"{name} stays behind" for name in self.left_behind)]
        return ["Through a hazard", *staying] if risky else staying


@once_per_view
def as_actor(view: View, id: int) -> View:
    """Return the view as one of the side's units begins its next turn, on its feet if it can stand."""
    later = view.changed(active=id).next_turn()
    return later.after(Stand()).next_turn() if later.actor.prone and not later.objection(Stand()) else later


@once_per_view
def turn_metres(view: View, id: int, fastest: Pace) -> float:
    """Return how far one of the side's units can go in a whole turn."""
    theirs = as_actor(view, id)
    return max((stride(theirs, pace) for pace in paces_up_to(theirs, fastest)), default=0)


def plan_squad_move(view: View, members: Sequence[int], to: Cell, pace: Pace | None) -> SquadMove:
    """Give each member that can get there a place near a cell, the actor first. Raise IllegalCommand."""
    terrain, rules = view.terrain, rules_of(view)
    if not fits(terrain.with_all_doors_open, Footprint(*to)):
        raise IllegalCommand("No room to stand there")
    fastest = pace if pace and pace in view.paces else rules.travel_pace
    metres = tolled_paths(terrain, [to], Mobility(), toll=EFFORT_TOLL, limit=GATHERING_METRES).metres[0]
    pilots = {
        id: f"{view.units[id].name} stays to mount {machine}"
        for id in members
        if (machine := rules.machine_to_mount(view, id))
    }
    members = [id for id in members if id not in pilots]
    strides = {id: most for id in members if (most := turn_metres(view, id, fastest)) >= 1}
    guides: dict[int, Guide] = {}
    places: list[Footprint] = []
    for id in sorted(strides, key=lambda id: id != view.active):
        if place := _place_near(theirs := as_actor(view, id), to, places, metres):
            guides[id] = guide_to(theirs, place.cell)
            places.append(place)
    if not guides:
        raise IllegalCommand(NO_WAY if members else next(iter(pilots.values()), NO_WAY))
    left = (view.units[id] for id in members if id not in guides)
    return SquadMove(
        to,
        fastest,
        guides,
        strides,
        tuple(unit.name for unit in left if unit.mover not in _movers(view, guides)),
        pilots,
    )


def _movers(view: View, units: Iterable[int]) -> set[int]:
    return {view.units[id].mover for id in units}


@once_per_view
def _reachable_places(view: View) -> Mask:
    return stopping_places(view.terrain, view.actor, view.units.values()) & reachable(view)


def _place_near(
    theirs: View, to: Cell, taken: Sequence[Footprint], metres: NDArray[np.float64]
) -> Footprint | None:
    """Return the nearest free place to a cell, out of hazards unless the cell is in one."""
    unit, terrain, size = theirs.actor, theirs.terrain, theirs.actor.footprint.size
    free = _reachable_places(theirs) & ~occupancy(terrain, taken, size) & np.isfinite(metres)
    if not free.any():
        return None
    surrounds = (Footprint(max(0, place.x - 1), max(0, place.y - 1), place.size + 2) for place in taken)
    costs = metres[free] + SPACING_METRES * occupancy(terrain, surrounds, size)[free]
    if not (hazards := hazards_for(theirs))[to[1], to[0]]:
        costs += GATHERING_METRES * hazards[free]
    y, x = np.argwhere(free)[costs.argmin()].tolist()
    return unit.footprint.at((x, y))


def cut_short(guide: Guide, metres: float) -> Guide:
    """Return as much of a guide as stops at least so many metres from its end."""
    end = max(1, bisect_right(guide.metres, guide.metres[-1] - metres))
    return Guide(guide.cells[:end], guide.metres[:end], guide.hazards)
