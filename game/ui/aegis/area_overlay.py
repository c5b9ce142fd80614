"""The board shows what is aimed at the ground: blast zones, landing cells, the arc, and who is at risk."""

import math
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect, Surface, Vector2

from game.aegis.actions.attack_actions import ICONS
from game.aegis.plans.grenade_landing_and_risk import BlastPlan, Delivery, Risk, blast_exposure, zones
from game.aegis.plans.plan_types import ConePlan, ImpactPlan
from game.aegis.plans.ram_and_tread_plans import trodden_cells
from game.aegis.view import AegisView
from game.engine.card_and_action_types import LEAST_PERCENT, percent
from game.grid.cells import Cell, Footprint, distance
from game.grid.footing import occupancy
from game.grid.terrain import Mask, Terrain
from game.grid.throw_scatter_and_jump_paths import is_tall
from game.match.click_planner import ClickPreview
from game.render import svg_art
from game.render.theme import ENEMY, HIGHLIGHT, INK, KEYLINE, SECONDARY, WHITE, Typeface
from game.ui.board.camera import Camera
from game.ui.board.effects import arc
from game.ui.board.label_chips import chip
from game.ui.board.label_placement import Labels, Rank
from game.ui.board.line_drawing import Pen, Points, Stroke, stroke, wash
from game.ui.board.plates import Plate
from game.ui.board.reach_outlines import outline
from game.ui.board.unit_sprites import UnitSprite, map_position
from game.ui.toolkit.canvas import CENTRE, Canvas
from rules.aegis.terms import BlastZone, Payload
from rules.caches import bounded_cache
from rules.terms import Pace

AIM, OUTER, PINK = WHITE, "#FFB340", "#FF9DB4"
MOST_RISK_LABELS, NEARLY_CERTAIN = 6, 0.95
"""In a larger crowd, those who are nearly certain to be caught have no label, as the blast shows it."""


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
BADGE_SIZE, BADGE_RADIUS, BADGE_RIM, BADGE_ICON = 40, 18, 2.5, 22
WIDEST_HATCHING = 100
"""Close in, the outer zone is hatched only this many pixels in from its rim, so as not to hide the fight."""
FAINTEST_LANDING = 0.0005


def friendly_fire(plan: BlastPlan) -> Risk | None:
    """Return the risk to whichever of the thrower's friends is likeliest to be hurt."""
    harmless = plan.blast.payload is Payload.SMOKE or plan.delivery is Delivery.SPRAYED
    return (
        None if harmless else next((risk for risk in plan.risks if risk.unit.side == plan.thrower.side), None)
    )


