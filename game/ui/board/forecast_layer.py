"""This layer of the board shows the forecast, as it stands or as it would after the previewed move."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from pygame import Rect, Surface

from game.engine.forecast import Forecast, undermining
from game.engine.view import View
from game.grid.terrain import Mask
from game.match.click_planner import ClickPreview, Planning
from game.match.unseen_enemies import guarded_cells, unseen_nearby
from game.ui.board.camera import Camera
from game.ui.board.danger_plates import danger_plates, plate_for_move
from game.ui.board.enemy_intents import IntentArrows
from game.ui.board.label_placement import Labels
from game.ui.board.line_drawing import Stamps
from game.ui.board.plates import Plate
from game.ui.board.threatened_cells import SMALLEST_ZOOM, bordered, safe_tile, threatened_tile, tiled
from game.ui.board.unit_sprites import UnitSprite, map_position
from rules.caches import instance_cache
from rules.terms import Pace

FAINT_SAFE_OPACITY, THREATENED_OPACITY, FAINT_THREATENED_OPACITY = 0.2, 0.22, 0.13
CROWD = 4
"""With so many attacks to show, the board leaves out what a player can get by pointing."""


class ShownForecast(NamedTuple):
    forecast: Forecast
    view: View
    """The forecast was made from this view."""
    whole: bool
    """Victims and chances are shown, and not only reach."""
    inspected: int | None = None
    moved: frozenset[int] | None = None
    """While events are being played, these units are no longer as the view has them."""


class ForecastLayer:
    """Call `show` for each frame, and then the drawing methods in order."""

    def __init__(self) -> None:
        self._cell_marks: list[Stamps] = []
        self._reach: list[Stamps] = []
        self._arrows: IntentArrows | None = None
        self.plates: Mapping[int, Plate] = {}
        self.plated: set[int] = set()
        """These units were in sight in the last frame, with their plates."""
        self.attacks = 0
        """It shows so many attacks."""
        self._moved: View | None = None
        self._marks_for = instance_cache(1)(_cell_marks)
        self._reach_for = instance_cache(2)(_enemy_reach)
        self._arrows_for = instance_cache(1)(_arrows_that_still_hold)
        self._intents_for = instance_cache(2)(_intents)

    @property
    def crowded(self) -> bool:
        return self.attacks >= CROWD

    @property
    def marks_cells(self) -> bool:
        """Say whether it tints the cells in the actor's reach, in place of their usual wash."""
        return bool(self._cell_marks)

    def show(self, shown: ShownForecast | None, planning: Planning | None, zoom: int, scale: float) -> None:
        self._cell_marks, self._reach, self._arrows, self.plates, self._moved = [], [], None, {}, None
        self.attacks = len(shown.forecast.attacks) if shown and shown.whole else 0
        if shown is None:
            return
        forecast, view, whole, enemy, moved = shown
        if moved is not None:
            self._arrows = self._arrows_for(forecast, view, moved, zoom, scale) if whole else None
            return
        move, pointed_at = None, True
        if planning:
            preview, planner = planning.preview, planning.planner
            if not (preview.area or planner.pointing(view)):
                self._cell_marks = self._marks_for(forecast, view, planner.pace, zoom)
            move = preview if preview.move else None
            if not enemy and preview.focus and not move:
                enemy = preview.focus.target.id
                # An enemy's reach often fills the screen, so it shows only while the enemy is pointed at.
                pointed_at = planner.target is None
        if enemy not in forecast.enemies:
            enemy = None
        if enemy is not None and pointed_at:
            self._reach = self._reach_for(forecast, view, enemy, zoom, scale)
        if whole:
            # The danger at the end of a move would mislead if another step is to lower it.
            last_step = None if move and move.leads_on else move
            self._arrows, self.plates, self._moved = self._intents_for(
                forecast, view, last_step, enemy, zoom, scale
            )
        if planning and planning.planner.pointing(view):
            # A blast or a cone has labels of its own, and its preview gives each soldier's danger.
            self.plates = {}

    def draw_ground(self, screen: Surface, camera: Camera) -> None:
        for marks in (*self._cell_marks, *self._reach):
            marks.draw(screen, camera.origin)
        if self._arrows:
            self._arrows.draw_lines(screen, camera)

    def draw_over_figures(self, labels: Labels, camera: Camera, sprites: Mapping[int, UnitSprite]) -> None:
        if self._arrows:
            self._arrows.draw_heads(labels.screen, camera)
            self._arrows.draw_dig_sites(labels, camera, self.crowded)
        self.plated = set()
        for id, plate in self.plates.items():
            if sprite := sprites.get(id):
                box = sprite.box(camera, labels.scale)
                subject = self._at_end_of_move(box, sprite, id, camera)
                plate.place(labels, subject)
                if subject == box and labels.in_sight(box.center):
                    self.plated.add(id)

    def _at_end_of_move(self, box: Rect, sprite: UnitSprite, id: int, camera: Camera) -> Rect:
        if self._moved is None or id != self._moved.actor.mover:
            return box
        place = self._moved.units[id].footprint
        return box.move((map_position(self._moved.terrain, place.cell, place.size) - sprite.at) * camera.zoom)


