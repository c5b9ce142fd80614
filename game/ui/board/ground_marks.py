"""These functions mark the ground: objectives, the cursor and last-known positions."""

from collections.abc import Collection, Container, Iterable

import numpy as np
import pygame
from pygame import FRect, Rect, Surface, Vector2

from game.engine.objective_progress import Progress
from game.engine.scenario import Goal
from game.engine.unit import Unit
from game.engine.view import View
from game.grid.cells import Area, Cell
from game.grid.terrain import Terrain
from game.render.projection import LIFT
from game.render.surfaces import opaque_surface
from game.render.theme import HIGHLIGHT, INK, SECONDARY, WHITE, unit_mark
from game.ui.board.camera import Camera
from game.ui.board.label_chips import centred, chip, token
from game.ui.board.label_placement import Labels
from game.ui.board.line_drawing import Pen, Stroke, stroke
from game.ui.board.unit_sprites import UnitSprite, map_position
from game.ui.board.unit_tokens import TOKEN_RADIUS
from game.ui.toolkit.canvas import chamfer
from rules.caches import bounded_cache

TOP_PANELS = 200
"""How far down the screen the top panels may reach, and hide a place."""
LAST_KNOWN_OPACITY = 90
NAME_OFFSET = 16


def draw_objectives(
    screen: Surface,
    camera: Camera,
    scale: float,
    terrain: Terrain,
    rows: Iterable[Progress],
    units: Collection[Unit] = (),
    labels: Labels | None = None,
) -> None:
    """Outline and name each unmet objective. With `labels`, it allows for the window's panels."""
    panels = TOP_PANELS * scale if labels else 0
    labels = labels or Labels(screen)
    places = {row.objective.area: row for row in sorted(rows, key=lambda row: row.open) if not row.met}
    for area, row in sorted(places.items(), key=lambda place: not place[1].open):
        if area is not None:
            colour, level = HIGHLIGHT if row.open else SECONDARY, terrain.level(area.middle)
            _boundary(area, level, colour, camera.zoom, scale).draw(screen, camera.origin)
            x, y = camera.to_screen(area.x + area.width / 2, area.y, level)
            name = row.objective.place.removeprefix("the ") or row.objective.kind
            inside = {
                unit.side
                for unit in units
                if unit.able and not unit.derelict and area.touches(unit.footprint)
            }
            contested = row.objective.kind is Goal.HOLD and len(inside) > 1
            label = chip(scale, f"{name} · contested" if contested else name, INK, colour)
            below = y + area.height * camera.zoom
            if screen.get_rect().collidepoint(x, y) and (y + below) / 2 > panels:
                gaps = [(14 + 26 * step) * scale for step in range(5)]
                labels.draw_anyway(label, *((x, height) for gap in gaps for height in (y - gap, below + gap)))
            elif row.open:
                _draw_signpost(screen, labels, scale, chip(scale, f"to {name}", colour), Vector2(x, y))


def draw_area(
    screen: Surface,
    camera: Camera,
    scale: float,
    terrain: Terrain,
    area: Area,
    colour: str,
    name: str,
    below: bool = False,
) -> None:
    """Outline an area, with its name above it or `below`."""
    level = terrain.level(area.middle)
    _boundary(area, level, colour, camera.zoom, scale).draw(screen, camera.origin)
    if name:
        x, y = camera.to_screen(area.x + area.width / 2, area.y + area.height if below else area.y, level)
        centred(
            screen, chip(scale, name, INK, colour), x, y + (NAME_OFFSET if below else -NAME_OFFSET) * scale
        )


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


def _draw_signpost(screen: Surface, labels: Labels, scale: float, label: Surface, toward: Vector2) -> None:
    """Point to something out of view, from the edge of the ground that the panels leave clear."""
    top = (TOP_PANELS + 50) * scale
    clear = FRect(540 * scale, top, screen.width - 980 * scale, screen.height - top - 210 * scale)
    if ends := clear.clipline(clear.center, toward):
        edge = Vector2(ends[1])
        heading = (toward - edge).normalize()
        tip = edge + heading.elementwise() * (Vector2(label.size) / 2 + Vector2(28 * scale))
        arrow = [tip, *(tip - heading.rotate(turn) * 22 * scale for turn in (-30, 30))]
        pygame.draw.polygon(screen, HIGHLIGHT, arrow)
        pygame.draw.aalines(screen, INK, True, arrow)
        labels.offer(label, *((edge.x, edge.y + rows * 26 * scale) for rows in (0, 1, -1, 2, -2)))


@bounded_cache(16)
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
        ghost = UnitSprite.placed(
            view.terrain, sighting.identity, colour, sighting.footprint, sighting.able, sighting.burrowed
        )
        if not camera.is_far(scale):
            ghost.draw(screen, camera, LAST_KNOWN_OPACITY)
            if sighting.able:
                x, y = ghost.crown(camera)
                labels.offer(
                    chip(scale, f"{unit_mark(colour, sighting.identity.number)} ?".strip(), colour), (x, y)
                )
        elif sighting.able:
            centred(screen, token(scale, colour, TOKEN_RADIUS, "?", hollow=True), *ghost.feet(camera))
