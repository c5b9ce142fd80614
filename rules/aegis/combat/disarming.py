"""These rules cover the contest for an enemy's weapon."""

from rules.aegis.actions import item_use
from rules.aegis.actions.checks import (
    Check,
    Contest,
    check,
    mobbed,
    sprinting,
    untrained,
)
from rules.aegis.actions.initiative_and_ap import spend
from rules.aegis.actions.weapon_handling import require_arm
from rules.aegis.book import Book
from rules.aegis.combat.attack import require_attackable
from rules.aegis.combat.attack_costs import after_attacking
from rules.aegis.terms import (
    Attribute,
    Tag,
    TalentEffect,
)
from rules.aegis.units.combatant import Combatant
from rules.names import RuleError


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
