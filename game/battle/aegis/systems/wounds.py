"""Wounds, the death clock and treatment (SRD §23, §24)."""

from game.battle.aegis.plans.plan import CarePlan
from game.battle.aegis.plans.territory import holds_position
from game.battle.aegis.systems.frames import absorb
from game.battle.aegis.systems.harm import become, record
from game.battle.aegis.table import AegisSystem, AegisTable
from game.battle.aegis.unit import AegisUnit
from game.battle.components import Held
from game.battle.events import Checked
from game.battle.moments import Boundary, Moment, Order
from game.grid.cells import Footprint
from rules.aegis import chimera, injury
from rules.aegis.body import Life
from rules.aegis.conditions import is_critical
from rules.aegis.resolution import Hit
from rules.aegis.terms import Build


class Wounds(AegisSystem):
    def process(self, table: AegisTable, moment: Moment) -> None:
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


def inflict(
    table: AegisTable,
    id: int,
    hit: Hit,
    cause: str = "",
    outright_stagger: bool = False,
    source: Footprint | None = None,
) -> None:
    """Apply a hit and what follows from it. `source` is where the attacker stands, if there is one."""
    unit = table.unit(id)
    state = record(table, id, hit, cause)
    if unit.state.frame:
        absorb(table, id, hit)
    if state.body.build is not Build.FLESH:
        return
    holding = holds_position(unit, source)
    resist = injury.stagger_check(table.book, state, holding)
    state, rolls = injury.shock(table.book, table.dice(unit.id), state, hit, outright_stagger, holding)
    for roll in rolls:
        table.emit(Checked(id, resist.purpose, roll, resist.chance, resist), id)
    become(table, id, state)
    if chimera.loosens_hold(table.book, hit):
        for victim, held in table.world.each(Held):
            if held.by == id:
                release(table, victim)


def release(table: AegisTable, id: int) -> None:
    table.remove(id, Held)
    if table.fighting(id):
        table.announce(id, "is free")


def _hold_on(table: AegisTable, unit: AegisUnit) -> None:
    if sealed := unit.state.body.sealed:
        table.store(unit.id, unit.state.with_body(sealed=sealed - 1))
        table.announce(unit.id, "is held together by the Trauma Seal")
    elif not table.roll(unit.id, injury.critical_check(table.book, unit.state)).success:
        become(table, unit.id, injury.fall(unit.state))
