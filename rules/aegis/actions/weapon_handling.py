"""These rules cover drawing, reloading, and getting a weapon working again (SRD §9, §12b, §20, §23, §27)."""

from msgspec.structs import replace

from rules.aegis.actions.initiative_and_ap import spend, use_once_a_scene
from rules.aegis.book import Book
from rules.aegis.schema.tables import Weapon
from rules.aegis.terms import ARMS, Remedy, Seat, SystemCondition, Tag, TalentEffect
from rules.aegis.units.combatant import Combatant
from rules.aegis.units.loadout import CarriedWeapon, Fault, Loadout
from rules.names import RuleError


def require_arm(who: Combatant, fine_work: bool = False) -> None:
    if who.body.out(ARMS) == len(ARMS):
        raise RuleError("Both arms are out")
    if fine_work and who.body.out(ARMS) + who.body.fixed(ARMS, Remedy.BRACE) == len(ARMS):
        raise RuleError("A braced arm can only grip")


def hardpoint(who: Combatant, weapon: Weapon) -> SystemCondition:
    """Return the state of the arm that a Frame uses for a weapon."""
    return min((who.system(arm) for arm in weapon.hardpoints), default=SystemCondition.SOUND)


def retrieval_ap(loadout: Loadout, packed: bool) -> int:
    return loadout.pack.ap if packed and loadout.pack else 0


def draw(book: Book, who: Combatant, index: int) -> Combatant:
    """Change the weapon in hand. Raises RuleError."""
    loadout = who.loadout
    if not 0 <= index < len(loadout.weapons) or Tag.INNATE in loadout.weapons[index].weapon.tags:
        raise RuleError("No such weapon to draw")
    if index == loadout.ready:
        raise RuleError("Already in hand")
    require_arm(who)
    wanted = loadout.weapons[index]
    if not wanted.packed:
        free = who.character.effect(TalentEffect.FREE_DRAW) and not who.turn.drew
        who = spend(who, 0 if free else book.core.ap.draw).credit(TalentEffect.FREE_DRAW, free)
        return who.with_turn(drew=True).with_loadout(ready=index)
    ap = retrieval_ap(loadout, packed=True)
    if Tag.UNWIELDY in wanted.weapon.tags:
        ap = book.core.ap.retrieve_unwieldy
        for other, carried in enumerate(loadout.weapons):
            if Tag.UNWIELDY in carried.weapon.tags:
                loadout = loadout.with_weapon(other, replace(carried, packed=True))
    loadout = loadout.with_weapon(index, replace(wanted, packed=False))
    return spend(replace(who, loadout=loadout), ap).with_loadout(ready=index)


def reload(book: Book, who: Combatant, supplied: bool = False) -> Combatant:
    """Swap in the fullest spare, and keep the old magazine unless it is empty. Raises RuleError."""
    held = who.loadout.in_hand
    if held.weapon.melee:
        raise RuleError("No gun in hand")
    if held.rounds == held.weapon.magazine:
        raise RuleError("Magazine full")
    if max(held.spares, default=0) <= held.rounds:
        raise RuleError("No fuller spare")
    if who.frame and book.options.frames_reload_at_depot and not supplied:
        raise RuleError("No supply vehicle near")
    require_arm(who, fine_work=True)
    heavy = Tag.HEAVY in held.weapon.tags
    ap = book.core.ap.heavy_reload if heavy else book.core.ap.reload
    if not heavy and not who.loadout.reloaded:
        ap += who.mind.character.effect(TalentEffect.FIRST_RELOAD_AP)
        who = who.credit(TalentEffect.FIRST_RELOAD_AP)
    fullest, *spares = sorted(filter(None, (*held.spares, held.rounds)), reverse=True)
    loadout = who.loadout.with_weapon(who.loadout.ready, replace(held, rounds=fullest, spares=tuple(spares)))
    return spend(replace(who, loadout=loadout), ap).with_loadout(reloaded=who.loadout.reloaded or not heavy)


def why_unusable(loadout: Loadout, carried: CarriedWeapon) -> str | None:
    """Return why a weapon won't work, or None if it will."""
    if carried.fault and carried.fault is not Fault.PATCHED:
        return None if carried.fault is Fault.PUSHED else carried.fault.label
    return "Offline" if loadout.offline and Tag.POWERED in carried.weapon.tags else None


def with_fault(who: Combatant, index: int, fault: Fault | None) -> Combatant:
    loadout = who.loadout
    return replace(who, loadout=loadout.with_weapon(index, replace(loadout.weapons[index], fault=fault)))


def at_hand(who: Combatant) -> list[int]:
    """Return the weapon in hand, and then a Frame's others, which it fires without drawing."""
    loadout = who.loadout
    return [loadout.ready, *(range(len(loadout.weapons)) if who.frame else ())]


def jammed(who: Combatant) -> int | None:
    """Return the index of the jammed weapon that would be cleared."""
    return next((index for index in at_hand(who) if who.loadout.weapons[index].fault is Fault.JAMMED), None)


def clear_jam(who: Combatant) -> Combatant:
    if (index := jammed(who)) is None:
        raise RuleError("Not jammed")
    return with_fault(spend(who, max(1, who.mind.character.effect(TalentEffect.JAMS))), index, None)


def pushable(who: Combatant) -> int | None:
    """Return the weapon from which Overclock Hardware would get one more use."""
    weapons = who.loadout.weapons
    faulty = (index for index in at_hand(who) if why_unusable(who.loadout, weapons[index]))
    return next((index for index in faulty if not weapons[index].needs_workshop), None)


def push_hardware(who: Combatant) -> Combatant:
    """Use Overclock Hardware to get one more use from a weapon. Raises RuleError."""
    if (index := pushable(who)) is None:
        raise RuleError("The weapon in hand is neither jammed nor Offline")
    return with_fault(use_once_a_scene(who, TalentEffect.PUSHES_HARDWARE), index, Fault.PUSHED)


def riggable(who: Combatant) -> int | None:
    """Return the jammed or broken weapon that Jury Rig would work on. The one in hand comes first."""
    weapons = who.loadout.weapons
    unpacked = (index for index in (who.loadout.ready, *range(len(weapons))) if not weapons[index].packed)
    return next((index for index in unpacked if weapons[index].fault in (Fault.JAMMED, Fault.BROKEN)), None)


def jury_rigged(who: Combatant) -> Combatant:
    """Clear a weapon's jam, or get one more use from a broken one. Raises RuleError."""
    if (index := riggable(who)) is None:
        raise RuleError("No weapon is jammed or broken")
    return with_fault(who, index, Fault.PATCHED if who.loadout.weapons[index].needs_workshop else None)


def is_powered(who: Combatant) -> bool:
    loadout = who.loadout
    weapons = any(Tag.POWERED in carried.weapon.tags for carried in loadout.weapons)
    return (
        who.character.machine
        or bool(loadout.power)
        or weapons
        or (bool(loadout.assisted_kg) and not loadout.assist_drained)
        or any(kit.item.sensor for kit in loadout.kits)
    )


def reboot(book: Book, who: Combatant) -> Combatant:
    if not (who.loadout.offline or is_stalled(who)):
        raise RuleError("Nothing is Offline")
    return spend(who.with_loadout(offline=False), book.core.ap.reboot)


def is_stalled(who: Combatant) -> bool:
    """Return whether it is at the wheel of a vehicle that is Offline."""
    return who.ride is not None and who.ride.seat is Seat.DRIVER and who.ride.carrier.loadout.offline
