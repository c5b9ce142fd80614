"""What is aimed at the ground, drawn out: blast zones, landing cells, the arc, and who is at risk."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Surface, Vector2

from game.aegis.actions.attack_actions import ICONS
from game.aegis.plans.blast_landing import BlastPlan, Delivery, Risk, caught, zones
from game.aegis.plans.impacts import trodden
from game.aegis.plans.plan_types import ConePlan, ImpactPlan
from game.aegis.view import AegisView
from game.engine.display import percent
from game.grid.cells import Cell, Footprint, distance
from game.grid.footing import occupancy
from game.grid.terrain import Mask, Terrain
from game.grid.thrown_arcs import is_tall
from game.match.planner import ClickPreview
from game.render import svg_art
from game.render.theme import CHOICE, ENEMY, INK, KEYLINE, SECONDARY, WHITE, Typeface
from game.ui.board.camera import Camera
from game.ui.board.effects import arc
from game.ui.board.label_chips import chip, warning_plate
from game.ui.board.label_placement import Labels, beside
from game.ui.board.reach_outlines import outline
from game.ui.board.strokes import Pen, Points, Stroke, stroke, wash
from game.ui.board.unit_sprites import UnitSprite, spot
from game.ui.toolkit.canvas import CENTRE, Canvas
from rules.aegis.terms import Payload, Zone
from rules.terms import Pace

AIM, OUTER, PINK = WHITE, "#FFB340", "#FF9DB4"


class LandingShade(NamedTuple):
    least_chance: float
    label: str
    fill: str
    ink: str


LANDING_SHADES = (
    LandingShade(0.035, "4%+", PINK, INK),
    LandingShade(0.015, "2–3%", "#BE3A94", WHITE),
    LandingShade(0.005, "1%", "#7B2D9E", WHITE),
    LandingShade(0, "<1%", "#3D2680", WHITE),
)
FAINTEST_LANDING = 0.0005
SLIGHT_CHANCE = 0.005
"""A chance below this gets no number, and raises no warning of friendly fire."""


def friendly_fire(plan: BlastPlan) -> Risk | None:
    """The thrower's likeliest friend to be hurt."""
    harmless = plan.blast.payload is Payload.SMOKE or plan.delivery is Delivery.SPRAYED
    return (
        None if harmless else next((risk for risk in plan.risks if risk.unit.side == plan.thrower.side), None)
    )


