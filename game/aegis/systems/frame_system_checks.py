"""This module plays System Checks, the pilot's share of a hit, and Damage Control (SRD §14-17)."""

from game.aegis.commands import Reboot
from game.aegis.components import dropped_gear
from game.aegis.context import AegisContext, AegisSystem
from game.aegis.events import SystemChecked
from game.aegis.plans.plan_types import RepairPlan
from game.aegis.systems.overclock_resolution import offer_overclock, roll_with_overclock
from game.aegis.systems.state_changes import change_state, record_wound
from game.aegis.wound_causes import WoundCause, cause_text
from game.engine.system import handles, runs_on
from rules.aegis.actions import initiative_and_ap, item_use, weapon_handling
from rules.aegis.combat import frame_system_damage
from rules.aegis.combat.attack_roll_and_hit_location import Hit
from rules.aegis.combat.damage_and_armour import Bypass, Wound
from rules.aegis.health import injury
from rules.aegis.machines import frames
from rules.aegis.terms import Location, OverclockBenefit, RigSystem, TalentEffect
from rules.aegis.units.combatant import Systems


class RepairSystem(AegisSystem):
    @handles(RepairPlan)
    def repair(self, context: AegisContext, plan: RepairPlan) -> None:
        id = context.units.actor.id
        context.units.store(id, plan.after)
        if plan.check and not roll_with_overclock(context, id, plan.check).success:
            return
        state = context.units[plan.machine].state
        if plan.system:
            context.units.store(id, frames.repaired(state, plan.system))
            context.log.announce(
                id, f"has its {plan.system.label.lower()} {_systems(context, id).actual(plan.system).label}"
            )
        else:
            context.units.store(plan.machine, state.with_stance(unstable=False))
            context.log.announce(plan.machine, "is under control")

    @runs_on(Reboot)
    def restart_vehicle(self, context: AegisContext) -> None:
        if weapon_handling.is_stalled(context.units.actor.state):
            vehicle = context.units[context.units.actor.mover]
            context.units.store(vehicle.id, vehicle.state.with_loadout(offline=False))


def apply_internal_damage(context: AegisContext, id: int, hit: Hit) -> None:
    """Apply what a hit does inside a Frame, a bullet at a time, once its pools have taken it."""
    before, state = _systems(context, id), context.units[id].state
    if any(wound.cushioned for wound in hit.wounds):
        context.units.store(
            id,
            frames.with_reactive_systems(
                state.with_mind(initiative_and_ap.use_once_a_scene(state.mind, TalentEffect.CUSHION))
            ),
        )
    for wound in hit.wounds:
        if wound.net:
            _apply_internal_wound(context, id, hit.location, wound)
    resolve_system_failures(context, id, before)


def resolve_system_failures(context: AegisContext, id: int, before: Systems) -> None:
    """Apply what follows from worse systems than `before`: a cascade, dropped guns, or a wreck."""
    for system in frame_system_damage.cascading_systems(context.units[id].state, before):
        _roll_system_check(context, id, system, Bypass.MODERATE, cascade=True)
    state = context.units[id].state
    for weapon in frames.weapons_to_drop(state):
        context.units.store(id, state := item_use.without(state, weapon))
        context.world.create(dropped_gear(weapon, context.units[id].footprint.cell))
        context.log.announce(id, f"drops the {weapon.name}")
    if frame_system_damage.is_out(
        context.book, state.body[Location.TORSO], frame_system_damage.internals_of(state)
    ):
        change_state(context, id, injury.wreck(state))


def _apply_internal_wound(context: AegisContext, id: int, location: Location, wound: Wound) -> None:
    book, state, pilot = context.book, context.units[id].state, context.units.at_controls(id)
    hurt = frame_system_damage.pilot_wound(book, frame_system_damage.internals_of(state), wound.net)
    if hurt and location is Location.TORSO and pilot is not None:
        record_wound(context, pilot, Hit(location, (hurt,)), cause_text(WoundCause.CAPSULE))
    if wound.restored:
        context.log.announce(id, f"falls back on its {location.label.lower()}'s redundancy")
    wear, limits = (
        frame_system_damage.effective_state(state.body, location, wound),
        frame_system_damage.life_support_thresholds(book, state),
    )
    _store_systems(
        context,
        id,
        frame_system_damage.after_pool_damage(
            _systems(context, id), location, wear, wound.part.share, limits
        ),
    )
    if wound.bypass and context.units[id].able:
        system = frame_system_damage.roll_system_struck(book, context.dice.for_unit(id), location)
        if not _roll_system_check(context, id, system, wound.bypass) and location is Location.TORSO:
            context.units.store(id, frames.with_cells_at_risk(context.units[id].state))


def _roll_system_check(
    context: AegisContext, id: int, system: RigSystem, bypass: Bypass, cascade: bool = False
) -> bool:
    unit = context.units[id]
    if not unit.able:
        return True
    check = frame_system_damage.system_check(context.book, unit.state, system, cascade)

    def passes() -> bool:
        roll = check.roll(context.dice.for_unit(unit.id))
        context.log.emit(SystemChecked(id, check.purpose, roll, check.chance, check, system), id)
        return roll.success

    if passes() or (offer_overclock(context, id, OverclockBenefit.SYSTEM_REROLL, check) and passes()):
        return True
    _store_systems(context, id, frame_system_damage.after_failed_check(_systems(context, id), system, bypass))
    return False


def _systems(context: AegisContext, id: int) -> Systems:
    return frame_system_damage.internals_of(context.units[id].state).systems


def _store_systems(context: AegisContext, id: int, systems: Systems) -> None:
    change_state(context, id, frame_system_damage.with_systems(context.units[id].state, systems))
