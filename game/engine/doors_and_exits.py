"""This module checks the use of doors and ways out, which work alike in every game."""

from game.engine.objective_progress import points_for_leaving
from game.engine.unit import Unit, with_carried_units
from game.engine.view import View
from game.grid.cells import Cell, Footprint, adjacent, distance
from game.grid.line_of_sight import sees
from rules.names import RuleError


def check_door(view: View, unit: Unit, cell: Cell) -> None:
    here, door = unit.footprint, Footprint(*cell)
    if cell not in view.terrain.doors or not (adjacent(here, door) and sees(view.terrain, here, door)):
        raise RuleError("No door within reach")
    if any(distance(each.footprint, door) == 0 and each.takes_room for each in view.units.values()):
        raise RuleError("Doorway taken")


def check_way_out(view: View, unit: Unit) -> None:
    exits = [row for row in view.objectives if row.side == view.side and row.objective.terms.leaving]
    here = [row for row in exits if row.objective.area and row.objective.area.touches(unit.footprint)]
    if not here:
        raise RuleError("Not at the way out")
    if not any(row.unlocked for row in here):
        raise RuleError("Another objective comes first")
    unmet = [row.objective for row in here if row.open]
    if not unmet:
        raise RuleError("Enough are out already")
    if unit.passenger:
        raise RuleError("Not at the wheel")
    if not any(
        points_for_leaving(each, with_carried_units(view.units, view.units[unit.mover])) for each in unmet
    ):
        raise RuleError(f"Not without {unmet[0].item or unmet[0].target or 'the fallen'}")
