"""This module synthesises the interface's sounds: buttons, dice and a few phrases in D."""

import numpy as np

from game.ui.sound.synth import Rng, Wave, decay, delay, fade, jitter, mix, noise_burst, ring, thud, tone

_BRASS = (1, 0.7, 0.5, 0.32, 0.2, 0.12, 0.07, 0.04)


def note(semitones: int) -> float:
    """Return the pitch this many semitones from the D above middle C."""
    return 293.66 * 2 ** (semitones / 12)


def chime(semitones: int, seconds: float) -> Wave:
    pitch = note(semitones)
    hammer = decay(tone(seconds / 4, pitch, harmonics=(0, 0.3, 0.12, 0.15)), 0.002)
    return mix(decay(tone(seconds, pitch), 0.004), hammer)


def _horn(semitones: int, seconds: float) -> Wave:
    """Return two horns, a little out of tune with each other. The bright one fades first."""
    pitch = note(semitones)
    bright = fade(tone(seconds, pitch, harmonics=_BRASS), 0.04, seconds * 0.8)
    return bright + 0.4 * fade(tone(seconds, pitch * 1.004, harmonics=_BRASS[:3]), 0.02, seconds * 0.4)


def press(rng: Rng) -> Wave:
    return mix(
        ring(0.05, jitter(rng, 1100, 0.02), (1, 2.3)),
        0.4 * noise_burst(rng, 0.012, 2000, 6000),
        0.4 * thud(0.04, 220),
    )


def refuse(rng: Rng) -> Wave:
    buzz = fade(tone(0.08, note(-12), harmonics=(1, 0.3, 0.6, 0.1, 0.35, 0, 0.15)), 0.005, 0.04)
    return mix(buzz, delay(0.11, buzz))


def your_turn(rng: Rng) -> Wave:
    return mix(0.7 * chime(7, 0.4), delay(0.09, chime(12, 0.7)))


def dice(rng: Rng) -> Wave:
    """Return two dice, whose bounces come sooner and softer until they settle."""
    clacks = []
    for pitch, first, last in ((1900, 0, 0.37), (2450, 0.035, 0.41)):
        gaps = 0.75 ** np.arange(7) * rng.uniform(0.75, 1.25, 7)
        for bounce, share in enumerate([0, *np.cumsum(gaps) / gaps.sum()]):
            die = ring(0.03, jitter(rng, pitch, 0.12), (1, 1.47, 2.3))
            clack = mix(die, 0.5 * noise_burst(rng, 0.01, 2000, 8000), 0.6 * noise_burst(rng, 0.04, 300, 800))
            clacks.append(delay(first + share * (last - first), 0.84**bounce * clack))
    return mix(*clacks)


def friendly_fire(rng: Rng) -> Wave:
    high, low = (
        tone(seconds, note(step), harmonics=(1, 0.15, 0.25)) for step, seconds in ((12, 0.22), (6, 0.5))
    )
    return mix(fade(high, 0.008, 0.08), delay(0.24, fade(low, 0.008, 0.4)))


def alert(rng: Rng) -> Wave:
    call = mix(_horn(-5, 0.36), 0.7 * _horn(1, 0.36), 1.2 * thud(0.3, 70))
    return mix(call, delay(0.42, call))


def objective(rng: Rng) -> Wave:
    return mix(*(delay(0.08 * beat, chime(step, 0.5 + 0.2 * beat)) for beat, step in enumerate((12, 16, 19))))


def victory(rng: Rng) -> Wave:
    call = (delay(0.17 * beat, _horn(step, 0.22)) for beat, step in enumerate((-5, 0, 4)))
    chord = mix(
        *(0.55 * _horn(step, 1.5) for step in (-12, 0, 4, 7)), thud(0.6, note(-24)), chime(24, 1.4) / 2
    )
    return mix(*call, delay(0.54, chord))


def defeat(rng: Rng) -> Wave:
    call = (delay(0.36 * beat, _horn(step, 0.46)) for beat, step in enumerate((-2, -4, -5)))
    chord = mix(*(0.6 * _horn(step, 1.6) for step in (-24, -12, -9)), 1.2 * thud(0.9, note(-29)))
    return mix(*call, delay(1.1, chord))
