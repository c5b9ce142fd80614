"""This module plays a battle between bots."""

from collections.abc import Iterator, Mapping

from game.engine.battle import Battle
from game.engine.bots.bot import Bot
from game.engine.events import Event


def play_out(battle: Battle, bots: Mapping[str, Bot]) -> Iterator[list[Event]]:
    """Play until the battle ends or waits for a side with no bot, yielding each command's events."""
    while (side := battle.to_act) in bots:
        assert side is not None
        yield battle.apply(bots[side].decide(battle.view(side)))
