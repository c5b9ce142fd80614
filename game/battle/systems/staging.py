"""Units set down by hand: by their own side before the battle, or by an organiser during it."""

from game.battle.commands import Place, Ready
from game.battle.components import STAGED, Clock, Withdrawn
from game.battle.edits import Enlist, Heal, Relocate, Withdraw
from game.battle.events import Shifted
from game.battle.moments import Boundary, Moment, Order
from game.battle.scenario import Force, usual_crew
from game.battle.systems.arrivals import deploy
from game.battle.systems.objectives import take_off
from game.battle.systems.placing import nearest_room
from game.battle.systems.walking import part
from game.battle.table import System, Table
from game.battle.unit import party
from game.grid.cells import Cell


class Deployment(System):
    musters = True

    def process(self, table: Table, moment: Moment) -> None:
        match moment:
            case Order(Place(unit, to)):
                _set_down(table, unit, to)
            case Order(Ready()) | Boundary.MUSTER:
                left = table.clock.deploying[isinstance(moment, Order) :]
                table.change(table.field, Clock, deploying=left)
                table.coming.extend([Boundary.BATTLE_START] * (not left))


class Staging(System):
    def process(self, table: Table, moment: Moment) -> None:
        match moment:
            case Relocate(unit, to):
                part(table, unit)
                _set_down(table, unit, to)
            case Enlist(side, unit, at):
                force = Force(unit, at, crew=usual_crew(table.listing(unit)))
                deploy(table, table.scenario.side(side), [force], STAGED)
            case Heal(unit):
                part(table, unit)
                table.heal(unit)
                table.announce(unit, "is made whole")
            case Withdraw(unit):
                part(table, unit)
                leaving = party({each.id: each for each in table.units()}, table.unit(unit))
                for each in leaving:
                    table.put(each.id, Withdrawn(each.machine))
                take_off(table, leaving)


def _set_down(table: Table, id: int, to: Cell) -> None:
    """Someone unseen may be there already."""
    unit = table.unit(id)
    place = nearest_room(
        table, unit.footprint.at(to), unit.burrowed, among=lambda other: other.takes_room and other.id != id
    )
    table.put(id, place or unit.footprint)
    table.settle(id)
    table.emit(Shifted(id, table.unit(id).footprint.cell), id)
