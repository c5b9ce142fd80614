"""This module animates an electromagnetic pulse."""

from random import Random

from pygame import Surface, Vector2

from game.ui.board.area_effects.particles import ParticleBurst, ease_out, rise_and_fall
from game.ui.board.area_effects.sprites import glow, ring
from game.ui.board.camera import Camera

FLICKERS = 14
"""The arcs jump to a new course this many times."""


def draw_pulse(
    screen: Surface, camera: Camera, at: tuple[float, float], level: float, radius: float, progress: float
) -> None:
    """Draw blue rings that race out to `radius`, with arcs that crackle behind them."""
    burst, centre = ParticleBurst(screen, camera, at, level, radius, progress), Vector2()
    if not burst.visible:
        return
    burst.draw_sprite(glow("#1440C0"), centre, 1.25, rise_and_fall(progress**0.5) * 0.7)
    for start in (0, 0.16, 0.32):
        if wave := burst.phase(start - 0.02, start + 0.66):
            burst.draw_sprite(ring("#2E9CFF", "#D5F4FF"), centre, ease_out(wave), 1 - wave**2)
    rng = Random(burst.seed * 100 + int(progress * FLICKERS))
    front, spent = ease_out(burst.phase(-0.02, 0.66)), burst.phase(0.45, 0.95)
    for _, direction, _, variation in burst.particles(9):
        if variation > spent:
            end = direction.rotate(rng.uniform(-12, 12)) * front * rng.uniform(0.75, 1)
            course = _jagged(end * spent, end, rng, 4)
            _draw_arc(burst, course, 1 - spent / 2)
            fork = course[rng.randrange(5, 11)]
            _draw_arc(burst, _jagged(fork, fork + end.rotate(rng.choice((-40, 40))) * 0.3, rng, 3), 0.5)
            burst.draw_sprite(glow("#B8ECFF"), end, 0.5 * burst.metre, 0.9)
    flash = burst.phase(0, 0.6)
    burst.draw_sprite(glow("#E8FAFF"), centre, 0.45 - flash * 0.25, 1.5 * (1 - flash))


def _draw_arc(burst: ParticleBurst, course: list[Vector2], strength: float) -> None:
    burst.line("#2E8CFF", course, 0.2 * burst.metre * strength)
    burst.line("#F0FCFF", course, 0.07 * burst.metre * strength)


def _jagged(start: Vector2, end: Vector2, rng: Random, splits: int) -> list[Vector2]:
    if not splits:
        return [start, end]
    kink = start.lerp(end, 0.5) + (end - start).rotate(90) * rng.uniform(-0.3, 0.3) / splits**0.5
    return _jagged(start, kink, rng, splits - 1) + _jagged(kink, end, rng, splits - 1)[1:]
