"""These rules say what an attack costs its maker, and how a weapon may be used (SRD §20, §22, §23)."""

from msgspec.structs import replace

from rules.aegis.actions import item_use
from rules.aegis.actions.initiative_and_ap import hold_steady, require_talent, spend
from rules.aegis.actions.weapon_handling import hardpoint, require_arm, why_unusable
from rules.aegis.book import Book
from rules.aegis.schema.tables import Weapon
from rules.aegis.terms import ARMS, Stability, SystemCondition, Tag, TalentEffect
from rules.aegis.units.combatant import Combatant
from rules.aegis.units.loadout import Fault
from rules.caches import bounded_cache
from rules.names import RuleError
from rules.terms import AttackKind, FireMode


def attack_ap(
    book: Book,
    who: Combatant,
    weapon: Weapon,
    mode: FireMode,
    aimed: bool,
    manner: AttackKind = AttackKind.STANDARD,
) -> int:
    costs = book.core.ap
    if manner in (AttackKind.SNAP_SHOT, AttackKind.OVERWATCH):
        return costs.snap_shot if manner is AttackKind.SNAP_SHOT else 0
    ap = (
        costs.aimed + who.mind.character.effect(TalentEffect.AIMED_AP)
        if aimed
        else book.core.fire_modes[mode].ap
    )
    if manner is AttackKind.DOUBLE_TAP:
        ap += who.mind.character.effect(TalentEffect.DOUBLE_TAP)
    return max(ap, costs.heavy_attack) if Tag.HEAVY in weapon.tags else ap


def can_double_tap(book: Book, who: Combatant, weapon: Weapon, mode: FireMode, aimed: bool) -> bool:
    """Return whether this shot would be the second of a Double Tap, at one of `who.turn.follow_up`."""
    standard = not aimed and attack_ap(book, who, weapon, mode, aimed) == book.core.ap.attack
    return bool(who.turn.follow_up) and standard and not weapon.melee


@bounded_cache(256)
def pay_for_attack(
    book: Book,
    who: Combatant,
    index: int,
    mode: FireMode,
    aimed: bool,
    manner: AttackKind = AttackKind.STANDARD,
) -> Combatant:
    """Pay an attack's AP and rounds, whatever its target. Raises RuleError."""
    if not 0 <= index < len(who.loadout.weapons):
        raise RuleError("No such weapon")
    carried = who.loadout.weapons[index]
    weapon, thrown = carried.weapon, manner is AttackKind.THROWN
    if index != who.loadout.ready and Tag.INNATE not in weapon.tags and (carried.packed or not thrown):
        raise RuleError(f"{weapon.name} is not in hand")
    require_mode(who, weapon, mode, aimed, thrown)
    who = _apply_manner(book, who, weapon, manner, plain=mode is FireMode.SINGLE and not aimed)
    if aimed and who.stance.pinned:
        raise RuleError("Pinned: no aiming")
    if aimed:
        who = hold_steady(who).credit(TalentEffect.AIMED_AP)
    who = use_weapon(who, index, 0 if weapon.melee else book.core.fire_modes[mode].rounds)
    who = after_attacking(spend(who, attack_ap(book, who, weapon, mode, aimed, manner)))
    return item_use.without(who, carried) if thrown else who


def use_weapon(who: Combatant, index: int, rounds: int) -> Combatant:
    """Use a weapon once, and so many of its rounds. Raises RuleError."""
    carried = who.loadout.weapons[index]
    require_arm(who)
    if not carried.mounted:
        require_open_air(who)
    if hardpoint(who, carried.weapon) >= SystemCondition.OFFLINE:
        raise RuleError("Its arm is Offline")
    if Tag.HEAVY in carried.weapon.tags and who.body.out(ARMS):
        raise RuleError("Needs both arms")
    if Tag.STEADY_ONLY in carried.weapon.tags:
        who = hold_steady(who)
    if fault := why_unusable(who.loadout, carried):
        raise RuleError(fault)
    if carried.rounds < rounds:
        raise RuleError(f"Needs {rounds} rounds" if carried.rounds else "Needs reloading")
    used = replace(carried, rounds=carried.rounds - rounds, fault=carried.fault and Fault.BROKEN)
    return _use_pushed_arm(replace(who, loadout=who.loadout.with_weapon(index, used)), carried.weapon)


def _use_pushed_arm(who: Combatant, weapon: Weapon) -> Combatant:
    """Use up a pushed arm, unless the weapon has a sound one to use instead (SRD §9, Overclock Hardware)."""
    if who.frame is None or (pushed := who.frame.systems.pushed) not in weapon.hardpoints:
        return who
    if any(not who.system(arm) for arm in weapon.hardpoints if arm is not pushed):
        return who
    return who.with_frame(systems=replace(who.frame.systems, arm_used=True))


def require_open_air(who: Combatant) -> None:
    if who.ride and not who.ride.open:
        raise RuleError("Shut inside")


def after_attacking(who: Combatant) -> Combatant:
    """Count an attack as made, which ends its maker's hiding and uses up a near miss's penalty."""
    return who.with_turn(attacks=who.turn.attacks + 1).with_stance(hidden=False, rattled=None)


def _apply_manner(book: Book, who: Combatant, weapon: Weapon, manner: AttackKind, plain: bool) -> Combatant:
    if manner in (AttackKind.SNAP_SHOT, AttackKind.OVERWATCH) and (
        weapon.melee or Tag.HEAVY in weapon.tags or not plain
    ):
        raise RuleError("Only one round from a light gun")
    match manner:
        case AttackKind.SNAP_SHOT:
            require_talent(book, who, TalentEffect.SNAP_SHOT)
            if who.turn.stability is not Stability.MOVING or who.turn.snapped:
                raise RuleError("Once a turn" if who.turn.snapped else "Moving only")
            return who.with_turn(snapped=True)
        case AttackKind.OVERWATCH:
            return who.with_turn(overwatch=False)
        case AttackKind.DOUBLE_TAP:
            return who.with_turn(tapped=True)
    return who


def require_mode(who: Combatant, weapon: Weapon, mode: FireMode, aimed: bool, thrown: bool = False) -> None:
    """Raise RuleError if this weapon is never used this way."""
    if Tag.IMPACT in weapon.tags and (aimed or thrown):
        raise RuleError("Can't be aimed")
    if thrown and Tag.THROWABLE not in weapon.tags:
        raise RuleError("Not made for throwing")
    if mode not in weapon.modes:
        raise RuleError(f"No {mode.label.lower()} mode")
    if not aimed:
        return
    if (weapon.melee and not thrown) or Tag.NO_AIM in weapon.tags:
        raise RuleError("Can't be aimed")
    if mode is not FireMode.SINGLE:
        raise RuleError("An Aimed Shot is a single round")
    for talent in who.mind.character.talents_for(TalentEffect.NEVER_AIMS):
        raise RuleError(f"{talent.name}: never aims")
