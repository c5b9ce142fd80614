"""These are the kinds of standing order. Each says what its unit does in one turn."""

from collections.abc import Sequence
from typing import Protocol

from game.engine.commands import Command, IllegalCommand, Stand
from game.engine.view import View
from game.grid.cells import Cell
from game.match.squad_moves import SquadMove, cut_short, plan_squad_move
from game.match.ways import Legs, Way, find_way, guide_to, legs_along, legs_of, rules_of, warnings_of

NEAR_ENOUGH_METRES = 5


class Order(Protocol):
    def commands(self, view: View) -> list[Command]:
        """Return the commands for the actor's turn. Raise IllegalCommand with why it must stop instead."""
        ...

    def is_done(self, view: View) -> bool: ...

    def resumed(self, view: View, units: Sequence[int]) -> "Order":
        """Return the order that goes on with this one after an interruption. Raise IllegalCommand."""
        ...

    def path(self, unit: int) -> Sequence[Cell]:
        """Return the cells that a unit goes by, some of which it may have passed."""
        ...

    def in_words(self, name: str) -> str: ...


class HoldOrder:
    def __init__(self, view: View) -> None:
        self._guard = rules_of(view).guard(view)
        self._accepted = set(view.queries.warnings(view, ())) - set(view.queries.threats(view))

    def commands(self, view: View) -> list[Command]:
        _check_warnings(view, view.queries.warnings(view, ()), self._accepted)
        renewed = []
        for command in self._guard:
            if command not in rules_of(view).guard(view) and not view.objection(command):
                renewed.append(command)
                view = view.after(command)
        return renewed

    def is_done(self, view: View) -> bool:
        return False

    def resumed(self, view: View, units: Sequence[int]) -> Order:
        return self

    def path(self, unit: int) -> Sequence[Cell]:
        return ()

    def in_words(self, name: str) -> str:
        return f"{name} holds"


class MoveOrder:
    """It takes the way that was previewed, and looks for another only if that can't be taken."""

    def __init__(self, way: Way) -> None:
        self._way, self._turns_taken = way, 0
        self._accepted = {*way.warnings, *way.start.queries.warnings(way.start, ())}

    def commands(self, view: View) -> list[Command]:
        _check_warnings(view, view.queries.warnings(view, ()), self._accepted)
        planned = self._way.turns[min(self._turns_taken, len(self._way.turns) - 1)]
        legs = legs_of(view, (leg.move for leg in planned))
        on_course = not planned or planned[0].plan.path[0] == view.actor.footprint.cell
        if not on_course or len(legs) < len(planned) or not self._accepted.issuperset(warnings_of(legs)):
            try:
                self._way, self._turns_taken = find_way(view, self._way.to, self._way.fastest), 0
            except IllegalCommand:
                raise IllegalCommand(f"{view.actor.name}'s way is blocked") from None
            legs = self._way.turns[0]
        self._turns_taken += 1
        return _moves(view, legs, self._accepted)

    def is_done(self, view: View) -> bool:
        return view.actor.footprint.cell == self._way.to

    def resumed(self, view: View, units: Sequence[int]) -> Order:
        return self

    def path(self, unit: int) -> Sequence[Cell]:
        return self._way.whole.path

    def in_words(self, name: str) -> str:
        return f"{name} moves"


class SquadOrder:
    """One is shared by all of the squad. Those who arrive first, or can't move, wait for the rest."""

    def __init__(self, move: SquadMove) -> None:
        self.move = move
        self._guides = dict(move.guides)
        self._metres_left = {id: guide.metres[-1] for id, guide in move.guides.items()}
        self._started: set[int] = set()

    def commands(self, view: View) -> list[Command]:
        id, name = view.actor.id, view.actor.name
        if id in self._started or not self._metres_left.get(id):
            _check_warnings(view, view.queries.threats(view), set())
        if not self._metres_left.get(id):
            return []
        whole_turn = id in self._started
        standing: list[Command] = [Stand()] if view.actor.prone and not view.objection(Stand()) else []
        view = view.after(Stand()) if standing else view
        try:
            guide = self._guides[id] = guide_to(view, self._guides[id].cells[-1])
        except IllegalCommand:
            raise IllegalCommand(f"{name}'s way is blocked") from None
        allowed = cut_short(guide, self._metres_to_leave(view))
        legs = legs_along(view, allowed, self.move.fastest) if len(allowed.cells) > 1 else ()
        gone = guide.metres[guide.cells.index(legs[-1].move.to)] if legs else 0
        self._metres_left[id] = guide.metres[-1] - gone
        self._started.add(id)
        if whole_turn and not (legs or standing) and allowed == guide:
            if self._metres_left[id] > NEAR_ENOUGH_METRES:
                raise IllegalCommand(f"{name}'s way is blocked")
            # Someone is standing in its place.
            self._metres_left[id] = 0
        _check_warnings(view, view.queries.threats(legs[-1].after if legs else view), set())
        previewed = set(warnings_of(legs)) if self.move.guides[id].hazards is None else set()
        return [*standing, *_moves(view, legs, previewed)]

    def _metres_to_leave(self, view: View) -> float:
        """Return how far short of its place the actor must stop, to stay with the others."""
        others = {unit.id for unit in view.allies if unit.acts and unit.id != view.active}
        left = [metres for id, metres in self._metres_left.items() if id in others]
        return max(max(left) - self.move.lead, min(left) - self.move.gap) if left else 0

    def _on_the_way(self, view: View) -> list[int]:
        return [unit.id for unit in view.allies if unit.acts and self._metres_left.get(unit.id)]

    def is_done(self, view: View) -> bool:
        return not self._on_the_way(view)

    def resumed(self, view: View, units: Sequence[int]) -> Order:
        return SquadOrder(plan_squad_move(view, units, self.move.to, self.move.fastest))

    def path(self, unit: int) -> Sequence[Cell]:
        return self._guides[unit].cells if unit in self._guides else ()

    def in_words(self, name: str) -> str:
        return "The squad moves"


def _moves(view: View, legs: Legs, accepted: set[str]) -> list[Command]:
    _check_warnings(view, warnings_of(legs), accepted)
    return [leg.move for leg in legs]


def _check_warnings(view: View, warnings: Sequence[str], accepted: set[str]) -> None:
    for warning in warnings:
        if warning not in accepted:
            raise IllegalCommand(f"{view.actor.name}: {warning}")
