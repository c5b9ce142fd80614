"""Feet, engines and doors. Those that go on are swells, which join up when played again and again."""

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
    sweep,
    swell,
    thud,
    tone,
)


def step(rng: Chance) -> Wave:
    heel = mix(0.6 * thud(0.07, about(rng, 105)), puff(rng, 0.07, 200, 900, attack=0.002))
    toe = 0.4 * puff(rng, 0.09, 500, 2500, attack=0.008)
    return mix(heel, after(about(rng, 0.035, 0.3), toe), 0.25 * grains(rng, 0.09, 7, 2000, 6000, 0.01))


def rig_step(rng: Chance) -> Wave:
    foot = mix(thud(0.4, about(rng, 54)), puff(rng, 0.2, 100, 500), 0.5 * ring(0.3, about(rng, 230)))
    servo = swell(tone(0.18, about(rng, 480), 720, (1, 0.5, 0.3)))
    return mix(foot, 0.2 * puff(rng, 0.03, 1000, 4000), after(0.08, 0.03 * servo))


def wheels(rng: Chance) -> Wave:
    engine = tone(0.5, about(rng, 56, 0.03), 60, (0.6, 1, 0.7, 0.6, 0.4, 0.3, 0.2, 0.15))
    gravel = rough(rng, noise(rng, 0.5, 400, 2600), 70)
    return swell(rough(rng, engine, 35, 0.4) + 0.4 * gravel, 0.4)


def hover(rng: Chance) -> Wave:
    pitch = about(rng, 118, 0.02)
    hum = tone(0.55, pitch, harmonics=(1, 0.7, 0.3, 0.2, 0, 0.08)) + 0.3 * tone(0.55, 2 * pitch + 9)
    return swell(hum + 0.04 * tone(0.55, 11 * pitch, 12 * pitch) + 0.2 * noise(rng, 0.55, 500, 1800), 0.4)


def jets(rng: Chance) -> Wave:
    roar = rough(rng, noise(rng, 0.8, 70, 400), 45, 0.5) + 0.8 * sweep(rng, 0.8, 700, 2200, 1500, 900)
    return mix(0.9 * thud(0.2, 75), swell(roar + 0.06 * tone(0.8, 1400, 2600), 0.15))


def burrow(rng: Chance) -> Wave:
    earth = swell(rough(rng, noise(rng, 0.55, 50, 260), 28), 0.3)
    return mix(earth, after(0.05, 0.5 * grains(rng, 0.42, 24, 350, 1800)))


def chimera(rng: Chance) -> Wave:
    pitch, gap = about(rng, 1700, 0.2), about(rng, 0.03, 0.2)
    clicks = (
        level * mix(ring(0.02, about(rng, pitch), (1, 1.8, 2.7)), 0.5 * puff(rng, 0.02, 500, 900))
        for level in (0.6, 1, 0.5, 0.8, 0.35)
    )
    return mix(*(after(gap * about(rng, beat, 0.08), click) for beat, click in enumerate(clicks)))


def tread(rng: Chance) -> Wave:
    ground = mix(thud(0.8, about(rng, 40)), rough(rng, puff(rng, 0.9, 45, 260, attack=0.01), 22))
    return mix(driven(ground, 1.8), after(0.04, 0.25 * grains(rng, 0.5, 18, 300, 2000, 0.04)))


def door(rng: Chance) -> Wave:
    latch = mix(0.5 * ring(0.06, 1300), 0.4 * puff(rng, 0.02, 1500, 5000))
    slide = 0.2 * swell(rough(rng, sweep(rng, 0.24, 500, 1100), 60))
    stop = mix(0.7 * thud(0.16, 95), 0.5 * ring(0.22, 310), 0.5 * puff(rng, 0.06, 300, 1800))
    return mix(latch, after(0.03, slide), after(0.24, stop))
