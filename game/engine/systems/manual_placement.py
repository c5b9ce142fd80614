"""This module sets units down by hand: for their side before the battle, or for an organiser during it."""

from game.engine.commands import Place, Ready
from game.engine.components import ORGANISER_WAVE, Withdrawn
from game.engine.context import BattleContext
from game.engine.events import Shifted
from game.engine.organiser_edits import Enlist, Heal, Relocate, Withdraw
from game.engine.scenario import Force
from game.engine.system import System, handles, runs_on
from game.engine.systems.free_place import nearest_free_place
from game.engine.systems.scoring_and_ending import remove_from_field
from game.engine.systems.step_along_path import end_dragging
from game.engine.systems.waves_and_arrivals import deploy
from game.engine.triggers import BattlePhase
from game.engine.unit import with_carried_units
from game.grid.cells import Cell


class DeploymentSystem(System[BattleContext]):
    RUNS_BEFORE_BATTLE = True

    @handles(Place)
    def place(self, context: BattleContext, command: Place) -> None:
        _set_down(context, command.unit, command.to)

    @runs_on(Ready)
    def end_deployment(self, context: BattleContext) -> None:
        context.field.change_clock(deploying=context.field.clock.deploying[1:])

    @runs_on(BattlePhase.MUSTER, Ready)
    def start_battle_if_ready(self, context: BattleContext) -> None:
        if not context.field.clock.deploying:
            context.upcoming.append(BattlePhase.BATTLE_START)


class StagingSystem(System[BattleContext]):
    @handles(Relocate)
    def relocate(self, context: BattleContext, edit: Relocate) -> None:
        end_dragging(context, edit.unit)
        _set_down(context, edit.unit, edit.to)

    @handles(Enlist)
    def enlist(self, context: BattleContext, edit: Enlist) -> None:
        force = Force(edit.unit, edit.at, crew=context.units.usual_crew(edit.unit))
        deploy(context, context.scenario.side(edit.side), [force], ORGANISER_WAVE)

    @handles(Heal)
    def heal(self, context: BattleContext, edit: Heal) -> None:
        end_dragging(context, edit.unit)
        context.units.heal(edit.unit)
        context.log.announce(edit.unit, "is made whole")

    @handles(Withdraw)
    def withdraw(self, context: BattleContext, edit: Withdraw) -> None:
        end_dragging(context, edit.unit)
        leaving = with_carried_units(
            {each.id: each for each in context.units.on_field()}, context.units[edit.unit]
        )
        for each in leaving:
            context.world.put(each.id, Withdrawn(each.machine))
        remove_from_field(context, leaving)


def _set_down(context: BattleContext, id: int, to: Cell) -> None:
    """Put a unit at a cell, or as near as there is room, as someone unseen may be there already."""
    unit = context.units[id]
    place = nearest_free_place(
        context, unit.footprint.at(to), unit.burrowed, among=lambda other: other.takes_room and other.id != id
    )
    context.world.put(id, place or unit.footprint)
    context.units.after_placing(id)
    context.log.emit(Shifted(id, context.units[id].footprint.cell), id)
