"""The `random` bot."""

from game.battle.commands import Command
from game.battle.decisions import Dilemma
from game.battle.view import View
from game.bots.bot import Bot


class RandomBot(Bot):
    """Picks a kind of action and then one of that kind, or moves would drown out everything else."""

    def settle(self, view: View, dilemma: Dilemma) -> int:
        return self.pick(dilemma.ways).choice

    def act(self, view: View) -> Command:
        kinds = [
            action
            for action in view.actions
            if action.commands or ((action.id == "move" or action.pace) and not action.reason)
        ]
        return self.pick(self.pick(kinds).commands or view.moves() or kinds[-1].commands)
