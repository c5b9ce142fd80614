"""These rules cover getting into and out of a Frame, and what only a Frame can do (SRD §12b, §14-18, §23)."""

from msgspec.structs import replace

from rules.aegis.actions.checks import Check, check, sprinting, untrained
from rules.aegis.actions.initiative_and_ap import action_points, spend
from rules.aegis.actions.weapon_handling import hardpoint
from rules.aegis.book import Book
from rules.aegis.combat.frame_system_damage import SYSTEM_AT
from rules.aegis.machines import lace
from rules.aegis.terms import (
    HARDPOINTS,
    MOBILITY,
    Attribute,
    Location,
    Mount,
    Quirk,
    RigSystem,
    SystemCondition,
    TalentEffect,
)
from rules.aegis.units import link_states
from rules.aegis.units.body import PoolState
from rules.aegis.units.combatant import Combatant, Turn
from rules.aegis.units.loadout import CarriedWeapon
from rules.aegis.units.sheet_checks import full_spares
from rules.dice import Dice
from rules.names import RuleError

DAMAGE_CONTROL = "Frame Systems: Damage Control"


def require_can_pilot(pilot: Combatant) -> None:
    """Raise RuleError if someone could never take a Frame's controls."""
    if not (pilot.character.person and pilot.loadout.laced):
        raise RuleError("Needs Pilot-Grade Lace")
    if pilot.loadout.bulky or pilot.loadout.exo:
        raise RuleError("No room in the capsule for Heavy armour or an Exo")


def seated(frame: Combatant, pilot: Combatant) -> Combatant:
    """Return the Frame with a pilot inside. Raises RuleError if they don't fit."""
    require_can_pilot(pilot)
    return with_reactive_systems(
        replace(frame, pilot=pilot.with_stance(prone=False, hidden=False, pinned=False))
    )


def crewed_at_start(book: Book, frame: Combatant, pilot: Combatant) -> Combatant:
    """Return a Frame that starts the battle crewed, linked as deep as it can go without Bleed."""
    frame = seated(frame, pilot)
    return lace.with_link_state(frame, min(link_states.deepest_state(book, frame), link_states.MERGE - 1))


def mount(book: Book, pilot: Combatant, frame: Combatant) -> tuple[Combatant, Combatant]:
    """Return the pilot, and the Frame with them inside and what is left of their turn. Raises RuleError."""
    if frame.pilot:
        raise RuleError("It has a pilot")
    require_can_pilot(pilot)
    if pilot.stance.dragging is not None:
        raise RuleError("Let go first")
    pilot = spend(pilot, book.machinery.rulings.mount_ap)
    frame = seated(frame, replace(pilot, turn=Turn()))
    return pilot, replace(frame, turn=_remaining_turn(book, pilot.turn, frame))


def dismount(book: Book, frame: Combatant) -> tuple[Combatant, Combatant]:
    """Return the empty Frame, and the pilot with what is left of its turn.

    It needs no power. Raises RuleError.
    """
    paid = spend(frame.with_loadout(offline=False), book.machinery.rulings.mount_ap)
    return vacated(frame), replace(frame.mind, turn=_remaining_turn(book, paid.turn, frame.mind))


def vacated(frame: Combatant) -> Combatant:
    return with_reactive_systems(
        replace(frame, pilot=None, turn=Turn()).with_frame(link=0).with_stance(handled=1)
    )


def _remaining_turn(book: Book, turn: Turn, who: Combatant) -> Turn:
    full = action_points(book, who)
    return Turn(
        min(turn.ap, full),
        full,
        turn.run_ap,
        turn.sprinted,
        turn.stays_steady,
        moved=turn.moved,
        overclocked=turn.overclocked,
    )


def with_reactive_systems(frame: Combatant) -> Combatant:
    """Set Reactive Systems on every location, if the pilot still has it and means to use it."""
    pilot = frame.mind
    wanted = pilot.stance.reacts and TalentEffect.CUSHION not in pilot.body.used
    cushion = pilot.character.effect(TalentEffect.CUSHION) if wanted else 0
    return frame.with_body(parts=tuple(replace(part, cushion=cushion) for part in frame.body.parts))


