"""The renderer draws the whole battlefield from the ground up, and finds what is at a pixel."""

import math
from collections.abc import Callable, Iterable, Mapping

import numpy as np
from pygame import Rect

from game.engine.card_and_action_types import as_term_text
from game.engine.unit import Unit
from game.engine.view import View
from game.grid.cells import Area, Cell
from game.grid.terrain import DECIMETRES, GROUND, Terrain
from game.match.click_planner import Planning
from game.render.miniature_sprites import Pose
from game.render.projection import LIFT
from game.ui.board import clouds_hazards_and_items, ground_marks
from game.ui.board.camera import Camera
from game.ui.board.event_animator import EventAnimator
from game.ui.board.figure_size import cell_pixels
from game.ui.board.forecast_layer import ForecastLayer
from game.ui.board.label_chips import Badge, badge_row
from game.ui.board.label_placement import Labels, Rank
from game.ui.board.order_marks import OrderMarks
from game.ui.board.plan_overlay import PlanOverlay
from game.ui.board.presentation import BoardPresentation
from game.ui.board.reach_outlines import Contours, paint_contours
from game.ui.board.terrain import TerrainView
from game.ui.board.unit_sprites import Tag, UnitSprite, with_tag
from game.ui.board.unit_tokens import Tokens
from game.ui.toolkit.canvas import Point

STOREY_METRES = 2
FIGURE_REACH = 3
"""No part of a figure is drawn farther from its place than this many times its width."""


