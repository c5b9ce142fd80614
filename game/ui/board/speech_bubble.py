"""One spoken line at a time is shown beside its speaker, for some seconds of real time."""

from collections.abc import Iterable

from pygame import Surface

from game.engine.events import Event
from game.match.spoken_lines import Chatter, Occasion, Remark
from game.render.theme import INK, TEXT, Typeface, mix_colours
from game.ui.board.camera import Camera
from game.ui.board.label_placement import Labels, LastPlace, Rank
from game.ui.board.unit_sprites import UnitSprite
from game.ui.toolkit.layout import Row, render
from game.ui.toolkit.panels import Tint
from game.ui.toolkit.style import LABEL, MEDIUM, SMALL, TextStyle
from game.ui.toolkit.text import Text
from rules.caches import bounded_cache

SPEECH_SECONDS = 3.5
WORDS = TextStyle(18, Typeface.STRONG, INK)
LONGEST_NAME, LONGEST_LINE = 130, 340
MINOR = (Occasion.KILL, Occasion.HURT)
"""A line about one of these doesn't cut short a line about anything else."""


class SpeechBubble:
    def __init__(self, side: str | None, history: Iterable[Event]) -> None:
        self.remark: Remark | None = None
        self._chatter = Chatter(side, history)
        self._seconds_left, self._place = 0.0, LastPlace()

    def hear(self, event: Event) -> None:
        remark = self._chatter.hear(event)
        if self.remark and not self._chatter.can_speak(self.remark.speaker):
            self.remark = None
        if remark and not (self.remark and remark.occasion in MINOR and self.remark.occasion not in MINOR):
            self.remark, self._seconds_left, self._place = remark, SPEECH_SECONDS, LastPlace()

    def update(self, seconds: float) -> None:
        self._seconds_left -= seconds
        if self._seconds_left <= 0:
            self.remark = None

    def label(self, labels: Labels, camera: Camera, sprites: dict[int, UnitSprite]) -> None:
        """Ask for a place beside the speaker, or beside whatever they are shut inside."""
        if self.remark is None or (speaker := sprites.get(self.remark.speaker)) is None:
            return
        shown = (
            sprites.get(speaker.aboard.carrier, speaker) if speaker.aboard and speaker.shut_in else speaker
        )
        name = speaker.identity.callsign or speaker.identity.name
        bubble = _painted(name, self.remark.text, speaker.own_colour, labels.scale)
        labels.place(bubble, shown.box(camera, labels.scale), rank=Rank.SPEECH, last=self._place)


@bounded_cache(4)
def _painted(name: str, text: str, colour: str, scale: float) -> Surface:
    speaker = Text(name, LABEL, mix_colours(colour, INK, 0.6), max_width=LONGEST_NAME)
    words = Row([speaker, Text(f"“{text}”", WORDS, max_width=LONGEST_LINE)], gap=SMALL)
    bubble = Tint(words, padding=(MEDIUM, 3), fill=TEXT, radius=14)
    return render(scale, Tint(bubble, padding=2, fill=INK, radius=16)).surface
