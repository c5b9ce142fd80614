"""These rules cover suppression, Overwatch, Disarm, and what follows a shot (SRD §9, §20, §25)."""

from msgspec.structs import replace

from rules.aegis.actions import item_use
from rules.aegis.actions.checks import (
    Check,
    Contest,
    Roll,
    cancelled_by_talent,
    check,
    defence_check,
    mobbed,
    sprinting,
    talent_modifiers,
    untrained,
)
from rules.aegis.actions.turns import hold_steady, require_talent, spend
from rules.aegis.actions.weapon_handling import at_hand, require_arm, with_fault
from rules.aegis.book import Book
from rules.aegis.combat.attack import Attack, require_attackable
from rules.aegis.combat.attack_costs import after_attacking, pay_for_attack, use_weapon
from rules.aegis.terms import (
    Attribute,
    BodyType,
    Protection,
    RigSystem,
    Seat,
    SystemCondition,
    Tag,
    TalentEffect,
)
from rules.aegis.units.combatant import Combatant
from rules.aegis.units.conditions import shelter
from rules.aegis.units.loadout import Fault
from rules.caches import bounded_cache
from rules.names import RuleError
from rules.terms import AttackKind, FireMode


def suppress(book: Book, who: Combatant) -> tuple[Combatant, float]:
    """Return the gunner once AP and rounds are spent, and the metres that the cone reaches.

    Raises RuleError.
    """
    weapon = who.loadout.in_hand.weapon
    if weapon.modes == (FireMode.SINGLE,):
        raise RuleError("Needs Burst")
    who = spend(use_weapon(who, who.loadout.ready, book.core.suppression.rounds), book.core.ap.suppress)
    return after_attacking(who), weapon.suppresses_to or book.core.rulings.suppression_range


def can_be_pinned(who: Combatant) -> bool:
    sealed_in = who.ride is not None and (who.ride.seat is Seat.PILOT or Protection.SEALED in shelter(who))
    return who.body.build is BodyType.FLESH and not sealed_in


@bounded_cache(256)
def pinned_check(book: Book, who: Combatant, holding: bool = False) -> Check:
    nerve = defence_check(book, who, "Keep nerve", Attribute.AWR, book.core.checks.pinned, holding)
    base, *penalties = nerve.modifiers
    helps = [each for each in nerve.bonuses if each.value > 0]
    hindrances = [each for each in nerve.bonuses if each.value < 0]
    return replace(
        nerve,
        bonuses=(*helps, *cancelled_by_talent(who, TalentEffect.CALM, *hindrances)),
        modifiers=(base, *cancelled_by_talent(who, TalentEffect.CALM, *penalties)),
    )


def pin(who: Combatant) -> Combatant:
    return who.with_stance(pinned=True)


def overwatch(book: Book, who: Combatant) -> Combatant:
    """Pay to go on Overwatch. Raises RuleError."""
    require_talent(book, who, TalentEffect.OVERWATCH)
    if who.turn.overwatch:
        raise RuleError("Watching now")
    pay_for_attack(book, who, who.loadout.ready, FireMode.SINGLE, aimed=False, manner=AttackKind.OVERWATCH)
    return spend(hold_steady(who), book.core.ap.overwatch).with_turn(overwatch=True)


def after_shot(who: Combatant, target: Combatant, attack: Attack, roll: Roll) -> tuple[Combatant, Combatant]:
    """Return the shooter and the target after what Suppression Instinct and Hair Trigger make of a miss."""
    if roll.success or attack.weapon.melee:
        return who, target
    for rattle in talent_modifiers(who.mind, TalentEffect.RATTLES, target.conscious):
        who, target = who.credit(TalentEffect.RATTLES), target.with_stance(rattled=tuple(rattle))
    return jam_on_fumble(who, roll, attack.weapon.name), target


def hits_friend(who: Combatant, roll: Roll) -> bool:
    """Return whether a miss into melee hits the friend: on a double 1, or any miss with no IFF (SRD §15)."""
    return not roll.success and (roll.critical or lacks_iff(who))


def lacks_iff(who: Combatant) -> bool:
    return who.system(RigSystem.COMMS) >= SystemCondition.OFFLINE


def jam_on_fumble(who: Combatant, roll: Roll, gun: str = "") -> Combatant:
    """Jam a gun if a roll to hit calls for it. It is the one in hand, unless a Frame's other is named."""
    if roll.success or not roll.critical or not who.mind.character.effect(TalentEffect.JAMS):
        return who
    weapons = who.loadout.weapons
    index = next((index for index in at_hand(who) if weapons[index].name == gun), who.loadout.ready)
    return who if weapons[index].fault else with_fault(who.credit(TalentEffect.JAMS), index, Fault.JAMMED)


def follow_up(
    who: Combatant, attack: Attack, target: int, dropped: bool, others: dict[int, float]
) -> Combatant:
    """Note who can be Double Tapped after a hit. `others` has the target's metres to each other enemy.

    `others` has the metres from the target to each other enemy.
    """
    firearm = not attack.weapon.melee and attack.manner is not AttackKind.OVERWATCH
    if not firearm or who.turn.tapped or not who.mind.character.talents_for(TalentEffect.DOUBLE_TAP):
        return who
    if not dropped:
        return who.with_turn(follow_up=(target,))
    near = tuple(
        id for id, metres in others.items() if metres <= who.mind.character.effect(TalentEffect.EXECUTIONER)
    )
    return who.with_turn(follow_up=near).credit(TalentEffect.EXECUTIONER, near)


def disarm(book: Book, who: Combatant, target: Combatant) -> tuple[Combatant, Contest]:
    """Return the attacker with the AP spent, and the contest for the weapon. Raises RuleError."""
    if who.character.form:
        raise RuleError("A Chimera doesn't think of it")
    require_attackable(who, target)
    if Tag.INNATE in target.loadout.in_hand.weapon.tags or not target.conscious:
        raise RuleError("Nothing in hand")
    if target.ride or not item_use.can_hold(who, target.loadout.in_hand):
        raise RuleError("Can't get a grip on that")
    for talent in target.character.talents_for(TalentEffect.RETENTION):
        raise RuleError(talent.name)
    require_arm(who)
    contest = Contest(_disarm_check(book, who, "Disarm"), _disarm_check(book, target, "Keep hold"))
    return after_attacking(spend(who, book.core.ap.attack)), contest


def disarmed(who: Combatant) -> tuple[Combatant, item_use.Item]:
    return item_use.without(who, who.loadout.in_hand), who.loadout.in_hand


def _disarm_check(book: Book, who: Combatant, purpose: str) -> Check:
    skill = who.character.platform.skill if who.character.platform else who.character.best("Melee")
    modifiers = [untrained(book, who, skill), sprinting(book, who), mobbed(book, who)]
    return check(book, who, purpose, Attribute.STR, 0, skill=skill, modifiers=modifiers)
