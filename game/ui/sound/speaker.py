"""Plays cues through the mixer."""

import math
import random
from contextlib import suppress
from threading import Lock
from time import monotonic

import pygame
from pygame.mixer import Channel, Sound

from game.ui.sound.cues import Cue
from game.ui.sound.recipes import RECIPES
from game.ui.sound.sound_cache import open_bank
from game.ui.sound.synth import RATE

VOICES = 16
"""The cues that can sound at once. The wind has the channel after theirs."""


class Speaker:
    """Owns the mixer. With no audio device, or once closed, it does nothing. It starts without wind."""

    def __init__(self) -> None:
        self._effects, self._ambience = 1.0, 0.0
        self._sounds: dict[Cue, list[Sound]] = {}
        self._rests_until: dict[Cue, float] = {}
        self._ends = [0.0] * VOICES
        self._crowd, self._latest = 0.0, -math.inf
        self._shuffler = random.Random(0)
        self._wind: Sound | None = None
        # The thread that makes the wind also starts it.
        self._lock = Lock()
        self._open = _open_mixer()
        if self._open:
            self._bank = open_bank()
            self._bank.wind.add_done_callback(lambda _: self._blow())

    def set_volumes(self, master: float, effects: float, ambience: float) -> None:
        """Each is from 0 to 1, and reaches what is already playing."""
        self._effects, self._ambience = (_share(master) * _share(each) for each in (effects, ambience))
        with suppress(pygame.error):
            for sounds in self._sounds.values():
                for sound in sounds:
                    sound.set_volume(self._effects)
        self._blow()

    def play(self, cue: Cue, pan: float = 0) -> None:
        """Pans from -1, the left, to 1. A cue is skipped if it isn't made yet, or has only just played."""
        now = monotonic()
        if not (self._open and self._effects and self._bank.takes[cue].done()):
            return
        if now < self._rests_until.get(cue, now):
            return
        self._rests_until[cue] = now + RECIPES[cue].gap
        gain = self._room(now)
        # A free voice if there is one, or else the one with least left to lose.
        voice = self._ends.index(min(self._ends))
        with suppress(pygame.error):
            channel, sound = Channel(voice), self._variant(cue)
            channel.play(sound)
            channel.set_volume(gain * _side(pan), gain * _side(-pan))
            self._ends[voice] = now + sound.get_length()

    def close(self) -> None:
        with self._lock:
            if self._open:
                self._open, self._wind, self._sounds = False, None, {}
                pygame.mixer.quit()

    def _room(self, now: float) -> float:
        """The gain of a new cue. Past three in a tenth of a second they share a level, so as not to clip."""
        self._crowd = 1 + self._crowd * math.exp((self._latest - now) / 0.1)
        self._latest = now
        return min(1.0, math.sqrt(3 / self._crowd))

    def _variant(self, cue: Cue) -> Sound:
        """Never the same one twice running."""
        if cue not in self._sounds:
            self._sounds[cue] = [Sound(buffer=take.data) for take in self._bank.takes[cue].result()]
        sounds = self._sounds[cue]
        sounds.append(sounds.pop(self._shuffler.randrange(max(1, len(sounds) - 1))))
        sounds[-1].set_volume(self._effects)
        return sounds[-1]

    def _blow(self) -> None:
        with self._lock, suppress(pygame.error):
            if not (self._open and self._bank.wind.done()):
                return
            channel = Channel(VOICES)
            self._wind = self._wind or Sound(buffer=self._bank.wind.result().data)
            self._wind.set_volume(self._ambience)
            if not self._ambience:
                channel.stop()
            elif not channel.get_busy():
                channel.play(self._wind, loops=-1, fade_ms=400)


def _open_mixer() -> bool:
    try:
        # One that is already open would keep its own format, and misread the samples.
        pygame.mixer.quit()
        pygame.mixer.init(RATE, -16, 2, 512, allowedchanges=0)
    except pygame.error:
        return False
    pygame.mixer.set_num_channels(VOICES + 1)
    return True


def _share(value: float) -> float:
    return min(1.0, max(0.0, value))


def _side(away: float) -> float:
    """The gain at one ear of a sound panned this far towards the other. Neither ear is ever left out."""
    return math.cos(1.3 * _share(away))
