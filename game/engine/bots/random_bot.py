"""This module holds the `random` bot."""

from game.engine.bots.bot import Bot
from game.engine.commands import Command
from game.engine.decisions import Dilemma
from game.engine.view import View


class RandomBot(Bot):
    """It picks a kind of action and then one of that kind, or moves would drown out everything else."""

    def resolve_dilemma(self, view: View, dilemma: Dilemma) -> int:
        return self.pick(dilemma.ways).choice

    def act(self, view: View) -> Command:
        kinds = [
            action
            for action in view.actions
            if action.commands or ((action.id == "move" or action.pace) and not action.reason)
        ]
        return self.pick(self.pick(kinds).commands or view.moves() or kinds[-1].commands)
