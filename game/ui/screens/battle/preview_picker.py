"""The picker decides which move or attack is previewed, from what the player is pointing at."""

from functools import partial

import pygame

from game.engine.unit import Unit
from game.engine.view import View
from game.grid.cells import Cell
from game.match.click_planner import MOVE, ClickPreview, Planner
from game.ui.shared.battle_viewport import BattleViewport


class PreviewPicker:
    def __init__(self, viewport: BattleViewport) -> None:
        self._viewport = viewport
        self._picked_in: View | None = None
        self._picked: tuple[Cell | None, Unit | None] = None, None

    def shown(self, view: View, planner: Planner, paused: bool = False) -> ClickPreview:
        """Return the preview of a shot at whoever's portrait is pointed at, or else that of the board."""
        portrait = self._viewport.hovered_portrait()
        if portrait is not None and (target := view.units.get(portrait)):
            return planner.preview(view, None, target)
        return self.on_board(view, planner, paused)

    def on_board(self, view: View, planner: Planner, paused: bool = False) -> ClickPreview:
        """Return what a click on the board would do."""
        viewport, current = self._viewport, self._picked_in is view
        if current and not planner.target and self._pointer_on_preview():
            # The preview stays up while the pointer is on it, so that its terms can be looked up.
            return planner.preview(view, *self._picked)
        if paused or not viewport.pointing_at_board:
            self._picked_in, self._picked = None, (None, None)
        elif not (current and viewport.camera_controller.panning):
            # While the map slides under the pointer, the preview stays with the ground that it was on.
            self._picked_in = view
            self._picked = viewport.pick(view, _pickable(view, planner), partial(planner.lands_on, view))
        return planner.preview(view, *self._picked)

    def _pointer_on_preview(self) -> bool:
        pointer, scale = self._viewport.pointer(), self._viewport.layer.scale
        box = self._viewport.hud.preview_box
        return pointer is not None and box.collidepoint(pointer[0] / scale, pointer[1] / scale)


def _pickable(view: View, planner: Planner) -> list[Unit]:
    """Return the units whose figures are picked in place of the cells that they hide.

    The ground comes first with a pace fixed, with something aimed at a cell, or with Shift held.
    """
    fixed_pace = planner.selected == MOVE and planner.pace is not None
    if fixed_pace or planner.pointing(view) is not None or pygame.key.get_mods() & pygame.KMOD_SHIFT:
        return []
    return planner.targets(view)
