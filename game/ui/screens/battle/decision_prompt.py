"""The prompt asks a person for a pending decision, such as the face of a die rolled on the table."""

from collections.abc import Callable
from itertools import takewhile

import pygame
from pygame import Event

from game.engine.commands import Answer, Command
from game.engine.decisions import Decision
from game.ui.hud.table_dice_prompt import face_of
from game.ui.shared.battle_viewport import BattleViewport
from game.ui.shared.match_runner import MatchRunner
from game.ui.toolkit.canvas import Canvas


class DecisionPrompt:
    def __init__(
        self, runner: MatchRunner, viewport: BattleViewport, submit: Callable[[Command], bool]
    ) -> None:
        self._runner, self._viewport, self._submit = runner, viewport, submit
        self._faces_entered: list[tuple[object, int]] = []
        """Each face, with the roll that it was for."""
        self._rolling_the_rest = False
        self._on_screen = False

    @property
    def _pending(self) -> Decision | None:
        view = self._runner.waiting_on_person
        return view.decision if view else None

    def _left_to_the_game(self, decision: Decision) -> bool:
        return self._rolling_the_rest and bool(decision.roller)

    def forget_faces(self) -> None:
        """Forget what was entered, as another player takes the screen."""
        self._faces_entered, self._on_screen = [], False

    def finish_command(self) -> None:
        self._faces_entered, self._rolling_the_rest = [], False

    def ask(self, decision: Decision, take_focus: bool) -> None:
        """Roll a die that the player has left to the game, or else wait for their answer."""
        layer = self._viewport.layer
        if self._left_to_the_game(decision):
            self._submit(Answer())
        elif take_focus and self._on_screen and not layer.focus:
            layer.focus_on("answer:", "answer:1")

    def answer(self, choice: int | None) -> None:
        if (decision := self._pending) and self._submit(Answer(choice)) and choice and decision.roller:
            self._faces_entered.append((_roll_of(decision), choice))

    def roll_the_rest(self) -> None:
        self._rolling_the_rest = True

    def handle(self, event: Event) -> bool:
        """Take a digit as a die's face, whatever its key is bound to, and return whether it was one."""
        decision = self._pending if event.type == pygame.KEYDOWN else None
        if decision and decision.roller and (face := face_of(getattr(event, "struck", 0))):
            self.answer(face)
            return True
        return False

    def panel(self) -> Canvas | None:
        """Return the prompt's panel, if there is anything to ask."""
        view = self._runner.waiting_on_person
        self._on_screen = False
        if view is None or (decision := view.decision) is None or self._left_to_the_game(decision):
            return None
        self._on_screen = True
        return self._viewport.hud.decision_prompt(view, decision, self._so_far(decision))

    def _so_far(self, decision: Decision) -> tuple[int, ...]:
        roll = _roll_of(decision)
        latest_first = takewhile(lambda entry: entry[0] == roll, reversed(self._faces_entered))
        return tuple(face for _, face in latest_first)[::-1]


def _roll_of(decision: Decision) -> object:
    return decision.roller, decision.purpose
