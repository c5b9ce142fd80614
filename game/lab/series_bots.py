"""This module makes the bots that a series can field: ours by name, and anyone's by class."""

from game.engine.bots.bot import Bot, Memory
from game.engine.bots.personality import personalities
from game.engine.match_config import Difficulty, default_bot
from game.engine.scenario import Controller, Side
from game.rulesets import lazy_bots, make_bot
from rules.dice import SeededDice
from rules.names import known_spelling

BotChoice = str | type[Bot]


def default_bot_name(side: Side) -> str:
    """Return who plays a side when nobody says."""
    bot = default_bot(side)
    return f"{bot}:{side.personality}" if bot is Controller.VETERAN and side.personality else bot.value


def canonical_bot(contender: BotChoice) -> BotChoice:
    """Return a bot's name in its proper spelling.

    A veteran's name may end in a personality, as `veteran:bold`. Raises UnknownName.
    """
    names = [
        *(each.value for each in Controller if each is not Controller.PERSON),
        *(f"{Controller.VETERAN}:{each}" for each in personalities()),
        *lazy_bots(),
    ]
    return known_spelling("bot", contender, names) if isinstance(contender, str) else contender


def name_of(contender: BotChoice) -> str:
    return contender if isinstance(contender, str) else contender.__name__


def parse_difficulty(difficulty: str) -> Difficulty:
    return Difficulty(known_spelling("difficulty", difficulty, [each.value for each in Difficulty]))


def hire(bot: BotChoice, side: str, seed: int = 0, difficulty: str = Difficulty.NORMAL) -> Bot:
    """Return a bot for one side of one battle, with dice of its own. Raises UnknownName."""
    if isinstance(bot, str):
        name, _, personality = name_of(canonical_bot(bot)).partition(":")
        if name in lazy_bots():
            return hire(lazy_bots()[name], side, seed, difficulty)
        return make_bot(Controller(name), side, seed, parse_difficulty(difficulty), personality)
    return bot(Memory(SeededDice(seed, f"bot/{side}")), parse_difficulty(difficulty))
