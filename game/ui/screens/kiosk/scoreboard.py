"""The scoreboard holds and shows the best scores of the day."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date
from functools import reduce

from game.content.kiosk_scores import Score, best_of, read_scores, update_scores
from game.files.reading import BadInput
from game.render.theme import HIGHLIGHT, PADDING, SECONDARY, TEXT
from game.ui.toolkit.canvas import CENTRE
from game.ui.toolkit.layout import Column, Row, Spacer, Widget
from game.ui.toolkit.panels import Panel, Tint
from game.ui.toolkit.pictures import Divider
from game.ui.toolkit.style import NAME, NOTE, SMALL, SUBHEADING, TIGHT
from game.ui.toolkit.text import Section, Text
from game.ui.toolkit.window import Window

WIDTH, LINE_HEIGHT = 336, 45


class DayScores:
    """This keeps the scores in step with their file, which another kiosk may be adding to as well."""

    def __init__(self, window: Window) -> None:
        self._window = window
        self._scores: tuple[Score, ...] = ()
        self._unwritten: list[Callable[[tuple[Score, ...]], tuple[Score, ...]]] = []
        """The changes that are on show, but that the file has yet to take."""
        try:
            self._scores = read_scores()
        except BadInput as error:
            window.show_error(error)

    def today(self) -> list[Score]:
        return best_of(self._scores, date.today())

    def refresh(self) -> None:
        if self._unwritten:
            self._write()
        else:
            with suppress(BadInput):
                self._scores = read_scores()

    def enter(self, score: Score, in_place_of: Score | None = None) -> None:
        self._change(lambda scores: _replaced(scores, in_place_of, score))

    def strike(self, score: Score) -> None:
        self._change(lambda scores: _replaced(scores, score))

    def reset(self) -> None:
        today = date.today()
        self._change(lambda scores: tuple(each for each in scores if each.day != today))

    def _change(self, change: Callable[[tuple[Score, ...]], tuple[Score, ...]]) -> None:
        self._scores = change(self._scores)
        self._unwritten.append(change)
        self._write()

    def _write(self) -> None:
        try:
            self._scores = update_scores(
                lambda stored: reduce(lambda scores, change: change(scores), self._unwritten, stored)
            )
        except BadInput as error:
            self._window.show_error(error)
        else:
            self._unwritten.clear()


def _replaced(scores: tuple[Score, ...], old: Score | None, *new: Score) -> tuple[Score, ...]:
    """Return the scores with `new` where the last such `old` is, or at the end if there is none."""
    index = max((index for index, each in enumerate(scores) if each == old), default=len(scores))
    return *scores[:index], *new, *scores[index + 1 :]


def scoreboard_panel(best: Sequence[Score]) -> Widget:
    return Panel(score_list(best), (PADDING, PADDING, PADDING, SMALL), accent=HIGHLIGHT, width=WIDTH)


def score_list(best: Sequence[Score], marked: int | None = None) -> Widget:
    lines = [_line(index + 1, score, index == marked) for index, score in enumerate(best)]
    return Section("Best of the day", [Column(lines, 0)])


def _line(place: int, score: Score, marked: bool) -> Widget:
    colour = HIGHLIGHT if marked else TEXT
    words = [Text(score.name, SUBHEADING, colour, height=22), Text(score.scenario, NOTE, height=18)]
    cells = [
        Tint(Spacer(), fill=HIGHLIGHT, radius=0, width=TIGHT, height=LINE_HEIGHT - SMALL) if marked else None,
        Text(str(place), NAME, SECONDARY, size=26, width=22),
        Column(words, 0, justify=CENTRE, grow=1),
        Text(f"{score.points:,}", NAME, colour, size=26, max_width=76),
    ]
    return Column([Divider(), Row(cells, 6, height=LINE_HEIGHT)], 0)
