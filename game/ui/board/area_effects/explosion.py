"""This module animates a blast."""

from pygame import Surface, Vector2

from game.ui.board.area_effects.particles import ParticleBurst, ease_out, rise_and_fall
from game.ui.board.area_effects.sprites import PUFF_SHAPES, glow, puff, ring
from game.ui.board.camera import Camera

FIREBALL_COLOURS = (
    ("#FFC850", "#FFFCE8"),
    ("#F0701C", "#FFE48A"),
    ("#A82C14", "#FF9A30"),
    ("#2A1C20", "#A8502A"),
    ("#1C1A22", "#746864"),
)
"""These are the shade and the light of the fireball as it cools."""
DEBRIS = ("#3A302E", "#8F8A84", "#7E553F")


def draw_explosion(
    screen: Surface, camera: Camera, at: tuple[float, float], level: float, radius: float, progress: float
) -> None:
    """Draw a flash, a fireball that cools to soot, a shock ring that reaches `radius`, debris and dust."""
    burst, centre = ParticleBurst(screen, camera, at, level, radius, progress), Vector2()
    if not burst.visible:
        return
    burst.draw_sprite(glow("#1E1618"), centre, 0.75, burst.phase(0, 0.2) * (1 - burst.phase(0.6, 1)) * 0.8)
    burst.draw_sprite(glow("#FF9A40"), centre, 1.3, (1 - burst.phase(0.05, 0.5)) * 0.8)
    dust = burst.phase(0.05, 1)
    for number, direction, _, variation in burst.particles(13):
        place = direction * ease_out(dust) * (0.62 + variation * 0.22)
        cloud = puff(number % PUFF_SHAPES, "#76624E", "#D2BC98")
        burst.draw_sprite(cloud, place, 0.12 + dust * 0.2, rise_and_fall(dust**0.6) * 0.6)
    shock = burst.phase(0, 0.5)
    burst.draw_sprite(ring("#FFD9A0", "#FFF8E8"), centre, 0.15 + 0.85 * ease_out(shock), 1 - shock**2)
    _draw_fireball(burst)
    _draw_debris(burst)
    flash = burst.phase(0, 0.18)
    burst.draw_sprite(glow("#FFFBE8"), centre, 0.55 + flash * 0.5, 1.4 * (1 - flash))


def _draw_fireball(burst: ParticleBurst) -> None:
    age, grown = burst.phase(0, 1), ease_out(burst.phase(-0.03, 0.45))
    for number, direction, reach, variation in burst.particles(16):
        cooled = min(age * (3.4 + reach * 3.4 + variation) + reach * 0.7, len(FIREBALL_COLOURS) - 1)
        place, size = (
            direction * reach * (grown * 0.4 + age * 0.1),
            (0.2 + variation * 0.1) * (grown + age * 0.2),
        )
        rise, opacity = age * (1.3 - reach * 0.8), 1 - burst.phase(0.45 + variation * 0.15, 1)
        burst.draw_sprite(
            puff(number % PUFF_SHAPES, *FIREBALL_COLOURS[round(cooled)]), place, size, opacity, rise
        )


def _draw_debris(burst: ParticleBurst) -> None:
    for number, direction, reach, variation in burst.particles(30):
        flight = burst.phase(0.02, 0.55 + variation * 0.4)
        if not 0 < flight < 1:
            continue
        place = direction * (0.45 + reach * 0.7) * (1 - (1 - flight) ** 2)
        if number % 2:
            size = (0.09 + variation * 0.13) * burst.metre * min(1, 5 * (1 - flight))
            burst.shard(
                DEBRIS[number % 3], place, size, rise_and_fall(flight) * 0.8, flight * 700 + number * 50
            )
        elif flight < 0.7:
            trail = [place, place - direction * 0.22 * (0.7 - flight)]
            burst.line("#FFF2B0" if flight < 0.35 else "#FFA630", trail, 0.08 * burst.metre)
