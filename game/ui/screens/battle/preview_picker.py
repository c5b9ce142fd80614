"""The picker decides which move or attack is previewed, from what the player is pointing at."""

import math
from functools import partial

import pygame
from pygame import FRect

from game.engine.unit import Unit
from game.engine.view import View
from game.grid.cells import Cell
from game.match.attack_choice import action_of, has_attack_table
from game.match.click_planner import ClickPreview, Planner
from game.match.selection import MOVE
from game.ui.shared.battle_viewport import BattleViewport
from game.ui.toolkit.canvas import Point
from game.ui.toolkit.input.key_labels import InputDevice
from game.ui.toolkit.window import Window

SECONDS_TO_REST = 0.15
"""A pointer that is nearing the preview only passes over an enemy, until it has been still for this long."""


class PreviewPicker:
    def __init__(self, window: Window, viewport: BattleViewport) -> None:
        self._window, self._viewport = window, viewport
        self._picked_in: View | None = None
        self._picked: tuple[Cell | None, Unit | None] = None, None
        self._last_shown = ClickPreview()
        self._entered_box: FRect | None = None
        """All that the preview has covered since the pointer came onto it."""
        self._pointer: Point | None = None
        self._passing_until = 0.0

    def shown(self, view: View, planner: Planner, paused: bool = False) -> ClickPreview:
        """Return the preview of whichever row of a panel or portrait is pointed at, or else of the board."""
        viewport = self._viewport
        choice, portrait = viewport.handlers.attack_of(viewport.hovered()), viewport.hovered_portrait()
        if choice and (action := action_of(view, choice)) and (target := self.hold_table(view, planner)):
            self._pointer_on_preview()
            self._last_shown = planner.preview_attack(view, target, action, choice.aim)
        elif (steps := viewport.handlers.countermeasure_of(viewport.hovered())) and not view.objection(
            steps[0]
        ):
            self._last_shown = planner.preview_steps(view, steps)
        elif portrait is not None and (target := view.units.get(portrait)):
            self._last_shown = planner.preview(view, None, target)
        else:
            self._last_shown = self.on_board(view, planner, paused)
        return self._last_shown

    def hold_table(self, view: View, planner: Planner) -> Unit | None:
        """Keep the table of attacks up while it is used, and return its target, if it is up."""
        subject = self._last_shown.table
        if subject is None or not has_attack_table(view) or planner.pointing(view):
            return None
        wanted = planner.focused or subject.target
        target = next((unit for unit in planner.targets(view) if unit.id == wanted), None)
        if target:
            planner.point_at(target.id)
        return target

    def on_board(self, view: View, planner: Planner, paused: bool = False) -> ClickPreview:
        """Return what a click on the board would do."""
        viewport, current = self._viewport, self._picked_in is view
        if self._pointer_on_preview():
            if self.hold_table(view, planner):
                return planner.preview(view, None, None)
            self._entered_box = None
            if current and not planner.target and self._pointer_on_preview():
                # The preview stays up while the pointer is on it, so that its terms can be looked up.
                return planner.preview(view, *self._picked)
        if paused or not viewport.pointing_at_board:
            self._picked_in, self._picked = None, (None, None)
        elif not (current and viewport.camera_controller.panning):
            # While the map slides under the pointer, the preview stays with the ground that it was on.
            self._picked_in = view
            self._picked = viewport.pick(view, _pickable(view, planner), partial(planner.lands_on, view))
            self._note_enemy_pointed_at(view, planner)
        return planner.preview(view, *self._picked)

    def _note_enemy_pointed_at(self, view: View, planner: Planner) -> None:
        """Have the table of attacks stay with an enemy, so that the pointer can travel to it."""
        unit, passing = self._picked[1], self._is_passing()
        tabled = has_attack_table(view) and not planner.pointing(view)
        if self._viewport.cursor:
            planner.pointed_at = None
        elif unit and unit.side != view.side and unit.threat and not (passing and planner.focused) and tabled:
            planner.point_at(unit.id)

    def _is_passing(self) -> bool:
        before, self._pointer = self._pointer, self._layer_pointer()
        if before and self._pointer and before != self._pointer:
            middle = self._viewport.hud.preview_box.center
            nearer = math.dist(self._pointer, middle) < math.dist(before, middle)
            self._passing_until = self._window.seconds + SECONDS_TO_REST if nearer else 0
        return self._window.seconds < self._passing_until and self._window.devices.device is InputDevice.MOUSE

    def _pointer_on_preview(self) -> bool:
        """Return whether the pointer is on the preview, which doesn't lose it by shrinking."""
        pointer, box = self._layer_pointer(), self._viewport.hud.preview_box
        box = box.union(self._entered_box or box)
        inside = pointer is not None and not self._viewport.cursor and box.collidepoint(pointer)
        self._entered_box = box if inside else None
        return inside

    def _layer_pointer(self) -> Point | None:
        pointer, scale = self._viewport.pointer(), self._viewport.layer.scale
        return pointer and (pointer[0] / scale, pointer[1] / scale)


def _pickable(view: View, planner: Planner) -> list[Unit]:
    """Return the units whose figures are picked in place of the cells that they hide.

    The ground comes first with a pace fixed, with something aimed at a cell, or with Shift held.
    """
    fixed_pace = planner.selected == MOVE and planner.pace is not None
    if fixed_pace or planner.pointing(view) is not None or pygame.key.get_mods() & pygame.KMOD_SHIFT:
        return []
    return planner.targets(view)