class BoardRenderer:
    def __init__(self, ground: TerrainView, colours: dict[str, str], presentation: BoardPresentation) -> None:
        self.ground, self._presentation = ground, presentation
        self.figures: list[tuple[int, UnitSprite]] = []
        """The figures of the last frame, in the order in which they were drawn."""
        self.figure_boxes: list[Rect] = []
        """The pixels of each living figure or token, as last drawn."""
        self.aimed_boxes: list[Rect] = []
        """The pixels of the cell that is being aimed at, if one is."""
        self.forecast = ForecastLayer()
        self.order_marks = OrderMarks()
        self._colours = colours
        self._contours: tuple[object, Contours] | None = None
        self._plan_overlay: tuple[object, PlanOverlay] | None = None
        self._badges: tuple[View, dict[int, tuple[Badge, ...]]] | None = None

    def draw(
        self,
        labels: Labels,
        camera: Camera,
        seconds: float,
        view: View,
        animator: EventAnimator,
        planning: Planning | None,
    ) -> None:
        """Draw all but the labels, which are left with `labels`."""
        screen, scale = labels.screen, labels.scale
        self.ground.set_rubble(animator.rubble)
        self.ground.draw(screen, camera, animator.open_doors, seconds)
        clouds_hazards_and_items.draw_fixtures(
            labels, camera, view.scenario, view.terrain, self._presentation.lamp
        )
        clouds_hazards_and_items.draw_clouds(screen, camera, seconds, view.terrain, animator.clouds)
        contours = plan_overlay = None
        if planning:
            contours, plan_overlay = self._overlays(camera, scale, animator, planning)
        aimed = planning.preview.cell if planning and planning.preview.area else None
        self.aimed_boxes = (
            [ground_marks.area_on_screen(camera, view.terrain, Area(*aimed, 1, 1))] if aimed else []
        )
        if contours:
            contours.draw_ground(screen, camera.origin, washed=not self.forecast.marks_cells)
        self.forecast.draw_ground(screen, camera)
        self._presentation.draw_ground_marks(labels, camera, scale, view, self._colours)
        clouds_hazards_and_items.draw_things(labels, camera, scale, view, animator.things, self._presentation)
        outside, acting = (
            animator.visible_sprites,
            None if view.active is None else view.units[view.active].mover,
        )
        tokens = Tokens(outside, camera, scale)
        shown = {
            id: each
            for id, each in outside.items()
            if id not in tokens.sprites and _is_on_screen(camera, each)
        }
        tags = {id: each.tag(camera, scale) for id, each in shown.items()}
        boxes = {id: with_tag(each.body(camera), tags[id]) for id, each in shown.items()}
        living = (id for id in shown if id not in view.units or not view.units[id].dead)
        self.figure_boxes = [*tokens.boxes(), *(boxes[id] for id in living)]
        for box in self.figure_boxes:
            labels.avoid_figure(box)
        clouds_hazards_and_items.label_fallen_units(
            labels, camera, view, outside, self._presentation, planning.view if planning else None
        )
        self._presentation.draw_labels(
            labels, camera, scale, view, animator, bool(planning and planning.preview.area)
        )
        rows = [row for row in view.objectives if view.side in (None, row.side)]
        ground_marks.draw_objectives(labels, camera, view.terrain, rows, view.units.values())
        ground_marks.draw_signals(labels, camera, view, self._colours)
        ground_marks.draw_last_known(labels, camera, view, self._colours, animator.sprites)
        self.order_marks.draw(labels, camera, scale, view, outside)
        # The burrowed, the dead and the large hide nobody. The two that matter are drawn over the rest.
        foremost = {
            acting,
            planning.preview.focus.target.id if planning and planning.preview.focus else None,
        }
        self.figures = figures = sorted(
            shown.items(),
            key=lambda pair: (
                not pair[1].burrowed,
                not (pair[0] in view.units and view.units[pair[0]].dead),
                bool(pair[1].aboard) or pair[1].size < 3,
                pair[0] in foremost,
                pair[1].pose is not Pose.FALLEN,
                pair[1].at.y,
            ),
        )
        for id, sprite in figures:
            sprite.draw_base(screen, camera, id == acting)
        if plan_overlay:
            plan_overlay.draw_ground(screen, camera)
        for _, sprite in figures:
            sprite.draw(screen, camera)
        screen.fblits(_uncrowded([tags[id] for id, _ in figures]))
        for id, sprite in () if animator.busy else figures:
            if sprite.pose is not Pose.FALLEN and (badges := self._conditions(view, id)):
                labels.place(badge_row(scale, badges), boxes[id], rank=Rank.DETAIL)
        tokens.draw(screen, acting)
        self.forecast.draw_over_figures(labels, camera, outside)
        if plan_overlay:
            plan_overlay.draw_labels(
                camera, tokens, labels, bool(self.forecast.plates), self.forecast.crowded
            )
        # Beside the plates of a fight, the paces' labels would be clutter, unless a pace has been chosen.
        if contours and planning and (planning.planner.pace or not self.forecast.plates):
            contours.draw_labels(labels, camera.origin)
        for effect in animator.effects:
            effect.draw(screen, camera, scale)
            effect.label(labels, camera)

    def _overlays(
        self, camera: Camera, scale: float, animator: EventAnimator, planning: Planning
    ) -> tuple[Contours | None, PlanOverlay]:
        """Return the outlines of a move's reach, unless something is being aimed at, and the plan."""
        view, pace, preview = planning.view, planning.planner.pace, planning.preview
        reach, plan = (view, pace, camera.zoom, scale), (preview, camera.zoom, scale)
        if self._plan_overlay is None or self._plan_overlay[0] != plan:
            overlay = self._presentation.aim_overlay(preview, view, animator.sprites, camera.zoom, scale)
            self._plan_overlay = plan, PlanOverlay(preview, view, animator.sprites, camera, scale, overlay)
        if preview.area or planning.planner.pointing(view) or (planning.planner.target and not preview.move):
            return None, self._plan_overlay[1]
        if self.forecast.attacks and self.forecast.marks_cells and not pace:
            return None, self._plan_overlay[1]
        if self._contours is None or self._contours[0] != reach:
            self._contours = reach, paint_contours(view, pace, camera.zoom, scale)
        return self._contours[1], self._plan_overlay[1]

    def _conditions(self, view: View, id: int) -> tuple[Badge, ...]:
        if self._badges is None or self._badges[0] is not view:
            self._badges = view, {}
        known = self._badges[1]
        if id not in known:
            conditions = view.queries.conditions(view, view.units[id]) if id in view.units else ()
            known[id] = _badges(conditions, self._presentation.condition_icons)
        return known[id]


