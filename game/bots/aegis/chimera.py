"""The `chimera` bot."""

from game.battle.aegis.view import AegisView
from game.battle.commands import BreakFree, Command, EndTurn, Stand
from game.bots.aegis.behemoth import besiege
from game.bots.aegis.burrower import tunnel
from game.bots.aegis.corroder import corrode
from game.bots.aegis.instincts import follow_lure
from game.bots.aegis.pack_hunter import hunt
from game.bots.aegis.stalker import stalk
from game.bots.aegis.veteran.bot import VeteranBot
from game.bots.aegis.warden import guard, harvest
from game.bots.bot import first_legal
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
    """Plays each Chimera by the script of its form, and anything else on its side as a veteran would."""

    def act(self, view: AegisView) -> Command:
        for instinct in view.actor.state.character.instincts:
            if script := SCRIPTS.get(instinct):
                return (
                    first_legal(view, BreakFree(), Stand())
                    or follow_lure(view, self.memory)
                    or script(view, self.memory, self.difficulty)
                    or EndTurn()
                )
        return super().act(view)
