"""This module carries out the actions that roll nothing."""

from game.aegis import commands
from game.aegis.components import dropped_gear
from game.aegis.context import AegisContext, AegisSystem
from game.aegis.plans.plan_types import SimpleActionPlan, TakePlan
from game.engine.commands import Command, Drag, Extract, Take, WorkDoor
from game.engine.components import Thing
from game.engine.system import handles
from game.engine.systems.scoring_and_ending import extract
from game.engine.systems.step_along_path import work_door
from rules.aegis.actions import initiative_and_ap, item_use


class SimpleActionSystem(AegisSystem):
    @handles(Command, SimpleActionPlan)
    def act(self, context: AegisContext, command: Command, plan: SimpleActionPlan) -> None:
        unit = context.units.actor
        context.units.store(unit.id, plan.after)
        other = command.target if isinstance(command, Drag | commands.Urge) else None
        context.log.announce(unit.id, plan.deed, naming=other)
        match command:
            case WorkDoor(cell):
                work_door(context, cell)
            case Extract():
                extract(context, unit)
            case commands.Drop(name):
                for item in item_use.drop_item(unit.state, name)[1]:
                    context.world.create(dropped_gear(item, unit.footprint.cell))
            case Take() if isinstance(plan, TakePlan):
                _take_from_source(context, plan)
            case commands.Urge(ally):
                context.units.store(
                    ally,
                    initiative_and_ap.voice_of_command(context.book, unit.state, context.units[ally].state)[
                        1
                    ],
                )
                context.field.change_clock(active=ally, resumes=unit.id)


def _take_from_source(context: AegisContext, plan: TakePlan) -> None:
    if isinstance(plan.source, Thing):
        context.world.remove(
            next(id for id, thing in context.world.query(Thing) if thing == plan.source), Thing
        )
    else:
        context.units.store(plan.source.id, item_use.without(plan.source.state, plan.item))
