"""This module holds the `chimera` bot."""

from game.aegis.bots.chimera.scripts import script_for
from game.aegis.bots.veteran.bot import VeteranBot
from game.aegis.view import AegisView
from game.engine.commands import Command


class ChimeraBot(VeteranBot):
    """It plays each Chimera by its form's script, and anything else on its side as a veteran would."""

    def act(self, view: AegisView) -> Command:
        script = script_for(view.actor)
        return script.next_command(view, self.memory, self.difficulty) if script else super().act(view)
