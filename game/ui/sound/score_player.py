"""This module plays the score, and fades from one mood to the next."""

from pygame.mixer import Channel, Sound

from game.ui.sound.cues import Mood
from game.ui.sound.recipes import PIECES
from game.ui.sound.sound_cache import load_piece

FADE_OUT_SECONDS = 2.5
LONGEST_STEP = 0.05
"""A long frame counts as only this many seconds, so that no level jumps."""
DUCKED = 0.35
"""The score sinks to this level under its phrase for a fall."""


class ScorePlayer:
    """Each mood has a channel of its own, so that two can sound while one fades into the other."""

    def __init__(self, first_channel: int) -> None:
        self.volume = 0.0
        self._channels = {mood: first_channel + index for index, mood in enumerate(Mood)}
        self._sounds: dict[Mood, Sound] = {}
        self._levels: dict[Mood, float] = {}
        """These moods have been started, and have not yet faded out."""
        self._ducked_for = 0.0

    def duck(self, seconds: float) -> None:
        self._ducked_for = seconds

    def update(self, wanted: Mood | None, seconds: float) -> None:
        """Move each level a frame's worth toward the wanted mood, or silence. Raise pygame.error."""
        seconds, wanted = min(seconds, LONGEST_STEP), wanted if self.volume else None
        self._ducked_for -= seconds
        if wanted and wanted not in self._levels and load_piece(wanted).done():
            self._start(wanted)
        for mood, level in list(self._levels.items()):
            goal = 0 if mood is not wanted else DUCKED if self._ducked_for > 0 else 1
            lowest, highest = level - seconds / FADE_OUT_SECONDS, level + seconds / PIECES[mood].fade_in
            self._levels[mood] = level = min(max(goal, lowest), highest)
            channel = Channel(self._channels[mood])
            channel.set_volume(level * self.volume)
            if not (level or goal):
                channel.stop()
                del self._levels[mood]

    def _start(self, mood: Mood) -> None:
        if mood not in self._sounds:
            self._sounds[mood] = Sound(buffer=load_piece(mood).result().data)
        # Playing puts a channel back to full volume, so the sound is muted until that is undone.
        sound, channel = self._sounds[mood], Channel(self._channels[mood])
        sound.set_volume(0)
        channel.play(sound, loops=-1 if PIECES[mood].loops else 0)
        channel.set_volume(0)
        sound.set_volume(1)
        self._levels[mood] = 0
        if mood is Mood.CALM:
            load_piece(Mood.CONTACT)
