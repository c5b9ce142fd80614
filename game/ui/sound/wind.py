"""This module synthesises the wind that plays as ambience."""

import numpy as np

from game.ui.sound.synth import Rng, Wave, noise, sample_times

SECONDS = 16
_BANDS = ((50, 220, 0.8, 4), (220, 520, 0.7, 8), (620, 760, 0.3, 8), (1000, 2400, 0.1, 4))
"""Each band has two limits, a level, and the seconds after which its noise repeats."""


def wind(rng: Rng) -> Wave:
    """Return wind in stereo. Every part of it repeats a whole number of times, so the loop has no seam."""
    turn = (2 * np.pi * sample_times(SECONDS) / SECONDS).astype(np.float32)
    gusts = np.zeros_like(turn)
    for count in (1, 2, 3, 5, 8, 13):
        gusts += np.sin(count * turn + rng.uniform(0, 2 * np.pi)) / count**0.7
    strength = 0.65 + 0.35 * gusts / abs(gusts).max()
    sides = np.zeros((2, len(turn)))
    # A gust reaches one ear before the other, and raises the high bands most.
    for side, gust in zip(sides, (strength, np.roll(strength, len(turn) // 50)), strict=True):
        for power, (low, high, level, seconds) in enumerate(_BANDS, 1):
            side += level * gust**power * np.tile(noise(rng, seconds, low, high), SECONDS // seconds)
    return sides
