"""System Checks, the pilot's share of a hit, and Damage Control (SRD §14-17)."""

from game.aegis.commands import Reboot
from game.aegis.components import dropped_gear
from game.aegis.context import AegisContext, AegisSystem
from game.aegis.events import SystemChecked
from game.aegis.plans.plan_types import RepairPlan
from game.aegis.systems.harm import become, record
from game.aegis.systems.lace import accepts, attempt
from game.engine.triggers import PlannedCommand, Trigger
from rules.aegis.actions import item_use, turns, weapon_handling
from rules.aegis.combat.attack_roll import Hit
from rules.aegis.combat.damage import Bypass, Wound
from rules.aegis.health import injury
from rules.aegis.machines import frames, rig_systems
from rules.aegis.terms import Effect, Location, RigSystem, Spike
from rules.aegis.units.combatant import Systems


class RepairSystem(AegisSystem):
    def process(self, context: AegisContext, trigger: Trigger) -> None:
        if not isinstance(trigger, PlannedCommand):
            return
        if isinstance(plan := trigger.plan, RepairPlan):
            _repair(context, plan)
        elif trigger.command == Reboot() and weapon_handling.is_stalled(context.actor.state):
            vehicle = context.unit(context.actor.mover)
            context.store(vehicle.id, vehicle.state.with_loadout(offline=False))


def _repair(context: AegisContext, plan: RepairPlan) -> None:
    id = context.actor.id
    context.store(id, plan.after)
    if plan.check and not attempt(context, id, plan.check).success:
        return
    state = context.unit(plan.machine).state
    if plan.system:
        context.store(id, frames.repaired(state, plan.system))
        context.announce(
            id, f"has its {plan.system.label.lower()} {_systems(context, id).actual(plan.system).label}"
        )
    else:
        context.store(plan.machine, state.with_stance(unstable=False))
        context.announce(plan.machine, "is under control")


def absorb(context: AegisContext, id: int, hit: Hit) -> None:
    """What a hit does inside a Frame, a bullet at a time, once its pools have taken it."""
    before, state = _systems(context, id), context.unit(id).state
    if any(wound.cushioned for wound in hit.wounds):
        context.store(id, frames.cushioned(state.with_mind(turns.once_a_scene(state.mind, Effect.CUSHION))))
    for wound in hit.wounds:
        if wound.net:
            _jolt(context, id, hit.location, wound)
    settle(context, id, before)


def settle(context: AegisContext, id: int, before: Systems) -> None:
    """Apply what follows from worse systems than `before`: a cascade, dropped guns, or a wreck."""
    for system in rig_systems.cascades(context.unit(id).state, before):
        _test(context, id, system, Bypass.MODERATE, cascade=True)
    state = context.unit(id).state
    for weapon in frames.slipping(state):
        context.store(id, state := item_use.without(state, weapon))
        context.world.create(dropped_gear(weapon, context.unit(id).footprint.cell))
        context.announce(id, f"drops the {weapon.name}")
    if rig_systems.is_out(context.book, state.body[Location.TORSO], rig_systems.innards(state)):
        become(context, id, injury.wreck(state))


def _jolt(context: AegisContext, id: int, location: Location, wound: Wound) -> None:
    book, state, pilot = context.book, context.unit(id).state, context.at_controls(id)
    hurt = rig_systems.pilot_wound(book, rig_systems.innards(state), wound.net)
    if hurt and location is Location.TORSO and pilot is not None:
        record(context, pilot, Hit(location, (hurt,)), "Capsule")
    if wound.restored:
        context.announce(id, f"falls back on its {location.label.lower()}'s redundancy")
    wear, limits = rig_systems.wear(state.body, location, wound), rig_systems.capsule(book, state)
    _set(context, id, rig_systems.worn(_systems(context, id), location, wear, wound.part.share, limits))
    if wound.bypass and context.unit(id).able:
        system = rig_systems.pick(book, context.dice(id), location)
        if not _test(context, id, system, wound.bypass) and location is Location.TORSO:
            context.store(id, frames.shaken(context.unit(id).state))


def _test(context: AegisContext, id: int, system: RigSystem, bypass: Bypass, cascade: bool = False) -> bool:
    unit = context.unit(id)
    if not unit.able:
        return True
    check = rig_systems.system_check(context.book, unit.state, system, cascade)

    def passes() -> bool:
        roll = check.roll(context.dice(unit.id))
        context.emit(SystemChecked(id, check.purpose, roll, check.chance, check, system), id)
        return roll.success

    if passes() or (accepts(context, id, Spike.SYSTEM_REROLL, check) and passes()):
        return True
    _set(context, id, rig_systems.failed(_systems(context, id), system, bypass))
    return False


def _systems(context: AegisContext, id: int) -> Systems:
    return rig_systems.innards(context.unit(id).state).systems


def _set(context: AegisContext, id: int, systems: Systems) -> None:
    become(context, id, rig_systems.with_systems(context.unit(id).state, systems))