def _uncrowded(tags: list[Tag | None]) -> list[Tag]:
    """Return the tags, leaving out any that would be under that of a figure that is drawn later."""
    kept: list[Tag] = []
    for tag in reversed(tags):
        if tag and tag[1].collidelist([box for _, box in kept]) < 0:
            kept.append(tag)
    return kept


def _is_on_screen(camera: Camera, sprite: UnitSprite) -> bool:
    (width, height), reach = camera.viewport, FIGURE_REACH * sprite.size * cell_pixels(camera)
    across, down = abs(sprite.at.x - camera.x) * camera.zoom, abs(sprite.at.y - camera.y) * camera.zoom
    return across < width / 2 + reach and down < height / 2 + reach


def _is_near(camera: Camera, sprite: UnitSprite, point: Point) -> bool:
    return sprite.at.distance_to(point) * camera.zoom < FIGURE_REACH * sprite.size * cell_pixels(camera)


def _badges(conditions: Iterable[str], icons: Mapping[str, str]) -> tuple[Badge, ...]:
    figures = {each.term: each.figure for each in map(as_term_text, conditions)}
    return tuple(Badge(icons[term], figure) for term, figure in figures.items() if term in icons)


def cell_at(view: View, camera: Camera, pixel: Point, wanted: Callable[[Cell], bool] = bool) -> Cell | None:
    """Return the cell at a pixel, as `cell_under` does for the actor's storey."""
    standing = 0 if view.active is None else view.terrain.level(view.units[view.active].footprint.cell)
    return cell_under(view.terrain, camera, pixel, standing, wanted)


def cell_under(
    terrain: Terrain, camera: Camera, pixel: Point, standing: float, wanted: Callable[[Cell], bool] = bool
) -> Cell | None:
    """Return the cell at a pixel.

    A roof is drawn over the cells behind it. Of two, the `wanted` is meant, or else the one on the storey
    whose level is `standing`.
    """
    x, y = camera.to_map(pixel)
    column = math.floor(x)
    if not 0 <= column < terrain.width:
        return None
    levels = terrain.layers[:, column, GROUND] / DECIMETRES
    tops = np.arange(terrain.height) - levels * LIFT
    # A cell's share of the screen runs down to the foot of the drop in front of it.
    bottoms = np.maximum(tops + 1, np.append(tops[1:], 0))
    rows = np.flatnonzero((tops <= y) & (y < bottoms))[::-1].tolist()
    rows = [row for row in rows if wanted((column, row))] or rows
    return (column, min(rows, key=lambda row: abs(levels[row] - standing) // STOREY_METRES)) if rows else None


def unit_at(
    view: View, animator: EventAnimator, camera: Camera, pixel: Point, figures: Iterable[Unit], scale: float
) -> Unit | None:
    """Return one of `figures` by its token, or anyone in the cell, or one of `figures` by its miniature."""
    candidates = {unit.id: unit for unit in figures}
    tokens = Tokens(animator.visible_sprites, camera, scale)
    if (picked := tokens.at(pixel, candidates)) is not None:
        return candidates[picked]
    cell, pointed = cell_at(view, camera, pixel), camera.to_map(pixel)
    place = Area(*cell, 1, 1) if cell else None
    standing = [
        unit for unit in view.units.values() if unit.takes_room and place and place.touches(unit.footprint)
    ]
    touched = [
        unit
        for unit in sorted(candidates.values(), key=lambda unit: -unit.footprint.y)
        if unit.id in animator.sprites
        and unit.id not in tokens.sprites
        and _is_near(camera, animator.sprites[unit.id], pointed)
        and animator.sprites[unit.id].contains(camera, pixel)
    ]
    return next(iter([unit for unit in touched if unit.aboard] + standing + touched), None)
