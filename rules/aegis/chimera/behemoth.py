"""These rules cover the Behemoth (SRD §19)."""

import math

from rules.aegis.actions.checks import Check, defence_check
from rules.aegis.actions.initiative_and_ap import action_points, adjust_next_turn_ap
from rules.aegis.book import Book
from rules.aegis.combat.attack_roll_and_hit_location import Hit
from rules.aegis.combat.damage_and_armour import Bypass
from rules.aegis.health.injury import knock_down
from rules.aegis.terms import Attribute, BodyType, RigSystem, SystemCondition
from rules.aegis.units.combatant import Combatant
from rules.aegis.units.conditions import thresholds_crossed
from rules.names import RuleError

TREAD, SWIPE, PRESSURE = "Structural Impact", "Cascade Swipe", "Ground Pressure"
VENGEFUL, SLOWED, AGGRAVATED = 1, 2, 3
"""Each is a number of thresholds crossed."""


def is_behemoth(who: Combatant) -> bool:
    return who.body.build is BodyType.VITALITY


def aggravated(book: Book, who: Combatant) -> bool:
    return is_behemoth(who) and thresholds_crossed(book, who.body) >= AGGRAVATED


def _is_staggered(who: Combatant) -> bool:
    """Return whether it is Staggered, or was as this turn began."""
    return who.body.staggered or 0 < who.turn.ap < who.turn.full_ap


def stride(book: Book, who: Combatant) -> float:
    """Return the metres that its next tread covers. Stagger takes as much off them as off its AP."""
    rulings = book.machinery.rulings
    slowed = rulings.slowed if thresholds_crossed(book, who.body) >= SLOWED else 1
    lost = book.core.wounds.stagger_ap / action_points(book, who) if _is_staggered(who) else 0
    return math.ceil(rulings.tread_metres * slowed * (1 - lost))


def tread(who: Combatant) -> Combatant:
    """Spend its turn on a tread. Raises RuleError."""
    _require_behemoth(who)
    if who.turn.moved or not who.turn.ap:
        raise RuleError("It has moved" if who.turn.moved else "Not after a swipe")
    return who.with_turn(ap=0, moved=True)


def swipe(book: Book, who: Combatant) -> Combatant:
    """Pay for a swipe, which replaces a tread and can be made once more when Aggravated. Raises RuleError."""
    _require_behemoth(who)
    if _is_staggered(who):
        raise RuleError("Staggered")
    if who.turn.moved + who.turn.attacks > aggravated(book, who):
        raise RuleError("It has had its turn")
    return who.with_turn(ap=0, attacks=who.turn.attacks + 1)


def swipe_metres(book: Book, who: Combatant) -> float:
    extra = book.machinery.rulings.aggravated_metres if aggravated(book, who) else 0
    return book.machinery.behemoth.swipe_metres + extra


def steer(who: Combatant) -> Combatant:
    """End its movement so that it can choose its next path, which gives everyone a round's warning."""
    _require_behemoth(who)
    return who.with_turn(ap=0, moved=True)


def pressure_check(book: Book, who: Combatant, holding: bool = False) -> Check | None:
    """Return the check against Ground Pressure, or None for what the tremor can't unsettle."""
    steady = who.character.vehicle or who.body.quad or is_behemoth(who) or (who.frame and not who.pilot)
    if steady or who.stance.prone or not who.conscious:
        return None
    return defence_check(book, who, PRESSURE, Attribute.AGI, book.machinery.behemoth.pressure_tn, holding)


def destabilised(book: Book, who: Combatant) -> Combatant:
    return (
        adjust_next_turn_ap(who, PRESSURE, -book.machinery.rulings.pressure_ap)
        if who.frame
        else knock_down(who)
    )


def struck_by(book: Book, who: Combatant, id: int, attacker: Combatant, hit: Hit) -> Combatant:
    """Note who hurt a Behemoth, and Stagger it under coordinated fire, which takes working comms."""
    if not (is_behemoth(who) and who.conscious and hit.net):
        return who
    who = who.with_stance(grudge=id)
    clean = any(wound.bypass is not Bypass.NONE for wound in hit.wounds)
    if not (clean and attacker.frame and attacker.system(RigSystem.COMMS) < SystemCondition.OFFLINE):
        return who
    frames = tuple(dict.fromkeys((*who.stance.battered_by, id)))
    staggered = who.body.staggered or len(frames) >= book.machinery.rulings.coordinated_frames
    return who.with_stance(battered_by=frames).with_body(staggered=staggered)


def _require_behemoth(who: Combatant) -> None:
    if not is_behemoth(who):
        raise RuleError("Only a Behemoth")
