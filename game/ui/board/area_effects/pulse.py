"""An electromagnetic pulse."""

from random import Random

from pygame import Surface, Vector2

from game.ui.board.area_effects.particles import ParticleBurst, eased, swell
from game.ui.board.area_effects.sprites import glow, ring
from game.ui.board.camera import Camera

FLICKERS = 14
"""How many times the arcs jump to a new course."""


def draw_pulse(
    screen: Surface, camera: Camera, at: tuple[float, float], level: float, radius: float, progress: float
) -> None:
    """Blue rings that race out to `radius`, with arcs that crackle behind them."""
    burst, centre = ParticleBurst(screen, camera, at, level, radius, progress), Vector2()
    if not burst.shown:
        return
    burst.add(glow("#1440C0"), centre, 1.25, swell(progress**0.5) * 0.7)
    for start in (0, 0.16, 0.32):
        if wave := burst.phase(start - 0.02, start + 0.66):
            burst.add(ring("#2E9CFF", "#D5F4FF"), centre, eased(wave), 1 - wave**2)
    dice = Random(burst.seed * 100 + int(progress * FLICKERS))
    front, spent = eased(burst.phase(-0.02, 0.66)), burst.phase(0.45, 0.95)
    for _, way, _, luck in burst.motes(9):
        if luck > spent:
            end = way.rotate(dice.uniform(-12, 12)) * front * dice.uniform(0.75, 1)
            course = _jagged(end * spent, end, dice, 4)
            _arc(burst, course, 1 - spent / 2)
            fork = course[dice.randrange(5, 11)]
            _arc(burst, _jagged(fork, fork + end.rotate(dice.choice((-40, 40))) * 0.3, dice, 3), 0.5)
            burst.add(glow("#B8ECFF"), end, 0.5 * burst.metre, 0.9)
    flash = burst.phase(0, 0.6)
    burst.add(glow("#E8FAFF"), centre, 0.45 - flash * 0.25, 1.5 * (1 - flash))


def _arc(burst: ParticleBurst, course: list[Vector2], strength: float) -> None:
    burst.line("#2E8CFF", course, 0.2 * burst.metre * strength)
    burst.line("#F0FCFF", course, 0.07 * burst.metre * strength)


def _jagged(start: Vector2, end: Vector2, dice: Random, splits: int) -> list[Vector2]:
    if not splits:
        return [start, end]
    kink = start.lerp(end, 0.5) + (end - start).rotate(90) * dice.uniform(-0.3, 0.3) / splits**0.5
    return _jagged(start, kink, dice, splits - 1) + _jagged(kink, end, dice, splits - 1)[1:]
