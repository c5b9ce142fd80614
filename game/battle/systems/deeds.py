"""Actions that roll nothing."""

from game.battle import commands
from game.battle.components import Aboard, Clock, Thing
from game.battle.events import Extracted
from game.battle.moments import Moment, Order
from game.battle.plans.plan import DeedPlan, TakePlan
from game.battle.systems.objectives import count_extraction
from game.battle.table import System, Table
from game.battle.unit import Unit, party
from game.grid.cells import Footprint, distance
from rules.aegis import gear, turns


class Deeds(System):
    def process(self, table: Table, moment: Moment) -> None:
        if not (isinstance(moment, Order) and isinstance(moment.plan, DeedPlan)):
            return
        unit, plan = table.actor, moment.plan
        table.store(unit.id, plan.after)
        table.announce(unit.id, plan.deed)
        match moment.command:
            case commands.WorkDoor(cell):
                door = Footprint(*cell)
                if all(distance(other.footprint, door) for other in table.units() if other.takes_room):
                    table.reshape(open_doors=table.terrain.open_doors ^ {cell})
            case commands.Extract():
                _get_out(table, unit)
            case commands.Drop(name):
                for item in gear.part_with(unit.state, name)[1]:
                    table.world.create(Thing.dropped(item, unit.footprint.cell))
            case commands.Take() if isinstance(plan, TakePlan):
                _give_up(table, plan)
            case commands.Urge(ally):
                table.store(ally, turns.urge(table.book, unit.state, table.unit(ally).state)[1])
                table.change(table.field, Clock, active=ally, resumes=unit.id)


def _get_out(table: Table, unit: Unit) -> None:
    leaving = party({each.id: each for each in table.units()}, table.unit(unit.mover))
    for each in leaving:
        table.emit(Extracted(each.id), each.id)
    count_extraction(table, leaving)
    for each in leaving:
        table.remove(each.id, Aboard)
        table.remove(each.id, Footprint)


def _give_up(table: Table, plan: TakePlan) -> None:
    if isinstance(plan.source, Thing):
        table.remove(next(id for id, thing in table.world.each(Thing) if thing == plan.source), Thing)
    else:
        table.store(plan.source.id, gear.without(plan.source.state, plan.item))
