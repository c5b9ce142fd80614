"""This module synthesises the sounds of attacks being made."""

from game.ui.sound.synth import (
    Rng,
    Wave,
    delay,
    flutter,
    jitter,
    mix,
    noise_burst,
    overdrive,
    ring,
    sweep,
    swell,
    thud,
)


def _shot(rng: Rng, seconds: float, pitch: float, bright: float, crack: float) -> Wave:
    """Return the bullet's crack, the blast from the muzzle, and the thump under them."""
    layers = (
        crack * noise_burst(rng, 0.04, 2000, 9000, attack=0.0002),
        noise_burst(rng, seconds / 2, 350, jitter(rng, bright)),
        0.6 * noise_burst(rng, seconds, pitch, pitch * 6),
        0.6 * thud(seconds * 0.6, jitter(rng, pitch)),
    )
    return overdrive(mix(*layers), 2.5)


def _gun_mechanism(rng: Rng, pitch: float) -> Wave:
    return mix(ring(0.04, jitter(rng, pitch)), noise_burst(rng, 0.03, pitch, 3 * pitch))


def pistol(rng: Rng) -> Wave:
    return mix(_shot(rng, 0.15, 160, 3000, 0.7), delay(0.055, 0.08 * _gun_mechanism(rng, 2100)))


def rifle(rng: Rng) -> Wave:
    shot = _shot(rng, 0.24, 115, 5000, 1.8)
    return mix(shot, delay(jitter(rng, 0.16), 0.07 * noise_burst(rng, 0.25, 300, 1800, attack=0.005)))


def shotgun(rng: Rng) -> Wave:
    pump = mix(_gun_mechanism(rng, 800), delay(0.1, _gun_mechanism(rng, 1100)))
    return mix(_shot(rng, 0.45, 78, 2400, 0.5), delay(0.36, 0.12 * pump))


def automatic(rng: Rng) -> Wave:
    """Return one short round, so that each round of a burst stands clear of the last."""
    return mix(_shot(rng, 0.1, 135, 4200, 1.2), delay(0.02, 0.08 * _gun_mechanism(rng, 1700)))


def cannon(rng: Rng) -> Wave:
    roll = 0.4 * flutter(rng, noise_burst(rng, 1.2, 40, 220, attack=0.04), 14)
    return mix(_shot(rng, 0.7, 50, 1700, 1), roll, delay(0.42, 0.08 * ring(0.3, jitter(rng, 340))))


def swing(rng: Rng) -> Wave:
    pitch = jitter(rng, 1500, 0.15)
    return swell(swell(sweep(rng, 0.24, 300, pitch / 2, pitch, 450), 0.55), 0.55)


def throw(rng: Rng) -> Wave:
    flight = swell(sweep(rng, 0.36, 400, jitter(rng, 950), 700, 500), 0.25)
    return mix(0.5 * noise_burst(rng, 0.08, 800, 3500, attack=0.01), flutter(rng, flight, 18, 0.5))
