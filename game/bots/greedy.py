"""The `greedy` bot: a baseline that takes its best expected attack, or else walks toward something."""

from game.battle.commands import (
    BreakFree,
    Command,
    EndTurn,
    Overwatch,
    Smash,
    Stand,
    TakeCover,
)
from game.battle.view import View
from game.bots.bot import Bot, first_legal
from game.bots.crews import catch_a_ride
from game.bots.duties import advance, pressing, warn
from game.bots.firepower import best_attack
from game.bots.piloting import maintain
from game.bots.upkeep import rearm, tend


class GreedyBot(Bot):
    def act(self, view: View) -> Command:
        return (
            pressing(view, self.memory)
            or best_attack(view)
            or (first_legal(view, BreakFree(), Stand()) if view.actor.prone or view.actor.held_by else None)
            or tend(view)
            or rearm(view)
            or maintain(view)
            or catch_a_ride(view)
            or first_legal(view, *(Smash(thing.cell) for thing in view.things if thing.side))
            or warn(view)
            or (first_legal(view, Overwatch()) if view.actor.state.turn.ap == 1 else None)
            or advance(view, self.memory)
            or first_legal(view, Overwatch(), *[TakeCover()] * bool(view.enemies))
            or EndTurn()
        )
