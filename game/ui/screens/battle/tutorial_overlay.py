"""The tutorial overlay shows a lesson's panel, marks its ground and points the camera at it."""

from collections.abc import Callable

from pygame import Vector2

from game.engine.commands import Command
from game.engine.scenario import LessonTask
from game.engine.view import View
from game.match.click_planner import ClickPreview, Planner, Planning
from game.match.tutorial import Tutorial
from game.ui.hud import lesson_panel
from game.ui.screens.battle.tutorial_directions import PlayerInput, next_button, next_direction
from game.ui.shared.battle_viewport import NOTICE_SECONDS, BattleViewport
from game.ui.sound import Cue
from game.ui.toolkit.input import key_labels
from game.ui.toolkit.window import Window

HEADROOM = 0.05
"""The share of the screen by which a lesson's ground is shown below the middle, clear of its panel."""


class TutorialOverlay:
    def __init__(self, window: Window, tutorial: Tutorial, viewport: BattleViewport) -> None:
        self._window, self._tutorial, self._viewport = window, tutorial, viewport
        self._framed_for: object = None
        """The lesson and the turn for which the camera was last moved."""
        self._error, self._error_until = "", 0.0

    def update(self, view: View, planner: Planner, preview: Callable[[View], ClickPreview]) -> None:
        """Move on if the lesson is done, and set the selection and the camera for the current one."""
        viewport, tutorial = self._viewport, self._tutorial
        if tutorial.lesson is None:
            planner.only_targets = None
            return
        inspected = viewport.inspected()
        if (
            tutorial.advance_if_done(view, preview(view), inspected, self._window.seconds)
            is LessonTask.INSPECT
        ):
            # The card stays up while the next lesson explains it.
            viewport.pinned, viewport.cursor, viewport.layer.focus = inspected, None, None
        tutorial.restrict_selection(view, planner)
        if self._framed_for != (current := (tutorial.progress, view.turn)):
            self._framed_for = current
            self.clear_error()
            self.look_at_lesson(view, preview(view))

    def look_at_lesson(self, view: View, preview: ClickPreview) -> None:
        if not ((lesson := self._tutorial.lesson) and lesson.area):
            return
        # Under a pointer that is reading the odds, the ground must hold still.
        if key_labels.current.has_no_pointer or not self._tutorial.is_asked_for(view, preview):
            viewport, (x, y, width, height) = self._viewport, lesson.area
            zoom = viewport.camera_controller.usual_zoom
            middle = Vector2(x + width / 2, y + height / 2).lerp(view.actor.footprint.centre, 0.5)
            headroom = Vector2(0, HEADROOM * viewport.camera.viewport[1] / zoom)
            viewport.director.look_at(middle - headroom, zoom)

    def show_error(self, reason: str) -> None:
        """Show why an order was refused under the lesson's panel, where the player is already reading."""
        self._window.sound(Cue.REFUSE)
        self._error, self._error_until = reason, self._window.seconds + NOTICE_SECONDS

    def clear_error(self) -> None:
        self._error_until = 0

    def lay_out(self, planning: Planning | None, first_tap: Command | None) -> None:
        viewport, layer, tutorial = self._viewport, self._viewport.layer, self._tutorial
        if (lesson := tutorial.lesson) is None:
            return
        direction = button = ""
        if planning:
            button = next_button(tutorial, planning.view, planning.planner)
            keys = (key for spot, _ in layer.hotspots() if spot.id == button for key in spot.keys)
            focused = viewport.hovered() if layer.focus else None
            so_far = PlayerInput(button, next(keys, None), focused.id if focused else None, first_tap)
            direction = next_direction(tutorial, planning, so_far)
        error = self._error if self._window.seconds < self._error_until else ""
        lesson_panel.lay_out(layer, viewport.hud.below, lesson, tutorial.progress, direction, error, button)

    def draw(self, planning: Planning) -> None:
        viewport, tutorial, view = self._viewport, self._tutorial, planning.view
        if tutorial.lesson and not next_button(tutorial, view, planning.planner):
            found, seconds = tutorial.is_asked_for(view, planning.preview), self._window.ambient_seconds
            lesson_panel.draw_ground(
                viewport.labels, viewport.camera, view.terrain, tutorial.lesson, found, seconds
            )