def _cell_marks(forecast: Forecast, view: View, pace: Pace | None, zoom: int) -> list[Stamps]:
    """Mark the cells within a stride. The nearest are tinted either way, and beyond them only the safe."""
    rings = [ring.cells for ring in view.rings(pace) if pace or ring.pace is not Pace.SPRINT]
    threatened = forecast.threatened | guarded_cells(view)
    if zoom < SMALLEST_ZOOM or not rings or not (threatened & rings[-1]).any():
        return []
    near = rings[0]
    far: Mask = np.logical_or.reduce(rings) & ~near
    # With nowhere safe, a tint would tell nothing and hide red beasts.
    has_choice = bool(((near | far) & ~threatened & view.terrain.standable).any())
    marks = (
        (near & ~threatened, safe_tile(zoom)),
        (
            near & threatened,
            threatened_tile(zoom, THREATENED_OPACITY if has_choice else FAINT_THREATENED_OPACITY),
        ),
        (far & ~threatened, safe_tile(zoom, FAINT_SAFE_OPACITY)),
        (far & threatened & has_choice, threatened_tile(zoom)),
    )
    return [tiled(view.terrain, cells & view.terrain.standable, tile, zoom) for cells, tile in marks]


def _enemy_reach(forecast: Forecast, view: View, enemy: int, zoom: int, scale: float) -> list[Stamps]:
    """Outline and hatch all that one enemy could attack."""
    cells = forecast.cells(enemy)
    hatching = [tiled(view.terrain, cells, threatened_tile(zoom), zoom)] if zoom >= SMALLEST_ZOOM else []
    return [*hatching, *bordered(view.terrain, cells, zoom, max(1, min(zoom // 4, round(3 * scale))))]


def _arrows_that_still_hold(
    forecast: Forecast, view: View, moved: frozenset[int], zoom: int, scale: float
) -> IntentArrows:
    threats = [each for each in forecast.attacks if each.scripted and not moved & {each.enemy, each.victim}]
    return IntentArrows(view, threats, zoom, scale)


def _intents(
    forecast: Forecast, view: View, move: ClickPreview | None, enemy: int | None, zoom: int, scale: float
) -> tuple[IntentArrows, Mapping[int, Plate], View | None]:
    moved = before = None
    if move and move.there and (forecast.enemies or unseen_nearby(move.there, move.there.actor)):
        view = moved = move.there
        before, forecast = forecast, forecast.after(moved)
    threats = [each for each in forecast.attacks if each.scripted and each.enemy != enemy]
    threats += [each for each in undermining(forecast) if each.enemy != enemy]
    if enemy is not None:
        threats.insert(0, forecast.threat(enemy))
    plates = danger_plates(view, forecast, before)
    if moved:
        plates[moved.actor.mover] = plate_for_move(moved, forecast)
    return IntentArrows(view, threats, zoom, scale), plates, moved
