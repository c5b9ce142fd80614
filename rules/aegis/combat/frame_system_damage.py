"""These rules say what damage does to a Frame's systems, and to the pilot inside (SRD §14-17)."""

from typing import NamedTuple

from msgspec.structs import replace

from rules.aegis.actions.checks import Check, bleed_modifiers, nonzero_modifiers
from rules.aegis.book import Book
from rules.aegis.combat.attack import Damage
from rules.aegis.combat.damage_and_armour import Bypass, Wound, strike
from rules.aegis.terms import FORELEGS, Attribute, Location, Quirk, RigSystem, SystemCondition
from rules.aegis.units import link_states
from rules.aegis.units.body import Body, BodyPart, PoolState
from rules.aegis.units.combatant import Combatant, Systems
from rules.aegis.units.conditions import drops
from rules.dice import Dice, ScriptedDice

SYSTEM_AT = {
    Location.HEAD: RigSystem.SENSORS,
    Location.TORSO: RigSystem.REACTOR,
    Location.LEFT_ARM: RigSystem.LEFT_HARDPOINT,
    Location.RIGHT_ARM: RigSystem.RIGHT_HARDPOINT,
    Location.LEFT_LEG: RigSystem.LEFT_MOBILITY,
    Location.RIGHT_LEG: RigSystem.RIGHT_MOBILITY,
    Location.FRONT_LEFT_LEG: RigSystem.LEFT_MOBILITY,
    Location.FRONT_RIGHT_LEG: RigSystem.RIGHT_MOBILITY,
}
"""Each location's pools act on one system."""


class FrameInternals(NamedTuple):
    """This is all that torso hits can change, besides the torso, on the way to putting a Frame out."""

    systems: Systems
    pilot: BodyPart | None
    """This is the pilot's torso."""


def internals_of(frame: Combatant) -> FrameInternals:
    assert frame.frame is not None
    return FrameInternals(frame.frame.systems, frame.pilot.body[Location.TORSO] if frame.pilot else None)


def is_out(book: Book, torso: BodyPart, inside: FrameInternals) -> bool:
    return (
        torso.state is PoolState.GONE
        or inside.systems.actual(RigSystem.REACTOR) >= SystemCondition.OFFLINE
        or (inside.pilot is not None and drops(book, Location.TORSO, inside.pilot))
    )


def life_support_thresholds(book: Book, frame: Combatant) -> tuple[float, float]:
    """Return the shares of the torso at which Life Support is Degraded, and Offline."""
    rules = book.machinery.frames
    return rules.reinforced_capsule if frame.has(Quirk.REINFORCED_CAPSULE) else rules.capsule


def pilot_wound(book: Book, inside: FrameInternals, net: int) -> Wound | None:
    """Return the pilot's wound from a bullet to the torso, by the Life Support as it was before."""
    support = inside.systems[RigSystem.LIFE_SUPPORT]
    if inside.pilot is None or not (support and net):
        return None
    graze = Damage(book.machinery.frames.capsule_damage, 0, past_armour=True, wears=False)
    damage = graze if support is SystemCondition.DEGRADED else Damage(net, 0)
    return strike(book, ScriptedDice(()), damage, inside.pilot, critical=False)


def effective_state(body: Body, location: Location, wound: Wound) -> PoolState:
    """Return the state that a location counts as. On four legs, a side is as good as its better leg."""
    state = PoolState.DEPLETED if wound.restored else wound.part.state
    pair = next((legs for legs in FORELEGS.items() if body.quad and location in legs), (location,))
    return min([state, *(body[other].state for other in pair if other is not location)])


def after_pool_damage(
    systems: Systems, location: Location, state: PoolState, share: float, limits: tuple[float, float]
) -> Systems:
    """Return the systems as the pools alone leave them, after a bullet that got through."""
    systems = _degrade_to(systems, SYSTEM_AT[location], SystemCondition(state))
    if location is Location.TORSO:
        return _degrade_to(
            systems, RigSystem.LIFE_SUPPORT, SystemCondition(sum(share <= each for each in limits))
        )
    return systems


def roll_system_struck(book: Book, dice: Dice, location: Location) -> RigSystem:
    """Return the system that a bypass here puts to the test."""
    if not (picks := book.machinery.rulings.picks.get(location)):
        return SYSTEM_AT[location]
    face = dice.roll(book.core.checks.die, "System struck")
    return next(system for system, faces in picks.items() if face in faces)


def system_check(book: Book, frame: Combatant, system: RigSystem, cascade: bool = False) -> Check:
    rules = book.machinery.frames
    bonuses = nonzero_modifiers(
        ("Frame FOR", frame[Attribute.FOR]),
        link_states.quirk_modifier(book, frame, Quirk.HARDENED_REACTOR, system is RigSystem.REACTOR),
        link_states.quirk_modifier(book, frame, Quirk.OVERBUILT),
        link_states.quirk_modifier(book, frame, Quirk.JURY_RIGGED),
        *bleed_modifiers(book, frame.mind),
    )
    base = (Quirk.SYMPATHETIC_CASCADE.label, rules.cascade_tn) if cascade else ("Base", rules.system_tn)
    return Check(f"{system.label} check", book.core.checks.die, bonuses, nonzero_modifiers(base))


def after_failed_check(systems: Systems, system: RigSystem, bypass: Bypass) -> Systems:
    """Take a system one step down after a failed check, and at least to Offline after a severe bypass."""
    least = SystemCondition.OFFLINE if bypass is Bypass.SEVERE else SystemCondition.DEGRADED
    return _degrade_to(
        systems,
        system,
        SystemCondition(min(SystemCondition.DESTROYED, max(least, systems.actual(system) + 1))),
    )


def cascading_systems(frame: Combatant, before: Systems) -> list[RigSystem]:
    """Return the systems to check, now that the reactor is worse than it was."""
    now = internals_of(frame).systems
    if not frame.has(Quirk.SYMPATHETIC_CASCADE) or now.actual(RigSystem.REACTOR) <= before.actual(
        RigSystem.REACTOR
    ):
        return []
    return [system for system in RigSystem if not now.actual(system)]


def with_systems(frame: Combatant, systems: Systems) -> Combatant:
    assert frame.frame is not None
    if frame.frame.systems.grace and not systems.grace:
        frame = frame.cite(Quirk.VETERAN_MACHINE.label)
    desperate = (
        frame.has(Quirk.LAST_STAND)
        and sum(each >= SystemCondition.OFFLINE for each in systems.conditions) > 1
    )
    assert frame.frame is not None
    return frame.with_frame(systems=systems, last_stand=frame.frame.last_stand or desperate)


def _degrade_to(systems: Systems, system: RigSystem, condition: SystemCondition) -> Systems:
    if condition <= systems.actual(system):
        return systems
    return replace(systems.put(system, SystemCondition(condition - systems.grace)), grace=False)