class AreaOverlay:
    """The marks on the board for one plan, at one zoom."""

    def __init__(
        self,
        plan: BlastPlan | ConePlan | ImpactPlan,
        view: AegisView,
        sprites: dict[int, UnitSprite],
        zoom: int,
        scale: float,
    ) -> None:
        self._plan, self._terrain, self._sprites = plan, view.terrain, sprites
        self._zoom, self._scale = zoom, scale
        self._captions: list[tuple[Surface, list[Vector2]]] = []
        """Each caption, with the places on the map where it may go, the best first."""
        self._landings = Stroke([])
        self._washes, self._lines, self._labels = Stroke([]), Stroke([]), Stroke([])
        if isinstance(plan, ConePlan):
            self._add_cone(plan)
        elif isinstance(plan, ImpactPlan):
            ground = (Footprint(*cell) for cell in trodden_cells(view.actor, plan.path))
            self._add_edge(
                self._outline(
                    plan.cone.sweep(view.terrain) if plan.cone else occupancy(view.terrain, ground)
                ),
                Pen(OUTER, 3.2 * scale),
            )
        else:
            self._add_zones(plan)
            self._add_flight(plan)

    def settle(self) -> None:
        """Make the overlay cheaper to draw, once it looks like staying."""
        self._lines, self._labels = self._lines.fused(), self._labels.fused()
        self._washes = self._washes.trimmed()

    def draw_ground(self, screen: Surface, camera: Camera) -> None:
        self._washes.draw(screen, camera.origin)
        self._lines.draw(screen, camera.origin)
        self._landings.draw(screen, camera.origin)

    def draw_labels(self, labels: Labels, camera: Camera) -> None:
        self._labels.draw(labels.screen, camera.origin)
        plan = self._plan
        if isinstance(plan, ConePlan):
            for unit, check in plan.checks:
                self._label_unit(labels, camera, unit.id, f"{percent(1 - check.chance)} pinned", HIGHLIGHT)
        elif isinstance(plan, ImpactPlan):
            for unit, odds in plan.odds:
                self._label_unit(labels, camera, unit.id, f"{percent(odds.hit)} struck", HIGHLIGHT)
        else:
            for box in self._landings.boxes(camera.origin):
                labels.avoid(box)
            self._draw_risks(labels, camera, plan)
        for label, places in self._captions:
            pixels = [camera.to_screen(*each) for each in places]
            labels.place(label, Rect(pixels[0], (0, 0)), places=pixels, rank=Rank.DETAIL)

    def _draw_risks(self, labels: Labels, camera: Camera, plan: BlastPlan) -> None:
        worst, scale = friendly_fire(plan), self._scale
        caught = [risk for risk in plan.risks if risk is worst or risk.caught >= LEAST_PERCENT]
        crowded = len(caught) > MOST_RISK_LABELS
        for risk in caught:
            if risk is worst or not (crowded and risk.caught >= NEARLY_CERTAIN):
                friend = worst is not None and risk.unit.side == plan.thrower.side
                self._label_unit(
                    labels, camera, risk.unit.id, percent(risk.caught), ENEMY if friend else HIGHLIGHT
                )
        if worst and worst.caught >= LEAST_PERCENT:
            detail = f"{worst.unit.name}: {percent(worst.caught)} in blast"
            box = self._sprites[worst.unit.id].box(camera, scale)
            Plate("Friendly fire", detail, ENEMY, "warning").place(labels, box)
        at_risk = {risk.unit.id for risk in plan.risks if risk.caught >= 0.5}
        for unit in plan.units:
            near = distance(unit.footprint, Footprint(*plan.start)) <= plan.blast.radius
            spared = near and unit.standing and unit.id not in at_risk
            if spared and not blast_exposure(plan.terrain, plan.blast, plan.start, unit):
                label, box = (
                    chip(scale, "behind wall", icon="cover"),
                    self._sprites[unit.id].box(camera, scale),
                )
                labels.place(label, box, below=True, rank=Rank.DETAIL)

    def _label_unit(self, labels: Labels, camera: Camera, unit: int, text: str, colour: str) -> None:
        label, box = chip(self._scale * 0.9, text, colour), self._sprites[unit].box(camera, self._scale)
        labels.place(label, box, colour=colour)

    def _add_caption(self, label: Surface, middle: Vector2, radius: float, first: Vector2) -> None:
        """Add a caption just outside a circle, as near to the direction `first` as there is room."""
        half = Vector2(label.size) / 2 / self._zoom + Vector2(0.3)
        ways = (first.rotate(turn) for turn in (0, 45, -45, 90, -90, 135, -135, 180))
        self._captions.append((label, [middle + way * radius + way.elementwise() * half for way in ways]))

    def _outline(self, inside: Mask) -> list[Points]:
        return [loop.points * self._zoom for loop in outline(self._terrain, inside, 2)]

    def _round_outline(self, cells: list[Cell], middle: Vector2, radius: float) -> list[Points]:
        """Return the outline of some cells, made a true circle where distance ends them and not a wall."""
        loops = []
        for loop in outline(self._terrain, _mask(self._terrain, cells), 1):
            offsets = loop.points - np.array(middle)
            lengths = np.hypot(*offsets.T)[:, None]
            rim = (lengths > radius - 0.5) & loop.frontier[:, None]
            loops.append(
                (np.where(rim, offsets / lengths * (radius + 0.15), offsets) + np.array(middle)) * self._zoom
            )
        return loops

    def _add_edge(self, loops: list[Points], pen: Pen) -> None:
        self._lines.dabs += stroke([np.vstack([loop, loop[:1]]) for loop in loops], pen).dabs

    def _add_label(self, surface: Surface, at: Vector2) -> None:
        self._labels.dabs.append((surface, surface.get_rect(center=at * self._zoom).topleft))

    def _add_cone(self, plan: ConePlan) -> None:
        cells = plan.cone.cells(self._terrain)
        self._add_edge(self._outline(cells), Pen(OUTER, 3.2 * self._scale))
        rows, columns = np.nonzero(cells)
        stippled = (rows % 2 == 0) & ((columns + rows // 2) % 2 == 0)
        dot = svg_art.icon("suppress", OUTER, round(self._zoom * 0.62))
        for cell in zip(columns[stippled].tolist(), rows[stippled].tolist(), strict=True):
            self._washes.dabs.append(
                (dot, dot.get_rect(center=map_position(self._terrain, cell) * self._zoom).topleft)
            )

    def _add_zones(self, plan: BlastPlan) -> None:
        terrain, scale, blast = self._terrain, self._scale, plan.blast
        reached = {
            cell: zone
            for cell, zone in zones(terrain, blast, plan.start).items()
            if not _is_wall(terrain, cell)
        }
        middle = map_position(terrain, plan.start)
        core = self._round_outline(
            [cell for cell, zone in reached.items() if zone is BlastZone.CORE], middle, blast.core
        )
        if blast.outer and reached:
            outer = self._round_outline(list(reached), middle, blast.outer)
            inner = blast.outer - WIDEST_HATCHING * scale / self._zoom
            holes = core
            if inner > blast.core:
                inside = [cell for cell in reached if math.dist(cell, plan.start) <= inner]
                holes = self._round_outline(inside, middle, inner)
            self._washes.dabs.append(_hatched_wash([*outer, *(loop[::-1] for loop in holes)], scale))
            self._add_edge(outer, Pen(OUTER, 2.2 * scale, 10 * scale, 7 * scale))
            label = chip(scale, f"outer {blast.outer:g} m", OUTER, pace=Pace.RUN)
            self._add_caption(label, middle, blast.outer + 0.2, Vector2(0, 1))
        if core:
            self._washes.dabs.append(wash(core, KEYLINE, 0.42))
            self._add_edge(core, Pen(WHITE, 3 * scale))
            radius = f"{blast.core:g} m"
            label = chip(scale, f"core {radius}" if blast.outer else radius, pace=Pace.WALK)
            self._add_caption(label, middle, blast.core + 0.2, Vector2(0, -1))
        for cell in plan.breaches:
            self._add_label(
                svg_art.icon("charge", HIGHLIGHT, round(self._zoom * 0.7)), map_position(terrain, cell)
            )

    def _add_flight(self, plan: BlastPlan) -> None:
        terrain, scale = self._terrain, self._scale
        if plan.delivery is Delivery.PLANTED:
            return
        start, end = self._sprites[plan.thrower.id].at - Vector2(0, 1), map_position(terrain, plan.start)
        path = np.array([arc(start, end, step / 40) for step in range(41)]) * self._zoom
        self._labels.dabs += stroke([path], Pen(HIGHLIGHT, 4 * scale, 0, 10 * scale)).dabs
        if start.distance_to(end) > 2 * plan.blast.core:
            self._add_label(_payload_badge(scale, ICONS[plan.blast.payload]), arc(start, end, 0.4))
        for cell, chance in sorted(plan.landings.items(), key=lambda landing: landing[1]):
            if chance >= FAINTEST_LANDING:
                tile = _landing_tile(self._zoom, round(chance, 3), cell == plan.at)
                self._landings.dabs.append(
                    (tile, tile.get_rect(center=map_position(terrain, cell) * self._zoom).topleft)
                )
        numbered = [
            map_position(terrain, cell) for cell, chance in plan.landings.items() if chance >= LEAST_PERCENT
        ]
        if (last := max(numbered, key=end.distance_to, default=end)) != end:
            self._add_caption(chip(scale, "landing %", PINK), last, 0.5, (last - end).normalize())
        if plan.falls_short:
            self._captions.append((chip(scale, "out of range", SECONDARY), [map_position(terrain, plan.at)]))


def overlay(
    preview: ClickPreview, view: AegisView, sprites: dict[int, UnitSprite], zoom: int, scale: float
) -> AreaOverlay | None:
    plan = preview.area
    return (
        AreaOverlay(plan, view, sprites, zoom, scale)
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


def _hatched_wash(loops: list[Points], scale: float) -> tuple[Surface, tuple[int, int]]:
    surface, corner = wash(loops, OUTER, 1)
    stripes = _stripes(max(4, round(9 * scale)))
    places = [
        (x, y)
        for x in range(0, surface.width, stripes.width)
        for y in range(0, surface.height, stripes.height)
    ]
    surface.fblits([(stripes, place) for place in places], pygame.BLEND_RGBA_MULT)
    return surface, corner


@bounded_cache(4)
def _stripes(period: int) -> Surface:
    side = 16 * period
    surface = Surface((side, side), pygame.SRCALPHA)
    surface.fill(WHITE)
    pygame.surfarray.pixels_alpha(surface)[:] = np.where(
        np.indices((side, side)).sum(axis=0) % period < period / 3, 185, 50
    )
    return surface


@bounded_cache(128)
def _landing_tile(zoom: int, chance: float, aimed: bool) -> Surface:
    _, _, fill, ink = next(shade for shade in LANDING_SHADES if chance >= shade.least_chance)
    canvas = Canvas(zoom / 26, 26, 26)
    side = 26 if chance >= LEAST_PERCENT else 14
    box = ((26 - side) / 2,) * 2
    canvas.fill((box[0], box[1], side, side), INK, 2)
    canvas.fill((box[0] + 1, box[1] + 1, side - 2, side - 2), AIM if aimed else fill, 1)
    if chance >= LEAST_PERCENT and zoom >= 13:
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


@bounded_cache(8)
def _payload_badge(scale: float, icon: str) -> Surface:
    canvas, middle = Canvas(scale, BADGE_SIZE, BADGE_SIZE), BADGE_SIZE / 2
    canvas.disc(middle, middle, BADGE_RADIUS, HIGHLIGHT)
    canvas.disc(middle, middle, BADGE_RADIUS - BADGE_RIM, INK)
    canvas.icon(icon, middle - BADGE_ICON / 2, middle - BADGE_ICON / 2, HIGHLIGHT, BADGE_ICON)
    return canvas.surface
