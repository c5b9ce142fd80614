"""A way is the ordinary moves that take a unit to a cell, over as many turns as that needs."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from game.engine.commands import IllegalCommand, Move
from game.engine.order_rules import OrderRules
from game.engine.plans import Route
from game.engine.routes import paths_from
from game.engine.unit import destinations
from game.engine.view import View
from game.engine.view_cache import once_per_view
from game.grid.cells import Cell
from game.grid.footing import occupancy
from game.grid.pathfinding import HEADINGS, PathField
from game.grid.terrain import Mask
from game.grid.tiles import Passage
from rules.cached_property import once
from rules.terms import Pace

MOST_TURNS = 20
NO_WAY = "No way there"


class Leg(NamedTuple):
    move: Move
    plan: Route
    before: View
    after: View


Legs = tuple[Leg, ...]


@dataclass(frozen=True, eq=False)
class Way:
    start: View
    to: Cell
    fastest: Pace
    turns: tuple[Legs, ...]
    """These are each turn's legs, from this turn on. Only the first may have none."""

    @property
    def legs(self) -> Legs:
        return tuple(leg for legs in self.turns for leg in legs)

    @property
    def there(self) -> View:
        """Return the view with the actor where this turn's legs leave it."""
        return self.turns[0][-1].after if self.turns[0] else self.start

    @once
    def this_turn(self) -> Route | None:
        return joined(self.turns[0]) if self.turns[0] else None

    @once
    def whole(self) -> Route:
        return joined(self.legs)

    @once
    def warnings(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(each for legs in self.turns for each in warnings_of(legs)))


class Guide(NamedTuple):
    """This is a path of any length, which moves are laid along."""

    cells: Sequence[Cell]
    metres: Sequence[float]
    """This is how far along it each cell is, with a toll for each vault, climb and door."""
    hazards: Mask | None
    """These are the cells that it goes round, or None if it could not."""


def rules_of(view: View) -> OrderRules:
    assert view.queries.orders is not None
    return view.queries.orders


def joined(legs: Legs) -> Route:
    """Return some legs as one route, with the cost of them all."""
    plans = [leg.plan for leg in legs]
    route = replace(
        plans[-1],
        path=(plans[0].path[0], *(cell for plan in plans for cell in plan.path[1:])),
        metres=sum(plan.metres for plan in plans),
        efforts=sum(plan.efforts for plan in plans),
    )
    return rules_of(legs[0].before).total(plans, route)


def warnings_of(legs: Legs) -> tuple[str, ...]:
    """Return the dangers of one turn's legs."""
    if not legs:
        return ()
    there = legs[-1].after
    return there.queries.warnings(there, [cell for leg in legs for cell in leg.plan.path[1:]])


def legs_of(view: View, moves: Iterable[Move]) -> Legs:
    """Return the legs of some moves in one turn, or none if any of them is illegal."""
    legs = []
    for move in moves:
        if view.objection(move):
            return ()
        plan = view.preview(move)
        assert isinstance(plan, Route)
        legs.append(Leg(move, plan, view, view := view.after(move)))
    return tuple(legs)


def way_for_click(view: View, places: Sequence[Cell], pace: Pace | None) -> Way | None:
    """Return the way to the first free one of some places, or over the low obstacle that is there.

    Return None if one move does as well, or if there is no room. Raise IllegalCommand if there is no way.
    """
    if view.queries.orders is None or not view.paces or pace not in (None, *view.paces):
        return None
    near = next((place for place in places if not view.objection(Move(place, pace))), None)
    if near and pace:
        return None
    free = near or next((place for place in places if is_free(view, place)), None)
    to = free or _far_side(view, places[0])
    if to is None:
        return None
    fastest = pace or rules_of(view).travel_pace
    legs = () if pace else _arrival(view, to, view.paces)
    if near:
        return Way(view, to, fastest, (legs,)) if len(legs) > 1 else None
    way = Way(view, to, fastest, (legs,)) if legs else find_way(view, to, fastest)
    return way if free or places[0] in way.whole.path else None


def is_free(view: View, cell: Cell) -> bool:
    return cell in view.terrain and bool(_destinations(view)[cell[1], cell[0]])


@once_per_view
def _destinations(view: View) -> Mask:
    return destinations(view.terrain, view.actor, view.units.values())


