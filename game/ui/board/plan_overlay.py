"""The plan overlay draws the move or the shot that is being previewed."""

from dataclasses import replace
from typing import Protocol

import numpy as np
import pygame
from pygame import Rect, Surface, Vector2

from game.engine.card_and_action_types import percent
from game.engine.unit import Unit
from game.engine.view import View
from game.grid.cells import adjacent
from game.match.click_planner import ClickPreview, Shelter, Shot
from game.render import miniature_sprites
from game.render.theme import ALLY, ENEMY, HIGHLIGHT, INK, SECONDARY, TEXT, WHITE
from game.ui.board.camera import Camera
from game.ui.board.figure_size import cell_pixels
from game.ui.board.label_chips import centred, chip, odds_plate
from game.ui.board.label_placement import Labels, Rank, column
from game.ui.board.line_drawing import Pen, Stroke, stroke
from game.ui.board.token_shapes import token
from game.ui.board.unit_sprites import UnitSprite, map_position
from game.ui.board.unit_tokens import FIGURE_RADIUS, TOKEN_RADIUS, Tokens
from game.ui.board.way_overlay import WayOverlay, move_in_words

GHOST_OPACITY = 170
MOST_ODDS_FROM_AFAR = 6
"""Far out, only so many of the best shots are labelled."""
FRAMES_TO_SETTLE = 6
"""Frames after which an overlay is likely to stay, and is worth making cheaper to draw."""
CROWD = 3
LINE_STEP, MOST_LINE_POINTS = 24, 30
SHELTER_ICONS = {Shelter.EXPOSED: "warning", Shelter.COVERED: "cover"}


class AimOverlay(Protocol):
    """A game's drawing of the ground that a plan would touch, for one zoom."""

    def settle(self) -> None:
        """Get cheaper to draw, as the overlay is now likely to stay."""

    def draw_ground(self, screen: Surface, camera: Camera) -> None: ...
    def draw_labels(self, labels: Labels, camera: Camera) -> None: ...


