"""This module plays cues through the mixer."""

import math
import random
from contextlib import suppress
from threading import Lock
from time import monotonic

import pygame
from pygame.mixer import Channel, Sound

from game.ui.sound.cues import Cue, Mood
from game.ui.sound.recipes import RECIPES
from game.ui.sound.score_player import ScorePlayer
from game.ui.sound.sound_cache import load_sounds
from game.ui.sound.synth import SAMPLE_RATE

VOICES = 16
"""This many cues can sound at once. The wind has the channel after theirs, and the score those after that."""


class Speaker:
    """This owns the mixer. With no audio device, or once closed, it does nothing. It starts without wind."""

    def __init__(self) -> None:
        self._effects, self._ambience = 1.0, 0.0
        self._sounds: dict[Cue, list[Sound]] = {}
        self._next_allowed: dict[Cue, float] = {}
        self._ends = [0.0] * VOICES
        self._recent_cues, self._latest = 0.0, -math.inf
        self._rng = random.Random(0)
        self._wind: Sound | None = None
        self._score = ScorePlayer(VOICES + 1)
        # The thread that makes the wind also starts it.
        self._lock = Lock()
        self._open = _open_mixer()
        if self._open:
            self._cache = load_sounds()
            self._cache.wind.add_done_callback(lambda _: self._update_wind())

    def set_volumes(self, master: float, effects: float, ambience: float, music: float = 0) -> None:
        """Set the volumes, each from 0 to 1. They also apply to what is already playing."""
        self._effects, self._ambience, self._score.volume = (
            _clamp(master) * _clamp(each) for each in (effects, ambience, music)
        )
        with suppress(pygame.error):
            for cue, sounds in self._sounds.items():
                for sound in sounds:
                    sound.set_volume(self._volume_of(cue))
        self._update_wind()

    def play(self, cue: Cue, pan: float = 0) -> None:
        """Play a cue, panned from -1 (left) to 1. It is skipped if it isn't made yet, or has just played."""
        now = monotonic()
        if not (self._open and self._volume_of(cue) and self._cache.variants[cue].done()):
            return
        if now < self._next_allowed.get(cue, now):
            return
        self._next_allowed[cue] = now + RECIPES[cue].gap
        gain = self._crowding_gain(now)
        # A free voice if there is one, or else the one with least left to lose.
        voice = self._ends.index(min(self._ends))
        with suppress(pygame.error):
            channel, sound = Channel(voice), self._next_variant(cue)
            channel.play(sound)
            channel.set_volume(gain * _pan_gain(pan), gain * _pan_gain(-pan))
            self._ends[voice] = now + sound.get_length()
            if RECIPES[cue].music:
                self._score.duck(RECIPES[cue].gap)

    def update_score(self, mood: Mood | None, seconds: float) -> None:
        """Fade a frame's worth toward a mood, or with None toward silence."""
        if self._open:
            with suppress(pygame.error):
                self._score.update(mood, seconds)

    def close(self) -> None:
        with self._lock:
            if self._open:
                self._open, self._wind, self._sounds = False, None, {}
                self._score = ScorePlayer(VOICES + 1)
                pygame.mixer.quit()

    def _volume_of(self, cue: Cue) -> float:
        return self._score.volume if RECIPES[cue].music else self._effects

    def _crowding_gain(self, now: float) -> float:
        """Count a new cue and return its gain.

        Past three in a tenth of a second they share a level, so as not to clip.
        """
        self._recent_cues = 1 + self._recent_cues * math.exp((self._latest - now) / 0.1)
        self._latest = now
        return min(1.0, math.sqrt(3 / self._recent_cues))

    def _next_variant(self, cue: Cue) -> Sound:
        """Return a variant of a cue, never the same one twice running."""
        if cue not in self._sounds:
            self._sounds[cue] = [Sound(buffer=samples.data) for samples in self._cache.variants[cue].result()]
        sounds = self._sounds[cue]
        sounds.append(sounds.pop(self._rng.randrange(max(1, len(sounds) - 1))))
        sounds[-1].set_volume(self._volume_of(cue))
        return sounds[-1]

    def _update_wind(self) -> None:
        with self._lock, suppress(pygame.error):
            if not (self._open and self._cache.wind.done()):
                return
            channel = Channel(VOICES)
            self._wind = self._wind or Sound(buffer=self._cache.wind.result().data)
            self._wind.set_volume(self._ambience)
            if not self._ambience:
                channel.stop()
            elif not channel.get_busy():
                channel.play(self._wind, loops=-1, fade_ms=400)


def _open_mixer() -> bool:
    try:
        # One that is already open would keep its own format, and misread the samples.
        pygame.mixer.quit()
        pygame.mixer.init(SAMPLE_RATE, -16, 2, 512, allowedchanges=0)
    except pygame.error:
        return False
    pygame.mixer.set_num_channels(VOICES + 1 + len(Mood))
    return True


def _clamp(value: float) -> float:
    return min(1.0, max(0.0, value))


def _pan_gain(away: float) -> float:
    """Return the gain at one ear of a sound panned this far towards the other. Neither ear is ever silent."""
    return math.cos(1.3 * _clamp(away))
