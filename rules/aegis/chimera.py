"""What Pack Hunters and Stalkers do besides an ordinary attack (SRD §19)."""

from rules.aegis.attack import Attack, Damage
from rules.aegis.book import Book
from rules.aegis.checks import Check, Contest, Roll, check, mobbed
from rules.aegis.combatant import Combatant
from rules.aegis.handling import need_an_arm
from rules.aegis.resolution import Hit, hit
from rules.aegis.terms import Attribute, Instinct, Location, Tag
from rules.aegis.turns import spend
from rules.dice import Dice
from rules.names import RuleError


def joins_mob(attacker: int, target: Combatant) -> bool:
    """Whether another Pack Hunter has attacked the target this round."""
    return any(other != attacker for other in target.stance.mobbed_by)


def mob(attacker: int, who: Combatant, target: Combatant) -> Combatant:
    """The target of an attack, with the attacker counted among its mob if it is a Pack Hunter."""
    if Instinct.MOB_STRIKE not in who.character.instincts or attacker in target.stance.mobbed_by:
        return target
    return target.with_stance(mobbed_by=(*target.stance.mobbed_by, attacker))


def draws_fixation(target: Combatant) -> bool:
    return bool(target.body.out(tuple(Location)))


def is_critical_lunge(attack: Attack, roll: Roll) -> bool:
    return Tag.LUNGE in attack.weapon.tags and roll.critical and roll.success


def after_critical_lunge(book: Book, stalker: Combatant, victim: Combatant) -> tuple[Combatant, Combatant]:
    return stalker.with_turn(metres=book.core.rulings.lunge_step), victim.with_stance(prone=True)


def rend(book: Book, who: Combatant, victim: Combatant) -> tuple[Combatant, Contest]:
    """The Stalker with the AP spent, and the contest for a hold. Raises RuleError."""
    if Instinct.REND not in who.character.instincts:
        raise RuleError("Only a Stalker can Rend")
    need_an_arm(who)
    paid = spend(who, book.core.ap.attack).with_turn(attacks=who.turn.attacks + 1).with_stance(hidden=False)
    return paid, Contest(_grip(book, who, "Rend"), _grip(book, victim, "Resist Rend"))


def break_free(book: Book, victim: Combatant, holder: Combatant) -> tuple[Combatant, Contest]:
    contest = Contest(_grip(book, victim, "Break free"), _grip(book, holder, "Hold"))
    return spend(victim, book.core.ap.resist_rend), contest


def _grip(book: Book, who: Combatant, purpose: str) -> Check:
    return check(book, who, purpose, Attribute.AGI, 0, modifiers=[mobbed(book, who)])


def rend_hit(book: Book, dice: Dice, holder: Combatant, victim: Combatant) -> Hit:
    """STR to the torso, with no die."""
    return hit(book, dice, Damage(holder.character[Attribute.STR], 0), victim.body, Location.TORSO)


def loosens_hold(book: Book, on_holder: Hit) -> bool:
    return any(wound.net >= book.core.rulings.rend_release for wound in on_holder.wounds)
