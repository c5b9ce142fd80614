"""A figure goes along a move's path, a step at a time."""

import math
from collections.abc import Callable
from itertools import pairwise

from pygame import Vector2

from game.engine.events import Moved
from game.grid.cells import Cell
from game.grid.terrain import Terrain
from game.grid.tiles import Passage
from game.ui.board.animation_clock import Animation, AnimationClock
from game.ui.board.unit_sprites import UnitSprite, map_position
from rules.terms import Pace

SECONDS_A_CELL = {
    Pace.DRIVE: 0.035,
    Pace.TREAD: 0.16,
    Pace.JUMP: 0.05,
    Pace.CRAWL: 0.16,
    Pace.WALK: 0.07,
    Pace.RUN: 0.05,
    Pace.SPRINT: 0.035,
    Pace.BURROW: 0.05,
}
JUMP_ARC = 5
STEERING_CELLS = 3
"""The cells along its path that a vehicle points at, so that it doesn't twitch on a staircase of steps."""


def usual_seconds(move: Moved) -> float:
    return SECONDS_A_CELL[move.pace] * sum(math.dist(*step) for step in pairwise(move.path))


def walk(
    sprite: UnitSprite,
    move: Moved,
    terrain: Terrain,
    clock: AnimationClock,
    on_step: Callable[[Vector2], None],
    *,
    haste: float,
    bobbing: bool,
) -> Animation:
    bounce = {Pace.JUMP: JUMP_ARC, Pace.DRIVE: 0}.get(move.pace, 0.08 if bobbing else 0)
    for index, (here, there) in enumerate(pairwise(move.path)):
        ahead = move.path[min(index + STEERING_CELLS, len(move.path) - 1)]
        start, end, aim = (map_position(terrain, cell, sprite.size) for cell in (here, there, ahead))
        sprite.face(end)
        sprite.steer(aim)
        on_step(start)
        low, high = (_vault_height(terrain, sprite, cell) for cell in (here, there))
        for progress in clock.progress(SECONDS_A_CELL[move.pace] * math.dist(here, there) / haste):
            sprite.at = start.lerp(end, progress)
            sprite.hop = low + (high - low) * progress + bounce * math.sin(progress * math.pi)
            yield
        sprite.at, sprite.hop = end, 0


def _vault_height(terrain: Terrain, sprite: UnitSprite, cell: Cell) -> float:
    vaulted = terrain.tile(cell).passage is Passage.VAULT and cell not in terrain.rubble
    return 0.5 if vaulted and not sprite.burrowed else 0
