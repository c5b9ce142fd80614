"""This module rolls a unit's check in the open, and reports it."""

from game.aegis.context import AegisContext
from game.aegis.events import Checked
from rules.aegis.actions.checks import Check, Roll


def roll_check(context: AegisContext, id: int, check: Check) -> Roll:
    roll = check.roll(context.dice.for_unit(id))
    context.log.emit(Checked(id, check.purpose, roll, check.chance, check), id)
    return roll
