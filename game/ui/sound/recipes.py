"""This module says how each cue is synthesised, how loud it is and how often it may play."""

import zlib
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.ui.sound import impacts, interface_sounds, motion, score, weapons
from game.ui.sound.cues import Cue, Mood
from game.ui.sound.synth import SAMPLE_RATE, Rng, Wave, add_echo, band_gain, fade
from game.ui.sound.wind import wind

Samples: TypeAlias = NDArray[np.int16]
"""A finished sound has a left and a right sample in each row."""

_CEILING = 0.55
"""The mixer only adds, so this leaves room for what plays at the same time."""
_WIND_RMS = 0.008


class SoundRecipe(NamedTuple):
    make: Callable[[Rng], Wave]
    decibels: float
    variants: int = 1
    gap: float = 0.06
    """This many seconds must pass before it plays again."""
    echo: float = 0
    """Its echo lasts this many seconds."""
    music: bool = False
    """It is part of the score, and has that volume."""


class Piece(NamedTuple):
    make: Callable[[Rng], Wave]
    decibels: float
    fade_in: float
    """It takes this many seconds to come in."""
    loops: bool = False


RECIPES = {
    Cue.PRESS: SoundRecipe(interface_sounds.press, -35, 2, 0.03),
    Cue.REFUSE: SoundRecipe(interface_sounds.refuse, -29, gap=0.2),
    Cue.YOUR_TURN: SoundRecipe(interface_sounds.your_turn, -27, gap=0.3, echo=0.6),
    Cue.DICE: SoundRecipe(interface_sounds.dice, -31, 4, 0.15),
    Cue.STEP: SoundRecipe(motion.step, -35, 5, 0.12),
    Cue.RIG_STEP: SoundRecipe(motion.rig_step, -26, 3, 0.25, 0.3),
    Cue.WHEELS: SoundRecipe(motion.wheels, -31, 3, 0.19),
    Cue.HOVER: SoundRecipe(motion.hover, -31, 3, 0.19),
    Cue.JETS: SoundRecipe(motion.jets, -24, gap=0.5, echo=0.4),
    Cue.BURROW: SoundRecipe(motion.burrow, -30, 3, 0.25),
    Cue.CHIMERA: SoundRecipe(motion.chimera, -33, 5, 0.18),
    Cue.TREAD: SoundRecipe(motion.tread, -23, 2, 0.4, 0.6),
    Cue.PISTOL: SoundRecipe(weapons.pistol, -23, 3, echo=0.45),
    Cue.RIFLE: SoundRecipe(weapons.rifle, -20.5, 3, echo=0.8),
    Cue.SHOTGUN: SoundRecipe(weapons.shotgun, -19, 2, echo=0.7),
    Cue.AUTOMATIC: SoundRecipe(weapons.automatic, -25, 5, 0.025, 0.35),
    Cue.CANNON: SoundRecipe(weapons.cannon, -18, 2, 0.15, 1),
    Cue.SWING: SoundRecipe(weapons.swing, -27, 3),
    Cue.THROW: SoundRecipe(weapons.throw, -30, 2),
    Cue.ARMOUR: SoundRecipe(impacts.armour, -25, 4, echo=0.3),
    Cue.WOUND: SoundRecipe(impacts.wound, -25, 4),
    Cue.FALL: SoundRecipe(impacts.fall, -26, 2, 0.15),
    Cue.FRIENDLY_FIRE: SoundRecipe(interface_sounds.friendly_fire, -23, gap=0.7, echo=0.3),
    Cue.EXPLOSION: SoundRecipe(impacts.explosion, -16, 2, 0.2, 1),
    Cue.SMOKE: SoundRecipe(impacts.smoke, -28, gap=0.3),
    Cue.EMP: SoundRecipe(impacts.emp, -22, gap=0.3, echo=0.5),
    Cue.ACID: SoundRecipe(impacts.acid, -26, 2, 0.3),
    Cue.RUBBLE: SoundRecipe(impacts.rubble, -26, 2, 0.3, 0.4),
    Cue.DOOR: SoundRecipe(motion.door, -30, gap=0.2, echo=0.25),
    Cue.ALERT: SoundRecipe(interface_sounds.alert, -23, gap=0.9, echo=0.9),
    Cue.OBJECTIVE: SoundRecipe(interface_sounds.objective, -24, gap=0.4, echo=0.8),
    Cue.VICTORY: SoundRecipe(interface_sounds.victory, -21, gap=2, echo=1.2),
    Cue.DEFEAT: SoundRecipe(interface_sounds.defeat, -22, gap=2, echo=1.2),
    Cue.CASUALTY: SoundRecipe(score.casualty, -23, gap=3, echo=1.5, music=True),
}
PIECES = {
    Mood.CALM: Piece(score.calm, -29, 3, loops=True),
    Mood.CONTACT: Piece(score.contact, -27, 1.5, loops=True),
    Mood.VICTORY: Piece(score.victory, -25, 0.5),
    Mood.DEFEAT: Piece(score.defeat, -26, 0.5),
}


def synthesise(cue: Cue, variant: int) -> Samples:
    """Return a variant of a cue. The cue's name is the seed, so the samples are the same every time."""
    recipe = RECIPES[cue]
    rng = np.random.default_rng([zlib.crc32(cue.name.encode()), variant])
    dry = recipe.make(rng)
    wave = add_echo(rng, dry, recipe.echo, 0.2) if recipe.echo else np.stack([dry, dry])
    gain = min(10 ** (recipe.decibels / 20) / _loudness(wave.mean(axis=0)), _CEILING / abs(wave).max())
    return _to_samples(_trimmed(wave * gain))


def synthesise_piece(mood: Mood) -> Samples:
    piece = PIECES[mood]
    wave = piece.make(np.random.default_rng(zlib.crc32(mood.name.encode())))
    return _to_samples(wave * (10 ** (piece.decibels / 20) / _loudness(wave.mean(axis=0))))


def synthesise_wind() -> Samples:
    wave = wind(np.random.default_rng(0))
    return _to_samples(wave * (_WIND_RMS / wave.std()))


def _loudness(wave: Wave) -> float:
    """Return the RMS of the loudest tenth of a second, less the bass that the ear makes little of."""
    window = SAMPLE_RATE // 10
    size = (len(wave) // window + 2) * window
    energy = np.cumsum(np.fft.irfft(np.fft.rfft(wave, size) * band_gain(size, 120, 12_000)) ** 2)
    return float(np.sqrt(max(energy[window], (energy[window:] - energy[:-window]).max()) / window))


def _trimmed(wave: Wave) -> Wave:
    """Return a wave without the end that is too faint to hear, which would only hold a channel."""
    last = np.flatnonzero(abs(wave).max(axis=0) > 2e-4)[-1]
    return fade(wave[:, :last], 0.0001, 0.005)


def _to_samples(wave: Wave) -> Samples:
    return np.ascontiguousarray(np.rint(wave.T * 32767), dtype=np.int16)
