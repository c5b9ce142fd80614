"""The tutorial overlay shows a lesson's panel, marks its ground and points the camera at it."""

from collections.abc import Callable, Sequence

from pygame import FRect, Vector2

from game.engine.commands import Command
from game.engine.scenario import LessonTask
from game.engine.unit import Unit
from game.engine.view import View
from game.grid.cells import Area
from game.match.click_planner import ClickPreview, Planner, Planning
from game.match.lesson_tasks import BUTTON_PRESSES, SHOOTING
from game.match.tutorial import Tutorial
from game.ui.board.camera_controller import ZOOMS, CameraController, zooms_between
from game.ui.hud import lesson_panel
from game.ui.screens.battle.tutorial_directions import PlayerInput, next_direction, next_step
from game.ui.shared.battle_viewport import NOTICE_SECONDS, BattleViewport
from game.ui.sound import Cue
from game.ui.toolkit.input import key_labels
from game.ui.toolkit.window import Window

HEADROOM = 0.08
"""The share of the screen by which a lesson's ground is shown below the middle, clear of its panel."""
CLEAR_WIDTH, CLEAR_HEIGHT = 0.56, 0.42
"""The shares of the screen that the panels leave for a lesson."""
ANSWER = "Answer the question at the bottom of the screen."
BORDER = 4
CLOSEST = 1.6
"""A lesson is shown at up to this many times the usual zoom."""
SAFE_CELLS_SHOWN = 12
ABOUT_ONE = (*SHOOTING, LessonTask.INSPECT)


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
            tutorial.restrict_selection(view, planner)
            return
        inspected, card = viewport.inspected(), viewport.hud.card_size
        done = tutorial.advance_if_done(view, preview(view), inspected, card.whole, self._window.seconds)
        if done is LessonTask.INSPECT:
            # The card stays up while the next lesson explains it.
            viewport.pinned, viewport.cursor, viewport.layer.focus = inspected, None, None
        tutorial.restrict_selection(view, planner)
        if self._framed_for != (current := (tutorial.progress, view.turn)):
            self._framed_for = current
            self.clear_error()
            self.look_at_lesson(view, preview(view))

    def look_at_lesson(self, view: View, preview: ClickPreview) -> None:
        if not (places := self._places(view)):
            return
        # Under a pointer that is reading the odds, the ground must hold still.
        if key_labels.current.has_no_pointer or not self._tutorial.is_asked_for(view, preview):
            self._viewport.director.look_at(*_framing(self._viewport.camera_controller, places))

    def _places(self, view: View) -> list[Area]:
        """Return the actor's place and all that the lesson is about."""
        tutorial, lesson = self._tutorial, self._tutorial.lesson
        if lesson is None:
            return []
        places = [lesson.area] if lesson.area else []
        if lesson.task is LessonTask.EVADE:
            places += [Area(*cell, 1, 1) for cell in tutorial.safe_cells(view)[:SAFE_CELLS_SHOWN]]
        if lesson.task is LessonTask.SIGNAL:
            places += [Area(*signal.cell, 1, 1) for signal in view.signals]
        if lesson.area is None and lesson.task not in (*BUTTON_PRESSES, LessonTask.READ_CARD):
            places += map(_area_of, tutorial.targets(view))
        return [*places, _area_of(view.actor)]

    def _marked(self, view: View) -> Area | None:
        """Return the lesson's ground, or else the place of its only target."""
        lesson, targets = self._tutorial.lesson, self._tutorial.targets(view)
        if lesson is None or lesson.task is LessonTask.PLAY:
            return None
        return lesson.area or (
            _area_of(targets[0]) if lesson.task in ABOUT_ONE and len(targets) == 1 else None
        )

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
        direction, button = ANSWER if viewport.view.decision and not viewport.animator.busy else "", ""
        if planning:
            step = next_step(tutorial, planning.view, planning.planner)
            button, keyed = (step.id, step.row_of or step.id) if step else ("", None)
            keys = (key for spot, _ in layer.hotspots() if spot.id == keyed for key in spot.keys)
            focused = viewport.hovered() if layer.focus else None
            so_far = PlayerInput(step, next(keys, None), focused.id if focused else None, first_tap)
            direction = next_direction(tutorial, planning, so_far)
        error = self._error if self._window.seconds < self._error_until else ""
        lesson_panel.lay_out(layer, viewport.hud.below, lesson, tutorial.progress, direction, error, button)

    def draw(self, planning: Planning) -> None:
        viewport, tutorial, view = self._viewport, self._tutorial, planning.view
        if (
            tutorial.lesson
            and (area := self._marked(view))
            and not next_step(tutorial, view, planning.planner)
        ):
            found, seconds = tutorial.is_asked_for(view, planning.preview), self._window.ambient_seconds
            lesson_panel.draw_ground(
                viewport.labels, viewport.camera, view.terrain, tutorial.lesson.task, area, found, seconds
            )


def _area_of(unit: Unit) -> Area:
    place = unit.footprint
    return Area(place.x, place.y, place.size, place.size)


def _framing(controller: CameraController, places: Sequence[Area]) -> tuple[Vector2, int]:
    """Return a camera's middle and zoom that show some places between the lesson's panel and the bar."""
    box = FRect(places[0]).unionall([FRect(each) for each in places[1:]]).inflate(BORDER, BORDER)
    width, height = controller.camera.viewport
    fitting = min(width * CLEAR_WIDTH / box.width, height * CLEAR_HEIGHT / box.height)
    zoom = max(zooms_between(0, min(fitting, CLOSEST * controller.usual_zoom)), default=ZOOMS[0])
    return Vector2(box.center) - Vector2(0, HEADROOM * height / zoom), zoom
