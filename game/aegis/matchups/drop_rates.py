"""This module works out how many of one kind of target a unit drops in a turn."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from game.aegis.matchups.attack_options import AttackOption, arsenal
from game.aegis.matchups.attrition import share_taken
from rules.aegis.book import Book
from rules.aegis.combat.odds import landing_chances
from rules.aegis.schema.skirmish import MatchupRules
from rules.aegis.terms import Location, TalentEffect
from rules.aegis.units.combatant import Combatant
from rules.caches import bounded_cache

Shares = list[tuple[AttackOption, float]]
"""These are one weapon's options, each with the share of the target that it takes."""


class Supply(NamedTuple):
    """A weapon keeps up this many drops a turn for so many turns."""

    rate: float
    turns: float


def drop_rate(book: Book, terms: MatchupRules, who: Combatant, target: Combatant, turns: float) -> float:
    """Return the mean drops a turn over a fight of so many turns, with the best weapon used up first."""
    total = 0.0
    for weight, supplies in _supplies(book, terms, who, target):
        left = turns
        for rate, lasts in supplies:
            total += weight * rate * min(left, lasts)
            if (left := left - lasts) <= 0:
                break
    return total / turns


@bounded_cache(2048)
def _supplies(
    book: Book, terms: MatchupRules, who: Combatant, target: Combatant
) -> list[tuple[float, list[Supply]]]:
    """Return each range's share of the fighting, with what the unit has to fight with there, best first."""
    found, known = [], {}
    for metres, weight in terms.ranges:
        supplies: list[Supply] = []
        melee = terms.frame_melee if who.frame else min(1, terms.closing / max(1, metres))
        for options in arsenal(book, who, bool(target.frame), metres) if who.conscious else ():
            for option in options:
                if option not in known:
                    known[option] = share_taken(book, terms, option, target)
            closed = melee if options[0].melee else 1
            supplies += _weapon_supplies(book, terms, who, [(each, known[each] * closed) for each in options])
        found.append((weight / sum(each for _, each in terms.ranges), sorted(supplies, reverse=True)))
    return found


def _weapon_supplies(book: Book, terms: MatchupRules, who: Combatant, shares: Shares) -> Iterator[Supply]:
    """Yield what a weapon does with the rounds that are in it, and then with its spares."""
    shares = [(option, share) for option, share in shares if share and option.loaded + option.spare]
    if not shares:
        return
    still, moving = (_best_turn(book, who, shares, ap) for ap in (who.turn.ap, who.turn.ap - 1))
    rate = (1 - terms.moving) * still[0] + terms.moving * (
        moving[0] + _spare_shots(who, shares) * terms.spare_shot
    )
    if not rate:
        return
    option = still[1]
    attacks = max(1, who.turn.ap // option.ap)
    yield Supply(rate, option.loaded / attacks)
    if option.spare:
        firing = option.spare / attacks
        magazines = math.ceil(option.spare / max(1, option.loaded))
        turns = firing + magazines * option.reload_ap / who.turn.ap
        yield Supply(rate * firing / turns, turns)


def _best_turn(book: Book, who: Combatant, shares: Shares, ap: int) -> tuple[float, AttackOption]:
    """Return the most that some AP take with one weapon, and the attack that it opens with."""
    most = [0.0]
    for spent in range(1, ap + 1):
        most.append(max([0, *(share + most[spent - each.ap] for each, share in shares if each.ap <= spent)]))
    standard = book.core.ap.attack
    second = max([0, *(share for each, share in shares if _can_double_tap(who, each, standard))])
    second_ap = standard + who.mind.character.effect(TalentEffect.DOUBLE_TAP)
    best = 0.0, shares[0][0]
    for option, share in shares:
        if (left := ap - option.ap) < 0:
            continue
        rest = most[left]
        if second and 0 <= second_ap <= left:
            hit = _hit_chance(book, option)
            rest = max(rest, hit * (second + most[left - second_ap]) + (1 - hit) * rest)
        if share + rest > best[0]:
            best = share + rest, option
    return best


def _can_double_tap(who: Combatant, option: AttackOption, standard_ap: int) -> bool:
    plain = option.ap == standard_ap and not (option.aim or option.melee or option.blast)
    return plain and bool(who.mind.character.talents_for(TalentEffect.DOUBLE_TAP))


def _hit_chance(book: Book, option: AttackOption) -> float:
    return sum(landing_chances(book, option.needed, option.aim, Location.HEAD).values())


def _spare_shots(who: Combatant, shares: Shares) -> float:
    """Return the share of the shots that Snap Shot and Overwatch buy with an AP that is left over."""
    talents = sum(
        bool(who.mind.character.talents_for(each))
        for each in (TalentEffect.SNAP_SHOT, TalentEffect.OVERWATCH)
    )
    return talents * max([0, *(share for option, share in shares if option.light_single)])
