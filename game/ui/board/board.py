"""The whole battlefield, bottom to top."""

import math
from collections.abc import Iterable

import numpy as np
from pygame import Surface

from game.battle.unit import Unit
from game.battle.view import View
from game.grid.cells import Cell
from game.grid.terrain import DECIMETRES, GROUND
from game.ui.board import marks, scenery
from game.ui.board.camera import LIFT, Camera
from game.ui.board.contours import Contours, paint_contours
from game.ui.board.miniatures import Pose
from game.ui.board.plates import Badge
from game.ui.board.stage import Stage
from game.ui.board.terrain import Ground
from game.ui.canvas import Point
from game.ui.planner import Planning

STOREY = 2
BADGES = {
    "Dying": "skull",
    "Stabilised": "treat",
    "Critical": "warning",
    "Held": "rend",
    "Hidden": "hide",
    "Taking cover": "cover",
    "Pinned": "pinned",
    "Overwatch": "overwatch",
    "Dormant": "dormant",
    "Dragging": "drag",
    "Pearls": "pearl",
    "Offline": "emp",
    "Poisoned": "hazard",
    "Acid": "acid",
}
"""The icon of each condition that is shown on the board as well as on the card."""


class Board:
    def __init__(self, ground: Ground, colours: dict[str, str]) -> None:
        self.ground = ground
        self._colours = colours
        self._contours: tuple[object, Contours] | None = None
        self._sketch: tuple[object, marks.Sketch] | None = None
        self._badges: tuple[View, dict[int, tuple[Badge, ...]]] | None = None

    def draw(
        self,
        screen: Surface,
        camera: Camera,
        scale: float,
        seconds: float,
        view: View,
        stage: Stage,
        planning: Planning | None,
    ) -> None:
        self.ground.set_rubble(stage.rubble)
        self.ground.draw(screen, camera, stage.open_doors, seconds)
        scenery.draw_fixtures(screen, camera, scale, seconds, view.scenario, view.terrain)
        scenery.draw_clouds(screen, camera, seconds, view.terrain, stage.clouds)
        contours = sketch = None
        if planning:
            contours, sketch = self._overlays(camera, scale, stage, planning)
        if contours:
            contours.ground.draw(screen, camera.origin)
        scenery.draw_claims(screen, camera, scale, view, self._colours)
        scenery.draw_things(screen, camera, scale, view, stage.things)
        if not (planning and planning.forecast.area):
            scenery.label_clouds(screen, camera, scale, view, stage.clouds)
        rows = [row for row in view.objectives if view.side in (None, row.side)]
        marks.draw_objectives(screen, camera, scale, view.terrain, rows, view.units.values())
        marks.draw_last_known(screen, camera, scale, view, self._colours, stage.puppets)
        if contours:
            contours.labels.draw(screen, camera.origin)
        # In a press of bodies, the two that matter are drawn over the rest.
        foremost = {
            view.active,
            planning.forecast.focus.target.id if planning and planning.forecast.focus else None,
        }
        figures = sorted(
            stage.puppets.items(),
            key=lambda pair: (pair[0] in foremost, pair[1].pose is not Pose.FALLEN, pair[1].at.y),
        )
        for id, puppet in figures:
            puppet.draw_base(screen, camera, id == view.active)
        if sketch:
            sketch.draw_ground(screen, camera)
        for _, puppet in figures:
            puppet.draw(screen, camera)
        badges = {} if stage.busy else self._conditions(view)
        for id, puppet in figures:
            puppet.draw_tag(screen, camera, scale, badges.get(id, ()))
        if sketch:
            sketch.draw_labels(screen, camera)
        for effect in stage.effects:
            effect.draw(screen, camera, scale)

    def _overlays(
        self, camera: Camera, scale: float, stage: Stage, planning: Planning
    ) -> tuple[Contours | None, marks.Sketch]:
        """The reach of a move is left out while something is being aimed at the ground."""
        view, pace, forecast = planning.view, planning.planner.pace, planning.forecast
        reach, plan = (view, pace, camera.zoom, scale), (forecast, camera.zoom, scale)
        if self._sketch is None or self._sketch[0] != plan:
            self._sketch = plan, marks.Sketch(forecast, view, stage.puppets, camera, scale)
        if forecast.area or planning.planner.pointing(view):
            return None, self._sketch[1]
        if self._contours is None or self._contours[0] != reach:
            self._contours = reach, paint_contours(view, pace, camera.zoom, scale)
        return self._contours[1], self._sketch[1]

    def _conditions(self, view: View) -> dict[int, tuple[Badge, ...]]:
        if self._badges is None or self._badges[0] is not view:
            self._badges = view, {id: _badges(view.card(id).conditions) for id in view.units}
        return self._badges[1]


def _badges(conditions: Iterable[str]) -> tuple[Badge, ...]:
    parts = dict.fromkeys(condition.partition(" on ")[0].partition(": ") for condition in conditions)
    return tuple(Badge(BADGES[name], count.partition(" ")[0]) for name, _, count in parts if name in BADGES)


def cell_at(view: View, camera: Camera, pixel: Point) -> Cell | None:
    """A roof is drawn over the cells behind it. Where both are, the one on the actor's storey is meant."""
    x, y = camera.to_map(pixel)
    terrain, column = view.terrain, math.floor(x)
    if not 0 <= column < terrain.width:
        return None
    levels = terrain.layers[:, column, GROUND] / DECIMETRES
    tops = np.arange(terrain.height) - levels * LIFT
    # A cell's share of the screen runs down to the foot of the drop in front of it.
    bottoms = np.maximum(tops + 1, np.append(tops[1:], 0))
    standing = 0 if view.active is None else terrain.level(view.units[view.active].footprint.cell)
    rows = np.flatnonzero((tops <= y) & (y < bottoms))[::-1].tolist()
    return (column, min(rows, key=lambda row: abs(levels[row] - standing) // STOREY)) if rows else None


def unit_at(view: View, stage: Stage, camera: Camera, pixel: Point, figures: Iterable[Unit]) -> Unit | None:
    """Anyone in the cell, or else one of `figures` whose miniature is under the pixel."""
    cell = cell_at(view, camera, pixel)
    standing = [
        unit for unit in view.units.values() if unit.takes_room and cell in set(unit.footprint.cells())
    ]
    touched = [
        unit
        for unit in sorted(figures, key=lambda unit: -unit.footprint.y)
        if unit.id in stage.puppets and stage.puppets[unit.id].contains(camera, pixel)
    ]
    return next(iter(standing + touched), None)
