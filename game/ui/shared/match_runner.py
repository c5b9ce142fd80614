"""The match runner keeps a viewport in step with a match: it plays the bots, hands over and autosaves."""

import math
import time
from collections.abc import Callable, Sequence

from game.engine.commands import Command, Undo
from game.engine.events import Event
from game.engine.organiser_edits import Edit
from game.engine.view import View
from game.files.reading import BadInput
from game.match.autosaver import Autosaver
from game.match.match import Match
from game.ui.shared.battle_viewport import BattleViewport
from game.ui.toolkit.window import Window

BOT_WAIT_SECONDS = 0.003
"""How much of a frame is spent waiting for bots, when there is nothing to show."""
GATHERING_SECONDS = 0.1
"""One frame may wait this long for a run of a pack's turns and unseen ones, so that they take no frames."""


class MatchRunner:
    def __init__(
        self,
        window: Window,
        match: Match,
        viewport: BattleViewport,
        autosaver: Autosaver | None = None,
        on_viewer_changed: Callable[[], None] = lambda: None,
        on_caught_up: Callable[[], None] = lambda: None,
    ) -> None:
        self.match = match
        self.autosaver = autosaver
        """Without one, the battle is neither saved nor recorded."""
        self.skipping = False
        """Whether animations are skipped until a person is next needed."""
        self.abandoned = False
        """Whether the battle has been given up, so that it leaves no autosave."""
        self._window, self._viewport = window, viewport
        self._gathered: list[Event | View] = []
        """The bots' commands that are still to be shown: each one's view and then its events."""
        self._gathering_until: float | None = None
        self._on_viewer_changed, self._on_caught_up = on_viewer_changed, on_caught_up
        viewport.forecast_source.opposition = match.config.opposition
        window.autosave = autosaver.autosave if autosaver else None

    @property
    def waiting_on_person(self) -> View | None:
        """Return the view of the person who is to act, once all that led to it has been shown."""
        shown = not self._viewport.animator.busy and self._viewport.view is self.match.view
        return self.match.player if shown else None

    @property
    def taking_orders(self) -> View | None:
        """Return that person's view, if it is their turn and no decision is pending."""
        view = self.waiting_on_person
        return view if view and view.my_turn and not view.decision else None

    def reset_viewport(self) -> None:
        """Show the battle from scratch, as the match's viewer knows it."""
        self._gathered = []
        self._viewport.reset(self.match.view, self.match.battle.history(self.match.viewer))
        self._on_viewer_changed()

    def hand_over(self) -> None:
        """Give the screen to the next side in a hot-seat game, and play out what it has missed."""
        absence = self.match.take_seat()
        self._viewport.reset(absence.view, absence.history)
        self._on_viewer_changed()
        if absence.missed:
            self._viewport.animator.show_banner("Meanwhile, your side saw this")
            self._viewport.animator.play(absence.missed)

    def play(self, command: Command) -> None:
        """Carry out a person's command and animate it. Raise IllegalCommand if it is refused."""
        match, viewport = self.match, self._viewport
        self._show(match.play(command))
        if isinstance(command, Undo):
            viewport.animator.log = viewport.animator.LOG(match.battle.history(match.viewer))

    def edit(self, edit: Edit) -> None:
        """Make an organiser's edit and animate it. Raise IllegalCommand if it is refused."""
        self._show(self.match.edit(edit))

    def _show(self, events: Sequence[Event] = ()) -> None:
        """Animate all that has been gathered, and then these events."""
        self._viewport.animator.play([*self._gathered, *events], self.match.view)
        self._gathered = []

    def update(self, seconds: float) -> bool:
        """Play animations and bots for a frame. Return whether the battle has ended or needs a person."""
        match, viewport = self.match, self._viewport
        viewport.animate(math.inf if self.skipping else seconds)
        deadline = time.perf_counter() + BOT_WAIT_SECONDS
        shown, steps = viewport.view.turn, len(match.battle.steps)
        while not viewport.animator.busy:
            if not self._gathered and not self._catch_up_when_prepared(deadline):
                break
            if self._is_new_turn_to_watch(shown) or not self._gather_bot_commands(deadline):
                break
            self._show()
            viewport.animate(math.inf if self.skipping else 0)
        if viewport.animator.busy or not match.bot_to_act:
            self._gathering_until = None
        if viewport.animator.busy:
            viewport.forecast_source.prepare(match.view)
        if match.bot_to_act and not self._is_new_turn_to_watch(shown):
            match.think()
        # A frame has time for a bot's command or for a panel, but not for both.
        viewport.repaints = int(len(match.battle.steps) == steps) if match.bot_to_act else math.inf
        viewport.follow(seconds)
        if viewport.animator.busy or match.bot_to_act:
            return False
        self.skipping = False
        return True

    def _is_watched(self, view: View) -> bool:
        """Return whether a view's turn is shown by itself: it is not skipped, unseen or part of a pack's."""
        return not (self.skipping or self._viewport.animator.plays_with_next(view, ()))

    def _is_new_turn_to_watch(self, shown: object) -> bool:
        """Return whether such a turn has just come up. Its first frame is busy enough without a bot."""
        return self._viewport.view.turn != shown and self._is_watched(self._viewport.view)

    def _catch_up_when_prepared(self, deadline: float) -> bool:
        """Show the match's view and return True, unless a bot is to act and the forecast isn't ready."""
        match, source, time_left = self.match, self._viewport.forecast_source, None
        if match.bot_to_act and self._is_watched(match.view):
            source.prepare(match.view)
            time_left = max(0, deadline - time.perf_counter())
        if prepared := source.is_prepared(time_left):
            self._catch_up()
        return prepared

    def _gather_bot_commands(self, deadline: float) -> bool:
        """Play a bot's command, and any that are shown with it. Return whether they are ready to show."""
        match, animator, played = self.match, self._viewport.animator, bool(self._gathered)
        while match.bot_to_act:
            before, now = match.view, time.perf_counter()
            if animator.plays_with_next(before, ()):
                self._gathering_until = self._gathering_until or now + GATHERING_SECONDS
            time_left = max(deadline, self._gathering_until or 0) - now
            if time_left < 0 or not match.think().ready(time_left):
                return False
            events, played = match.play_bot(), True
            if events:
                self._gathered += [before, *events]
            if not animator.plays_with_next(match.view, events):
                break
        return played

    def _catch_up(self) -> None:
        match = self.match
        table_dice = self._window.settings.table_dice and not match.config.setup.scenario.lessons
        if table_dice != match.config.table_dice and not match.view.decision:
            match.use_table_dice(table_dice)
        if match.viewer != self._viewport.view.side:
            self.reset_viewport()
        elif self._viewport.view is not match.view:
            self._viewport.catch_up(match.view)
            self._on_caught_up()

    def autosave_if_due(self) -> None:
        if self.autosaver:
            self.autosaver.autosave_if_turn_began()

    def save_progress(self) -> None:
        if self.autosaver and not self.match.battle.outcome:
            self.autosaver.flush()

    def close(self) -> None:
        try:
            if self.autosaver:
                self.autosaver.close(self.abandoned)
        except BadInput as error:
            self._window.show_error(error)
