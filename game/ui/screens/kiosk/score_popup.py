"""A popup shows a player what their battle scored, and lets them put their name to it."""

from collections.abc import Sequence
from datetime import date

import pygame
from msgspec.structs import replace

from game.content.kiosk_scores import Score
from game.match.match import Match
from game.match.outcome_text import describe_match_ending
from game.render.theme import HIGHLIGHT
from game.ui.screens.kiosk.scoreboard import DayScores, score_list
from game.ui.screens.kiosk.scoring import score_lines, scoring_side, why_unranked
from game.ui.toolkit.buttons import Button, Shortcut
from game.ui.toolkit.layer import MIDDLE
from game.ui.toolkit.layout import Column, Row, Spacer, Stack, Widget, Wrapper
from game.ui.toolkit.panels import PopupPanel
from game.ui.toolkit.style import LARGE, MUTED, STRONG, TIGHT, TITLE
from game.ui.toolkit.text import Paragraph, Text
from game.ui.toolkit.text_prompt import TextPrompt
from game.ui.toolkit.window import Popup, Window

WIDTH, HEIGHT, RESULT_WIDTH, COLUMN_GAP = 1000, 540, 488, 56


class ScorePopup(Popup):
    """The score goes on the board at once, as its owner may walk away."""

    def __init__(self, window: Window, board: DayScores, match: Match) -> None:
        super().__init__(window)
        self._board, self._lines, self._why_unranked = board, score_lines(match), why_unranked(match)
        self._ending = describe_match_ending(match)
        name, points = match.names(scoring_side(match)), sum(line.points for line in self._lines)
        self._score = Score(date.today(), name, match.config.setup.scenario.name, points)
        self._signed = False
        if not self._why_unranked:
            board.enter(self._score)

    def _ask_for_name(self) -> None:
        self.window.open(TextPrompt(self.window, "Your name", "", self._sign))

    def _sign(self, name: str) -> None:
        unsigned, self._score = self._score, replace(self._score, name=name or self._score.name)
        self._board.enter(self._score, unsigned)
        self.layer.focus, self._signed = None, self._signed or bool(name)

    def lay_out(self) -> None:
        self.layer.place(
            self.layer.build(self._panel, self._score, self._board.today(), self._signed), MIDDLE
        )

    def _panel(self, score: Score, best: Sequence[Score], signed: bool) -> Widget:
        place = best.index(score) if score in best else None
        lines = [
            Row([Text(label, size=22, grow=1), Text(f"{points:,}".replace("-", "−"), STRONG, size=22)])
            for label, points in self._lines
        ]
        total = [
            Text(f"{score.points:,}", TITLE, HIGHLIGHT, size=88, height=80),
            Text(self._ending, MUTED, size=22),
        ]
        result = [Column(total, 0), Column(lines, TIGHT, grow=1), self._footer(place is not None, signed)]
        board = Wrapper(score_list(best, place), grow=1) if best else Spacer()
        body = Row([Column(result, LARGE, width=RESULT_WIDTH), board], COLUMN_GAP)
        return PopupPanel("Your score", body, self.window.back, "Debrief", width=WIDTH, height=HEIGHT)

    def _footer(self, on_the_board: bool, signed: bool) -> Widget:
        if self._why_unranked or not on_the_board:
            note = self._why_unranked or "Not quite enough for today's board."
            close = Shortcut(pygame.K_RETURN, self.window.back, "back")
            return Stack([close, Paragraph(note, MUTED, size=20, max_lines=2)])
        if signed:
            return Button("On to the debrief", self.window.back, id="done", key=pygame.K_RETURN, primary=True)
        return Button("Put your name to it", self._ask_for_name, id="sign", key=pygame.K_RETURN, primary=True)
