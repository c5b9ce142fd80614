"""Playback steps through a recorded battle in a viewport, as one side knew it or with everything shown."""

from functools import cache, partial

from game.content.replays import Replay
from game.engine.battle import ReplayViewer
from game.engine.events import Event, RoundBegan
from game.engine.recorded_steps import perceived, perceived_history, states
from game.engine.view import View
from game.grid.cells import Footprint
from game.match.known_names import misnamed
from game.match.outcome_text import describe_ending
from game.match.replay_secrecy import viewers
from game.match.turning_points import TurningPoint
from game.rulesets import ruleset_for
from game.ui.board.unit_sprites import map_position
from game.ui.shared.battle_viewport import BattleViewport

SPEEDS = (0.5, 1, 2, 4, 8)
MAX_STEPS_A_FRAME = 20
LEAD_IN_SECONDS = 1.2
"""The board is still for this long before a moment is played, so that the player can see who is where."""
RENUMBERED = "Units have their own side's numbers here, not those that their enemies saw."


class Playback:
    def __init__(self, replay: Replay, viewport: BattleViewport, side: str | None = None) -> None:
        header, self._steps, self._viewport = replay.header, replay.steps, viewport
        self._replay_viewer = ReplayViewer(header.setup, ruleset_for(header.setup))
        self._states = list(states(self._steps))
        self._round_starts = [
            index
            for index, step in enumerate(self._steps)
            if any(isinstance(each, RoundBegan) for each in step.events)
        ] or [0]
        self._ending = cache(partial(describe_ending, header.setup, self._states[-1]))
        self._renumbered = any(any(misnamed(self._steps, each)) for each in header.people)
        """Whether a player knew an enemy by another name than the view of everything gives it."""
        if side is None and len(header.people) == 1 and self._renumbered:
            side = header.people[0]
        self.viewers = viewers(replay)
        """The sides whose views may be shown. None stands for the view of everything."""
        self.side = side if side in self.viewers else self.viewers[0]
        self.awaiting_side = side not in self.viewers and len(self.viewers) > 1
        """Several people played an unfinished battle, so nothing is shown until one's side is chosen."""
        self.paused = False
        self.speed = 1.0
        self._moment: TurningPoint | None = None
        self._lead_in = 0.0
        self._seek(self._round_starts[0], keep_camera=False)

    @property
    def round_index(self) -> int:
        return max(0, sum(start <= self._step_shown for start in self._round_starts) - 1)

    @property
    def round_count(self) -> int:
        return len(self._round_starts)

    @property
    def finished(self) -> bool:
        return self._step_shown == len(self._steps) - 1

    def _view(self) -> View:
        return self._replay_viewer.view(self._states[self._step_playing], self.side)

    def _seek(self, step: int, keep_camera: bool = True) -> None:
        self._step_playing = self._step_shown = step
        self._moment, self._lead_in = None, 0
        self._viewport.reset(self._view(), perceived_history(self._steps[: step + 1], self.side), keep_camera)
        if self.side is None and self._renumbered:
            self._viewport.notify(RENUMBERED)

    def seek_round(self, index: int) -> None:
        """Go to the start of a round, or to the end of the battle if there is no such round."""
        self._seek(self._round_starts[max(0, index)] if index < self.round_count else len(self._steps) - 1)

    def show_moment(self, moment: TurningPoint) -> None:
        """Go to just before a moment with the camera on it, play it, and then pause."""
        self._seek(moment.start)
        self.paused, self._moment, self._lead_in = False, moment, LEAD_IN_SECONDS
        view = self._replay_viewer.view(self._states[moment.start], None)
        unit = view.units.get(moment.unit or 0)
        if footprint := (Footprint(*moment.cell) if moment.cell else unit and unit.footprint):
            self._viewport.director.look_at(map_position(view.terrain, footprint.cell, footprint.size))
            self._viewport.camera_controller.finish()

    def _direct_moment(self, moment: TurningPoint, seconds: float) -> None:
        """Let the camera follow a moment's action, and keep it there during the pause that comes after."""
        waiting, self._lead_in = self._lead_in > 0, self._lead_in - seconds
        if self._step_shown >= moment.when.step:
            self._viewport.director.hold()
            if not self.paused:
                self._moment = None
        elif waiting and self._lead_in <= 0 and moment.cell is None:
            self._viewport.director.resume()

    def skip_rounds(self, count: int) -> None:
        self.seek_round(self.round_index + count)

    def play_or_pause(self) -> None:
        if self.finished:
            self.paused = False
            self.seek_round(0)
        else:
            self.paused = not self.paused

    def change_speed(self, steps: int) -> None:
        self.speed = SPEEDS[max(0, min(SPEEDS.index(self.speed) + steps, len(SPEEDS) - 1))]

    def view_as(self, side: str | None) -> None:
        """Show the battle as a side knew it, unless that view is secret."""
        if side in self.viewers:
            keep_camera = not self.awaiting_side
            self.side, self.awaiting_side = side, False
            self._seek(self._step_shown, keep_camera)

    def view_as_next(self) -> None:
        self.view_as(self.viewers[(self.viewers.index(self.side) + 1) % len(self.viewers)])

    def _play_next_steps(self) -> None:
        """Play the next step, and any that are shown with it."""
        animator, view = self._viewport.animator, self._viewport.view
        gathered: list[Event | View] = []
        while self._step_playing < len(self._steps) - 1:
            self._step_playing += 1
            if events := perceived(self._steps[self._step_playing].events, self.side):
                gathered += [view, *events]
            if not animator.plays_with_next(view := self._view(), events):
                break
        animator.play(gathered, view)

    def update(self, seconds: float) -> None:
        if self.awaiting_side:
            return
        viewport = self._viewport
        viewport.animate(0 if self.paused else seconds * self.speed)
        if self._moment:
            self._direct_moment(self._moment, seconds)
        for _ in range(MAX_STEPS_A_FRAME):
            if viewport.animator.busy or self.paused or self._lead_in > 0:
                break
            if self._step_shown != self._step_playing:
                self._step_shown = self._step_playing
                viewport.catch_up(self._view())
            if self._moment and self._step_shown >= self._moment.when.step:
                self.paused = True
                viewport.director.hold()
            elif not self.finished:
                self._play_next_steps()
                viewport.animate(0)
        if self.finished and viewport.view.outcome:
            viewport.notify(self._ending(self.side))
        viewport.follow(seconds)
