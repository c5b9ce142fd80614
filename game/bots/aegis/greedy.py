"""The `greedy` bot: a baseline that takes its best expected attack, or else walks toward something."""

from game.battle.aegis.view import AegisView
from game.battle.commands import (
    BreakFree,
    Command,
    EndTurn,
    Overwatch,
    Smash,
    Stand,
    TakeCover,
)
from game.bots.aegis.crews import catch_a_ride
from game.bots.aegis.duties import advance, pressing, warn
from game.bots.aegis.firepower import best_attack
from game.bots.aegis.piloting import maintain
from game.bots.aegis.upkeep import rearm, tend
from game.bots.bot import Bot, first_legal


class GreedyBot(Bot[AegisView]):
    def act(self, view: AegisView) -> Command:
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
