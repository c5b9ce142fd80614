"""What is marked on the ground: objectives, last-known positions, and the move or shot being weighed."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import lru_cache

import numpy as np
import pygame
from pygame import FRect, Surface, Vector2

from game.battle.objectives import Progress
from game.battle.plans.plan import AttackPlan
from game.battle.scenario import Goal
from game.battle.unit import Unit
from game.battle.view import View
from game.grid.cells import Area
from game.grid.terrain import Terrain
from game.ui.board import miniatures
from game.ui.board.aiming import Aiming
from game.ui.board.camera import LIFT, Camera
from game.ui.board.plates import centred, chip, odds_plate
from game.ui.board.puppets import Puppet, spot
from game.ui.board.strokes import Pen, Stroke, pace_pen, stroke
from game.ui.canvas import chamfer
from game.ui.planner import Forecast, Shot
from game.ui.theme import CHOICE, ENEMY, INK, SECONDARY, TEXT, WHITE, percent
from rules.aegis.terms import Cover

GHOST_OPACITY = 170
MEMORY_OPACITY = 90
SETTLED = 6
"""Frames after which a sketch is likely to stay, and is worth making cheaper to draw."""


def draw_objectives(
    screen: Surface,
    camera: Camera,
    scale: float,
    terrain: Terrain,
    rows: Iterable[Progress],
    units: Collection[Unit] = (),
) -> None:
    places = {row.objective.area: row for row in sorted(rows, key=lambda row: row.open) if not row.met}
    for area, row in places.items():
        if area is not None:
            colour, level = CHOICE if row.open else SECONDARY, terrain.level(area.middle)
            _boundary(area, level, colour, camera.zoom, scale).draw(screen, camera.origin)
            x, y = camera.to_screen(area.x + area.width / 2, area.y, level)
            name = row.objective.place.removeprefix("the ") or row.objective.kind
            inside = {unit.side for unit in units if unit.able and area.touches(unit.footprint)}
            contested = row.objective.kind is Goal.HOLD and len(inside) > 1
            label = chip(scale, name + " · contested" * contested, INK, colour)
            if screen.get_rect().collidepoint(x, y):
                centred(screen, label, x, y - 14 * scale)
            elif row.open:
                _signpost(screen, scale, chip(scale, f"to {name}", colour), Vector2(x, y))


def _signpost(screen: Surface, scale: float, label: Surface, toward: Vector2) -> None:
    """Points to something off screen, from the edge of the ground that the panels leave clear."""
    clear = FRect(540 * scale, 170 * scale, screen.width - 980 * scale, screen.height - 380 * scale)
    if ends := clear.clipline(clear.center, toward):
        edge = Vector2(ends[1])
        heading = (toward - edge).normalize()
        tip = edge + heading.elementwise() * (Vector2(label.size) / 2 + Vector2(28 * scale))
        arrow = [tip, *(tip - heading.rotate(turn) * 22 * scale for turn in (-30, 30))]
        pygame.draw.polygon(screen, CHOICE, arrow)
        pygame.draw.aalines(screen, INK, True, arrow)
        centred(screen, label, *edge)


@lru_cache(16)
def _boundary(area: Area, level: float, colour: str, zoom: int, scale: float) -> Stroke:
    corners = chamfer((area.x, area.y - level * LIFT, area.width, area.height), 0)
    return stroke(
        [np.array([*corners, corners[0]]) * zoom], Pen(colour, 2.8 * scale, 18 * scale, 12 * scale)
    ).fused()


def draw_last_known(
    screen: Surface, camera: Camera, scale: float, view: View, colours: dict[str, str], shown: Iterable[int]
) -> None:
    for sighting in view.last_known:
        if sighting.unit not in shown:
            colour = colours[sighting.identity.side]
            memory = Puppet.placed(
                view.terrain, sighting.identity, colour, sighting.footprint, sighting.able, sighting.burrowed
            )
            memory.draw(screen, camera, MEMORY_OPACITY)
            if sighting.able:
                centred(screen, chip(scale, f"{sighting.identity.number} ?", colour), *memory.crown(camera))


class Sketch:
    """A forecast, drawn out for one zoom."""

    def __init__(
        self, forecast: Forecast, view: View, puppets: dict[int, Puppet], camera: Camera, scale: float
    ) -> None:
        self._forecast = forecast
        self._terrain = view.terrain
        self._puppets = puppets
        self._scale = scale
        self._strokes: list[Stroke] = []
        self._frames = 0
        self._shooter = actor = puppets[view.actor.id]
        zoom = camera.zoom
        if move := forecast.move:
            path = np.array([spot(view.terrain, cell, actor.size) for cell in move.path]) * zoom
            self._strokes.append(stroke([path], pace_pen(move.pace, WHITE, scale, 4)))
            self._shooter = replace(actor, at=spot(view.terrain, move.path[-1], actor.size))
        self._aiming = forecast.area and Aiming(forecast.area, view, puppets, zoom, scale)
        self._arrow: list[Vector2] = []
        if (shot := forecast.focus) and shot.plan:
            self._shooter.face(puppets[shot.target.id].at)
            start, end = (
                (each.at - Vector2(0, 0.7)) * zoom for each in (self._shooter, puppets[shot.target.id])
            )
            if start.distance_to(end) > 3.5 * zoom:
                heading = (end - start).normalize()
                tip = end - heading * 1.4 * zoom
                self._arrow = [tip, *(tip - heading.rotate(turn) * 18 * scale for turn in (-26, 26))]
                shaft = np.array([start + heading * zoom, tip - heading * 12 * scale])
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
        if self._forecast.move:
            base = miniatures.base(WHITE, camera.zoom * self._shooter.size, True, False)
            base.draw(screen, camera.to_screen(*self._shooter.at))
            self._shooter.draw(screen, camera, GHOST_OPACITY)

    def draw_labels(self, screen: Surface, camera: Camera) -> None:
        forecast, scale = self._forecast, self._scale
        if self._aiming:
            self._aiming.draw_labels(screen, camera)
        for shot in forecast.shots:
            if shot.plan and not (forecast.focus and shot.target.id == forecast.focus.target.id):
                x, y = self._puppets[shot.target.id].crown(camera)
                centred(screen, chip(scale * 0.9, percent(shot.chance), _tone(shot)), x, y - 22 * scale)
        if forecast.focus:
            self._draw_shot(screen, camera, forecast.focus)
        if move := forecast.move:
            x, y = self._shooter.feet(camera)
            y += camera.zoom * 0.7 + 14 * scale
            efforts = f" · {move.efforts} to cross" * bool(move.efforts)
            centred(
                screen,
                chip(scale, f"{move.pace} {move.metres:.0f} m{efforts} · {move.ap} AP", INK, WHITE),
                x,
                y,
            )
            icon = (
                "warning"
                if forecast.cover == "Exposed"
                else "cover"
                if "cover" in forecast.cover.lower()
                else None
            )
            centred(screen, chip(scale, forecast.cover, icon=icon), x, y + 26 * scale)
            for row, warning in enumerate(forecast.warnings, 2):
                centred(screen, chip(scale, warning, INK, ENEMY, "warning"), x, y + 26 * row * scale)
        elif forecast.cell and forecast.objection:
            x, y = camera.to_screen(*spot(self._terrain, forecast.cell))
            centred(screen, chip(scale, forecast.objection, SECONDARY), x, y + camera.zoom + 16 * scale)

    def _draw_shot(self, screen: Surface, camera: Camera, shot: Shot) -> None:
        target, scale = self._puppets[shot.target.id], self._scale
        centre, half = target.chest(camera), camera.zoom * target.size * 1.45
        for across, down in ((-1, -1), (-1, 1), (1, -1), (1, 1)):
            corner = centre + Vector2(across, down) * half
            bracket = [corner - Vector2(across * half / 3, 0), corner, corner - Vector2(0, down * half / 3)]
            pygame.draw.lines(screen, INK, False, bracket, round(5 * scale))
            pygame.draw.lines(screen, _tone(shot), False, bracket, round(3 * scale))
        # The plate goes on the far side from the shooter, so as not to hide them.
        side = 1 if self._shooter.at.y < target.at.y - 0.5 else -1
        x, y = centre.x, centre.y + side * (half + 34 * scale)
        if shot.plan is None:
            centred(screen, chip(scale, shot.objection or "", SECONDARY), x, y - side * 14 * scale)
            return
        caption = "next turn" if shot.objection else "hit"
        centred(screen, odds_plate(scale, percent(shot.chance), caption, not shot.objection), x, y)
        if isinstance(shot.plan, AttackPlan) and (cover := shot.plan.situation.cover) is not Cover.NONE:
            centred(screen, chip(scale, f"{cover} cover", TEXT, icon="cover"), x, y + side * 42 * scale)


def _tone(shot: Shot) -> str:
    return SECONDARY if shot.objection else CHOICE
