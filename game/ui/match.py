"""A battle with its players, and whose eyes the screen is using."""

import secrets

from game.battle.battle import Battle, perceived
from game.battle.commands import Command
from game.battle.events import Event
from game.battle.view import View
from game.bots.roster import recruit
from game.ui.seating import Seating

SEEDS = 1_000_000


class Match:
    def __init__(self, seating: Seating) -> None:
        self.seating = seating
        seed = secrets.randbelow(SEEDS) if seating.seed is None else seating.seed
        people = seating.people
        shared = len(people) > 1 and not seating.secrets
        self.battle = Battle(seating.setup, seed, open_table=people if shared else ())
        self._bots = {
            side: recruit(controller, side, seed, seating.difficulty)
            for side, controller in seating.controllers.items()
            if side not in people
        }
        self._curtained = seating.secrets and len(people) > 1
        self.viewer = people[0] if len(people) == 1 or self._curtained else None
        """The side whose view is on screen, or None at the open table."""
        self._seated = not self._curtained

    @property
    def view(self) -> View:
        return self.battle.view(self.viewer)

    @property
    def awaited(self) -> str | None:
        """The person who must take the seat before anything more is shown."""
        side = self.battle.to_act
        if not self._curtained or side is None:
            return None
        if side in self._bots:
            return None if self._seated else self.viewer
        return None if self._seated and side == self.viewer else side

    @property
    def player(self) -> View | None:
        """The view of the person at the screen, if the battle is waiting for them."""
        side = self.battle.to_act
        return None if side is None or side in self._bots or self.awaited else self.battle.view(side)

    @property
    def bot_to_act(self) -> bool:
        return self.battle.to_act in self._bots and not self.awaited

    @property
    def conceder(self) -> str | None:
        """The side that Concede would give up."""
        return self.viewer or (self.battle.to_act if self.player else None)

    def take_seat(self) -> None:
        self.viewer, self._seated = self.awaited or self.viewer, True

    def play(self, command: Command) -> list[Event]:
        """The events that the screen may show. Raises IllegalCommand."""
        return perceived(self.battle.apply(command), self.viewer)

    def play_bot(self) -> list[Event]:
        side = self.battle.to_act
        assert side is not None
        return self.play(self._bots[side].decide(self.battle.view(side)))