def require_repairable(frame: Combatant, system: RigSystem) -> None:
    """Raise RuleError unless a system is damaged, and something is left of it."""
    assert frame.frame is not None
    condition, body = frame.frame.systems.actual(system), frame.body
    if (
        condition in (SystemCondition.SOUND, SystemCondition.DESTROYED)
        or system is frame.frame.systems.pushed
    ):
        raise RuleError("Beyond repair" if condition else "Nothing wrong with it")
    housings = [body[location].state for location in body.locations if SYSTEM_AT[location] is system]
    if housings and min(housings) is PoolState.GONE:
        raise RuleError("Its location is gone")


def damage_control(book: Book, frame: Combatant, system: RigSystem) -> tuple[Combatant, Check]:
    """Return the Frame with the AP spent, and the pilot's check. Raises RuleError."""
    require_repairable(frame, system)
    rulings = book.machinery.rulings
    modifiers = [untrained(book, frame, DAMAGE_CONTROL), sprinting(book, frame)]
    attempt = check(
        book,
        frame.mind,
        "Damage Control",
        Attribute.INT,
        rulings.damage_control_tn,
        skill=DAMAGE_CONTROL,
        modifiers=modifiers,
    )
    return spend(frame, rulings.damage_control_ap), attempt


def repaired(frame: Combatant, system: RigSystem) -> Combatant:
    assert frame.frame is not None
    systems = frame.frame.systems
    return frame.with_frame(systems=systems.put(system, SystemCondition(systems.actual(system) - 1)))


def with_cells_at_risk(frame: Combatant) -> Combatant:
    """Note a failed torso System Check, which puts charged jump jets at risk (SRD §18)."""
    return frame.with_frame(cells_shaken=frame.frame is not None and frame.frame.jumps > 0)


def weapons_to_drop(frame: Combatant) -> list[CarriedWeapon]:
    """Return the held weapons that an Offline arm lets fall."""
    held = (each for each in frame.loadout.weapons if each.weapon.mount is Mount.HELD)
    return [each for each in held if hardpoint(frame, each.weapon) >= SystemCondition.OFFLINE]


def adapt(book: Book, frame: Combatant, laden: bool) -> Combatant:
    """Pay to change between two legs and four, and change. Raises RuleError."""
    name, ap = link_states.quirk_modifier(book, frame, Quirk.ADAPTABLE)
    if not ap:
        raise RuleError(f"Needs {name}")
    if laden:
        raise RuleError("Set the other Frame down first")
    return spend(frame, ap).with_body(quad=not frame.body.quad)


def carry(book: Book, frame: Combatant, other: Combatant) -> Combatant:
    """Pay for lifting another Frame, or for setting it down. Raises RuleError."""
    if not (frame.has(Quirk.ADAPTABLE) and frame.body.quad):
        raise RuleError("Only an Adaptable Frame, on four legs")
    if other.frame is None or not other.conscious:
        raise RuleError("Only a Frame that is not a wreck")
    return spend(frame, book.machinery.rulings.carry_ap)


def restocked(book: Book, frame: Combatant) -> Combatant:
    """Return the Frame with all the ammunition that it can carry. A rack is restocked only at a depot."""
    times = book.machinery.frames.quad_load if frame.body.quad else 1
    weapons = (
        each
        if each.weapon.mount is Mount.FIXED
        else replace(
            each,
            rounds=each.weapon.magazine,
            spares=max(each.spares, full_spares(book, each.weapon) * times, key=sum),
        )
        for each in frame.loadout.weapons
    )
    return frame.with_loadout(weapons=tuple(weapons))


def resupply(book: Book, frame: Combatant, supplied: bool) -> Combatant:
    """Pay to restock from a supply vehicle. Raises RuleError."""
    full = restocked(book, frame)
    if full == frame:
        raise RuleError("Fully stocked")
    if not supplied:
        raise RuleError("No supply vehicle near")
    return spend(full, book.machinery.rulings.resupply_ap)


def is_crippled(frame: Combatant) -> bool:
    """Return whether no arm and no leg works."""
    return all(frame.system(limb) >= SystemCondition.OFFLINE for limb in (*HARDPOINTS, *MOBILITY))


def reactor_failed(machine: Combatant) -> bool:
    frame = machine.frame
    return frame is not None and (
        machine.body[Location.TORSO].state is PoolState.GONE
        or frame.systems.actual(RigSystem.REACTOR) >= SystemCondition.OFFLINE
    )


def roll_breach(book: Book, dice: Dice, what: str) -> tuple[int, bool]:
    """Return the die for a reactor or a Telluric Cell, and whether it goes up."""
    face = dice.roll(book.core.checks.die, what)
    return face, face <= book.machinery.rulings.breach_on
