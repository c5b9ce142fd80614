"""These rules say what each Chimera form does besides an ordinary attack (SRD §19)."""

from rules.aegis.actions.checks import (
    Check,
    Contest,
    Roll,
    defence_check,
    nonzero_modifiers,
    talent_modifiers,
)
from rules.aegis.actions.initiative_and_ap import spend
from rules.aegis.actions.weapon_handling import require_arm
from rules.aegis.book import Book
from rules.aegis.combat.attack import Attack, Damage, dr_lost, require_attackable
from rules.aegis.combat.attack_costs import after_attacking
from rules.aegis.combat.attack_roll_and_hit_location import Hit, hit, roll_location
from rules.aegis.health.injury import knock_down
from rules.aegis.schema.tables import Equipment
from rules.aegis.terms import LEGS, Attribute, BodyType, Instinct, Location, Tag, TalentEffect
from rules.aegis.units import anatomy
from rules.aegis.units.combatant import Combatant
from rules.aegis.units.loadout import Kit
from rules.caches import bounded_cache
from rules.dice import Dice
from rules.names import RuleError

PEARLS = "Veil Pearls"


def joins_mob(attacker: int, target: Combatant) -> bool:
    """Return whether another Pack Hunter has attacked the target this round."""
    return any(other != attacker for other in target.stance.mobbed_by)


def mob(attacker: int, who: Combatant, target: Combatant) -> Combatant:
    """Return the target of an attack, with the attacker counted among its mob if it is a Pack Hunter."""
    if Instinct.MOB_STRIKE not in who.character.instincts or attacker in target.stance.mobbed_by:
        return target
    return target.with_stance(mobbed_by=(*target.stance.mobbed_by, attacker))


@bounded_cache(64)
def draws_fixation(target: Combatant) -> bool:
    return target.body.build is BodyType.FLESH and any(not part.first for part in target.body.parts)


def is_critical_lunge(attack: Attack, roll: Roll) -> bool:
    return Tag.LUNGE in attack.weapon.tags and roll.critical and roll.success


def after_critical_lunge(book: Book, stalker: Combatant, victim: Combatant) -> tuple[Combatant, Combatant]:
    return stalker.with_turn(metres=book.core.rulings.lunge_step, disengaging=True), knock_down(victim)


def rend(book: Book, who: Combatant, victim: Combatant, holding: bool = False) -> tuple[Combatant, Contest]:
    """Return the Stalker with the AP spent, and the contest for a hold. Raises RuleError."""
    if Instinct.REND not in who.character.instincts:
        raise RuleError("Only a Stalker can Rend")
    require_arm(who)
    require_attackable(who, victim)
    if victim.ride or victim.body.build is not BodyType.FLESH:
        raise RuleError("Nothing to seize")
    paid = after_attacking(spend(who, book.core.ap.attack))
    penalties = nonzero_modifiers(*anatomy.to_hit_penalties(book, who))
    seizing = defence_check(book, who, "Rend", Attribute.AGI, 0, bonuses=penalties)
    return paid, Contest(seizing, _grip_check(book, victim, "Resist Rend", holding))


def break_free(
    book: Book, victim: Combatant, holder: Combatant, holding: bool = False
) -> tuple[Combatant, Contest]:
    contest = Contest(_grip_check(book, victim, "Break free", holding), _grip_check(book, holder, "Hold"))
    return spend(victim, book.core.ap.resist_rend), contest


def _grip_check(book: Book, who: Combatant, purpose: str, holding: bool = False) -> Check:
    return defence_check(book, who, purpose, Attribute.AGI, 0, holding)


def rend_damage(book: Book, holder: Combatant) -> Damage:
    return Damage(anatomy.weakened(book, holder, holder[Attribute.STR]), 0)


def rend_hit(book: Book, dice: Dice, holder: Combatant, victim: Combatant) -> Hit:
    """Return a Rend's hit, which deals STR to the torso with no die."""
    return hit(book, dice, rend_damage(book, holder), victim.body, Location.TORSO)


def loosens_hold(book: Book, on_holder: Hit) -> bool:
    return any(wound.net >= book.core.rulings.rend_release for wound in on_holder.wounds)


