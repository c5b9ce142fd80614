"""Actions that roll nothing."""

from game.battle import commands
from game.battle.aegis.plans.plan import DeedPlan, TakePlan
from game.battle.aegis.table import AegisSystem, AegisTable
from game.battle.components import Clock, Thing
from game.battle.moments import Moment, Order
from game.battle.systems.objectives import get_out
from game.battle.systems.walking import work_door
from rules.aegis import gear, turns


class Deeds(AegisSystem):
    def process(self, table: AegisTable, moment: Moment) -> None:
        if not (isinstance(moment, Order) and isinstance(moment.plan, DeedPlan)):
            return
        unit, plan = table.actor, moment.plan
        table.store(unit.id, plan.after)
        command = moment.command
        other = command.target if isinstance(command, commands.Drag | commands.Urge) else None
        table.announce(unit.id, plan.deed, naming=other)
        match command:
            case commands.WorkDoor(cell):
                work_door(table, cell)
            case commands.Extract():
                get_out(table, unit)
            case commands.Drop(name):
                for item in gear.part_with(unit.state, name)[1]:
                    table.world.create(Thing.dropped(item, unit.footprint.cell))
            case commands.Take() if isinstance(plan, TakePlan):
                _give_up(table, plan)
            case commands.Urge(ally):
                table.store(ally, turns.urge(table.book, unit.state, table.unit(ally).state)[1])
                table.change(table.field, Clock, active=ally, resumes=unit.id)


def _give_up(table: AegisTable, plan: TakePlan) -> None:
    if isinstance(plan.source, Thing):
        table.remove(next(id for id, thing in table.world.each(Thing) if thing == plan.source), Thing)
    else:
        table.store(plan.source.id, gear.without(plan.source.state, plan.item))
