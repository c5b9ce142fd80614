"""Units set down by hand: by their own side before the battle, or by an organiser during it."""

from game.engine.commands import Place, Ready
from game.engine.components import STAGED, Clock, Withdrawn
from game.engine.context import BattleContext, System
from game.engine.edits import Enlist, Heal, Relocate, Withdraw
from game.engine.events import Shifted
from game.engine.scenario import Force
from game.engine.systems.arrivals import deploy
from game.engine.systems.free_place import nearest_room
from game.engine.systems.objectives import take_off
from game.engine.systems.walking import part
from game.engine.triggers import BattlePhase, PlannedCommand, Trigger
from game.engine.unit import party
from game.grid.cells import Cell


class DeploymentSystem(System):
    musters = True

    def process(self, context: BattleContext, trigger: Trigger) -> None:
        match trigger:
            case PlannedCommand(Place(unit, to)):
                _set_down(context, unit, to)
            case PlannedCommand(Ready()) | BattlePhase.MUSTER:
                left = context.clock.deploying[isinstance(trigger, PlannedCommand) :]
                context.change(context.field, Clock, deploying=left)
                context.coming.extend([BattlePhase.BATTLE_START] * (not left))


class StagingSystem(System):
    def process(self, context: BattleContext, trigger: Trigger) -> None:
        match trigger:
            case Relocate(unit, to):
                part(context, unit)
                _set_down(context, unit, to)
            case Enlist(side, unit, at):
                force = Force(unit, at, crew=context.usual_crew(unit))
                deploy(context, context.scenario.side(side), [force], STAGED)
            case Heal(unit):
                part(context, unit)
                context.heal(unit)
                context.announce(unit, "is made whole")
            case Withdraw(unit):
                part(context, unit)
                leaving = party({each.id: each for each in context.units()}, context.unit(unit))
                for each in leaving:
                    context.put(each.id, Withdrawn(each.machine))
                take_off(context, leaving)


def _set_down(context: BattleContext, id: int, to: Cell) -> None:
    """Someone unseen may be there already."""
    unit = context.unit(id)
    place = nearest_room(
        context, unit.footprint.at(to), unit.burrowed, among=lambda other: other.takes_room and other.id != id
    )
    context.put(id, place or unit.footprint)
    context.settle(id)
    context.emit(Shifted(id, context.unit(id).footprint.cell), id)
