"""This module chooses the view that a viewport's forecast is made from, and how much of it shows."""

from game.content.settings import ForecastDetail
from game.engine.forecast import Forecast
from game.engine.match_config import Opposition
from game.engine.view import View
from game.match.attack_choice import has_attack_table
from game.match.countermeasures import Countermeasures
from game.match.workers import CountermeasureWorker, ForecastWorker
from game.render.miniature_sprites import Pose
from game.ui.board.event_animator import EventAnimator
from game.ui.board.forecast_layer import ShownForecast
from game.ui.board.unit_sprites import map_position
from game.ui.toolkit.window import Window


class ForecastSource:
    _view: View
    _is_current: bool

    def __init__(self, window: Window) -> None:
        self._window = window
        self.opposition = Opposition()
        """Whoever knows how the bots play sets this."""
        self.taught = False
        """Whether lessons speak of the forecast, so that all of it shows whatever the settings say."""
        self._worker: ForecastWorker | None = None
        self._search: CountermeasureWorker | None = None

    def use(self, view: View) -> None:
        """Forecast from a view. At an open table that of the side to act is given too, once it is known."""
        self._view, self._is_current = view, True

    def catch_up(self, view: View) -> None:
        """Take a later view. While someone else acts, the forecast stays as it was when their turn began."""
        self._is_current = False
        if self._takes(view):
            self.use(view)

    def _takes(self, view: View) -> bool:
        return view.my_turn or view.turn != self._view.turn

    def prepare(self, view: View) -> None:
        """Start on the forecast of a view that will be shown once the animations have played."""
        forecast = self._of(view) if view is not self._view and self._takes(view) else None
        if forecast and not (self._worker and self._worker.forecast is forecast):
            self._worker = ForecastWorker(forecast, self._detail is ForecastDetail.ALL)

    def is_prepared(self, timeout: float | None) -> bool:
        """Wait up to `timeout` seconds, or with None to the end, for what `prepare` started."""
        return self._worker is None or self._worker.ready(timeout)

    def countermeasures(self, view: View) -> Countermeasures | None:
        """Return what the actor could do about the worst danger, once the search for that has ended."""
        forecast = self.whole_of(view) if has_attack_table(view) and not self.taught else None
        if forecast is None or not (forecast.attacks or any(forecast.dangers.values())):
            return None
        if self._search is None or self._search.view is not view:
            if self._search:
                self._search.cancel()
            self._search = CountermeasureWorker(view, forecast)
        return self._search.result()

    @property
    def whole(self) -> Forecast | None:
        return self.whole_of(self._view)

    def whole_of(self, view: View) -> Forecast | None:
        """Return the forecast from a view, if the settings show victims and chances as well as reach."""
        return self._of(view) if self._detail is ForecastDetail.ALL else None

    @property
    def _detail(self) -> ForecastDetail:
        return ForecastDetail.ALL if self.taught else self._window.settings.forecast

    def _of(self, view: View) -> Forecast | None:
        if self._detail is ForecastDetail.NONE or view.outcome or view.deploying:
            return None
        return view.forecast(self.opposition)

    def for_board(self, animator: EventAnimator, inspected: int | None) -> ShownForecast | None:
        if (forecast := self._of(self._view)) is None:
            return None
        moved = self._moved(animator) if animator.busy or not self._is_current else None
        return ShownForecast(forecast, self._view, self.whole is not None, inspected, moved)

    def _moved(self, animator: EventAnimator) -> frozenset[int]:
        """Return the units whose figures are no longer up, where the forecast has them."""
        terrain, sprites = self._view.terrain, animator.sprites
        return frozenset(
            id
            for id, unit in self._view.units.items()
            if id not in sprites
            or sprites[id].pose is Pose.FALLEN
            or sprites[id].at != map_position(terrain, unit.footprint.cell, unit.footprint.size)
        )
