"""The bots by name, and a whole battle between them."""

from collections.abc import Iterator, Mapping
from typing import Any

from game.aegis.bots.chimera.chimera_bot import ChimeraBot
from game.aegis.bots.greedy import GreedyBot
from game.aegis.bots.veteran.bot import VeteranBot
from game.aetherfall.bots.greedy import AetherfallGreedyBot
from game.aetherfall.bots.veteran import AetherfallVeteranBot
from game.engine.battle import Battle
from game.engine.bots.bot import Bot, Memory
from game.engine.bots.personality import USUAL
from game.engine.bots.random_bot import RandomBot
from game.engine.commands import Command
from game.engine.events import Event
from game.engine.match_config import Difficulty
from game.engine.scenario import Controller, RulesetName, Side
from game.engine.view import View
from rules.dice import SeededDice

BOTS: dict[Controller, dict[RulesetName, type[Bot[Any]]]] = {
    Controller.CHIMERA: {RulesetName.AEGIS: ChimeraBot, RulesetName.AETHERFALL: AetherfallVeteranBot},
    Controller.VETERAN: {RulesetName.AEGIS: VeteranBot, RulesetName.AETHERFALL: AetherfallVeteranBot},
    Controller.GREEDY: {RulesetName.AEGIS: GreedyBot, RulesetName.AETHERFALL: AetherfallGreedyBot},
    Controller.RANDOM: dict.fromkeys(RulesetName, RandomBot),
}


class BotByName(Bot):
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
    return BotByName(controller, Memory(SeededDice(seed, f"bot/{side}")), difficulty, personality or USUAL)


def play_out(battle: Battle, bots: Mapping[str, Bot]) -> Iterator[list[Event]]:
    """Plays until the battle ends or waits for a side with no bot, yielding each command's events."""
    while (side := battle.to_act) in bots:
        assert side is not None
        yield battle.apply(bots[side].decide(battle.view(side)))
