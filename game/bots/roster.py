"""The bots by name, and a whole battle between them."""

from collections.abc import Iterator, Mapping
from typing import Any

from game.battle.battle import Battle
from game.battle.commands import Command
from game.battle.events import Event
from game.battle.personality import USUAL
from game.battle.scenario import Controller, RulesetName, Side
from game.battle.seating import Difficulty
from game.battle.view import View
from game.bots.aegis.chimera import ChimeraBot
from game.bots.aegis.greedy import GreedyBot
from game.bots.aegis.veteran.bot import VeteranBot
from game.bots.aetherfall.greedy import AetherGreedy
from game.bots.aetherfall.veteran import AetherVeteran
from game.bots.bot import Bot, Memory
from game.bots.chance import RandomBot
from rules.dice import SeededDice

BOTS: dict[Controller, dict[RulesetName, type[Bot[Any]]]] = {
    Controller.CHIMERA: {RulesetName.AEGIS: ChimeraBot, RulesetName.AETHERFALL: AetherVeteran},
    Controller.VETERAN: {RulesetName.AEGIS: VeteranBot, RulesetName.AETHERFALL: AetherVeteran},
    Controller.GREEDY: {RulesetName.AEGIS: GreedyBot, RulesetName.AETHERFALL: AetherGreedy},
    Controller.RANDOM: dict.fromkeys(RulesetName, RandomBot),
}


class Recruit(Bot):
    """One of ours, which plays whichever game it is shown."""

    def __init__(
        self, controller: Controller, memory: Memory, difficulty: Difficulty, personality: str
    ) -> None:
        super().__init__(memory, difficulty, personality)
        self._kinds, self._personality = BOTS[controller], personality

    def decide(self, view: View) -> Command:
        bot = self._kinds[view.scenario.ruleset](self.memory, self.difficulty, self._personality)
        bot.reasoning = self.reasoning
        command = bot.decide(view)
        self.reasoning = bot.reasoning
        return command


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
    return Recruit(controller, Memory(SeededDice(seed, f"bot/{side}")), difficulty, personality or USUAL)


def play_out(battle: Battle, bots: Mapping[str, Bot]) -> Iterator[list[Event]]:
    """Plays until the battle ends or waits for a side with no bot, yielding each command's events."""
    while (side := battle.to_act) in bots:
        assert side is not None
        yield battle.apply(bots[side].decide(battle.view(side)))
