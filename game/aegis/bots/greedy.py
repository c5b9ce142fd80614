"""The `greedy` bot is a baseline: it takes its best expected attack, or else walks toward something."""

from game.aegis.bots.driving_and_boarding import catch_a_ride
from game.aegis.bots.greedy_attack_choice import best_attack
from game.aegis.bots.healing_and_rearming import give_aid, rearm
from game.aegis.bots.piloting import maintain_frame
from game.aegis.bots.urgent_actions_and_advancing import advance, urge_out_of_danger, urgent_command
from game.aegis.commands import BreakFree, Overwatch, Smash
from game.aegis.view import AegisView
from game.engine.bots.bot import Bot, first_legal
from game.engine.commands import Command, EndTurn, Stand, TakeCover


class GreedyBot(Bot[AegisView]):
    def act(self, view: AegisView) -> Command:
        return (
            urgent_command(view, self.memory)
            or best_attack(view)
            or (first_legal(view, BreakFree(), Stand()) if view.actor.prone or view.actor.held_by else None)
            or give_aid(view)
            or rearm(view)
            or maintain_frame(view)
            or catch_a_ride(view)
            or first_legal(view, *(Smash(thing.cell) for thing in view.things if thing.side))
            or urge_out_of_danger(view)
            or (first_legal(view, Overwatch()) if view.actor.state.turn.ap == 1 else None)
            or advance(view, self.memory)
            or first_legal(view, Overwatch())
            or (first_legal(view, TakeCover()) if view.enemies else None)
            or EndTurn()
        )
