"""This module holds the `chimera` bot, and the table of each form's script."""

from game.aegis.bots.chimera.behemoth import besiege
from game.aegis.bots.chimera.burrower import tunnel
from game.aegis.bots.chimera.corroder import corrode
from game.aegis.bots.chimera.pack_hunter import hunt
from game.aegis.bots.chimera.script_helpers import follow_lure
from game.aegis.bots.chimera.stalker import stalk
from game.aegis.bots.chimera.warden_and_harvester import guard, harvest
from game.aegis.bots.veteran.bot import VeteranBot
from game.aegis.commands import BreakFree
from game.aegis.view import AegisView
from game.engine.bots.bot import first_legal
from game.engine.commands import Command, EndTurn, Stand
from rules.aegis.terms import Instinct

SCRIPTS = {
    Instinct.MOB_STRIKE: hunt,
    Instinct.AMBUSH: stalk,
    Instinct.BURROWS: tunnel,
    Instinct.CAUSTIC: corrode,
    Instinct.TERRITORIAL: guard,
    Instinct.HARVESTS: harvest,
    Instinct.SIEGE: besiege,
}


class ChimeraBot(VeteranBot):
    """It plays each Chimera by its form's script, and anything else on its side as a veteran would."""

    def act(self, view: AegisView) -> Command:
        for instinct in view.actor.state.character.instincts:
            if script := SCRIPTS.get(instinct):
                hampered = view.actor.prone or view.actor.held_by is not None
                return (
                    (first_legal(view, BreakFree(), Stand()) if hampered else None)
                    or follow_lure(view, self.memory)
                    or script(view, self.memory, self.difficulty)
                    or EndTurn()
                )
        return super().act(view)
