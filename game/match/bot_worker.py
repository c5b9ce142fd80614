"""Bots think beside the window, so that it goes on drawing."""

import sys
from concurrent.futures import ThreadPoolExecutor, wait

from game.engine.bots.bot import Bot
from game.engine.commands import Command
from game.engine.view import View

SWITCH_INTERVAL = 0.0003
"""Seconds that a frame may wait each time that it needs the interpreter back. The usual 5 ms adds up."""

_mind = ThreadPoolExecutor(1, "bot", sys.setswitchinterval, (SWITCH_INTERVAL,))


class BotWorker:
    """An understudy does the thinking. If the battle is saved or edited meanwhile, nothing has happened."""

    def __init__(self, bot: Bot, view: View) -> None:
        self.view, self.bot = view, bot.understudy()
        self._command = _mind.submit(self.bot.decide, view)

    def ready(self, patience: float) -> bool:
        return bool(wait([self._command], max(0, patience)).done)

    def command(self) -> Command:
        return self._command.result()
