"""What is marked on the ground: objectives, last-known positions, tokens, and the plan being weighed."""

import math
from collections.abc import Collection, Container, Iterable, Mapping
from dataclasses import replace
from functools import lru_cache

import numpy as np
import pygame
from pygame import FRect, Rect, Surface, Vector2

from game.battle.display import percent
from game.battle.objectives import Progress
from game.battle.scenario import Goal
from game.battle.unit import Unit
from game.battle.view import View
from game.grid.cells import Area, Cell
from game.grid.terrain import Terrain
from game.ui.board import miniatures
from game.ui.board.camera import LIFT, SMALLEST_SCALE, Camera
from game.ui.board.miniatures import Pose
from game.ui.board.plates import Labels, centred, chip, odds_plate, token
from game.ui.board.puppets import Puppet, spot
from game.ui.board.strokes import Pen, Stroke, pace_pen, stroke
from game.ui.canvas import Point, chamfer
from game.ui.planner import Forecast, Shot
from game.ui.presentation import Overlay
from game.ui.theme import ALLY, CHOICE, ENEMY, INK, SECONDARY, TEXT, WHITE, numeral

TOP_PANELS = 200
"""How far down the screen they may reach, and hide a place."""
GHOST_OPACITY = 170
MEMORY_OPACITY = 90
TOKEN, TOKENS_APART = 9, 22
EASINGS = 60
LEGIBLE = 20
"""The pixels across its base, at 1920×1080, from which a large unit keeps its miniature."""
FIGURE = 12
"""The pixels that a figure or its token is taken to cover, however far out."""
FAR_ODDS = 6
"""Far out, only so many of the best shots are labelled."""
SETTLED = 6
"""Frames after which a sketch is likely to stay, and is worth making cheaper to draw."""


def draw_objectives(
    screen: Surface,
    camera: Camera,
    scale: float,
    terrain: Terrain,
    rows: Iterable[Progress],
    units: Collection[Unit] = (),
    labels: Labels | None = None,
) -> None:
    """With `labels` it is in the window, whose panels may hide a place."""
    panels = TOP_PANELS * scale if labels else 0
    labels = labels or Labels(screen)
    places = {row.objective.area: row for row in sorted(rows, key=lambda row: row.open) if not row.met}
    for area, row in sorted(places.items(), key=lambda place: not place[1].open):
        if area is not None:
            colour, level = CHOICE if row.open else SECONDARY, terrain.level(area.middle)
            _boundary(area, level, colour, camera.zoom, scale).draw(screen, camera.origin)
            x, y = camera.to_screen(area.x + area.width / 2, area.y, level)
            name = row.objective.place.removeprefix("the ") or row.objective.kind
            inside = {
                unit.side
                for unit in units
                if unit.able and not unit.derelict and area.touches(unit.footprint)
            }
            contested = row.objective.kind is Goal.HOLD and len(inside) > 1
            label = chip(scale, name + " · contested" * contested, INK, colour)
            below = y + area.height * camera.zoom
            if screen.get_rect().collidepoint(x, y) and (y + below) / 2 > panels:
                gaps = [(14 + 26 * step) * scale for step in range(5)]
                labels.offer(label, *((x, height) for gap in gaps for height in (y - gap, below + gap)))
            elif row.open:
                _signpost(screen, labels, scale, chip(scale, f"to {name}", colour), Vector2(x, y))


def draw_area(
    screen: Surface, camera: Camera, scale: float, terrain: Terrain, area: Area, colour: str, name: str
) -> None:
    level = terrain.level(area.middle)
    _boundary(area, level, colour, camera.zoom, scale).draw(screen, camera.origin)
    if name:
        x, y = camera.to_screen(area.x + area.width / 2, area.y, level)
        centred(screen, chip(scale, name, INK, colour), x, y - 16 * scale)


def draw_cursor(screen: Surface, camera: Camera, scale: float, terrain: Terrain, cell: Cell) -> None:
    """Four corners round a cell."""
    middle, half = Vector2(camera.to_screen(*spot(terrain, cell))), max(camera.zoom * 0.65, 9 * scale)
    for colour, width in ((INK, 6), (WHITE, 3)):
        for quarter in range(4):
            corner = [
                middle + Vector2(each).rotate(90 * quarter) * half for each in ((1, 0.4), (1, 1), (0.4, 1))
            ]
            pygame.draw.lines(screen, colour, False, corner, max(1, round(width * scale)))


