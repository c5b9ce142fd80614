"""The move or the shot that is being weighed, drawn on the board."""

from dataclasses import replace

import numpy as np
import pygame
from pygame import Rect, Surface, Vector2

from game.engine.display import percent
from game.engine.view import View
from game.match.planner import ClickPreview, Shot
from game.render import miniature_sprites
from game.render.theme import ALLY, CHOICE, ENEMY, INK, SECONDARY, TEXT, WHITE
from game.ui.board.camera import Camera
from game.ui.board.label_chips import centred, chip, odds_plate, token
from game.ui.board.label_placement import Labels, beside, column
from game.ui.board.strokes import Pen, Stroke, pace_pen, stroke
from game.ui.board.unit_sprites import UnitSprite, spot
from game.ui.board.unit_tokens import FIGURE, TOKEN, Tokens
from game.ui.presentation import PlanOverlayPainter

GHOST_OPACITY = 170
FAR_ODDS = 6
"""Far out, only so many of the best shots are labelled."""
SETTLED = 6
"""Frames after which a sketch is likely to stay, and is worth making cheaper to draw."""


class PlanOverlay:
    """A forecast, drawn out for one zoom."""

    def __init__(
        self,
        forecast: ClickPreview,
        view: View,
        puppets: dict[int, UnitSprite],
        camera: Camera,
        scale: float,
        aiming: PlanOverlayPainter | None = None,
    ) -> None:
        self._forecast = forecast
        self._terrain = view.terrain
        self._puppets = puppets
        self._scale = scale
        self._strokes: list[Stroke] = []
        self._frames = 0
        self._shooter = actor = puppets[view.actor.mover]
        zoom = camera.zoom
        if move := forecast.move:
            path = np.array([spot(view.terrain, cell, actor.size) for cell in move.path]) * zoom
            self._strokes.append(stroke([path], pace_pen(move.pace, WHITE, scale, 4)))
            self._shooter = replace(actor, at=spot(view.terrain, move.path[-4:][0], actor.size))
            self._shooter.steer(end := spot(view.terrain, move.path[-1], actor.size))
            self._shooter.at = end
        self._aiming = aiming
        self._arrow: list[Vector2] = []
        if (shot := forecast.focus) and shot.plan and shot.target.id != view.active:
            self._shooter.face(puppets[shot.target.id].at)
            start, end = (
                (each.at - Vector2(0, 0.7)) * zoom for each in (self._shooter, puppets[shot.target.id])
            )
            clear = max(zoom, FIGURE * scale)
            if start.distance_to(end) > 3.5 * clear:
                heading = (end - start).normalize()
                tip = end - heading * 1.4 * clear
                self._arrow = [tip, *(tip - heading.rotate(turn) * 18 * scale for turn in (-26, 26))]
                shaft = np.array([start + heading * clear, tip - heading * 12 * scale])
                self._strokes.append(stroke([shaft], Pen(_tone(shot), 3 * scale)))

    def draw_ground(self, screen: Surface, camera: Camera) -> None:
        self._frames += 1
        if self._frames == SETTLED:
            self._strokes = [line.fused() for line in self._strokes]
            if self._aiming:
                self._aiming.settle()
        if self._aiming:
            self._aiming.draw_ground(screen, camera)
        for line in self._strokes:
            line.draw(screen, camera.origin)
        if self._arrow and self._forecast.focus:
            head = [point + camera.origin for point in self._arrow]
            pygame.draw.polygon(screen, _tone(self._forecast.focus), head)
            pygame.draw.aalines(screen, INK, True, head)
        if self._forecast.move and camera.is_far(self._scale):
            ghost = token(self._scale, ALLY, TOKEN / 2, active=True, hollow=True)
            centred(screen, ghost, *self._shooter.feet(camera))
        elif self._forecast.move:
            base = miniature_sprites.base(
                WHITE, camera.zoom * self._shooter.size, True, False, self._shooter.size
            )
            base.draw(screen, camera.to_screen(*self._shooter.at))
            self._shooter.draw(screen, camera, GHOST_OPACITY)

    def draw_labels(self, screen: Surface, camera: Camera, tokens: Tokens, labels: Labels) -> None:
        forecast, scale = self._forecast, self._scale
        if self._aiming:
            self._aiming.draw_labels(labels, camera)
        if forecast.move and not camera.is_far(scale):
            labels.avoid(self._shooter.box(camera, scale))
        if forecast.focus:
            self._draw_shot(screen, camera, tokens, labels, forecast.focus)
        clear = max(camera.zoom, FIGURE * scale)
        if move := forecast.move:
            efforts = f" · {move.efforts} to cross" * bool(move.efforts)
            icon = (
                "warning"
                if forecast.cover == "Exposed"
                else "cover"
                if "cover" in forecast.cover.lower()
                else None
            )
            rows = [
                chip(scale, f"{move.pace} {move.metres:.0f} m{efforts} · {move.price}", INK, WHITE),
                chip(scale, forecast.cover, icon=icon),
                *(chip(scale, warning, INK, ENEMY, "warning") for warning in forecast.warnings),
            ]
            label = column(rows, round(2 * scale))
            labels.insist(label, *beside(self._shooter.box(camera, scale), label, 6 * scale, below=True))
        elif forecast.cell and forecast.objection:
            x, y = camera.to_screen(*spot(self._terrain, forecast.cell))
            label, cell = (
                chip(scale, forecast.objection, SECONDARY),
                Rect(x - clear, y - clear, 2 * clear, 2 * clear),
            )
            labels.insist(label, *beside(cell, label, 4 * scale, below=True))
        self._draw_odds(camera, tokens, labels)

    def _draw_odds(self, camera: Camera, tokens: Tokens, labels: Labels) -> None:
        """The best shots come first, and so are the ones labelled in a crowd."""
        focus, scale = self._forecast.focus and self._forecast.focus.target.id, self._scale
        shots = [shot for shot in self._forecast.shots if shot.plan and shot.target.id != focus]
        for shot in shots[: FAR_ODDS if tokens.places else None]:
            label = chip(scale * 0.9, percent(shot.chance), _tone(shot))
            if place := tokens.places.get(shot.target.id):
                (x, y), (across, down) = place, Vector2(label.size) / 2 + Vector2(FIGURE * tokens.scale)
                labels.offer(label, (x, y - down), (x + across, y), (x, y + down), (x - across, y))
            else:
                box = self._puppets[shot.target.id].box(camera, scale)
                labels.offer(label, *beside(box, label, 3 * scale)[:4])

    def _draw_shot(self, screen: Surface, camera: Camera, tokens: Tokens, labels: Labels, shot: Shot) -> None:
        target, scale = self._puppets[shot.target.id], self._scale
        centre = tokens.places.get(shot.target.id) or target.chest(camera)
        half = max(camera.zoom * (target.size + 1) / 2, FIGURE * scale) * 1.45
        for across, down in ((-1, -1), (-1, 1), (1, -1), (1, 1)):
            corner = centre + Vector2(across, down) * half
            bracket = [corner - Vector2(across * half / 3, 0), corner, corner - Vector2(0, down * half / 3)]
            pygame.draw.lines(screen, INK, False, bracket, round(5 * scale))
            pygame.draw.lines(screen, _tone(shot), False, bracket, round(3 * scale))
        caption = "next turn" if shot.objection or not shot.plan else shot.plan.verb
        if shot.plan is None:
            label = chip(scale, shot.objection or "", SECONDARY)
        elif camera.is_far(scale):
            # The full plate would hide a whole squad, and the preview panel says the same.
            label = chip(scale, f"{percent(shot.chance)} {caption}", INK, _tone(shot))
        else:
            plates = [odds_plate(scale, percent(shot.chance), caption, not shot.objection)]
            plates += [chip(scale, cover, TEXT, icon="cover")] if (cover := shot.plan.cover) else []
            label = column(plates, round(3 * scale))
        # It goes on the far side from the shooter, so as not to hide the line of fire.
        brackets = Rect(centre.x - half, centre.y - half, 2 * half, 2 * half)
        labels.avoid(brackets)
        labels.insist(
            label, *beside(brackets, label, 7 * scale, below=self._shooter.at.y < target.at.y - 0.5)
        )


def _tone(shot: Shot) -> str:
    return SECONDARY if shot.objection else CHOICE
