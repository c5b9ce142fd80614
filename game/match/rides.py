"""This module says when a passenger has no reason to be asked for orders."""

from game.engine.view import View
from game.grid.cells import Footprint, distance
from game.match.repeated_attack import can_attack
from game.match.spent_turns import is_pressing

CLIMB_OUT_METRES = 20
"""With an enemy this near, a passenger may want to climb out and fight."""


class Rides:
    """This keeps track of whether one side's vehicles have moved since each passenger's last turn."""

    def __init__(self) -> None:
        self._places: dict[int, Footprint] = {}
        self._turn: object = None
        self._has_moved = False

    def note(self, view: View) -> None:
        """Take note of a view in which the side is to act."""
        places = {unit.id: view.units[unit.mover].footprint for unit in view.allies if unit.passenger}
        self._places = {id: self._places.get(id, place) for id, place in places.items()}
        if self._turn != view.turn:
            id = view.actor.id
            self._turn, self._has_moved = view.turn, self._places.get(id) != places.get(id)
            if id in places:
                self._places[id] = places[id]

    def is_uneventful(self, view: View) -> bool:
        """Return whether the actor is being driven along, with nothing to do and no cause to climb out."""
        place = view.units[view.actor.mover].footprint
        awake = (enemy for enemy in view.enemies if not enemy.dormant)
        return (
            self._has_moved
            and all(distance(enemy.footprint, place) > CLIMB_OUT_METRES for enemy in awake)
            and not view.queries.threats(view)
            and not _has_work(view)
        )


def _has_work(view: View) -> bool:
    """Return whether the actor can attack, or has something pressing to do while one aboard is hurt."""
    aboard = (view.units[id] for id, _ in view.units[view.actor.mover].crew)
    return can_attack(view) or (any(unit.wounded for unit in aboard) and any(map(is_pressing, view.actions)))
