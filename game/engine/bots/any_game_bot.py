"""This module holds a bot that can be made before it is known which game it will play."""

from collections.abc import Callable
from typing import Any

from game.engine.bots.bot import Bot, Memory
from game.engine.commands import Command
from game.engine.match_config import Difficulty
from game.engine.scenario import RulesetName
from game.engine.view import View


class AnyGameBot(Bot):
    """This bot hands each decision to the one that `bot_for` gives for the game that it is shown."""

    def __init__(
        self,
        bot_for: Callable[[RulesetName], type[Bot[Any]]],
        memory: Memory,
        difficulty: Difficulty,
        personality: str,
    ) -> None:
        super().__init__(memory, difficulty, personality)
        self._bot_for, self._personality_name = bot_for, personality

    def decide(self, view: View) -> Command:
        bot = self._bot_for(view.scenario.ruleset)(self.memory, self.difficulty, self._personality_name)
        bot.reasoning = self.reasoning
        command = bot.decide(view)
        self.reasoning = bot.reasoning
        return command

    def act(self, view: View) -> Command:
        return self.decide(view)
