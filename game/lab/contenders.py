"""The bots that a series can field: ours by name, and anyone's by class."""

from game.battle.scenario import Controller
from game.battle.seating import Difficulty
from game.bots.bot import Bot, Memory
from game.bots.roster import BOTS, recruit
from rules.dice import SeededDice
from rules.names import match

Contender = str | type[Bot]


def spelt(contender: Contender) -> Contender:
    """Raises UnknownName."""
    return match("bot", contender, [each.value for each in BOTS]) if isinstance(contender, str) else contender


def name_of(contender: Contender) -> str:
    return contender if isinstance(contender, str) else contender.__name__


def hire(contender: Contender, side: str, seed: int = 0, difficulty: Difficulty = Difficulty.NORMAL) -> Bot:
    """A bot for one side of one battle, with dice of its own. Raises UnknownName."""
    if isinstance(contender, str):
        return recruit(Controller(name_of(spelt(contender))), side, seed, difficulty)
    return contender(Memory(SeededDice(seed, f"bot/{side}")), difficulty)
