"""This module synthesises the score. All of it is in D, so that any piece can fade into any other."""

import math

import numpy as np

from game.ui.sound.interface_sounds import chime, note
from game.ui.sound.synth import (
    SAMPLE_RATE,
    Rng,
    Wave,
    add_echo,
    decay,
    delay,
    fade,
    mix,
    noise_burst,
    swell,
    thud,
    tone,
)

CALM_SECONDS = 48
BEAT, BARS = 0.625, 12
"""Contact has this many bars of four beats, each of this many seconds."""
_STRINGS = (1, 0.5, 0.3, 0.14, 0.07)
_WIRE = (1, 0.6, 0.45, 0.2, 0.12)
_ECHO_SECONDS = 2.5

Phrase = list[tuple[float, Wave]]
"""Each sound has the second at which it starts."""


def calm(rng: Rng) -> Wave:
    """Return three slow chords with a few bell notes over each, and rests between them."""
    chords = ((0, (-12, -5)), (16, (-16, -9, -2)), (32, (-14, -7)))
    bells = ((3, 7), (4.5, 10), (6.5, 12), (19, 15), (20.5, 14), (23, 10), (35, 5), (36.5, 7), (39.5, 2))
    phrase: Phrase = [(start, _chord(notes, 12.5, 0.4)) for start, notes in chords]
    phrase += [(start, 0.55 * chime(pitch, 4)) for start, pitch in bells]
    return _looped(_performed(rng, phrase), CALM_SECONDS)


def contact(rng: Rng) -> Wave:
    """Return a heartbeat and a plucked bass, under a held note that leans a semitone and comes back."""
    bar, phrase = 4 * BEAT, []
    drum = mix(thud(0.45, note(-24)), 0.25 * noise_burst(rng, 0.12, 120, 700, attack=0.003))
    tick = 0.1 * noise_burst(rng, 0.06, 2500, 6000, attack=0.002)
    roots = (-12, -12, -12, -11, -12, -12, -16, -14, -12, -12, -11, -17)
    plucks = {root: 0.7 * decay(tone(0.9, note(root), harmonics=_WIRE), 0.006) for root in set(roots)}
    for number, root in enumerate(roots):
        beats = [(0, drum), (0.5, 0.55 * drum), (1.5, plucks[root]), (3, 0.7 * plucks[root])]
        if number % 4 > 1:
            beats += [(2, tick), (2.5, 0.6 * tick), (3.5, 0.5 * plucks[root])]
        phrase += [(number * bar + beat * BEAT, sound) for beat, sound in beats]
    held = ((1, 7), (3, 8), (5, 7), (6.5, 3), (9, 12), (10, 13))
    phrase += [(start * bar, 0.4 * _chord((pitch,), 1.8 * bar, 0.5)) for start, pitch in held]
    return _looped(_performed(rng, phrase), BARS * bar)


def casualty(rng: Rng) -> Wave:
    """Return a low bell, and three notes that fall to D."""
    toll = mix(chime(-12, 3.5), 0.5 * chime(3, 2.5), 0.6 * thud(0.7, note(-24)))
    steps = ((0.25, 7, 1.0), (0.85, 3, 1.0), (1.45, 0, 2.2))
    return mix(toll, *(delay(start, 0.8 * _chord((pitch,), seconds, 0.2)) for start, pitch, seconds in steps))


def victory(rng: Rng) -> Wave:
    """Return chords that rise to D major. They open under the debrief's fanfare, and share its chord."""
    chords = (
        (0.4, (-12, -5, 4), 5),
        (4, (-16, -4, 3), 3.5),
        (6.3, (-14, -2, 5), 3.5),
        (8.6, (-12, 0, 4, 7), 7),
    )
    bells = ((3, 12), (4.8, 15), (7, 17), (9.4, 19), (10, 16), (10.8, 24))
    return _ending(rng, chords, bells)


def defeat(rng: Rng) -> Wave:
    """Return chords that sink to a bare D."""
    chords = ((1, (-12, -5, 3), 5), (4.8, (-19, -7, -4), 4.5), (8, (-17, -5, -2), 4), (10.8, (-24, -12), 7))
    bells = ((4, 7), (6, 5), (8.8, 2), (12, 0))
    return _ending(rng, chords, bells)


def _ending(
    rng: Rng, chords: tuple[tuple[float, tuple[int, ...], float], ...], bells: tuple[tuple[float, int], ...]
) -> Wave:
    phrase = [(start, _chord(notes, seconds, 0.3)) for start, notes, seconds in chords]
    phrase += [(start, 0.4 * chime(pitch, 3.5)) for start, pitch in bells]
    return fade(_performed(rng, phrase), 0.01, 1)


def _chord(notes: tuple[int, ...], seconds: float, peak: float) -> Wave:
    """Return bowed notes, each played twice and a little out of tune, so that they shimmer."""
    # Each pitch has a whole number of cycles in two seconds, so those are made once and repeated.
    pitches = [round(2 * note(each)) / 2 for each in notes]
    bowed = [tone(2, pitch, harmonics=_STRINGS) for pitch in pitches]
    detuned = [0.3 * tone(2, pitch + 0.5, harmonics=_STRINGS[:2]) for pitch in pitches]
    held = np.resize(mix(*bowed, *detuned), round(seconds * SAMPLE_RATE))
    return swell(held, peak) * (0.45 / math.sqrt(len(notes)))


def _performed(rng: Rng, phrase: Phrase) -> Wave:
    starts = [round(start * SAMPLE_RATE) for start, _ in phrase]
    total = np.zeros(max(start + len(sound) for start, (_, sound) in zip(starts, phrase, strict=True)))
    for start, (_, sound) in zip(starts, phrase, strict=True):
        total[start : start + len(sound)] += sound
    return add_echo(rng, total, _ECHO_SECONDS, 0.3)


def _looped(wave: Wave, seconds: float) -> Wave:
    """Return a wave of this length, with whatever rings on past its end added to its start."""
    samples = round(seconds * SAMPLE_RATE)
    padded = np.pad(wave, ((0, 0), (0, -wave.shape[1] % samples)))
    looped: Wave = padded.reshape(2, -1, samples).sum(axis=1)
    return looped
