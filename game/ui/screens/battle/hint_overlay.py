"""A battle screen's hint, and the reasons behind it."""

from pygame import Surface

from game.engine.bots.reasoning import Reasoning
from game.engine.commands import Command
from game.engine.view import View
from game.match.hints import Hint, HintFinder, line_up
from game.match.planner import Planner
from game.ui.board.unit_sprites import spot
from game.ui.hud.hint_panel import draw_reasons, paint_advice, paint_reasons
from game.ui.screens.battle.match_runner import MatchRunner


class HintOverlay:
    def __init__(self, scene: MatchRunner) -> None:
        self.showing_reasons = False
        self._scene, self._adviser = scene, HintFinder()
        self._advice: Hint | None = None

    def given(self, view: View | None) -> Command | None:
        """The step that has been advised from this very view."""
        return self._advice.steps[0] if self._advice and self._advice.view is view else None

    def give(self, view: View, planner: Planner) -> None:
        scene = self._scene
        self._advice = advice = self._adviser.advise(view)
        scene.match.reasoning = advice.reasoning
        scene.hush()
        scene.cursor = line_up(planner, view, advice.steps[0])
        scene.window.pointer = scene.layer.focus = planner.shelf = None
        if place := scene.cursor or (planner.target and view.units[planner.target].footprint.cell):
            scene.rig.keep_in_sight(spot(view.terrain, place))

    def lay_out(self, view: View | None) -> None:
        layer, hud = self._scene.layer, self._scene.hud
        if self._advice and self.given(view):
            hud.stack(layer.paint(paint_advice, self._advice, hud.room))
        if self.showing_reasons:
            hud.stack(layer.paint(paint_reasons, self._reasoning, bool(self.given(view)), hud.room))

    def draw(self, screen: Surface) -> None:
        scene = self._scene
        if self.showing_reasons and (reasoning := self._reasoning):
            draw_reasons(screen, scene.rig.camera, scene.layer.scale, reasoning)

    @property
    def _reasoning(self) -> Reasoning | None:
        """Only while the turn that it was for is on the screen."""
        reasoning, view = self._scene.match.reasoning, self._scene.view
        turn = reasoning and reasoning.view.turn
        return reasoning if turn == view.turn else None
