"""The bots by name, and a whole battle between them."""

from collections.abc import Iterator, Mapping

from game.battle.battle import Battle
from game.battle.commands import BreakFree, Command, EndTurn, Stand
from game.battle.events import Event
from game.battle.scenario import Controller, Side
from game.battle.seating import Difficulty
from game.battle.view import View
from game.bots.behemoth import besiege
from game.bots.bot import Bot, Memory, first_legal
from game.bots.burrower import tunnel
from game.bots.chance import RandomBot
from game.bots.corroder import corrode
from game.bots.greedy import GreedyBot
from game.bots.instincts import follow_lure
from game.bots.pack_hunter import hunt
from game.bots.stalker import stalk
from game.bots.veteran.bot import VeteranBot
from game.bots.warden import guard, harvest
from rules.aegis.terms import Instinct
from rules.dice import SeededDice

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

    def act(self, view: View) -> Command:
        for instinct in view.actor.state.character.instincts:
            if script := SCRIPTS.get(instinct):
                return (
                    first_legal(view, BreakFree(), Stand())
                    or follow_lure(view, self.memory)
                    or script(view, self.memory, self.difficulty)
                    or EndTurn()
                )
        return super().act(view)


BOTS: dict[Controller, type[Bot]] = {
    Controller.CHIMERA: ChimeraBot,
    Controller.VETERAN: VeteranBot,
    Controller.GREEDY: GreedyBot,
    Controller.RANDOM: RandomBot,
}


def default_bot(side: Side) -> Controller:
    """Who plays a side when no person does."""
    return Controller.VETERAN if side.controller is Controller.PERSON else side.controller


def recruit(
    controller: Controller,
    side: str,
    seed: int,
    difficulty: Difficulty = Difficulty.NORMAL,
    personality: str = "",
) -> Bot:
    """Raises UnknownName."""
    memory = Memory(SeededDice(seed, f"bot/{side}"))
    if issubclass(kind := BOTS[controller], VeteranBot) and personality:
        return kind(memory, difficulty, personality)
    return kind(memory, difficulty)


def play_out(battle: Battle, bots: Mapping[str, Bot]) -> Iterator[list[Event]]:
    """Plays until the battle ends or waits for a side with no bot, yielding each command's events."""
    while (side := battle.to_act) in bots:
        assert side is not None
        yield battle.apply(bots[side].decide(battle.view(side)))
