"""Units set down by hand: by their own side before the battle, or by an organiser during it."""

from game.battle.commands import Place, Ready
from game.battle.components import STAGED, Aboard, Clock
from game.battle.edits import Enlist, Heal, Relocate, Withdraw
from game.battle.events import Extracted, Shifted
from game.battle.moments import Boundary, Moment, Order
from game.battle.scenario import Force, usual_crew
from game.battle.systems.arrivals import deploy, settle, sheet_of
from game.battle.systems.placing import nearest_room
from game.battle.table import System, Table
from game.battle.unit import party
from game.grid.cells import Cell, Footprint
from rules.aegis.muster import muster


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
                _let_go(table, unit)
                _set_down(table, unit, to)
            case Enlist(side, unit, at):
                force = Force(unit, at, crew=usual_crew(table.book.units[unit]))
                deploy(table, table.scenario.side(side), [force], STAGED)
            case Heal(unit):
                _let_go(table, unit)
                _heal(table, unit)
            case Withdraw(unit):
                _let_go(table, unit)
                leaving = party({each.id: each for each in table.units()}, table.unit(unit))
                for each in leaving:
                    table.emit(Extracted(each.id), each.id)
                for each in leaving:
                    table.remove(each.id, Aboard)
                    table.remove(each.id, Footprint)


def _let_go(table: Table, id: int) -> None:
    for unit in table.units():
        if (body := unit.state.stance.dragging) is not None and id in (unit.id, body):
            table.store(unit.id, unit.state.with_stance(dragging=None))


def _heal(table: Table, id: int) -> None:
    unit = table.unit(id)
    fresh = muster(table.book, sheet_of(table, unit.identity.sheet))
    table.put(id, fresh.body, *filter(None, [fresh.frame]))
    table.announce(id, "is made whole")


def _set_down(table: Table, id: int, to: Cell) -> None:
    """Someone unseen may be there already."""
    unit = table.unit(id)
    place = nearest_room(
        table, unit.footprint.at(to), unit.burrowed, among=lambda other: other.takes_room and other.id != id
    )
    table.put(id, place or unit.footprint)
    settle(table, id)
    table.emit(Shifted(id, table.unit(id).footprint.cell), id)
