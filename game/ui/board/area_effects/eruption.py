"""This module animates earth bursting up from below."""

from pygame import Surface, Vector2

from game.ui.board.area_effects.particles import ParticleBurst, ease_out, rise_and_fall
from game.ui.board.area_effects.sprites import PUFF_SHAPES, glow, puff, ring
from game.ui.board.camera import Camera

CLODS = ("#7E553F", "#B09772", "#5A4032", "#927659")


def draw_eruption(
    screen: Surface, camera: Camera, at: tuple[float, float], level: float, radius: float, progress: float
) -> None:
    """Draw a pit in broken ground, a plume of soil, clods that fall back, and dust out to `radius`."""
    burst, centre = ParticleBurst(screen, camera, at, level, radius, progress), Vector2()
    if not burst.visible:
        return
    opened, remaining = ease_out(burst.phase(-0.02, 0.25)), 1 - burst.phase(0.7, 1)
    burst.draw_sprite(glow("#140E10"), centre, 0.9 * opened, 1.5 * remaining)
    shock = burst.phase(0, 0.55)
    burst.draw_sprite(ring("#B09772", "#E6D4B0"), centre, 0.2 + 0.8 * ease_out(shock), 0.7 * (1 - shock))
    for number, direction, _, variation in burst.particles(14):
        size = (0.07 + variation * 0.07) * opened * remaining
        burst.shard(CLODS[number % 4], direction * (0.4 + variation * 0.12) * opened, size, 0, number * 77)
    dust = burst.phase(0.05, 1)
    for number, direction, _, variation in burst.particles(13):
        cloud = puff(number % PUFF_SHAPES, "#76624E", "#D2BC98")
        burst.draw_sprite(
            cloud,
            direction * ease_out(dust) * (0.6 + variation * 0.2),
            0.14 + dust * 0.2,
            rise_and_fall(dust**0.7) * 0.65,
        )
    plume = burst.phase(0, 1)
    for number, direction, reach, variation in burst.particles(18):
        height = rise_and_fall(plume**0.6 * 0.85) * number / 18 * 3.8
        tones = ("#54402F", "#BC9E74") if variation > 0.5 else ("#33241E", "#8E6C4C")
        soil = puff(number % PUFF_SHAPES, *tones)
        place, size = (
            direction * (0.08 + plume * 0.4) * (1.3 - reach * 0.6),
            (0.15 + variation * 0.1) * (opened + plume * 0.5),
        )
        burst.draw_sprite(soil, place, size, 1 - burst.phase(0.4, 0.95), height)
    for number, direction, reach, variation in burst.particles(32):
        flight = burst.phase(0, 0.6 + variation * 0.35)
        size = (0.08 + variation**2 * 0.22) * burst.metre * min(1, 8 * (1 - flight))
        height = rise_and_fall(flight) * (4.4 - reach * 3)
        burst.shard(
            CLODS[number % 4],
            direction * reach * (0.15 + flight * 0.85),
            size,
            height,
            flight * 500 + number * 50,
        )
