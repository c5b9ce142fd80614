"""The second step of a countermeasure is played once its first has gone as the player was shown."""

from typing import NamedTuple

from game.engine.commands import Command
from game.engine.view import View


class FollowingStep(NamedTuple):
    command: Command
    expected: View
    """This is the view that the preview of the first step gave."""

    def applies_to(self, view: View) -> bool:
        """Say whether the actor has got there in the same turn, has met nobody new, and can still do it."""
        expected = self.expected
        arrived = (view.turn, view.actor.footprint) == (expected.turn, expected.actor.footprint)
        nobody_new = {each.id for each in view.enemies} <= {each.id for each in expected.enemies}
        return arrived and nobody_new and not view.objection(self.command)
