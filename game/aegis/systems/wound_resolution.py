"""This module plays wounds, the death clock and treatment (SRD §23, §24)."""

from game.aegis.components import Held
from game.aegis.context import AegisContext, AegisSystem
from game.aegis.events import Checked
from game.aegis.plans.plan_types import CarePlan
from game.aegis.plans.warden_hold import holds_position
from game.aegis.systems.check_rolls import roll_check
from game.aegis.systems.frame_system_checks import apply_internal_damage
from game.aegis.systems.state_changes import change_state, record_wound
from game.aegis.unit import AegisUnit
from game.engine.system import handles, runs_on
from game.engine.triggers import BattlePhase
from game.grid.cells import Footprint
from rules.aegis.chimera import form_abilities
from rules.aegis.combat.attack_roll_and_hit_location import Hit
from rules.aegis.health import injury
from rules.aegis.terms import BodyType
from rules.aegis.units.body import Body, Life
from rules.aegis.units.conditions import is_critical


class WoundSystem(AegisSystem):
    @runs_on(BattlePhase.ROUND_START)
    def run_death_clocks(self, context: AegisContext) -> None:
        for id, body in context.units.query(Body):
            if body.life is Life.DYING:
                change_state(context, id, injury.tick_death_clock(context.units[id].state))
            elif is_critical(context.book, body):
                _roll_critical_check(context, context.units[id])

    @handles(CarePlan)
    def treat(self, context: AegisContext, plan: CarePlan) -> None:
        medic = context.units.actor
        context.units.store(medic.id, plan.after)
        if plan.check is None or roll_check(context, medic.id, plan.check).success:
            change_state(context, plan.target.id, plan.cared_for)
            if plan.deed:
                context.log.announce(plan.target.id, plan.deed)


def inflict(
    context: AegisContext,
    id: int,
    hit: Hit,
    cause: str = "",
    outright_stagger: bool = False,
    source: Footprint | None = None,
) -> None:
    """Apply a hit and what follows from it. `source` is where the attacker stands, if there is one."""
    unit = context.units[id]
    state = record_wound(context, id, hit, cause)
    if unit.state.frame:
        apply_internal_damage(context, id, hit)
    if state.body.build is not BodyType.FLESH:
        return
    holding = holds_position(unit, source)
    resist = injury.stagger_check(context.book, state, holding)
    state, rolls = injury.roll_stagger(
        context.book, context.dice.for_unit(unit.id), state, hit, outright_stagger, holding
    )
    for roll in rolls:
        context.log.emit(Checked(id, resist.purpose, roll, resist.chance, resist), id)
    change_state(context, id, state)
    if form_abilities.loosens_hold(context.book, hit):
        for victim, held in context.world.query(Held):
            if held.by == id:
                release_hold(context, victim)


def release_hold(context: AegisContext, id: int) -> None:
    context.world.remove(id, Held)
    if context.units.is_fighting(id):
        context.log.announce(id, "is free")


def _roll_critical_check(context: AegisContext, unit: AegisUnit) -> None:
    if sealed := unit.state.body.sealed:
        context.units.store(unit.id, unit.state.with_body(sealed=sealed - 1))
        context.log.announce(unit.id, "is held together by the Trauma Seal")
    elif not roll_check(context, unit.id, injury.critical_check(context.book, unit.state)).success:
        change_state(context, unit.id, injury.fall(unit.state))
