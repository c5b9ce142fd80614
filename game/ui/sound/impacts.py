"""This module synthesises hits, falls and blasts."""

from game.ui.sound.synth import (
    Rng,
    Wave,
    decay,
    delay,
    flutter,
    grains,
    jitter,
    mix,
    noise,
    noise_burst,
    overdrive,
    ring,
    sweep,
    swell,
    thud,
    tone,
)


def armour(rng: Rng) -> Wave:
    pitch = jitter(rng, 1150, 0.12)
    plate = mix(ring(0.9, pitch), 0.4 * ring(0.7, pitch * 1.012))
    return mix(plate, 0.7 * noise_burst(rng, 0.02, 2000, 8000), 0.3 * thud(0.06, 190))


def wound(rng: Rng) -> Wave:
    slap = 0.4 * noise_burst(rng, 0.04, 600, 2000)
    return overdrive(
        mix(thud(0.2, jitter(rng, 82)), noise_burst(rng, 0.15, 140, 520, attack=0.002), slap), 1.5
    )


def fall(rng: Rng) -> Wave:
    knees = mix(thud(0.12, jitter(rng, 100)), noise_burst(rng, 0.12, 150, 900, attack=0.003))
    body = mix(thud(0.3, jitter(rng, 62)), 1.2 * noise_burst(rng, 0.3, 100, 650, attack=0.005))
    kit = 0.25 * grains(rng, 0.22, 8, 1200, 4000)
    return mix(0.5 * knees, delay(jitter(rng, 0.15), mix(body, kit)))


def explosion(rng: Rng) -> Wave:
    """Return a bang whose highest bands die first, so that it darkens into a rumble."""
    bang = mix(
        noise_burst(rng, 0.1, 1200, 7000), noise_burst(rng, 0.5, 250, 1800), thud(0.8, jitter(rng, 42))
    )
    roar = flutter(rng, noise_burst(rng, 1.7, 40, 380, attack=0.01), 20, 0.6)
    return mix(overdrive(mix(bang, 1.3 * roar), 3), delay(0.25, 0.15 * grains(rng, 1, 30, 600, 4500)))


def smoke(rng: Rng) -> Wave:
    pop = mix(thud(0.08, 170), noise_burst(rng, 0.04, 500, 2500))
    return mix(pop, 0.5 * swell(flutter(rng, sweep(rng, 1.1, 4500, 3200, 2000), 12, 0.2), 0.08))


def emp(rng: Rng) -> Wave:
    zap = decay(tone(0.35, 3600, 140, (1, 0.4, 0.2)))
    dying = decay(flutter(rng, tone(1, 130, 45, (1, 0.6, 0.7, 0.4, 0.5, 0.2, 0.3)), 60), 0.02)
    return mix(0.7 * zap, 0.4 * dying, 0.6 * thud(0.3, 60), 0.6 * grains(rng, 0.6, 36, 2500, 8000, 0.008))


def acid(rng: Rng) -> Wave:
    splash = decay(flutter(rng, sweep(rng, 0.3, 1800, 600), 80), 0.006)
    sizzle = 0.14 * swell(flutter(rng, noise(rng, 0.9, 3500, 7500), 140), 0.15)
    bubbles = (
        delay(when, 0.3 * (1 - when) * decay(tone(0.05, pitch, pitch * 2.2), 0.003))
        for when, pitch in rng.uniform((0.05, 350), (0.7, 1100), (14, 2))
    )
    return mix(splash, sizzle, *bubbles)


def rubble(rng: Rng) -> Wave:
    slump = mix(0.6 * thud(0.3, jitter(rng, 60)), flutter(rng, noise_burst(rng, 1, 60, 420, attack=0.01), 25))
    blocks, chips = grains(rng, 0.6, 14, 180, 800, 0.08), grains(rng, 0.9, 44, 900, 4500, 0.02)
    return mix(slump, 0.8 * blocks, 0.35 * chips)
