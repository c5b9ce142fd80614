"""Attacks arriving: hits, falls and blasts."""

from game.ui.sound.synth import (
    Chance,
    Wave,
    about,
    after,
    driven,
    grains,
    mix,
    noise,
    puff,
    ring,
    rough,
    struck,
    sweep,
    swell,
    thud,
    tone,
)


def armour(rng: Chance) -> Wave:
    pitch = about(rng, 1150, 0.12)
    plate = mix(ring(0.9, pitch), 0.4 * ring(0.7, pitch * 1.012))
    return mix(plate, 0.7 * puff(rng, 0.02, 2000, 8000), 0.3 * thud(0.06, 190))


def wound(rng: Chance) -> Wave:
    slap = 0.4 * puff(rng, 0.04, 600, 2000)
    return driven(mix(thud(0.2, about(rng, 82)), puff(rng, 0.15, 140, 520, attack=0.002), slap), 1.5)


def fall(rng: Chance) -> Wave:
    knees = mix(thud(0.12, about(rng, 100)), puff(rng, 0.12, 150, 900, attack=0.003))
    body = mix(thud(0.3, about(rng, 62)), 1.2 * puff(rng, 0.3, 100, 650, attack=0.005))
    kit = 0.25 * grains(rng, 0.22, 8, 1200, 4000)
    return mix(0.5 * knees, after(about(rng, 0.15), mix(body, kit)))


def explosion(rng: Chance) -> Wave:
    """Its highest bands die first, so that the bang darkens into a rumble."""
    bang = mix(puff(rng, 0.1, 1200, 7000), puff(rng, 0.5, 250, 1800), thud(0.8, about(rng, 42)))
    roar = rough(rng, puff(rng, 1.7, 40, 380, attack=0.01), 20, 0.6)
    return mix(driven(mix(bang, 1.3 * roar), 3), after(0.25, 0.15 * grains(rng, 1, 30, 600, 4500)))


def smoke(rng: Chance) -> Wave:
    pop = mix(thud(0.08, 170), puff(rng, 0.04, 500, 2500))
    return mix(pop, 0.5 * swell(rough(rng, sweep(rng, 1.1, 4500, 3200, 2000), 12, 0.2), 0.08))


def emp(rng: Chance) -> Wave:
    zap = struck(tone(0.35, 3600, 140, (1, 0.4, 0.2)))
    dying = struck(rough(rng, tone(1, 130, 45, (1, 0.6, 0.7, 0.4, 0.5, 0.2, 0.3)), 60), 0.02)
    return mix(0.7 * zap, 0.4 * dying, 0.6 * thud(0.3, 60), 0.6 * grains(rng, 0.6, 36, 2500, 8000, 0.008))


def acid(rng: Chance) -> Wave:
    splash = struck(rough(rng, sweep(rng, 0.3, 1800, 600), 80), 0.006)
    sizzle = 0.14 * swell(rough(rng, noise(rng, 0.9, 3500, 7500), 140), 0.15)
    bubbles = (
        after(when, 0.3 * (1 - when) * struck(tone(0.05, pitch, pitch * 2.2), 0.003))
        for when, pitch in rng.uniform((0.05, 350), (0.7, 1100), (14, 2))
    )
    return mix(splash, sizzle, *bubbles)


def rubble(rng: Chance) -> Wave:
    slump = mix(0.6 * thud(0.3, about(rng, 60)), rough(rng, puff(rng, 1, 60, 420, attack=0.01), 25))
    blocks, chips = grains(rng, 0.6, 14, 180, 800, 0.08), grains(rng, 0.9, 44, 900, 4500, 0.02)
    return mix(slump, 0.8 * blocks, 0.35 * chips)
