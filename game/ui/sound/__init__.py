"""This package synthesises every sound: `cues` chooses what to play, and a `Speaker` plays it."""

from game.ui.sound.cues import Cue as Cue, Mood as Mood
from game.ui.sound.speaker import Speaker as Speaker