def _signpost(screen: Surface, labels: Labels, scale: float, label: Surface, toward: Vector2) -> None:
    """Points to something out of view, from the edge of the ground that the panels leave clear."""
    top = (TOP_PANELS + 50) * scale
    clear = FRect(540 * scale, top, screen.width - 980 * scale, screen.height - top - 210 * scale)
    if ends := clear.clipline(clear.center, toward):
        edge = Vector2(ends[1])
        heading = (toward - edge).normalize()
        tip = edge + heading.elementwise() * (Vector2(label.size) / 2 + Vector2(28 * scale))
        arrow = [tip, *(tip - heading.rotate(turn) * 22 * scale for turn in (-30, 30))]
        pygame.draw.polygon(screen, CHOICE, arrow)
        pygame.draw.aalines(screen, INK, True, arrow)
        labels.offer(label, *((edge.x, edge.y + rows * 26 * scale) for rows in (0, 1, -1, 2, -2)))


@lru_cache(16)
def _boundary(area: Area, level: float, colour: str, zoom: int, scale: float) -> Stroke:
    corners = chamfer((area.x, area.y - level * LIFT, area.width, area.height), 0)
    return stroke(
        [np.array([*corners, corners[0]]) * zoom], Pen(colour, 2.8 * scale, 18 * scale, 12 * scale)
    ).fused()


def draw_last_known(
    screen: Surface, camera: Camera, scale: float, view: View, colours: dict[str, str], shown: Container[int]
) -> None:
    labels = Labels(screen)
    for sighting in view.last_known:
        if sighting.unit in shown:
            continue
        colour = colours[sighting.identity.side]
        memory = Puppet.placed(
            view.terrain, sighting.identity, colour, sighting.footprint, sighting.able, sighting.burrowed
        )
        if not camera.is_far(scale):
            memory.draw(screen, camera, MEMORY_OPACITY)
            if sighting.able:
                x, y = memory.crown(camera)
                labels.offer(
                    chip(scale, f"{numeral(colour, sighting.identity.number)} ?".strip(), colour), (x, y)
                )
        elif sighting.able:
            centred(screen, token(scale, colour, TOKEN, "?", hollow=True), *memory.feet(camera))


class Tokens:
    """Units from far out, for one frame: of a fixed size, and eased apart so that each can be picked."""

    def __init__(self, puppets: Mapping[int, Puppet], camera: Camera, scale: float) -> None:
        self.scale = max(scale, SMALLEST_SCALE)
        self.puppets = {
            id: puppet
            for id, puppet in (puppets.items() if camera.is_far(scale) else ())
            if camera.zoom * puppet.size < LEGIBLE * self.scale
        }
        self._camera = camera
        up = {id: puppet for id, puppet in self.puppets.items() if puppet.pose is not Pose.FALLEN}
        feet = tuple((each.at.x * camera.zoom, each.at.y * camera.zoom) for each in up.values())
        origin, eased = Vector2(camera.origin), _eased(feet, TOKENS_APART * self.scale)
        self.places = {id: origin + place for id, place in zip(up, eased, strict=True)}
        """The pixel of each unit that is still up."""

    def at(self, pixel: Point, among: Container[int]) -> int | None:
        near = [(place.distance_to(pixel), id) for id, place in self.places.items() if id in among]
        return min(near)[1] if near and min(near)[0] <= FIGURE * self.scale else None

    def boxes(self) -> list[Rect]:
        side = 2 * TOKEN * self.scale
        return [Rect(x - side / 2, y - side / 2, side, side) for x, y in self.places.values()]

    def draw(self, screen: Surface, active: int | None) -> None:
        for id, puppet in self.puppets.items():
            feet = puppet.feet(self._camera)
            if id not in self.places:
                for colour, width in ((INK, 5), (puppet.colour, 2)):
                    for arm in (Vector2(4, 4) * self.scale, Vector2(4, -4) * self.scale):
                        pygame.draw.line(screen, colour, feet - arm, feet + arm, round(width * self.scale))
            elif feet.distance_to(self.places[id]) > TOKEN * self.scale:
                pygame.draw.aaline(screen, puppet.colour, feet, self.places[id])
        for id in sorted(self.places, key=lambda id: id == active):
            puppet = self.puppets[id]
            sprite = token(
                self.scale,
                puppet.colour,
                TOKEN + (puppet.size > 1) * 2,
                numeral(puppet.colour, puppet.identity.number),
                math.floor(puppet.health * 16) / 16,
                active=id == active or puppet.flashing,
                hollow=puppet.hidden or puppet.burrowed,
            )
            centred(screen, sprite, *self.places[id])


