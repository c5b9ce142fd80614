"""The hint overlay shows what a veteran would do in the player's place, and why."""

from game.engine.bots.reasoning import Reasoning
from game.engine.commands import Command
from game.engine.view import View
from game.match.click_planner import Planner
from game.match.hints import Hint, HintFinder, select_command
from game.match.match import Match
from game.ui.board.unit_sprites import map_position
from game.ui.hud.hint_panel import draw_reasons
from game.ui.shared.battle_viewport import BattleViewport
from game.ui.toolkit.window import Window


class HintOverlay:
    def __init__(self, window: Window, match: Match, viewport: BattleViewport) -> None:
        self._window, self._match, self._viewport = window, match, viewport
        self._finder = HintFinder(match.config.difficulty)
        self._hint: Hint | None = None
        self._showing_reasons = False

    def suggested(self, view: View | None) -> Command | None:
        """Return the command that has been suggested from this very view, if any has."""
        return self._hint.steps[0] if self._hint and self._hint.view is view else None

    def show(self, view: View, planner: Planner) -> None:
        """Find a hint, and select its first step so that its preview shows."""
        viewport = self._viewport
        self._hint = hint = self._finder.find(view)
        self._match.reasoning = hint.reasoning
        viewport.clear_banner()
        viewport.cursor = select_command(planner, view, hint.steps[0])
        self._window.pointer = viewport.layer.focus = planner.menu_group = None
        if cell := viewport.cursor or (planner.target and view.units[planner.target].footprint.cell):
            viewport.camera_controller.keep_in_sight(map_position(view.terrain, cell))

    def toggle_reasons(self) -> None:
        self._showing_reasons = not self._showing_reasons

    def lay_out(self, view: View | None) -> None:
        hud = self._viewport.hud
        hinted = self.suggested(view) is not None
        if self._hint and hinted:
            hud.stack_hint(self._hint)
        if self._showing_reasons:
            hud.stack_reasons(self._reasoning, hinted)

    def draw(self) -> None:
        if self._showing_reasons and (reasoning := self._reasoning):
            draw_reasons(self._viewport.labels, self._viewport.camera, reasoning)

    @property
    def _reasoning(self) -> Reasoning | None:
        """Return the latest reasoning, while the turn that it was for is on the screen."""
        reasoning = self._match.reasoning
        return reasoning if reasoning and reasoning.view.turn == self._viewport.view.turn else None
