"""These rules cover what follows a shot: a jam, a stray hit on a friend, and Double Tap (SRD §9, §15)."""

from rules.aegis.actions.checks import (
    Roll,
    talent_modifiers,
)
from rules.aegis.actions.weapon_handling import at_hand, with_fault
from rules.aegis.combat.attack import Attack
from rules.aegis.terms import (
    RigSystem,
    SystemCondition,
    TalentEffect,
)
from rules.aegis.units.combatant import Combatant
from rules.aegis.units.loadout import Fault
from rules.terms import AttackKind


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
    """Note who can be Double Tapped after a hit. `others` has each other enemy's metres from the target."""
    firearm = not attack.weapon.melee and attack.manner is not AttackKind.OVERWATCH
    if not firearm or who.turn.tapped or not who.mind.character.talents_for(TalentEffect.DOUBLE_TAP):
        return who
    if not dropped:
        return who.with_turn(follow_up=(target,))
    near = tuple(
        id for id, metres in others.items() if metres <= who.mind.character.effect(TalentEffect.EXECUTIONER)
    )
    return who.with_turn(follow_up=near).credit(TalentEffect.EXECUTIONER, near)
