"""Bots think and forecasts are worked out beside the window, so that it goes on drawing."""

from concurrent.futures import wait

from game.engine.bots.bot import Bot
from game.engine.commands import Command
from game.engine.forecast import Forecast, undermining
from game.engine.view import View
from game.engine.worker_threads import worker_thread
from game.match.countermeasures import Countermeasures, find_countermeasures

SEARCH_WAIT: float | None = 0
"""Seconds that a frame waits for countermeasures. With None they are there in the first frame."""

_executor = worker_thread("bot")


class BotWorker:
    """A copy of the bot does the thinking, so that a save or an edit meanwhile sees no change."""

    def __init__(self, bot: Bot, view: View) -> None:
        self.view, self.bot = view, bot.independent_copy()
        self._command = _executor.submit(self.bot.decide, view)

    def ready(self, timeout: float) -> bool:
        """Wait up to `timeout` seconds for the command, and return whether it has come."""
        return bool(wait([self._command], max(0, timeout)).done)

    def command(self) -> Command:
        return self._command.result()


class ForecastWorker:
    """This works out the parts of a forecast that are shown at once, which the forecast then keeps."""

    def __init__(self, forecast: Forecast, whole: bool) -> None:
        """Unless the `whole` forecast is shown, only the enemies' reach is worked out."""
        self.forecast = forecast
        self._parts = _executor.submit(
            lambda: (
                forecast.threatened,
                whole and (forecast.attacks, forecast.dangers, undermining(forecast)),
            )
        )

    def ready(self, timeout: float | None) -> bool:
        """Wait up to `timeout` seconds, or with None to the end, and return whether the parts have come."""
        return bool(wait([self._parts], timeout).done)


class CountermeasureWorker:
    """It searches a copy of the view, so that it shares no half-made plan with the window."""

    def __init__(self, view: View, forecast: Forecast) -> None:
        self.view, copy = view, view.changed()
        self._found = _executor.submit(find_countermeasures, copy, forecast.after(copy))

    def result(self) -> Countermeasures | None:
        """Return what has been found, or None while the search goes on."""
        return self._found.result() if wait([self._found], SEARCH_WAIT).done else None

    def cancel(self) -> None:
        self._found.cancel()
