"""This rule says who may go on Overwatch, and at what price (SRD §9, §20)."""

from rules.aegis.actions.initiative_and_ap import hold_steady, require_talent, spend
from rules.aegis.book import Book
from rules.aegis.combat.attack_costs import pay_for_attack
from rules.aegis.terms import (
    TalentEffect,
)
from rules.aegis.units.combatant import Combatant
from rules.names import RuleError
from rules.terms import AttackKind, FireMode


def overwatch(book: Book, who: Combatant) -> Combatant:
    """Pay to go on Overwatch. Raises RuleError."""
    require_talent(book, who, TalentEffect.OVERWATCH)
    if who.turn.overwatch:
        raise RuleError("Watching now")
    pay_for_attack(book, who, who.loadout.ready, FireMode.SINGLE, aimed=False, manner=AttackKind.OVERWATCH)
    return spend(hold_steady(who), book.core.ap.overwatch).with_turn(overwatch=True)
