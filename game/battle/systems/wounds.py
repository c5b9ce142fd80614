"""Wounds, the death clock and treatment (SRD §23, §24)."""

from game.battle.components import Held
from game.battle.events import Afflicted, Checked, Wounded
from game.battle.moments import Boundary, Moment, Order
from game.battle.plans.plan import CarePlan
from game.battle.table import System, Table
from game.battle.unit import Unit
from rules.aegis import chimera, injury
from rules.aegis.combatant import Combatant, Life
from rules.aegis.conditions import is_critical, wound_conditions
from rules.aegis.resolution import Hit


class Wounds(System):
    def process(self, table: Table, moment: Moment) -> None:
        if moment is Boundary.ROUND_START:
            for unit in table.units():
                if unit.state.body.life is Life.DYING:
                    become(table, unit.id, injury.tick(unit.state))
                elif is_critical(table.book, unit.state.body):
                    _hold_on(table, unit)
        elif isinstance(moment, Order) and isinstance(plan := moment.plan, CarePlan):
            medic = table.actor
            table.store(medic.id, plan.after)
            if plan.check is None or table.roll(medic.id, plan.check).success:
                become(table, plan.target.id, plan.cared_for)
                if plan.deed:
                    table.announce(plan.target.id, plan.deed)


def inflict(table: Table, id: int, hit: Hit, cause: str = "", outright_stagger: bool = False) -> None:
    unit = table.unit(id)
    state = injury.suffer(table.book, unit.state.with_stance(dormant=False), hit)
    health = Unit(id, unit.identity, unit.footprint, state).health
    table.emit(Wounded(id, hit.location, hit.wounds, health, cause), id)
    become(table, id, state)
    resist = injury.stagger_check(table.book, state)
    state, rolls = injury.shock(table.book, table.dice(unit.side), state, hit, outright_stagger)
    for roll in rolls:
        table.emit(Checked(id, resist.purpose, roll, resist.chance, resist), id)
    become(table, id, state)
    if chimera.loosens_hold(table.book, hit):
        for victim, held in table.world.each(Held):
            if held.by == id:
                release(table, victim)


def release(table: Table, id: int) -> None:
    table.remove(id, Held)
    if table.fighting(id):
        table.announce(id, "is free")


def _hold_on(table: Table, unit: Unit) -> None:
    if sealed := unit.state.body.sealed:
        table.store(unit.id, unit.state.with_body(sealed=sealed - 1))
        table.announce(unit.id, "is held together by the Trauma Seal")
    elif not table.roll(unit.id, injury.critical_check(table.book, unit.state)).success:
        become(table, unit.id, injury.fall(unit.state))


def become(table: Table, id: int, state: Combatant) -> None:
    """Stores a unit's new state, and reports each condition that it brings."""
    before = wound_conditions(table.book, table.unit(id).state.body)
    table.store(id, state)
    for condition in wound_conditions(table.book, state.body):
        if condition not in before:
            table.emit(Afflicted(id, condition, state.conscious), id)
