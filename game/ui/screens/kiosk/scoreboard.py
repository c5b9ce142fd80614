"""The best of the day, and a player's own result."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date
from functools import reduce

import pygame
from msgspec.structs import replace

from game.content.scores import PLACES, Score, best_of, read_scores, update_scores
from game.files.reading import BadInput
from game.match.match import Match
from game.match.outcome_text import describe_match_ending
from game.render.theme import CHOICE, PADDING, SECONDARY, TEXT, Typeface
from game.ui.screens.kiosk.scoring import earnings, scorer, unranked
from game.ui.toolkit import widgets
from game.ui.toolkit.canvas import RIGHT, Canvas, wrap
from game.ui.toolkit.layer import MIDDLE
from game.ui.toolkit.text_prompt import TextPrompt
from game.ui.toolkit.widgets import HEAD, INSET
from game.ui.toolkit.window import Popup, Window

WIDTH, LINE = 336, 46
SHEET, COLUMN = 1000, 520
HEIGHT = HEAD + 40 + LINE * PLACES + INSET + 8


class DayScores:
    """The scores, which another kiosk may be adding to as well."""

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
                lambda stored: reduce(lambda s, step: step(s), self._unwritten, stored)
            )
        except BadInput as error:
            self._window.show_error(error)
        else:
            self._unwritten.clear()


def _replaced(scores: tuple[Score, ...], old: Score | None, *new: Score) -> tuple[Score, ...]:
    """Put `new` where the last such `old` is, or at the end if there is none."""
    index = max((index for index, each in enumerate(scores) if each == old), default=len(scores))
    return *scores[:index], *new, *scores[index + 1 :]


class ScorePopup(Popup):
    """The score goes on the board at once, as its owner may walk away."""

    def __init__(self, window: Window, board: DayScores, match: Match) -> None:
        super().__init__(window)
        self._board, self._lines, self._note = board, earnings(match), unranked(match)
        self._reason = describe_match_ending(match)
        points = sum(points for _, points in self._lines)
        self._score = Score(
            date.today(), match.names(scorer(match)), match.config.setup.scenario.name, points
        )
        self._signed = False
        if not self._note:
            board.enter(self._score)

    def press(self, id: str) -> None:
        if id == "sign":
            self.window.open(TextPrompt(self.window, "Your name", "", self._sign))
        else:
            self.window.back()

    def _sign(self, name: str) -> None:
        unsigned, self._score = self._score, replace(self._score, name=name or self._score.name)
        self._board.enter(self._score, unsigned)
        self.layer.focus, self._signed = None, self._signed or bool(name)

    def lay_out(self) -> None:
        best = self._board.today()
        place = next((index for index, each in enumerate(best) if each == self._score), None)
        note = self._note or "Not quite enough for today's board." * (place is None)
        self.layer.place(
            self.layer.paint(_paint_result, self._reason, self._lines, note, best, place, self._signed),
            MIDDLE,
        )


def _paint_result(
    scale: float,
    reason: str,
    lines: Sequence[tuple[str, int]],
    note: str,
    best: Sequence[Score],
    place: int | None,
    signed: bool,
) -> Canvas:
    canvas = widgets.sheet(scale, "Your score", SHEET, HEIGHT, "Debrief")
    canvas.text(f"{sum(points for _, points in lines):,}", INSET, HEAD + 66, 88, CHOICE, Typeface.DISPLAY)
    canvas.text(reason, INSET, HEAD + 104, 22, SECONDARY, room=COLUMN - INSET)
    for index, (label, points) in enumerate(lines):
        y = HEAD + 150 + 33 * index
        canvas.text(label, INSET, y, 22)
        canvas.text(f"{points:,}".replace("-", "−"), COLUMN, y, 22, TEXT, Typeface.STRONG, RIGHT)
    box = INSET, HEIGHT - INSET - 48, COLUMN - INSET, 48
    if note:
        canvas.lines(wrap(scale, note, box[2], 20, 2), INSET, box[1] + 20, 20, SECONDARY)
        canvas.hotspot("back", (0, 0, 0, 0), (pygame.K_RETURN,))
    elif signed:
        canvas.button("done", "On to the debrief", box, pygame.K_RETURN, primary=True)
    else:
        canvas.button("sign", "Put your name to it", box, pygame.K_RETURN, primary=True)
    if best:
        _list(canvas, best, COLUMN + 56, HEAD, SHEET - INSET - COLUMN - 56, place)
    return canvas


def paint_board(scale: float, best: Sequence[Score]) -> Canvas:
    canvas = Canvas(scale, WIDTH, 50 + LINE * len(best))
    canvas.plate(accent=CHOICE)
    _list(canvas, best, PADDING, 4, WIDTH - 2 * PADDING, None)
    return canvas


def _list(canvas: Canvas, best: Sequence[Score], x: float, top: float, width: float, lit: int | None) -> None:
    canvas.label("Best of the day", x, top + 26, CHOICE)
    for index, score in enumerate(best):
        y, colour = top + 38 + LINE * index, CHOICE if index == lit else TEXT
        canvas.rule(x, y, width)
        if index == lit:
            canvas.fill((x - 10, y + 4, 4, LINE - 8), CHOICE)
        canvas.text(str(index + 1), x, y + 32, 26, SECONDARY, Typeface.DISPLAY)
        canvas.text(score.name, x + 28, y + 22, 22, colour, Typeface.HEADING, room=width - 110)
        canvas.text(score.scenario, x + 28, y + 40, 16, SECONDARY, room=width - 110)
        canvas.text(f"{score.points:,}", x + width, y + 32, 26, colour, Typeface.DISPLAY, RIGHT, room=76)
