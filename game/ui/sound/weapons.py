"""Attacks being made."""

from game.ui.sound.synth import Chance, Wave, about, after, driven, mix, puff, ring, rough, sweep, swell, thud


def _shot(rng: Chance, seconds: float, pitch: float, bright: float, crack: float) -> Wave:
    """The bullet's crack, the blast from the muzzle, and the thump under them."""
    layers = (
        crack * puff(rng, 0.04, 2000, 9000, attack=0.0002),
        puff(rng, seconds / 2, 350, about(rng, bright)),
        0.6 * puff(rng, seconds, pitch, pitch * 6),
        0.6 * thud(seconds * 0.6, about(rng, pitch)),
    )
    return driven(mix(*layers), 2.5)


def _action(rng: Chance, pitch: float) -> Wave:
    return mix(ring(0.04, about(rng, pitch)), puff(rng, 0.03, pitch, 3 * pitch))


def pistol(rng: Chance) -> Wave:
    return mix(_shot(rng, 0.15, 160, 3000, 0.7), after(0.055, 0.08 * _action(rng, 2100)))


def rifle(rng: Chance) -> Wave:
    shot = _shot(rng, 0.24, 115, 5000, 1.8)
    return mix(shot, after(about(rng, 0.16), 0.07 * puff(rng, 0.25, 300, 1800, attack=0.005)))


def shotgun(rng: Chance) -> Wave:
    pump = mix(_action(rng, 800), after(0.1, _action(rng, 1100)))
    return mix(_shot(rng, 0.45, 78, 2400, 0.5), after(0.36, 0.12 * pump))


def automatic(rng: Chance) -> Wave:
    """Short, so that each round of a burst stands clear of the last."""
    return mix(_shot(rng, 0.1, 135, 4200, 1.2), after(0.02, 0.08 * _action(rng, 1700)))


def cannon(rng: Chance) -> Wave:
    roll = 0.4 * rough(rng, puff(rng, 1.2, 40, 220, attack=0.04), 14)
    return mix(_shot(rng, 0.7, 50, 1700, 1), roll, after(0.42, 0.08 * ring(0.3, about(rng, 340))))


def swing(rng: Chance) -> Wave:
    pitch = about(rng, 1500, 0.15)
    return swell(swell(sweep(rng, 0.24, 300, pitch / 2, pitch, 450), 0.55), 0.55)


def throw(rng: Chance) -> Wave:
    flight = swell(sweep(rng, 0.36, 400, about(rng, 950), 700, 500), 0.25)
    return mix(0.5 * puff(rng, 0.08, 800, 3500, attack=0.01), rough(rng, flight, 18, 0.5))
