"""First-time tips come up one at a time, each when the player's side first meets its subject."""

from typing import NamedTuple

from game.engine.view import View
from game.text.tips import FirstTimeTip, read_tips, tip_about
from game.ui.hud.tip_panel import tip_panel
from game.ui.shared.battle_viewport import BattleViewport
from game.ui.toolkit.window import Window

SECONDS_TO_READ = 20
"""A tip that has been on show for this long in the player's turns goes when the next of them begins."""


class ShownTip(NamedTuple):
    id: str
    tip: FirstTimeTip
    side: str | None


class FirstTimeTips:
    def __init__(self, window: Window, viewport: BattleViewport) -> None:
        self._window, self._viewport, self._memory = window, viewport, window.tips
        self._shown: ShownTip | None = None
        self._seconds_shown = 0.0
        self._checked: View | None = None
        self._turn: object = None

    def update(self, view: View, seconds: float) -> None:
        """Count the time of a person's turn, and look for a new subject once in each view."""
        if failure := self._memory.take_failure():
            self._window.show_error(failure)
        if not self._window.settings.tips:
            return
        if self._viewport.hud.tip_is_placed:
            self._seconds_shown += seconds
        if view is self._checked:
            return
        if self._shown and self._shown.side != view.side:
            self.withdraw()
        elif self._shown and view.turn != self._turn and self._seconds_shown >= SECONDS_TO_READ:
            self.dismiss()
        if self._shown is None or view.turn != self._turn:
            self._show_most_urgent(view)
        self._checked, self._turn = view, view.turn

    def _show_most_urgent(self, view: View) -> None:
        """Show the first unseen tip whose subject is present, unless the one on show comes before it."""
        present = set(self._viewport.presentation.tip_subjects(view))
        for subject in read_tips(view.book.ruleset):
            id = f"{view.book.ruleset}:{subject}"
            if self._shown and self._shown.id == id:
                return
            if subject in present and id not in self._memory.seen:
                self._shown, self._seconds_shown = ShownTip(id, tip_about(subject, view.book), view.side), 0
                return

    def dismiss(self) -> None:
        """Take the tip down for good."""
        if self._shown:
            self._memory.remember(self._shown.id)
        self._viewport.layer.focus = None
        self.withdraw()

    def withdraw(self) -> None:
        """Take the tip down unread, so that another player learns nothing from it."""
        self._shown = self._checked = None

    def before_lay_out(self) -> None:
        shown, viewport = self._shown if self._window.settings.tips else None, self._viewport
        viewport.hud.tip = viewport.layer.build(tip_panel, shown.tip, self.dismiss) if shown else None
