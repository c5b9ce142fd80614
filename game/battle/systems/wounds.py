"""Wounds, the death clock and treatment (SRD §23, §24)."""

from game.battle.components import Held
from game.battle.events import Acted, Afflicted, Checked, Wounded
from game.battle.moments import Boundary, Moment, Order
from game.battle.plans.plan import CheckPlan
from game.battle.table import System, Table
from game.battle.unit import Unit
from rules.aegis import chimera, injury, medicine
from rules.aegis.checks import Check
from rules.aegis.combatant import Combatant, Life
from rules.aegis.conditions import is_critical, wound_conditions
from rules.aegis.resolution import Hit


class Wounds(System):
    def process(self, table: Table, moment: Moment) -> None:
        if moment is Boundary.ROUND_START:
            for unit in table.units():
                if unit.state.body.life is Life.DYING:
                    _become(table, unit.id, injury.tick(unit.state))
                elif is_critical(table.book, unit.state.body):
                    _hold_on(table, unit)
        elif isinstance(moment, Order) and isinstance(moment.plan, CheckPlan):
            medic, patient = table.actor, moment.plan.target.id
            table.store(medic.id, moment.plan.after)
            if _passes(table, medic, moment.plan.check):
                _recover(table, table.unit(patient))


def inflict(table: Table, id: int, hit: Hit, outright_stagger: bool = False) -> None:
    unit = table.unit(id)
    state = injury.suffer(table.book, unit.state, hit)
    health = Unit(id, unit.identity, unit.footprint, state).health
    table.emit(Wounded(id, hit.location, hit.wounds, health), id)
    _become(table, id, state)
    resist = injury.stagger_check(table.book, state)
    state, rolls = injury.shock(table.book, table.dice(unit.side), state, hit, outright_stagger)
    for roll in rolls:
        table.emit(Checked(id, resist.purpose, roll, resist.chance), id)
    _become(table, id, state)
    if chimera.loosens_hold(table.book, hit):
        for victim, held in table.world.each(Held):
            if held.by == id:
                release(table, victim)


def release(table: Table, id: int) -> None:
    table.remove(id, Held)
    if table.fighting(id):
        table.emit(Acted(id, "is free", table.unit(id).state.turn.ap), id)


def _hold_on(table: Table, unit: Unit) -> None:
    if not _passes(table, unit, injury.critical_check(table.book, unit.state)):
        _become(table, unit.id, injury.fall(unit.state))


def _recover(table: Table, patient: Unit) -> None:
    _become(table, patient.id, medicine.treated(patient.state))
    if patient.able:
        table.emit(Acted(patient.id, "is no longer Critical", patient.state.turn.ap), patient.id)


def _passes(table: Table, unit: Unit, check: Check) -> bool:
    roll = check.roll(table.dice(unit.side))
    table.emit(Checked(unit.id, check.purpose, roll, check.chance), unit.id)
    return roll.success


def _become(table: Table, id: int, state: Combatant) -> None:
    """Stores a unit's new state, and reports each condition that it brings."""
    before = wound_conditions(table.book, table.unit(id).state.body)
    table.store(id, state)
    for condition in wound_conditions(table.book, state.body):
        if condition not in before:
            table.emit(Afflicted(id, condition, state.conscious), id)
