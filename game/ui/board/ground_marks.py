"""These functions mark the ground: objectives, the cursor and last-known positions."""

from collections.abc import Collection, Container, Iterable

import numpy as np
import pygame
from pygame import Rect, Surface, Vector2

from game.engine.components import Sighting, Signal
from game.engine.objective_progress import Progress, is_inside
from game.engine.scenario import Goal
from game.engine.unit import Unit
from game.engine.view import View
from game.grid.cells import Area, Cell, distance
from game.grid.terrain import Terrain
from game.match.unseen_enemies import unseen_arrivals
from game.render.projection import LIFT
from game.render.surfaces import opaque_surface
from game.render.theme import HIGHLIGHT, INK, SECONDARY, WHITE, unit_mark
from game.ui.board.camera import Camera
from game.ui.board.label_chips import centred, chip
from game.ui.board.label_placement import Labels, Rank
from game.ui.board.line_drawing import Pen, Stroke, stroke
from game.ui.board.token_shapes import token
from game.ui.board.unit_sprites import UnitSprite, map_position
from game.ui.board.unit_tokens import TOKEN_RADIUS
from game.ui.toolkit.canvas import chamfer
from rules.caches import bounded_cache

LAST_KNOWN_OPACITY = 90
NAME_OFFSET = 16
SIGNAL_MARGIN = 2
ARRIVING, ARRIVED = "Arriving next round", "Just arrived"
NEAR_THE_SQUAD = 30
"""An enemy that was lately seen within these metres of one of the side's units is named."""


def draw_objectives(
    labels: Labels, camera: Camera, terrain: Terrain, rows: Iterable[Progress], units: Collection[Unit] = ()
) -> None:
    """Outline and name each unmet objective."""
    places = {row.objective.area: row for row in sorted(rows, key=lambda row: row.open) if not row.met}
    for area, row in sorted(places.items(), key=lambda place: not place[1].open):
        if area is not None:
            inside = {unit.side for unit in units if is_inside(row.objective, unit)}
            contested = row.objective.kind is Goal.HOLD and len(inside) > 1
            name = f"{place_name(row)} · contested" if contested else place_name(row)
            draw_area(labels, camera, terrain, area, HIGHLIGHT if row.open else SECONDARY, name)


def place_name(row: Progress) -> str:
    return row.objective.place.removeprefix("the ") or row.objective.kind


def draw_area(
    labels: Labels, camera: Camera, terrain: Terrain, area: Area, colour: str, name: str, below: bool = False
) -> None:
    """Outline an area, with its name above it or `below`."""
    scale = labels.scale
    _boundary(area, terrain.level(area.middle), colour, camera.zoom, scale).draw(labels.screen, camera.origin)
    if name:
        box, gap = area_on_screen(camera, terrain, area), NAME_OFFSET * scale
        shown = box.clip(labels.screen.get_rect())
        box = shown if 3 * shown.w * shown.h > box.w * box.h else box
        ends = [(box.centerx, box.top - gap), (box.centerx, box.bottom + gap)][:: -1 if below else 1]
        label = chip(scale, name, INK, colour)
        labels.place(label, box, places=ends, below=below, colour=colour, rank=Rank.SCENERY)


def area_on_screen(camera: Camera, terrain: Terrain, area: Area) -> Rect:
    corner = camera.to_screen(area.x, area.y, terrain.level(area.middle))
    return Rect(corner, (area.width * camera.zoom, area.height * camera.zoom))


def tint_area(screen: Surface, camera: Camera, terrain: Terrain, area: Area, colour: str, alpha: int) -> None:
    box = area_on_screen(camera, terrain, area).clip(screen.get_rect())
    tint = opaque_surface(box.size)
    tint.fill(colour)
    tint.set_alpha(alpha)
    screen.blit(tint, box)


def draw_cursor(screen: Surface, camera: Camera, scale: float, terrain: Terrain, cell: Cell) -> None:
    """Draw four corners round a cell."""
    middle, half = Vector2(camera.to_screen(*map_position(terrain, cell))), max(camera.zoom * 0.65, 9 * scale)
    for colour, width in ((INK, 6), (WHITE, 3)):
        for quarter in range(4):
            corner = [
                middle + Vector2(each).rotate(90 * quarter) * half for each in ((1, 0.4), (1, 1), (0.4, 1))
            ]
            pygame.draw.lines(screen, colour, False, corner, max(1, round(width * scale)))


@bounded_cache(16)
def _boundary(area: Area, level: float, colour: str, zoom: int, scale: float) -> Stroke:
    corners = chamfer((area.x, area.y - level * LIFT, area.width, area.height), 0)
    return stroke(
        [np.array([*corners, corners[0]]) * zoom], Pen(colour, 2.8 * scale, 18 * scale, 12 * scale)
    ).fused()


def recent_sightings(view: View) -> list[Sighting]:
    """Return where enemies were last seen near the side's units, in this round or the one before."""
    own = [unit.footprint for unit in view.units.values() if unit.side == view.side and unit.able]
    return [
        sighting
        for sighting in view.last_known
        if sighting.able
        and sighting.round >= view.round - 1
        and any(distance(each, sighting.footprint) <= NEAR_THE_SQUAD for each in own)
    ]


def draw_signals(labels: Labels, camera: Camera, view: View, colours: dict[str, str]) -> None:
    for signal, words in signal_marks(view):
        area = Area(*signal.cell, 1, 1).grown(SIGNAL_MARGIN)
        draw_area(labels, camera, view.terrain, area, colours[signal.side], words)


def signal_marks(view: View) -> list[tuple[Signal, str]]:
    """Return where units will arrive next round or have just come unseen, with words for each."""
    marks = {each.cell: (each, ARRIVED) for each in unseen_arrivals(view)}
    return list((marks | {each.cell: (each, ARRIVING) for each in view.signals}).values())


def draw_last_known(
    labels: Labels, camera: Camera, view: View, colours: dict[str, str], shown: Container[int]
) -> None:
    screen, scale = labels.screen, labels.scale
    recent = {sighting.unit for sighting in recent_sightings(view)}
    for sighting in view.last_known:
        if sighting.unit in shown:
            continue
        colour = colours[sighting.identity.side]
        ghost = UnitSprite.placed(
            view.terrain, sighting.identity, colour, sighting.footprint, sighting.able, sighting.burrowed
        )
        if not camera.is_far(scale):
            ghost.draw(screen, camera, LAST_KNOWN_OPACITY)
            if sighting.unit in recent:
                label = chip(scale, f"{sighting.identity.name}: last seen here", colour)
                labels.place(label, ghost.body(camera), colour=colour, rank=Rank.SCENERY)
            elif sighting.able:
                label = chip(scale, f"{unit_mark(colour, sighting.identity.number)} ?".strip(), colour)
                body = ghost.body(camera)
                labels.offer(label, body.midtop, body.midbottom)
        elif sighting.able:
            centred(screen, token(scale, colour, TOKEN_RADIUS, "?", hollow=True), *ghost.feet(camera))
