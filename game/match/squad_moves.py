"""A squad move takes several units to places round one cell, at the pace of the slowest."""

import math
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from game.engine.commands import IllegalCommand, Stand
from game.engine.unit import stopping_places
from game.engine.view import View
from game.grid.cells import Cell, Footprint
from game.grid.footing import occupancy
from game.grid.pathfinding import tolled_paths
from game.match.ways import EFFORT_TOLL, NO_WAY, Guide, guide_to, hazards_for, paces_up_to, rules_of, stride
from rules.terms import Pace

LEAD_METRES = 5
"""Nobody ends a round more than this far ahead of the last of the squad."""
GATHERING_METRES = 25
"""The squad's places are looked for within this far of the cell."""
ELBOW_ROOM = 2
"""A place is worth going this many metres farther for if it isn't next to another."""


@dataclass(frozen=True, eq=False)
class SquadMove:
    to: Cell
    fastest: Pace
    guides: Mapping[int, Guide]
    """These lead each unit to its place."""
    strides: Mapping[int, float]
    """These are the metres that each unit covers in a turn."""

    @property
    def turns(self) -> int:
        """Return about how many turns it takes."""
        return max(1, *(math.ceil(guide.metres[-1] / self.strides[id]) for id, guide in self.guides.items()))

    @property
    def meets_hazards(self) -> bool:
        return any(guide.hazards is None for guide in self.guides.values())


def as_actor(view: View, id: int) -> View:
    """Return the view as one of the side's units begins its next turn, on its feet if it can stand."""
    if (key := ("as actor", id)) not in view.notes:
        later = replace(view, active=id).next_turn()
        upright = (
            later.after(Stand()).next_turn() if later.actor.prone and not later.objection(Stand()) else later
        )
        view.notes[key] = upright
    theirs: View = view.notes[key]
    return theirs


def turn_metres(view: View, id: int, fastest: Pace) -> float:
    """Return how far one of the side's units can go in a whole turn."""
    if (key := ("turn metres", id, fastest)) not in view.notes:
        theirs = as_actor(view, id)
        view.notes[key] = max((stride(theirs, pace) for pace in paces_up_to(theirs, fastest)), default=0)
    metres: float = view.notes[key]
    return metres


def plan_squad_move(view: View, members: Sequence[int], to: Cell, pace: Pace | None) -> SquadMove:
    """Give each member that can move a place near a cell, the actor first. Raise IllegalCommand."""
    fastest = pace if pace and pace in view.paces else rules_of(view).travel_pace
    strides = {id: metres for id in members if (metres := turn_metres(view, id, fastest)) >= 1}
    if not strides:
        raise IllegalCommand("Nobody can move")
    guides: dict[int, Guide] = {}
    places: list[Footprint] = []
    for id in sorted(strides, key=lambda id: id != view.active):
        theirs = as_actor(view, id)
        place = _place_near(theirs, to, places, _metres_from(view, theirs, to))
        try:
            guides[id] = guide_to(theirs, place.cell)
        except IllegalCommand:
            raise IllegalCommand(f"{NO_WAY} for {theirs.actor.name}") from None
        places.append(place)
    return SquadMove(to, fastest, guides, strides)


def _metres_from(view: View, theirs: View, to: Cell) -> NDArray[np.float64]:
    """Return a member's metres from a cell. The last cell's are kept, as members mostly move alike."""
    going = rules_of(theirs).mobility(theirs)
    if (kept := view.notes.get(("metres from", going))) is None or kept[0] != to:
        field = tolled_paths(view.terrain, [to], going, toll=EFFORT_TOLL, limit=GATHERING_METRES)
        kept = view.notes["metres from", going] = to, field.metres[0]
    metres: NDArray[np.float64] = kept[1]
    return metres


def _place_near(theirs: View, to: Cell, taken: Sequence[Footprint], metres: NDArray[np.float64]) -> Footprint:
    unit, terrain, size = theirs.actor, theirs.terrain, theirs.actor.footprint.size
    if "stopping places" not in theirs.notes:
        theirs.notes["stopping places"] = stopping_places(terrain, unit, theirs.units.values())
    free = theirs.notes["stopping places"] & ~occupancy(terrain, taken, size) & np.isfinite(metres)
    if not free.any():
        raise IllegalCommand("No room to stand there")
    rows, columns = np.nonzero(free)
    beside = occupancy(
        terrain, (Footprint(max(0, x - 1), max(0, y - 1), each + 2) for x, y, each, _ in taken), size
    )
    costs = metres[free] + ELBOW_ROOM * beside[free]
    if not (hazards := hazards_for(theirs))[to[1], to[0]]:
        costs += GATHERING_METRES * hazards[free]
    best = costs.argmin()
    return unit.footprint.at((int(columns[best]), int(rows[best])))


def kept_together(guide: Guide, rearmost_metres: float) -> Guide:
    """Return as much of a guide as leaves its unit near one that will still have so many metres to go."""
    end = max(1, bisect_right(guide.metres, guide.metres[-1] - rearmost_metres + LEAD_METRES))
    return Guide(guide.cells[:end], guide.metres[:end], guide.hazards)
