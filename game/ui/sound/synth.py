"""This module holds the parts that sounds are built from, with times in seconds and pitches in hertz."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

SAMPLE_RATE = 48_000
Wave: TypeAlias = NDArray[np.float64]
"""A wave has its samples along the last axis. A stereo wave has two rows."""
Rng: TypeAlias = np.random.Generator


def sample_times(seconds: float) -> Wave:
    return np.arange(round(seconds * SAMPLE_RATE), dtype=np.float64) / SAMPLE_RATE


def silence(seconds: float) -> Wave:
    return np.zeros(round(seconds * SAMPLE_RATE))


def delay(seconds: float, wave: Wave) -> Wave:
    return np.concatenate([silence(seconds), wave])


def mix(*layers: Wave) -> Wave:
    total = np.zeros(max(map(len, layers)))
    for layer in layers:
        total[: len(layer)] += layer
    return total


def jitter(rng: Rng, value: float, spread: float = 0.07) -> float:
    return value * rng.uniform(1 - spread, 1 + spread)


def fade(wave: Wave, rise: float, fall: float) -> Wave:
    """Ease a wave in from silence and out to it, so that neither end clicks."""
    shaped = wave.copy()
    for end, seconds in ((shaped, rise), (shaped[..., ::-1], fall)):
        ramp = np.sin(np.pi / 2 * sample_times(seconds) / seconds) ** 2
        end[..., : len(ramp)] *= ramp
    return shaped


def decay(wave: Wave, attack: float = 0.001) -> Wave:
    """Make a wave die away over its length, as anything does that is hit once."""
    return fade(wave * np.exp(np.linspace(0, -6, len(wave))), attack, len(wave) / SAMPLE_RATE / 5)


def swell(wave: Wave, peak: float = 0.5) -> Wave:
    """Make a wave rise for the share `peak` of its length, and fall for the rest."""
    seconds = len(wave) / SAMPLE_RATE
    return fade(wave, seconds * peak, seconds * (1 - peak))


def band_gain(samples: int, low: float, high: float) -> Wave:
    """Return the gain at each pitch of a spectrum, falling 12 dB an octave below the band and 18 above."""
    pitch = np.fft.rfftfreq(samples, 1 / SAMPLE_RATE)
    under, over = (pitch / low) ** 2, (pitch / high) ** 2
    gain: Wave = under / np.sqrt((1 + under * under) * (1 + over * over * over))
    return gain


def noise(rng: Rng, seconds: float, low: float, high: float) -> Wave:
    """Return a band of noise whose RMS is a half. It is filtered in a circle, so it loops without a seam."""
    samples = round(seconds * SAMPLE_RATE)
    gain = band_gain(samples, low, high)
    phase = rng.random(len(gain), dtype=np.float32) * (2 * np.pi)
    wave = np.fft.irfft(gain * (np.cos(phase) + 1j * np.sin(phase)), samples)
    return wave / (2 * float(wave.std()))


def sweep(rng: Rng, seconds: float, *pitches: float) -> Wave:
    """Return noise that slides from each pitch to the next."""
    place = sample_times(seconds) / seconds * (len(pitches) - 1)
    shares = (np.sqrt(np.maximum(0, 1 - abs(place - index))) for index in range(len(pitches)))
    bands = (noise(rng, seconds, pitch * 0.8, pitch * 1.25) for pitch in pitches)
    return mix(*map(np.multiply, shares, bands))


def flutter(rng: Rng, wave: Wave, rate: float, depth: float = 0.8) -> Wave:
    """Make a wave flutter unevenly, up to about `rate` times a second."""
    return wave * (1 + depth * np.tanh(2 * noise(rng, len(wave) / SAMPLE_RATE, rate / 4, rate)))


def tone(seconds: float, pitch: float, to: float | None = None, harmonics: Sequence[float] = (1,)) -> Wave:
    phase = (
        2 * np.pi * np.cumsum(np.geomspace(pitch, to or pitch, round(seconds * SAMPLE_RATE))) / SAMPLE_RATE
    )
    return mix(*(level * np.sin(number * phase) for number, level in enumerate(harmonics, 1) if level))


def noise_burst(rng: Rng, seconds: float, low: float, high: float, attack: float = 0.0005) -> Wave:
    return decay(noise(rng, seconds, low, high), attack)


def thud(seconds: float, pitch: float) -> Wave:
    """Return a drum beat, which starts sharp. Its overtones are what small loudspeakers can play of it."""
    time = sample_times(seconds)
    phase = 2 * np.pi * np.cumsum(pitch * (1 + 1.5 * np.exp(-14 * time / seconds))) / SAMPLE_RATE
    return np.tanh(2 * decay(np.sin(phase), 0.002)) * 0.8


def ring(seconds: float, pitch: float, modes: Sequence[float] = (1, 1.59, 2.14, 2.92, 4.06)) -> Wave:
    """Return something hard being hit, by default a steel plate. Higher modes are fainter, and die sooner."""
    partials = (decay(tone(seconds / mode**0.7, pitch * mode), 0.0005) / mode for mode in modes)
    return mix(*partials) / 2


def grains(rng: Rng, seconds: float, count: int, low: float, high: float, size: float = 0.03) -> Wave:
    """Return a shower of small impacts, which thins and fades."""
    total = silence(seconds + size)
    for when, pitch in zip(rng.random(count) ** 1.5, np.geomspace(low, high, count), strict=True):
        grain = noise_burst(rng, size, pitch * 0.8, pitch * 1.2) * rng.uniform(0.3, 1) * (1 - 0.9 * when)
        total[int(when * seconds * SAMPLE_RATE) :][: len(grain)] += grain
    return total


def overdrive(wave: Wave, drive: float) -> Wave:
    """Overload a wave, as the ear is by a bang, so that it is denser for the same peak."""
    return np.tanh(wave * (drive / float(abs(wave).max())))


def add_echo(rng: Rng, wave: Wave, seconds: float, wet: float) -> Wave:
    """Return a wave in stereo, with a dull tail off distant walls that differs at each ear."""
    tails = np.stack([delay(0.015, noise_burst(rng, seconds, 160, 2400, attack=0.02)) for _ in range(2)])
    tails *= wet / np.linalg.norm(tails, axis=1, keepdims=True)
    tails[:, 0] = 1
    samples = len(wave) + tails.shape[1]
    # A transform is slow if its size has a large prime factor.
    step = max(4096, 1 << samples.bit_length() - 5)
    size = -(-samples // step) * step
    return np.fft.irfft(np.fft.rfft(wave, size) * np.fft.rfft(tails, size), size)[:, :samples]
