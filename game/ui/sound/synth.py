"""The parts that sounds are built from. Times are in seconds and pitches in hertz."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

RATE = 48_000
Wave: TypeAlias = NDArray[np.float64]
"""Samples along the last axis. A stereo wave has two rows."""
Chance: TypeAlias = np.random.Generator


def clock(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def silence(seconds: float) -> Wave:
    return np.zeros(round(seconds * RATE))


def after(seconds: float, wave: Wave) -> Wave:
    return np.concatenate([silence(seconds), wave])


def mix(*layers: Wave) -> Wave:
    total = np.zeros(max(map(len, layers)))
    for layer in layers:
        total[: len(layer)] += layer
    return total


def about(rng: Chance, value: float, spread: float = 0.07) -> float:
    return value * rng.uniform(1 - spread, 1 + spread)


def fade(wave: Wave, rise: float, fall: float) -> Wave:
    """Eases in from silence and out to it, so that neither end clicks."""
    shaped = wave.copy()
    for end, seconds in ((shaped, rise), (shaped[..., ::-1], fall)):
        ramp = np.sin(np.pi / 2 * clock(seconds) / seconds) ** 2
        end[..., : len(ramp)] *= ramp
    return shaped


def struck(wave: Wave, attack: float = 0.001) -> Wave:
    """Dies away over the wave's length, as anything does that is hit once."""
    return fade(wave * np.exp(np.linspace(0, -6, len(wave))), attack, len(wave) / RATE / 5)


def swell(wave: Wave, crest: float = 0.5) -> Wave:
    """Rises for this share of its length, and falls for the rest."""
    seconds = len(wave) / RATE
    return fade(wave, seconds * crest, seconds * (1 - crest))


def band(samples: int, low: float, high: float) -> Wave:
    """The gain at each pitch of a spectrum, falling 12 dB an octave below the band and 18 above."""
    pitch = np.fft.rfftfreq(samples, 1 / RATE)
    under, over = (pitch / low) ** 2, (pitch / high) ** 2
    gain: Wave = under / np.sqrt((1 + under * under) * (1 + over * over * over))
    return gain


def noise(rng: Chance, seconds: float, low: float, high: float) -> Wave:
    """A band of noise whose RMS is a half. It is filtered in a circle, so its end runs into its start."""
    samples = round(seconds * RATE)
    gain = band(samples, low, high)
    phase = rng.random(len(gain), dtype=np.float32) * (2 * np.pi)
    wave = np.fft.irfft(gain * (np.cos(phase) + 1j * np.sin(phase)), samples)
    return wave / (2 * float(wave.std()))


def sweep(rng: Chance, seconds: float, *pitches: float) -> Wave:
    """Noise that slides from each pitch to the next."""
    place = clock(seconds) / seconds * (len(pitches) - 1)
    shares = (np.sqrt(np.maximum(0, 1 - abs(place - index))) for index in range(len(pitches)))
    bands = (noise(rng, seconds, pitch * 0.8, pitch * 1.25) for pitch in pitches)
    return mix(*map(np.multiply, shares, bands))


def rough(rng: Chance, wave: Wave, rate: float, depth: float = 0.8) -> Wave:
    """Flutters unevenly, up to about `rate` times a second."""
    return wave * (1 + depth * np.tanh(2 * noise(rng, len(wave) / RATE, rate / 4, rate)))


def tone(seconds: float, pitch: float, to: float | None = None, harmonics: Sequence[float] = (1,)) -> Wave:
    phase = 2 * np.pi * np.cumsum(np.geomspace(pitch, to or pitch, round(seconds * RATE))) / RATE
    return mix(*(level * np.sin(number * phase) for number, level in enumerate(harmonics, 1) if level))


def puff(rng: Chance, seconds: float, low: float, high: float, attack: float = 0.0005) -> Wave:
    return struck(noise(rng, seconds, low, high), attack)


def thud(seconds: float, pitch: float) -> Wave:
    """A drum skin, which starts sharp. Its overtones are what small loudspeakers can play of it."""
    time = clock(seconds)
    phase = 2 * np.pi * np.cumsum(pitch * (1 + 1.5 * np.exp(-14 * time / seconds))) / RATE
    return np.tanh(2 * struck(np.sin(phase), 0.002)) * 0.8


def ring(seconds: float, pitch: float, modes: Sequence[float] = (1, 1.59, 2.14, 2.92, 4.06)) -> Wave:
    """Something hard, a steel plate unless told. Its higher modes are fainter, and die sooner."""
    partials = (struck(tone(seconds / mode**0.7, pitch * mode), 0.0005) / mode for mode in modes)
    return mix(*partials) / 2


def grains(rng: Chance, seconds: float, count: int, low: float, high: float, size: float = 0.03) -> Wave:
    """A shower of small impacts, which thins and fades."""
    total = silence(seconds + size)
    for when, pitch in zip(rng.random(count) ** 1.5, np.geomspace(low, high, count), strict=True):
        grain = puff(rng, size, pitch * 0.8, pitch * 1.2) * rng.uniform(0.3, 1) * (1 - 0.9 * when)
        total[int(when * seconds * RATE) :][: len(grain)] += grain
    return total


def driven(wave: Wave, drive: float) -> Wave:
    """Overloaded, as the ear is by a bang: denser, for the same peak."""
    return np.tanh(wave * (drive / float(abs(wave).max())))


def echoed(rng: Chance, wave: Wave, seconds: float, wet: float) -> Wave:
    """In stereo, with a dull tail off distant walls that differs at each ear."""
    tails = np.stack([after(0.015, puff(rng, seconds, 160, 2400, attack=0.02)) for _ in range(2)])
    tails *= wet / np.linalg.norm(tails, axis=1, keepdims=True)
    tails[:, 0] = 1
    samples = len(wave) + tails.shape[1]
    size = -(-samples // 4096) * 4096
    return np.fft.irfft(np.fft.rfft(wave, size) * np.fft.rfft(tails, size), size)[:, :samples]
