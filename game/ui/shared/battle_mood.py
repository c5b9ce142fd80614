"""This module chooses the mood of the score from what the viewer knows."""

import math

from game.engine.view import View
from game.grid.cells import distance
from game.ui.sound import Mood

CONTACT_METRES = 30
"""At an open table every enemy is known from the start, so one out of sight counts only when this near."""
LINGER_SECONDS = 10
"""Contact goes on this long after the last enemy, so that one who steps in and out of sight is one fight."""


class BattleMood:
    def __init__(self) -> None:
        self._view: View | None = None
        self._in_contact = False
        self._calm_from = -math.inf

    def at(self, view: View, seconds: float) -> Mood | None:
        """Return the mood of a view at a time on the window's clock. A battle that is over has none."""
        if view is not self._view:
            self._view, self._in_contact = view, is_in_contact(view)
        if self._in_contact:
            self._calm_from = seconds + LINGER_SECONDS
        if view.outcome:
            return None
        return Mood.CONTACT if seconds < self._calm_from else Mood.CALM


def is_in_contact(view: View) -> bool:
    awake = [unit for unit in view.units.values() if unit.threat and not unit.dormant]
    enemies = (unit.footprint for unit in awake if unit.side != view.side)
    if view.visible is not None and any(view.visible[place.y, place.x] for place in enemies):
        return True
    return any(
        one.side < other.side and distance(one.footprint, other.footprint) <= CONTACT_METRES
        for one in awake
        for other in awake
    )
