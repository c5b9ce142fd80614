"""The Behemoth (SRD §19)."""

import math

from rules.aegis.actions.checks import Check, defence_check
from rules.aegis.actions.turns import action_points, owe
from rules.aegis.book import Book
from rules.aegis.combat.attack_roll import Hit
from rules.aegis.combat.damage import Bypass
from rules.aegis.health.conditions import thresholds_crossed
from rules.aegis.health.injury import knock_down
from rules.aegis.terms import Attribute, Build, Condition, RigSystem
from rules.aegis.units.combatant import Combatant
from rules.names import RuleError

TREAD, SWIPE, PRESSURE = "Structural Impact", "Cascade Swipe", "Ground Pressure"
VENGEFUL, SLOWED, AGGRAVATED = 1, 2, 3
"""How many of its thresholds it has crossed."""


def is_behemoth(who: Combatant) -> bool:
    return who.body.build is Build.VITALITY


def aggravated(book: Book, who: Combatant) -> bool:
    return is_behemoth(who) and thresholds_crossed(book, who.body) >= AGGRAVATED


def _reeling(who: Combatant) -> bool:
    """Staggered, now or as this turn began."""
    return who.body.staggered or 0 < who.turn.ap < who.turn.full_ap


def stride(book: Book, who: Combatant) -> float:
    """The metres that its next tread covers. Stagger takes as much off them as off its AP."""
    rulings = book.machinery.rulings
    slowed = rulings.slowed if thresholds_crossed(book, who.body) >= SLOWED else 1
    lost = book.core.wounds.stagger_ap / action_points(book, who) * _reeling(who)
    return math.ceil(rulings.tread_metres * slowed * (1 - lost))


def tread(who: Combatant) -> Combatant:
    """Raises RuleError."""
    _need(who)
    if who.turn.moved or not who.turn.ap:
        raise RuleError("It has moved" if who.turn.moved else "Not after a swipe")
    return who.with_turn(ap=0, moved=True)


def swipe(book: Book, who: Combatant) -> Combatant:
    """In place of a tread, and once more besides when it is Aggravated. Raises RuleError."""
    _need(who)
    if _reeling(who):
        raise RuleError("Staggered")
    if who.turn.moved + who.turn.attacks > aggravated(book, who):
        raise RuleError("It has had its turn")
    return who.with_turn(ap=0, attacks=who.turn.attacks + 1)


def swipe_metres(book: Book, who: Combatant) -> float:
    return book.machinery.behemoth.swipe_metres + book.machinery.rulings.aggravated_metres * aggravated(
        book, who
    )


def steer(who: Combatant) -> Combatant:
    """It chooses its next path as this turn's is done with, so that everyone has a round's warning."""
    _need(who)
    return who.with_turn(ap=0, moved=True)


def pressure_check(book: Book, who: Combatant, holding: bool = False) -> Check | None:
    """None for what the tremor can't unsettle."""
    steady = who.character.vehicle or who.body.quad or is_behemoth(who) or (who.frame and not who.pilot)
    if steady or who.stance.prone or not who.conscious:
        return None
    return defence_check(book, who, PRESSURE, Attribute.AGI, book.machinery.behemoth.pressure_tn, holding)


def destabilised(book: Book, who: Combatant) -> Combatant:
    return owe(who, PRESSURE, -book.machinery.rulings.pressure_ap) if who.frame else knock_down(who)


def struck_by(book: Book, who: Combatant, id: int, attacker: Combatant, hit: Hit) -> Combatant:
    """It remembers who hurt it, and coordinated fire Staggers it. That takes working comms."""
    if not (is_behemoth(who) and who.conscious and hit.net):
        return who
    who = who.with_stance(grudge=id)
    clean = any(wound.bypass is not Bypass.NONE for wound in hit.wounds)
    if not (clean and attacker.frame and attacker.system(RigSystem.COMMS) < Condition.OFFLINE):
        return who
    frames = tuple(dict.fromkeys((*who.stance.battered_by, id)))
    staggered = who.body.staggered or len(frames) >= book.machinery.rulings.coordinated_frames
    return who.with_stance(battered_by=frames).with_body(staggered=staggered)


def _need(who: Combatant) -> None:
    if not is_behemoth(who):
        raise RuleError("Only a Behemoth")
