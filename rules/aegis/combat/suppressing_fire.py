"""These rules cover suppressing fire, and who is pinned by it (SRD §25)."""

from msgspec.structs import replace

from rules.aegis.actions.checks import (
    Check,
    cancelled_by_talent,
    defence_check,
)
from rules.aegis.actions.initiative_and_ap import spend
from rules.aegis.book import Book
from rules.aegis.combat.attack_costs import after_attacking, use_weapon
from rules.aegis.terms import (
    Attribute,
    BodyType,
    Protection,
    Seat,
    TalentEffect,
)
from rules.aegis.units.combatant import Combatant
from rules.aegis.units.conditions import shelter
from rules.caches import bounded_cache
from rules.names import RuleError
from rules.terms import FireMode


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