class Aiming:
    """One plan, drawn out for one zoom."""

    def __init__(
        self,
        plan: BlastPlan | ConePlan | ImpactPlan,
        view: AegisView,
        puppets: dict[int, UnitSprite],
        zoom: int,
        scale: float,
    ) -> None:
        self._plan, self._terrain, self._puppets = plan, view.terrain, puppets
        self._zoom, self._scale = zoom, scale
        self._captions: list[tuple[Surface, list[Vector2]]] = []
        """Each with its places on the map, the best first."""
        self._landings = Stroke([])
        self._washes, self._lines, self._labels = Stroke([]), Stroke([]), Stroke([])
        if isinstance(plan, ConePlan):
            self._cone(plan)
        elif isinstance(plan, ImpactPlan):
            ground = (Footprint(*cell) for cell in trodden(view.actor, plan.path))
            self._edge(
                self._loops(plan.cone.sweep(view.terrain) if plan.cone else occupancy(view.terrain, ground)),
                Pen(OUTER, 3.2 * scale),
            )
        else:
            self._zones(plan)
            self._flight(plan)

    def settle(self) -> None:
        """Makes it cheaper to draw, once it looks like staying."""
        self._lines = self._lines.fused()

    def draw_ground(self, screen: Surface, camera: Camera) -> None:
        self._washes.draw(screen, camera.origin)
        self._lines.draw(screen, camera.origin)
        self._landings.draw(screen, camera.origin)

    def draw_labels(self, labels: Labels, camera: Camera) -> None:
        self._labels.draw(labels.screen, camera.origin)
        plan = self._plan
        if isinstance(plan, ConePlan):
            for unit, check in plan.checks:
                self._tag(labels, camera, unit.id, f"{percent(1 - check.chance)} pinned", CHOICE)
        elif isinstance(plan, ImpactPlan):
            for unit, odds in plan.odds:
                self._tag(labels, camera, unit.id, f"{percent(odds.hit)} struck", CHOICE)
        else:
            for box in self._landings.boxes(camera.origin):
                labels.avoid(box)
            self._risks(labels, camera, plan)
        for label, places in self._captions:
            labels.insist(label, *(camera.to_screen(*each) for each in places))

    def _risks(self, labels: Labels, camera: Camera, plan: BlastPlan) -> None:
        worst, scale = friendly_fire(plan), self._scale
        for risk in plan.risks:
            if risk is worst or risk.caught >= SLIGHT_CHANCE:
                friend = worst is not None and risk.unit.side == plan.thrower.side
                self._tag(labels, camera, risk.unit.id, percent(risk.caught), ENEMY if friend else CHOICE)
        if worst and worst.caught >= SLIGHT_CHANCE:
            x, y = self._puppets[worst.unit.id].feet(camera)
            plate = warning_plate(
                scale, "Friendly fire", f"{worst.unit.name}: {percent(worst.caught)} in blast"
            )
            drops = (14 * scale + plate.height / 2 + camera.zoom * each for each in range(0, 12, 2))
            labels.insist(plate, *((x, y + each) for each in drops))
        at_risk = {risk.unit.id for risk in plan.risks if risk.caught >= 0.5}
        for unit in plan.units:
            near = distance(unit.footprint, Footprint(*plan.start)) <= plan.blast.radius
            spared = near and unit.standing and unit.id not in at_risk
            if spared and not caught(plan.terrain, plan.blast, plan.start, unit):
                label, box = (
                    chip(scale, "behind wall", icon="cover"),
                    self._puppets[unit.id].box(camera, scale),
                )
                labels.offer(label, *beside(box, label, 3 * scale, below=True))

    def _tag(self, labels: Labels, camera: Camera, unit: int, text: str, colour: str) -> None:
        label, box = chip(self._scale * 0.9, text, colour), self._puppets[unit].box(camera, self._scale)
        labels.insist(label, *beside(box, label, 3 * self._scale))

    def _caption(self, label: Surface, middle: Vector2, radius: float, first: Vector2) -> None:
        """Just outside a circle, in the direction `first` or as near to it as there is room."""
        half = Vector2(label.size) / 2 / self._zoom + Vector2(0.3)
        ways = (first.rotate(turn) for turn in (0, 45, -45, 90, -90, 135, -135, 180))
        self._captions.append((label, [middle + way * radius + way.elementwise() * half for way in ways]))

    def _loops(self, inside: Mask) -> list[Points]:
        return [loop.points * self._zoom for loop in outline(self._terrain, inside, 2)]

    def _disc(self, cells: list[Cell], middle: Vector2, radius: float) -> list[Points]:
        """The outline of some cells, made a true circle where distance ends them and not a wall."""
        loops = []
        for loop in outline(self._terrain, _mask(self._terrain, cells), 1):
            offsets = loop.points - np.array(middle)
            lengths = np.hypot(*offsets.T)[:, None]
            rim = (lengths > radius - 0.5) & loop.frontier[:, None]
            loops.append(
                (np.where(rim, offsets / lengths * (radius + 0.15), offsets) + np.array(middle)) * self._zoom
            )
        return loops

    def _edge(self, loops: list[Points], pen: Pen) -> None:
        self._lines.dabs += stroke([np.vstack([loop, loop[:1]]) for loop in loops], pen).dabs

    def _label(self, surface: Surface, at: Vector2) -> None:
        self._labels.dabs.append((surface, surface.get_rect(center=at * self._zoom).topleft))

    def _cone(self, plan: ConePlan) -> None:
        cells = plan.cone.cells(self._terrain)
        self._edge(self._loops(cells), Pen(OUTER, 3.2 * self._scale))
        rows, columns = np.nonzero(cells)
        stippled = (rows % 2 == 0) & ((columns + rows // 2) % 2 == 0)
        dot = svg_art.icon("suppress", OUTER, round(self._zoom * 0.62))
        for cell in zip(columns[stippled].tolist(), rows[stippled].tolist(), strict=True):
            self._washes.dabs.append(
                (dot, dot.get_rect(center=spot(self._terrain, cell) * self._zoom).topleft)
            )

    def _zones(self, plan: BlastPlan) -> None:
        terrain, scale, what = self._terrain, self._scale, plan.blast
        reached = {
            cell: zone
            for cell, zone in zones(terrain, what, plan.start).items()
            if not _is_wall(terrain, cell)
        }
        middle = spot(terrain, plan.start)
        core = self._disc([cell for cell, zone in reached.items() if zone is Zone.CORE], middle, what.core)
        if what.outer and reached:
            outer = self._disc(list(reached), middle, what.outer)
            self._washes.dabs.append(_hatched(outer + core, scale))
            self._edge(outer, Pen(OUTER, 2.2 * scale, 10 * scale, 7 * scale))
            label = chip(scale, f"outer {what.outer:g} m", OUTER, pace=Pace.RUN)
            self._caption(label, middle, what.outer + 0.2, Vector2(0, 1))
        if core:
            self._washes.dabs.append(wash(core, KEYLINE, 0.42))
            self._edge(core, Pen(WHITE, 3 * scale))
            name = "core " * bool(what.outer)
            label = chip(scale, f"{name}{what.core:g} m", pace=Pace.WALK)
            self._caption(label, middle, what.core + 0.2, Vector2(0, -1))
        for cell in plan.breaches:
            self._label(svg_art.icon("charge", CHOICE, round(self._zoom * 0.7)), spot(terrain, cell))

    def _flight(self, plan: BlastPlan) -> None:
        terrain, scale = self._terrain, self._scale
        if plan.delivery is Delivery.PLANTED:
            return
        start, end = self._puppets[plan.thrower.id].at - Vector2(0, 1), spot(terrain, plan.start)
        path = np.array([arc(start, end, step / 40) for step in range(41)]) * self._zoom
        self._labels.dabs += stroke([path], Pen(CHOICE, 4 * scale, 0, 10 * scale)).dabs
        if start.distance_to(end) > 2 * plan.blast.core:
            self._label(_medallion(scale, ICONS[plan.blast.payload]), arc(start, end, 0.4))
        for cell, chance in sorted(plan.landings.items(), key=lambda landing: landing[1]):
            if chance >= FAINTEST_LANDING:
                tile = _landing(self._zoom, round(chance, 3), cell == plan.at)
                self._landings.dabs.append(
                    (tile, tile.get_rect(center=spot(terrain, cell) * self._zoom).topleft)
                )
        numbered = [spot(terrain, cell) for cell, chance in plan.landings.items() if chance >= SLIGHT_CHANCE]
        if (last := max(numbered, key=end.distance_to, default=end)) != end:
            self._caption(chip(scale, "landing %", PINK), last, 0.5, (last - end).normalize())
        if plan.falls_short:
            self._label(chip(scale, "out of range", SECONDARY), spot(terrain, plan.at))


def overlay(
    forecast: ClickPreview, view: AegisView, puppets: dict[int, UnitSprite], zoom: int, scale: float
) -> Aiming | None:
    plan = forecast.area
    return (
        Aiming(plan, view, puppets, zoom, scale)
        if isinstance(plan, BlastPlan | ConePlan | ImpactPlan)
        else None
    )


def _is_wall(terrain: Terrain, cell: Cell) -> bool:
    return is_tall(terrain, cell) and not terrain.tile(cell).see_through


def _mask(terrain: Terrain, cells: list[Cell]) -> Mask:
    mask = np.zeros((terrain.height, terrain.width), np.bool_)
    for x, y in cells:
        mask[y, x] = True
    return mask


def _hatched(loops: list[Points], scale: float) -> tuple[Surface, tuple[int, int]]:
    surface, corner = wash(loops, OUTER, 1)
    stripes = _stripes(max(4, round(9 * scale)))
    places = [
        (x, y)
        for x in range(0, surface.width, stripes.width)
        for y in range(0, surface.height, stripes.height)
    ]
    surface.fblits([(stripes, place) for place in places], pygame.BLEND_RGBA_MULT)
    return surface, corner


@lru_cache(4)
def _stripes(period: int) -> Surface:
    side = 16 * period
    surface = Surface((side, side), pygame.SRCALPHA)
    surface.fill(WHITE)
    pygame.surfarray.pixels_alpha(surface)[:] = np.where(
        np.indices((side, side)).sum(axis=0) % period < period / 3, 185, 50
    )
    return surface


@lru_cache(128)
def _landing(zoom: int, chance: float, aimed: bool) -> Surface:
    _, _, fill, ink = next(shade for shade in LANDING_SHADES if chance >= shade.least_chance)
    canvas = Canvas(zoom / 26, 26, 26)
    side = 26 if chance >= SLIGHT_CHANCE else 14
    box = ((26 - side) / 2,) * 2
    canvas.fill((box[0], box[1], side, side), INK, 2)
    canvas.fill((box[0] + 1, box[1] + 1, side - 2, side - 2), AIM if aimed else fill, 1)
    if chance >= SLIGHT_CHANCE and zoom >= 13:
        canvas.text(
            str(max(1, round(100 * chance))),
            13,
            20,
            19,
            INK if aimed else ink,
            Typeface.DISPLAY,
            CENTRE,
            room=24,
        )
    return canvas.surface


@lru_cache(8)
def _medallion(scale: float, icon: str) -> Surface:
    canvas = Canvas(scale, 40, 40)
    canvas.disc(20, 20, 18, CHOICE)
    canvas.disc(20, 20, 15.5, INK)
    canvas.icon(icon, 9, 9, CHOICE, 22)
    return canvas.surface
