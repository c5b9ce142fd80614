"""Actions that roll nothing."""

from game.battle.commands import Extract, WorkDoor
from game.battle.components import Doors
from game.battle.events import Acted, Extracted
from game.battle.moments import Moment, Order
from game.battle.plans.plan import DeedPlan
from game.battle.systems.objectives import count_extraction
from game.battle.table import System, Table
from game.grid.cells import Footprint, distance


class Deeds(System):
    def process(self, table: Table, moment: Moment) -> None:
        if not (isinstance(moment, Order) and isinstance(moment.plan, DeedPlan)):
            return
        unit, plan = table.actor, moment.plan
        table.store(unit.id, plan.after)
        table.emit(Acted(unit.id, plan.deed, plan.after.turn.ap), unit.id)
        match moment.command:
            case WorkDoor(cell):
                door = Footprint(*cell)
                if all(other.dead or distance(other.footprint, door) for other in table.units()):
                    table.put(table.field, Doors(table.terrain.open_doors ^ {cell}))
            case Extract():
                table.emit(Extracted(unit.id), unit.id)
                count_extraction(table, unit)
                table.remove(unit.id, Footprint)