def _far_side(view: View, cell: Cell) -> Cell | None:
    """Return where the actor would land from vaulting a cell, if it is one to vault."""
    if cell not in view.terrain or view.terrain.tile(cell).passage is not Passage.VAULT:
        return None
    here, (x, y) = view.actor.footprint.cell, cell
    sides = [(x + dx, y + dy) for dx, dy in HEADINGS[:4] if is_free(view, (x + dx, y + dy))]
    beyond = [side for side in sides if math.dist(here, side) > math.dist(here, cell)]
    return max(beyond, key=lambda side: math.dist(here, side), default=None)


def find_way(view: View, to: Cell, fastest: Pace) -> Way:
    """Return the way to a cell, round known hazards if there is one. Raise IllegalCommand."""
    guide, turns, now = guide_to(view, to), list[Legs](), view
    while now.actor.footprint.cell != to:
        legs = legs_along(now, guide, fastest)
        if turns and not legs:
            raise IllegalCommand(NO_WAY)
        if len(turns) == MOST_TURNS:
            raise IllegalCommand(f"More than {MOST_TURNS} turns away")
        turns.append(legs)
        now = (legs[-1].after if legs else now).next_turn()
    return Way(view, to, fastest, tuple(turns))


@once_per_view
def hazards_for(view: View) -> Mask:
    marked = rules_of(view).hazards
    return marked(view) if marked else occupancy(view.terrain, ())


def guide_to(view: View, to: Cell) -> Guide:
    """Return the actor's path to a cell, round known hazards if there is one. Raise IllegalCommand."""
    for careful in (True, False):
        field = _paths(view, careful and bool(hazards_for(view).any()))
        if np.isfinite(field.metres[0, to[1], to[0]]):
            cells = field.path(to)
            metres = [field.metres.item(0, y, x) for x, y in cells]
            return Guide(cells, metres, hazards_for(view) if careful else None)
    raise IllegalCommand(NO_WAY)


def reachable(view: View) -> Mask:
    """Return the cells that the actor could get to in any number of turns."""
    return np.asarray(np.isfinite(_paths(view, False).metres[0]))


@once_per_view
def _paths(view: View, round_hazards: bool) -> PathField:
    avoiding = hazards_for(view) if round_hazards else None
    return paths_from(view.terrain, view.actor, rules_of(view).mobility(view), view.units.values(), avoiding)


def paces_up_to(view: View, fastest: Pace) -> list[Pace]:
    paces = view.paces
    return paces[: paces.index(fastest) + 1] if fastest in paces else paces


def stride(view: View, pace: Pace) -> float:
    """Return the metres that the actor can still go in one move at a pace."""
    return max((ring.metres for ring in view.rings(pace)), default=0)


def legs_along(view: View, guide: Guide, fastest: Pace) -> Legs:
    """Return the legs that take the actor, who is on a guide, as far along it as this turn allows."""
    end, legs = guide.cells[-1], list[Leg]()
    arrival = _arrival(view, end, paces_up_to(view, fastest))
    if arrival and not any(_crosses(leg.plan, guide.hazards) for leg in arrival):
        return arrival
    while view.actor.footprint.cell != end and len(legs) < rules_of(view).moves_per_turn:
        found = (_farthest_leg(view, guide, pace) for pace in reversed(paces_up_to(view, fastest)))
        if (leg := next(filter(None, found), None)) is None:
            break
        legs.append(leg)
        view = leg.after
    return tuple(legs)


def _arrival(view: View, to: Cell, paces: Sequence[Pace]) -> Legs:
    found = (legs_of(view, moves) for moves in rules_of(view).moves_to(view, to, paces))
    return next(filter(None, found), ())


def _farthest_leg(view: View, guide: Guide, pace: Pace) -> Leg | None:
    here, metres = view.actor.footprint.cell, stride(view, pace)
    start = guide.cells.index(here) + 1
    for cell in reversed(guide.cells[start : start + int(metres)]):
        if math.dist(here, cell) <= metres and not view.objection(move := Move(cell, pace)):
            plan = view.preview(move)
            assert isinstance(plan, Route)
            if not _crosses(plan, guide.hazards):
                return Leg(move, plan, view, view.after(move))
    return None


def _crosses(route: Route, hazards: Mask | None) -> bool:
    return hazards is not None and any(hazards[y, x] for x, y in route.path[1:])
