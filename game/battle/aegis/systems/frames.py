"""System Checks, the pilot's share of a hit, and Damage Control (SRD §14-17)."""

from game.battle.aegis.plans.plan import RepairPlan
from game.battle.aegis.systems.harm import become, record
from game.battle.aegis.systems.lace import accepts, attempt
from game.battle.aegis.table import AegisSystem, AegisTable
from game.battle.commands import Reboot
from game.battle.components import Thing
from game.battle.events import SystemChecked
from game.battle.moments import Moment, Order
from rules.aegis import frames, gear, handling, injury, rig_systems, turns
from rules.aegis.combatant import Systems
from rules.aegis.damage import Bypass, Wound
from rules.aegis.resolution import Hit
from rules.aegis.terms import Effect, Location, RigSystem, Spike


class Repairs(AegisSystem):
    def process(self, table: AegisTable, moment: Moment) -> None:
        if not isinstance(moment, Order):
            return
        if isinstance(plan := moment.plan, RepairPlan):
            _repair(table, plan)
        elif moment.command == Reboot() and handling.is_stalled(table.actor.state):
            vehicle = table.unit(table.actor.mover)
            table.store(vehicle.id, vehicle.state.with_loadout(offline=False))


def _repair(table: AegisTable, plan: RepairPlan) -> None:
    id = table.actor.id
    table.store(id, plan.after)
    if plan.check and not attempt(table, id, plan.check).success:
        return
    state = table.unit(plan.machine).state
    if plan.system:
        table.store(id, frames.repaired(state, plan.system))
        table.announce(
            id, f"has its {plan.system.label.lower()} {_systems(table, id).actual(plan.system).label}"
        )
    else:
        table.store(plan.machine, state.with_stance(unstable=False))
        table.announce(plan.machine, "is under control")


def absorb(table: AegisTable, id: int, hit: Hit) -> None:
    """What a hit does inside a Frame, a bullet at a time, once its pools have taken it."""
    before, state = _systems(table, id), table.unit(id).state
    if any(wound.cushioned for wound in hit.wounds):
        table.store(id, frames.cushioned(state.with_mind(turns.once_a_scene(state.mind, Effect.CUSHION))))
    for wound in hit.wounds:
        if wound.net:
            _jolt(table, id, hit.location, wound)
    settle(table, id, before)


def settle(table: AegisTable, id: int, before: Systems) -> None:
    """Apply what follows from worse systems than `before`: a cascade, dropped guns, or a wreck."""
    for system in rig_systems.cascades(table.unit(id).state, before):
        _test(table, id, system, Bypass.MODERATE, cascade=True)
    state = table.unit(id).state
    for weapon in frames.slipping(state):
        table.store(id, state := gear.without(state, weapon))
        table.world.create(Thing.dropped(weapon, table.unit(id).footprint.cell))
        table.announce(id, f"drops the {weapon.name}")
    if rig_systems.is_out(table.book, state.body[Location.TORSO], rig_systems.innards(state)):
        become(table, id, injury.wreck(state))


def _jolt(table: AegisTable, id: int, location: Location, wound: Wound) -> None:
    book, state, pilot = table.book, table.unit(id).state, table.at_controls(id)
    hurt = rig_systems.pilot_wound(book, rig_systems.innards(state), wound.net)
    if hurt and location is Location.TORSO and pilot is not None:
        record(table, pilot, Hit(location, (hurt,)), "Capsule")
    if wound.restored:
        table.announce(id, f"falls back on its {location.label.lower()}'s redundancy")
    wear, limits = rig_systems.wear(state.body, location, wound), rig_systems.capsule(book, state)
    _set(table, id, rig_systems.worn(_systems(table, id), location, wear, wound.part.share, limits))
    if wound.bypass and table.unit(id).able:
        system = rig_systems.pick(book, table.dice(id), location)
        if not _test(table, id, system, wound.bypass) and location is Location.TORSO:
            table.store(id, frames.shaken(table.unit(id).state))


def _test(table: AegisTable, id: int, system: RigSystem, bypass: Bypass, cascade: bool = False) -> bool:
    unit = table.unit(id)
    if not unit.able:
        return True
    check = rig_systems.system_check(table.book, unit.state, system, cascade)

    def passes() -> bool:
        roll = check.roll(table.dice(unit.id))
        table.emit(SystemChecked(id, check.purpose, roll, check.chance, check, system), id)
        return roll.success

    if passes() or (accepts(table, id, Spike.SYSTEM_REROLL, check) and passes()):
        return True
    _set(table, id, rig_systems.failed(_systems(table, id), system, bypass))
    return False


def _systems(table: AegisTable, id: int) -> Systems:
    return rig_systems.innards(table.unit(id).state).systems


def _set(table: AegisTable, id: int, systems: Systems) -> None:
    become(table, id, rig_systems.with_systems(table.unit(id).state, systems))
