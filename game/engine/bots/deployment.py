"""This module places a bot's units in its deployment zone."""

from game.engine.commands import Command, Place, Ready
from game.engine.view import View
from game.grid.line_of_sight import sheltered
from rules.dice import Dice

TRIES = 12


def deploy(view: View, placed: list[int], dice: Dice) -> Command:
    """Place each unit once, where its enemy can't foresee, and by cover if a few tries find any."""
    zone = view.scenario.side(view.deploying[0]).zone
    assert zone is not None
    cells = list(zone.cells())
    for unit in view.allies:
        if unit.id not in placed and not (unit.aboard or unit.home):
            placed.append(unit.id)
            tries = [Place(unit.id, cells[dice.roll(len(cells), "Place") - 1]) for _ in range(TRIES)]
            if legal := [each for each in tries if not view.objection(each)]:
                return max(legal, key=lambda each: sheltered(view.terrain, unit.footprint.at(each.to)))
    return Ready()