def burrow(book: Book, who: Combatant, soft_ground: bool) -> Combatant:
    """Pay to go underground. Raises RuleError."""
    _require_instinct(who, Instinct.BURROWS)
    if not soft_ground:
        raise RuleError("Rock or water beneath")
    paid = spend(who, book.core.rulings.burrow_ap).with_turn(reared=False, taking_cover=False)
    return paid.with_stance(burrowed=True, prone=False, hidden=False, pinned=False)


def undermine(book: Book, who: Combatant, room: bool) -> Combatant:
    """Ready the ground above for an Emergence Surge in a later turn. Raises RuleError."""
    if not who.stance.burrowed or who.stance.undermining:
        raise RuleError("Undermining now" if who.stance.burrowed else "Not underground")
    if not room:
        raise RuleError("No room to come up here")
    paid = spend(who.with_stance(burrowed=False), book.core.rulings.burrow_ap)
    return paid.with_stance(burrowed=True, undermining=True).with_turn(undermined=True)


def emerge(book: Book, who: Combatant) -> Combatant:
    """Pay to burst from undermined ground. Raises RuleError."""
    if not who.stance.undermining or who.turn.undermined:
        raise RuleError("Next turn" if who.stance.undermining else "Undermine first")
    surfaced = who.with_stance(burrowed=False, undermining=False, prone=who.body.out(LEGS) == len(LEGS))
    return after_attacking(spend(surfaced, book.core.ap.attack)).with_turn(reared=True)


def surge_check(book: Book, who: Combatant, holding: bool = False) -> Check:
    return defence_check(book, who, "Keep footing", Attribute.AGI, book.core.cards.surge_tn, holding)


def surge_damage(book: Book, burrower: Combatant, victim: Combatant) -> Damage:
    base = anatomy.weakened(book, burrower, burrower[Attribute.STR])
    return Damage(base, book.core.cards.surge.die, ignores_dr=dr_lost(book, victim))


def surge_hit(book: Book, dice: Dice, burrower: Combatant, victim: Combatant) -> Hit:
    """Roll an Emergence Surge's hit on someone directly above."""
    damage = surge_damage(book, burrower, victim)
    return hit(book, dice, damage, victim.body, roll_location(book, dice, burrower.stance.choice))


def ground_pull_check(book: Book, who: Combatant, holding: bool = False) -> Check | None:
    """Return the check for starting a turn on undermined ground, or None for one who is immune."""
    if Instinct.BURROWS in who.character.instincts or who.ride or who.body.build is BodyType.VITALITY:
        return None
    return defence_check(
        book,
        who,
        "Ground Pull",
        Attribute.FOR,
        book.core.cards.ground_pull_tn,
        holding,
        bonuses=talent_modifiers(who, TalentEffect.RESISTANCE),
        modifiers=talent_modifiers(who, TalentEffect.HAZARD_TN),
    )


def after_ground_pull(book: Book, who: Combatant) -> Combatant:
    return who.with_turn(ap=max(book.core.rulings.minimum_ap, who.turn.ap - book.core.cards.ground_pull_ap))


def spray(book: Book, who: Combatant, metres: float = 0) -> Combatant:
    """Pay for a Corroder's spray. Raises RuleError."""
    _require_instinct(who, Instinct.CAUSTIC)
    require_arm(who)
    if who.turn.sprayed:
        raise RuleError("Once a turn")
    if metres > (reach := anatomy.spray_metres(book, who)):
        raise RuleError(f"The spray reaches {reach:g} m")
    return after_attacking(spend(who, book.core.rulings.spray_ap)).with_turn(sprayed=True)


def territorial_check(book: Book, victim: Combatant, holding: bool = False) -> Check:
    """Return the check against Stagger after a Warden's hit in its territory."""
    tn = book.core.cards.territorial_tn
    return defence_check(book, victim, "Territorial Strike", Attribute.FOR, tn, holding)


def pearl_yield(book: Book, who: Combatant) -> list[Kit]:
    """Return the Veil Pearls that a Chimera leaves when it dies."""
    pearls = book.gear[PEARLS]
    assert isinstance(pearls, Equipment)
    return [Kit(pearls)] * book.core.rulings.pearls if Instinct.HARVESTS in who.character.instincts else []


def _require_instinct(who: Combatant, instinct: Instinct) -> None:
    if instinct not in who.character.instincts:
        raise RuleError("Not something that it can do")
