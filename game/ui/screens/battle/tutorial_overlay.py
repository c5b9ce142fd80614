"""A tutorial's lessons on the battle screen: their panel, their ground and the camera."""

from collections.abc import Callable

from pygame import Surface, Vector2

from game.engine.commands import Command
from game.engine.scenario import Task
from game.engine.view import View
from game.match.planner import ClickPreview, Planner, Planning
from game.match.tutorial import Tutorial
from game.ui.board.viewport import NOTICE_LASTS
from game.ui.hud import lesson_panel
from game.ui.screens.battle.match_runner import MatchRunner
from game.ui.screens.battle.tutorial_directions import PlayerInput, direct
from game.ui.sound import Cue
from game.ui.toolkit.input import key_labels

HEADROOM = 0.05
"""The share of the screen by which a lesson's ground is shown below the middle, clear of its panel."""


class TutorialOverlay:
    def __init__(self, scene: MatchRunner, coach: Tutorial) -> None:
        self._scene, self._coach = scene, coach
        self._taught: object = None
        """The lesson and the turn for which the screen was last set."""
        self._rebuke, self._rebuke_until = "", 0.0

    def teach(self, view: View, planner: Planner, weighed: Callable[[View], ClickPreview]) -> None:
        scene, coach = self._scene, self._coach
        if coach.lesson is None:
            planner.heeded = None
            return
        inspected = scene.inspected()
        if coach.watch(view, weighed(view), inspected, scene.window.seconds) is Task.INSPECT:
            # The card stays up while the next lesson explains it.
            scene.pinned, scene.cursor, scene.layer.focus = inspected, None, None
        coach.narrow(view, planner)
        if self._taught != (taught := (scene.match.lesson, view.turn)):
            self._taught = taught
            self.forgive()
            self.frame(view, weighed(view))

    def frame(self, view: View, weighed: ClickPreview) -> None:
        if (current := self._coach.lesson) and current.area:
            rig, (x, y, width, height) = self._scene.rig, current.area
            middle = Vector2(x + width / 2, y + height / 2).lerp(view.actor.footprint.centre, 0.5)
            # Under a pointer that is reading the odds, the ground must hold still.
            if key_labels.current.keyed or not self._coach.on_the_mark(view, weighed):
                rig.glide_to(middle - Vector2(0, HEADROOM * rig.camera.viewport[1] / rig.camera.zoom))

    def rebuke(self, reason: str) -> None:
        """The reason goes under the lesson's panel, where the player is already reading."""
        window = self._scene.window
        window.sound(Cue.REFUSE)
        self._rebuke, self._rebuke_until = reason, window.seconds + NOTICE_LASTS

    def forgive(self) -> None:
        self._rebuke_until = 0

    def lay_out(self, planning: Planning | None, armed: Command | None) -> None:
        scene, coach = self._scene, self._coach
        if (current := coach.lesson) is None:
            return
        direction = button = ""
        if planning:
            button = coach.button(planning.view, planning.planner)
            keys = (key for spot, _ in scene.layer.hotspots() if spot.id == button for key in spot.keys)
            hand = PlayerInput(button, next(keys, None), scene.layer.focus and scene.hovered(), armed)
            direction = direct(coach, planning, hand)
        rebuke = self._rebuke if scene.window.seconds < self._rebuke_until else ""
        lesson_panel.lay_out(scene.layer, scene.hud.below, current, coach.count, direction, rebuke, button)

    def draw(self, screen: Surface, planning: Planning) -> None:
        scene, coach, view = self._scene, self._coach, planning.view
        if coach.lesson and not coach.button(view, planning.planner):
            found, seconds = coach.on_the_mark(view, planning.forecast), scene.window.ambient_seconds
            lesson_panel.draw_ground(
                screen, scene.rig.camera, scene.layer.scale, view.terrain, coach.lesson, found, seconds
            )
