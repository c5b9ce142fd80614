"""This module works out whom an attack or a spell reaches besides its target.

Previews and systems both ask here.
"""

import math
from collections.abc import Iterable

from game.aetherfall.unit import AetherfallUnit
from game.grid.areas import blast_reach
from game.grid.cells import distance
from game.grid.line_of_sight import sees
from game.grid.terrain import Terrain
from rules.aetherfall.book import Book
from rules.aetherfall.tables import SpellEffect


def in_line(
    book: Book,
    terrain: Terrain,
    source: AetherfallUnit,
    heading: tuple[float, float],
    metres: float,
    units: Iterable[AetherfallUnit],
) -> list[AetherfallUnit]:
    """Return the units that are on their feet along a line, the nearest first."""
    (x, y), length = source.footprint.cell, math.hypot(*heading)
    found = []
    for unit in units if length else ():
        dx, dy = unit.footprint.x - x, unit.footprint.y - y
        along, aside = (
            (dx * heading[0] + dy * heading[1]) / length,
            (dx * heading[1] - dy * heading[0]) / length,
        )
        struck = 0 < along <= metres and abs(aside) <= book.core.ground.line
        if struck and unit.able and sees(terrain, source.footprint, unit.footprint):
            found.append((along, unit.id, unit))
    return [unit for *_, unit in sorted(found)]


def heading_to(source: AetherfallUnit, target: AetherfallUnit) -> tuple[int, int]:
    return target.footprint.x - source.footprint.x, target.footprint.y - source.footprint.y


def units_within(
    terrain: Terrain, middle: AetherfallUnit, metres: float, units: Iterable[AetherfallUnit]
) -> list[AetherfallUnit]:
    """Return the others within a radius that no wall shields, the nearest first."""
    near = (
        unit
        for unit in units
        if unit.id != middle.id
        and not unit.dead
        and blast_reach(terrain, middle.footprint.cell, metres, unit.footprint)
    )
    return sorted(near, key=lambda unit: (distance(middle.footprint, unit.footprint), unit.id))


def affected_by_spell(
    book: Book,
    terrain: Terrain,
    caster: AetherfallUnit,
    target: AetherfallUnit,
    working: SpellEffect,
    units: Iterable[AetherfallUnit],
) -> list[AetherfallUnit]:
    """Return the units that a spell affects, with the target first.

    A radius spares no friend, nor the caster.
    """
    ground = book.core.ground
    if working.line:
        others = in_line(book, terrain, caster, heading_to(caster, target), ground.near, units)
    elif working.others:
        allies = (unit for unit in units if unit.side == target.side and unit.able)
        others = units_within(terrain, target, ground.area, allies)[: working.others]
    else:
        others = units_within(terrain, target, working.radius, units) if working.radius else []
    return [target, *(unit for unit in others if unit.id != target.id)]