class PlanOverlay:
    """One preview's path, line of fire and labels, for one zoom."""

    def __init__(
        self,
        preview: ClickPreview,
        view: View,
        sprites: dict[int, UnitSprite],
        camera: Camera,
        scale: float,
        aim_overlay: AimOverlay | None = None,
    ) -> None:
        self._preview = preview
        self._terrain = view.terrain
        self._sprites = sprites
        self._scale = scale
        self._way = WayOverlay(preview, view, sprites, camera.zoom, scale)
        self._strokes: list[Stroke] = list(self._way.strokes)
        self._frames = 0
        self._in_crowd = _in_crowd(view, [shot.target for shot in preview.shots])
        """These have no label of odds, which would crowd a brawl. Pointing at one gives its table."""
        self._shooter = actor = sprites[view.actor.mover]
        zoom = camera.zoom
        if move := preview.move:
            self._shooter = replace(actor, at=map_position(view.terrain, move.path[-4:][0], actor.size))
            self._shooter.steer(end := map_position(view.terrain, move.path[-1], actor.size))
            self._shooter.at = end
        self._aim_overlay = aim_overlay
        self._arrow: list[Vector2] = []
        self._line_of_fire: list[Vector2] = []
        """Labels keep off these points."""
        if (shot := preview.focus) and shot.plan and shot.target.id != view.active:
            self._shooter.face(sprites[shot.target.id].at)
            start, end = (
                each.chest(camera) - camera.origin for each in (self._shooter, sprites[shot.target.id])
            )
            clear = max(min(zoom, cell_pixels(camera) / 2), FIGURE_RADIUS * scale)
            if start.distance_to(end) > 3.5 * clear:
                heading = (end - start).normalize()
                tip = end - heading * 1.4 * clear
                self._arrow = [tip, *(tip - heading.rotate(turn) * 18 * scale for turn in (-26, 26))]
                shaft = np.array([start + heading * clear, tip - heading * 12 * scale])
                steps = np.linspace(
                    0, 1, min(MOST_LINE_POINTS, int(start.distance_to(end) / (LINE_STEP * scale)))
                )
                self._line_of_fire = [start.lerp(end, share) for share in steps]
                self._strokes.append(stroke([shaft], Pen(_colour_of(shot), 3 * scale)))

    def draw_ground(self, screen: Surface, camera: Camera) -> None:
        self._frames += 1
        if self._frames == FRAMES_TO_SETTLE:
            self._strokes = [line.fused() for line in self._strokes]
            if self._aim_overlay:
                self._aim_overlay.settle()
        if self._aim_overlay:
            self._aim_overlay.draw_ground(screen, camera)
        for line in self._strokes:
            line.draw(screen, camera.origin)
        self._way.draw_markers(screen, camera)
        if self._arrow and self._preview.focus:
            head = [point + camera.origin for point in self._arrow]
            pygame.draw.polygon(screen, _colour_of(self._preview.focus), head)
            pygame.draw.aalines(screen, INK, True, head)
        if self._preview.move and camera.is_far(self._scale):
            ghost = token(self._scale, ALLY, TOKEN_RADIUS / 2, active=True, hollow=True)
            centred(screen, ghost, *self._shooter.feet(camera))
        elif self._preview.move:
            base = miniature_sprites.base_sprite(
                WHITE, self._shooter.zoom(camera), True, False, self._shooter.size
            )
            x, y = self._shooter.feet(camera)
            base.draw(screen, (x, y))
            self._shooter.draw(screen, camera, GHOST_OPACITY)

    def draw_labels(
        self, camera: Camera, tokens: Tokens, labels: Labels, among_plates: bool, crowded: bool
    ) -> None:
        """Ask for the labels. Among plates a shot's odds are small, and in a crowd the others have none."""
        preview, scale = self._preview, self._scale
        if self._aim_overlay:
            self._aim_overlay.draw_labels(labels, camera)
        if preview.move and not camera.is_far(scale):
            labels.avoid_figure(self._shooter.box(camera, scale))
        self._way.draw_labels(labels, camera)
        if preview.focus:
            self._draw_shot(camera, tokens, labels, preview.focus, among_plates or camera.is_far(scale))
        clear = max(camera.zoom / 2, FIGURE_RADIUS * scale)
        if move := preview.move:
            legs = [leg.plan for leg in preview.way.turns[0]] if preview.way else [move]
            rows = [
                chip(scale, move_in_words(legs, move), INK, WHITE),
                chip(scale, preview.cover, icon=SHELTER_ICONS.get(preview.shelter)),
                *(chip(scale, warning, INK, ENEMY, "warning") for warning in preview.warnings),
            ]
            label = column(rows, round(2 * scale))
            labels.place(label, self._shooter.box(camera, scale), below=True)
        elif preview.cell and preview.objection:
            x, y = camera.to_screen(*map_position(self._terrain, preview.cell))
            label, cell = (
                chip(scale, preview.objection, SECONDARY),
                Rect(x - clear, y - clear, 2 * clear, 2 * clear),
            )
            labels.place(label, cell, below=True)
        if not crowded:
            self._draw_odds(camera, tokens, labels)

    def _draw_odds(self, camera: Camera, tokens: Tokens, labels: Labels) -> None:
        """Label each target with its odds. The best come first, so in a crowd they are the ones shown."""
        focus, scale = self._preview.focus and self._preview.focus.target.id, self._scale
        if focus and self._in_crowd:
            return
        unlabelled = {focus, *self._in_crowd}
        shots = [shot for shot in self._preview.shots if shot.plan and shot.target.id not in unlabelled]
        for shot in shots[: MOST_ODDS_FROM_AFAR if tokens.places else None]:
            label = chip(scale * 0.9, percent(shot.chance), _colour_of(shot))
            if place := tokens.places.get(shot.target.id):
                (x, y), (across, down) = (
                    place,
                    Vector2(label.size) / 2 + Vector2(FIGURE_RADIUS * tokens.scale),
                )
                around = (x, y - down), (x + across, y), (x, y + down), (x - across, y)
                labels.offer(label, *around, rank=Rank.DETAIL)
            else:
                box = self._sprites[shot.target.id].box(camera, scale)
                labels.place(label, box, colour=_colour_of(shot), rank=Rank.DETAIL)

    def _draw_shot(self, camera: Camera, tokens: Tokens, labels: Labels, shot: Shot, small: bool) -> None:
        screen, target, scale = labels.screen, self._sprites[shot.target.id], self._scale
        for point in self._line_of_fire:
            labels.avoid(Rect(point + camera.origin, (1, 1)))
        if centre := tokens.places.get(shot.target.id):
            half = FIGURE_RADIUS * scale * 1.45
        else:
            body = target.body(camera)
            centre, half = Vector2(body.center), max(body.size) / 2 + 3 * scale
        for across, down in ((-1, -1), (-1, 1), (1, -1), (1, 1)):
            corner = centre + Vector2(across, down) * half
            bracket = [corner - Vector2(across * half / 3, 0), corner, corner - Vector2(0, down * half / 3)]
            pygame.draw.lines(screen, INK, False, bracket, round(5 * scale))
            pygame.draw.lines(screen, _colour_of(shot), False, bracket, round(3 * scale))
        caption = "next turn" if shot.objection or not shot.plan else shot.plan.verb
        if shot.plan is None:
            label = chip(scale, shot.objection or "", SECONDARY)
        elif small:
            odds = " · ".join(filter(None, (f"{percent(shot.chance)} {caption}", shot.plan.cover)))
            label = chip(scale, odds, INK, _colour_of(shot))
        else:
            plates = [odds_plate(scale, percent(shot.chance), caption, not shot.objection)]
            if shot.plan.cover:
                plates.append(chip(scale, shot.plan.cover, TEXT, icon="cover"))
            label = column(plates, round(3 * scale))
        # It goes on the far side from the shooter, so as not to hide the line of fire.
        brackets = Rect(centre.x - half, centre.y - half, 2 * half, 2 * half)
        labels.avoid(brackets)
        labels.place(label, brackets, below=self._shooter.at.y < target.at.y - 0.5, colour=_colour_of(shot))


def _colour_of(shot: Shot) -> str:
    return SECONDARY if shot.objection else HIGHLIGHT


def _in_crowd(view: View, targets: list[Unit]) -> set[int]:
    """Return the targets that touch one of ours or each other, if enough of them do to make a crowd."""
    others = [*view.allies, *targets]
    touching = {
        unit.id
        for unit in targets
        if any(each is not unit and adjacent(unit.footprint, each.footprint) for each in others)
    }
    return touching if len(touching) >= CROWD else set()
