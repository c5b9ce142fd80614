"""A bot's turn, played on a drawn battle."""

from game.engine.commands import EndTurn
from game.engine.events import Attacked
from game.engine.match_config import Difficulty
from game.rulesets import make_bot


def take_turn(field, mark, bot=None, difficulty=Difficulty.NORMAL):
    bot = bot or make_bot("chimera", "red", 0, difficulty)
    field.turn_of(mark)
    events, command = [], None
    while command != EndTurn() and not field.outcome:
        command = bot.decide(field.view(field[mark].side))
        events += field.play(command)
    return events


def victims(field, events):
    return [field.view(None).units[event.target].name for event in events if isinstance(event, Attacked)]
