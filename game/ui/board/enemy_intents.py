"""Each enemy's way to its victim is drawn on the ground, with any area that it will spray or undermine."""

from collections.abc import Iterator
from itertools import groupby, pairwise

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface, Vector2

from game.engine.forecast import Intent, Threat
from game.engine.view import View
from game.grid.cells import Cell
from game.grid.terrain import Terrain
from game.render.miniature_sprites import TALLEST
from game.render.theme import ACID, ENEMY, HIGHLIGHT, INK
from game.ui.board.camera import Camera
from game.ui.board.danger_plates import DIGGING
from game.ui.board.danger_zones import danger_zone
from game.ui.board.figure_size import FITTING_ZOOM
from game.ui.board.label_placement import Labels
from game.ui.board.line_drawing import Pen, dotted
from game.ui.board.plates import Plate
from game.ui.board.unit_sprites import map_position
from rules.caches import bounded_cache

DRAWN_IN_FULL, LATER_WEIGHT = 4, 0.6
"""The ways of the enemies who act after the first few are drawn lighter, so that a mob is not a tangle."""
HEAD_DEGREES, HEAD_METRES, LEAST_HEAD, MOST_HEAD = 30, 0.36, 15, 21
"""An arrowhead grows with the map, between so many pixels."""
CLEAR_OF_FIGURE = 0.5
"""An arrow keeps this many metres from the middle of a person."""
ONE_DIG_SITE = 6
"""Burrowers that dig in within so many metres of each other share a plate."""
AREA_COLOURS, AREA_OPACITY = {Intent.SPRAY: ACID, Intent.UNDERMINE: HIGHLIGHT}, 0.2
DIG_SITE = Plate(DIGGING, "It follows a group, and bursts out a turn later", HIGHLIGHT, "tremor")

Step = tuple[tuple[float, ...], tuple[float, ...]]


class IntentArrows:
    """A dotted line runs along each enemy's way, and an arrowhead points at its victim."""

    def __init__(self, view: View, threats: list[Threat], zoom: int, scale: float) -> None:
        self._heads: list[list[Vector2]] = []
        self._dig_sites: list[tuple[Vector2, int]] = []
        """Each is the middle and the width of the ground that a Burrower will undermine."""
        lines: dict[float, list[NDArray[np.float64]]] = {LATER_WEIGHT: [], 1: []}
        head, drawn = min(max(HEAD_METRES * zoom, LEAST_HEAD * scale), MOST_HEAD * scale), set[Step]()
        figure_metres = TALLEST * max(1, FITTING_ZOOM * scale / zoom)
        self._outline = max(1, round(head / 11))
        for place, threat in enumerate(threats):
            weight = 1 if place < DRAWN_IN_FULL else LATER_WEIGHT
            enemy = view.units[threat.enemy].footprint
            way = [*_positions(view.terrain, threat.path or (enemy.cell,), enemy.size)]
            labelled = any(way[-1].distance_to(middle) < ONE_DIG_SITE for middle, _ in self._dig_sites)
            if threat.intent is Intent.UNDERMINE and not labelled:
                self._dig_sites.append((way[-1], enemy.size))
            if threat.victim is not None:
                victim = view.units[threat.victim].footprint
                target = map_position(view.terrain, victim.cell, victim.size)
                # The last steps round a victim would only draw a box about them.
                beside = (
                    step
                    for step, point in enumerate(way)
                    if _is_beside(point, enemy.size, target, victim.size)
                )
                way = (
                    way[: next(beside, len(way)) + 1]
                    if threat.intent is Intent.ATTACK and enemy.size < 3
                    else way
                )
                if target != way[-1]:
                    clear = min(
                        CLEAR_OF_FIGURE * victim.size * figure_metres, 0.8 * target.distance_to(way[-1])
                    )
                    way.append(target.move_towards(way[-1], clear))
            if len(way) > 1 and way[-1] != way[-2]:
                tip, heading = way[-1] * zoom, (way[-1] - way[-2]).normalize()
                length = min(head, zoom * 0.7)
                self._heads.append(
                    [tip, *(tip - heading.rotate(turn) * length for turn in (-HEAD_DEGREES, HEAD_DEGREES))]
                )
                way[0], way[-1] = (
                    way[0].move_towards(way[1], CLEAR_OF_FIGURE),
                    way[-1] - heading * length / zoom,
                )
                lines[weight] += [np.array(each) * zoom for each in _new_stretches(way, drawn)]
        self._lines = [
            dotted(each, ENEMY, 5.5 * scale * weight, 10 * scale) for weight, each in lines.items()
        ]
        pens = {
            intent: Pen(colour, 3 * scale, 12 * scale, 8 * scale) for intent, colour in AREA_COLOURS.items()
        }
        self.areas = [
            danger_zone(each.area, view.terrain, zoom, pens[each.intent], AREA_OPACITY)
            for each in threats
            if each.area
        ]

    def draw_lines(self, screen: Surface, camera: Camera) -> None:
        for area in self.areas:
            area.draw(screen, camera.origin)
        for lines in self._lines:
            lines.draw(screen, camera.origin)

    def draw_heads(self, screen: Surface, camera: Camera) -> None:
        """These go over the figures, or in a brawl they would be hidden."""
        for head in self._heads:
            corners = [point + camera.origin for point in head]
            pygame.draw.polygon(screen, ENEMY, corners)
            pygame.draw.polygon(screen, INK, corners, self._outline)
            pygame.draw.aalines(screen, INK, True, corners)

    def draw_dig_sites(self, labels: Labels, camera: Camera, brief: bool) -> None:
        for middle, size in self._dig_sites:
            box = Rect(camera.to_screen(*middle), (0, 0)).inflate(size * camera.zoom, size * camera.zoom)
            (DIG_SITE._replace(detail="") if brief else DIG_SITE).place(labels, box)


def _new_stretches(way: list[Vector2], drawn: set[Step]) -> Iterator[list[tuple[float, ...]]]:
    """Yield the parts of a way that aren't yet `drawn`, and add them. Dots on top of dots would blur."""
    for old, run in groupby(pairwise(map(tuple, way)), drawn.__contains__):
        if not old:
            steps = list(run)
            drawn.update(steps)
            yield [steps[0][0], *(end for _, end in steps)]


@bounded_cache(256)
def _positions(terrain: Terrain, path: tuple[Cell, ...], size: int) -> tuple[Vector2, ...]:
    return tuple(map_position(terrain, cell, size) for cell in path)


def _is_beside(one: Vector2, size: int, other: Vector2, other_size: int) -> bool:
    return max(abs(one.x - other.x), abs(one.y - other.y)) <= (size + other_size) / 2
