"""This module checks whether an organiser's edit can be made."""

from game.engine.commands import IllegalCommand
from game.engine.organiser_edits import CallTime, Edit, Enlist, Heal, Relocate
from game.engine.scenario import MAX_UNITS, Force, Setup
from game.engine.view import View
from rules.rulebook import Rulebook, UnitDefinition


def addable_units(setup: Setup, book: Rulebook) -> dict[str, UnitDefinition]:
    """Return the scenario's own units, and then those that are ready-made."""
    own: dict[str, UnitDefinition] = {**setup.sheets, **setup.profiles}
    return own | {id: each for id, each in book.units.items() if id not in own}


def check_edit(setup: Setup, view: View, edit: Edit) -> None:
    """Raise IllegalCommand if an edit can't be made."""
    if view.outcome:
        raise IllegalCommand("The battle is over")
    if isinstance(edit, CallTime):
        return
    if view.deploying:
        raise IllegalCommand("The battle has not begun")
    if isinstance(edit, Enlist):
        units = addable_units(setup, view.book)
        if edit.unit not in units or all(side.id != edit.side for side in view.scenario.sides):
            raise IllegalCommand("There is no such unit or side")
        if len(view.units) >= MAX_UNITS:
            raise IllegalCommand("The field is full")
        view.check_room(Force(edit.unit, edit.at).footprint(view.book, units[edit.unit]))
    elif edit.unit not in view.units:
        raise IllegalCommand("There is no such unit")
    elif isinstance(edit, Heal):
        if view.units[edit.unit].dead:
            raise IllegalCommand("It is beyond healing: add another")
    elif (unit := view.units[edit.unit]).aboard:
        raise IllegalCommand("It goes with whatever carries it")
    elif isinstance(edit, Relocate):
        if unit.dead:
            raise IllegalCommand("The dead stay where they fell")
        view.check_room(unit.footprint.at(edit.to), unit)