@lru_cache(4)
def _eased(points: tuple[Point, ...], apart: float) -> list[Point]:
    """The points, each pushed from any that is too near."""
    places = np.array([complex(*point) for point in points])
    # A slight twist parts those that lie in one cell, and lets a long rank fold.
    places = places + np.exp(2.4j * np.arange(len(places))) * 0.3
    for _ in range(EASINGS if points else 0):
        offsets = places[:, None] - places
        gaps = abs(offsets) + np.eye(len(places)) * apart
        if gaps.min() > apart - 1:
            break
        pushes = (offsets * (np.maximum(apart - gaps, 0) / (gaps + 0.01))).sum(1) * 0.6
        # Short steps keep a crowd from flying further apart than it must.
        places += pushes / np.maximum(1, abs(pushes) / (apart / 8))
    return [(place.real, place.imag) for place in places.tolist()]


class Sketch:
    """A forecast, drawn out for one zoom."""

    def __init__(
        self,
        forecast: Forecast,
        view: View,
        puppets: dict[int, Puppet],
        camera: Camera,
        scale: float,
        aiming: Overlay | None = None,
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
            base = miniatures.base(WHITE, camera.zoom * self._shooter.size, True, False, self._shooter.size)
            base.draw(screen, camera.to_screen(*self._shooter.at))
            self._shooter.draw(screen, camera, GHOST_OPACITY)

    def draw_labels(self, screen: Surface, camera: Camera, tokens: Tokens, labels: Labels) -> None:
        forecast, scale = self._forecast, self._scale
        if self._aiming:
            self._aiming.draw_labels(screen, camera)
        if forecast.focus:
            self._draw_shot(screen, camera, tokens, labels, forecast.focus)
        clear = max(camera.zoom, FIGURE * scale)
        if move := forecast.move:
            x, y = self._shooter.feet(camera)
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
            for row, label in enumerate(rows):
                labels.insist(label, x, y + clear * 0.7 + (14 + 26 * row) * scale)
        elif forecast.cell and forecast.objection:
            x, y = camera.to_screen(*spot(self._terrain, forecast.cell))
            labels.insist(chip(scale, forecast.objection, SECONDARY), x, y + clear + 16 * scale)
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
                x, y = self._puppets[shot.target.id].crown(camera)
                labels.offer(label, (x, y - 22 * scale))

    def _draw_shot(self, screen: Surface, camera: Camera, tokens: Tokens, labels: Labels, shot: Shot) -> None:
        target, scale = self._puppets[shot.target.id], self._scale
        centre = tokens.places.get(shot.target.id) or target.chest(camera)
        half = max(camera.zoom * (target.size + 1) / 2, FIGURE * scale) * 1.45
        for across, down in ((-1, -1), (-1, 1), (1, -1), (1, 1)):
            corner = centre + Vector2(across, down) * half
            bracket = [corner - Vector2(across * half / 3, 0), corner, corner - Vector2(0, down * half / 3)]
            pygame.draw.lines(screen, INK, False, bracket, round(5 * scale))
            pygame.draw.lines(screen, _tone(shot), False, bracket, round(3 * scale))
        # The plate goes on the far side from the shooter, so as not to hide them.
        side = 1 if self._shooter.at.y < target.at.y - 0.5 else -1
        x, y = centre.x, centre.y + side * (half + 34 * scale)
        if shot.plan is None:
            labels.insist(chip(scale, shot.objection or "", SECONDARY), x, y - side * 14 * scale)
            return
        caption = "next turn" if shot.objection else shot.plan.verb
        if camera.is_far(scale):
            # The full plate would hide a whole squad, and the preview panel says the same.
            label = chip(scale, f"{percent(shot.chance)} {caption}", INK, _tone(shot))
            labels.insist(label, x, y - side * 18 * scale)
            return
        labels.insist(odds_plate(scale, percent(shot.chance), caption, not shot.objection), x, y)
        if cover := shot.plan.cover:
            labels.insist(chip(scale, cover, TEXT, icon="cover"), x, y + side * 42 * scale)


def _tone(shot: Shot) -> str:
    return SECONDARY if shot.objection else CHOICE
