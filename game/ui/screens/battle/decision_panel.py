"""The panel for a pending decision, and the dice that have been typed in for one command."""

from itertools import takewhile

from game.engine.decisions import Decision
from game.engine.view import View
from game.ui.hud.decision_prompts import paint_dilemma, paint_offer
from game.ui.hud.table_dice_prompt import paint_dice
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.layer import PanelLayer


class Questions:
    def __init__(self) -> None:
        self.entered: list[tuple[object, int]] = []
        """Each face, with the roll that it was for."""
        self.rolling_rest = False

    def waives(self, asked: Decision) -> bool:
        """Whether it is a die that the player has left to the game."""
        return self.rolling_rest and bool(asked.roller)

    def note(self, asked: Decision, face: int) -> None:
        if asked.roller:
            self.entered.append((_roll_of(asked), face))

    def paint(self, layer: PanelLayer, view: View | None) -> Canvas | None:
        if view is None or (asked := view.decision) is None or self.waives(asked):
            return None
        if asked.offer:
            return layer.paint(paint_offer, asked)
        if asked.dilemma:
            return layer.paint(paint_dilemma, asked)
        roller, roll = view.units.get(asked.roller or 0), _roll_of(asked)
        so_far = tuple(face for _, face in takewhile(lambda pair: pair[0] == roll, self.entered[::-1]))
        return layer.paint(paint_dice, asked, roller.name if roller else "Your side", so_far[::-1])


def _roll_of(asked: Decision) -> object:
    return asked.roller, asked.purpose
