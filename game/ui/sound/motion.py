"""This module synthesises feet, engines and doors.

Continuous sounds are swells, which join up when played again and again.
"""

from game.ui.sound.synth import (
    Rng,
    Wave,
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


def step(rng: Rng) -> Wave:
    heel = mix(0.6 * thud(0.07, jitter(rng, 105)), noise_burst(rng, 0.07, 200, 900, attack=0.002))
    toe = 0.4 * noise_burst(rng, 0.09, 500, 2500, attack=0.008)
    return mix(heel, delay(jitter(rng, 0.035, 0.3), toe), 0.25 * grains(rng, 0.09, 7, 2000, 6000, 0.01))


def rig_step(rng: Rng) -> Wave:
    foot = mix(thud(0.4, jitter(rng, 54)), noise_burst(rng, 0.2, 100, 500), 0.5 * ring(0.3, jitter(rng, 230)))
    servo = swell(tone(0.18, jitter(rng, 480), 720, (1, 0.5, 0.3)))
    return mix(foot, 0.2 * noise_burst(rng, 0.03, 1000, 4000), delay(0.08, 0.03 * servo))


def wheels(rng: Rng) -> Wave:
    engine = tone(0.5, jitter(rng, 56, 0.03), 60, (0.6, 1, 0.7, 0.6, 0.4, 0.3, 0.2, 0.15))
    gravel = flutter(rng, noise(rng, 0.5, 400, 2600), 70)
    return swell(flutter(rng, engine, 35, 0.4) + 0.4 * gravel, 0.4)


def hover(rng: Rng) -> Wave:
    pitch = jitter(rng, 118, 0.02)
    hum = tone(0.55, pitch, harmonics=(1, 0.7, 0.3, 0.2, 0, 0.08)) + 0.3 * tone(0.55, 2 * pitch + 9)
    return swell(hum + 0.04 * tone(0.55, 11 * pitch, 12 * pitch) + 0.2 * noise(rng, 0.55, 500, 1800), 0.4)


def jets(rng: Rng) -> Wave:
    roar = flutter(rng, noise(rng, 0.8, 70, 400), 45, 0.5) + 0.8 * sweep(rng, 0.8, 700, 2200, 1500, 900)
    return mix(0.9 * thud(0.2, 75), swell(roar + 0.06 * tone(0.8, 1400, 2600), 0.15))


def burrow(rng: Rng) -> Wave:
    earth = swell(flutter(rng, noise(rng, 0.55, 50, 260), 28), 0.3)
    return mix(earth, delay(0.05, 0.5 * grains(rng, 0.42, 24, 350, 1800)))


def chimera(rng: Rng) -> Wave:
    pitch, gap = jitter(rng, 1700, 0.2), jitter(rng, 0.03, 0.2)
    clicks = (
        level * mix(ring(0.02, jitter(rng, pitch), (1, 1.8, 2.7)), 0.5 * noise_burst(rng, 0.02, 500, 900))
        for level in (0.6, 1, 0.5, 0.8, 0.35)
    )
    return mix(*(delay(gap * jitter(rng, beat, 0.08), click) for beat, click in enumerate(clicks)))


def tread(rng: Rng) -> Wave:
    ground = mix(thud(0.8, jitter(rng, 40)), flutter(rng, noise_burst(rng, 0.9, 45, 260, attack=0.01), 22))
    return mix(overdrive(ground, 1.8), delay(0.04, 0.25 * grains(rng, 0.5, 18, 300, 2000, 0.04)))


def door(rng: Rng) -> Wave:
    latch = mix(0.5 * ring(0.06, 1300), 0.4 * noise_burst(rng, 0.02, 1500, 5000))
    slide = 0.2 * swell(flutter(rng, sweep(rng, 0.24, 500, 1100), 60))
    stop = mix(0.7 * thud(0.16, 95), 0.5 * ring(0.22, 310), 0.5 * noise_burst(rng, 0.06, 300, 1800))
    return mix(latch, delay(0.03, slide), delay(0.24, stop))
