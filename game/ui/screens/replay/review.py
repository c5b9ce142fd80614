"""A review is a replay that opens over the debrief, from the start or at a turning point."""

from functools import partial

from game.content.replays import Replay
from game.match.turning_points import TurningPoint
from game.render.theme import HIGHLIGHT
from game.ui.screens.replay.screen import ReplayScreen
from game.ui.toolkit.buttons import SmallButton
from game.ui.toolkit.canvas import CENTRE
from game.ui.toolkit.layout import Column, Row, Widget
from game.ui.toolkit.style import LABEL, MEDIUM, STRONG
from game.ui.toolkit.text import Paragraph, Text
from game.ui.toolkit.window import Popup, Window


class ReviewScreen(ReplayScreen, Popup):
    """It opens as a popup does, so that the debrief beneath is not made, scored and recorded again."""

    def __init__(self, window: Window, replay: Replay, moment: TurningPoint | None = None) -> None:
        super().__init__(window, replay)
        self._moment = moment
        if moment:
            self.playback.show_moment(moment)

    def leave(self) -> None:
        self.window.back()

    def caption(self) -> Widget | None:
        if (moment := self._moment) is None:
            return None
        words = [
            Text(f"Turning point · round {moment.when.round}", LABEL, HIGHLIGHT),
            Paragraph(moment.sentence, STRONG, max_lines=2),
        ]
        again = SmallButton("Watch again", partial(self.playback.show_moment, moment), id="moment")
        return Row([Column(words, 0, grow=1), again], MEDIUM, align=CENTRE)
