"""This module works out how much of a target one attack takes, as a share of all that it needs to drop it."""

import math
from collections import defaultdict
from functools import cache

from msgspec.structs import replace

from game.aegis.matchups.attack_options import AttackOption
from rules.aegis.book import Book
from rules.aegis.combat.attack import Damage
from rules.aegis.combat.blast import zone
from rules.aegis.combat.damage_and_armour import Loss, Pools, drain, loss, roll_bullets, strike
from rules.aegis.combat.odds import landing_chances, location_chances
from rules.aegis.combat.scatter_dice import scatter_odds
from rules.aegis.schema.skirmish import MatchupRules
from rules.aegis.schema.tables import Blast
from rules.aegis.terms import ARMS, BlastZone, Cover, Location, Quirk
from rules.aegis.units.body import BodyPart
from rules.aegis.units.combatant import Combatant
from rules.caches import bounded_cache
from rules.odds import distribution

RECURSION_STEP = 100

Landings = dict[Location, float]
"""This holds the chance of a hit on each location. What is left of 1 is a miss."""


def share_taken(book: Book, terms: MatchupRules, option: AttackOption, target: Combatant) -> float:
    """Return 1 over the number of such attacks that put the target out of the fight."""
    if option.blast:
        return _blast_share(book, terms, option, option.blast, target)
    covered = 0 if option.melee else terms.frame_cover if target.frame else terms.cover
    landings = _landings(book, option.needed, option.aim, covered)
    return _share(book, terms, option.damage, landings, target)


@bounded_cache(1024)
def _landings(book: Book, needed: int, aim: Location | None, covered: float) -> Landings:
    found: Landings = defaultdict(float)
    for cover, weight in ((Cover.NONE, 1 - covered), (Cover.FULL, covered)):
        chances = landing_chances(book, needed + book.core.cover[cover], aim, Location.HEAD)
        for (location, _), chance in chances.items():
            found[location] += weight * chance
    return dict(found)


def _blast_share(
    book: Book, terms: MatchupRules, option: AttackOption, blast: Blast, target: Combatant
) -> float:
    """Return what a blast takes of all whom it catches. People stand closer together than Frames."""
    zones, landings = _zone_chances(book, option.needed, blast), location_chances(book, Location.HEAD)
    damages = {BlastZone.CORE: option.damage, BlastZone.OUTER: Damage(blast.base // 2, blast.die // 2)}
    each = sum(
        zones.get(at, 0) * _share(book, terms, damage, landings, target) for at, damage in damages.items()
    )
    return each * (1 if target.frame else terms.crowd)


@bounded_cache(256)
def _zone_chances(book: Book, needed: int, blast: Blast) -> dict[BlastZone | None, float]:
    found: dict[BlastZone | None, float] = defaultdict(float)
    for scatter, chance in scatter_odds(book, needed, False).items():
        found[zone(blast, scatter.metres if scatter else 0)] += chance
    return dict(found)


def _share(book: Book, terms: MatchupRules, damage: Damage, landings: Landings, target: Combatant) -> float:
    if damage.outright:
        return sum(landings.values())
    moving = _race(book, terms, damage, landings, target)
    if not target.has(Quirk.SIEGE_MODE):
        return moving
    braced = replace(damage, ignores_dr=damage.ignores_dr - book.machinery.frames.quirks[Quirk.SIEGE_MODE])
    return terms.moving * moving + (1 - terms.moving) * _race(book, terms, braced, landings, target)


def _race(book: Book, terms: MatchupRules, damage: Damage, landings: Landings, target: Combatant) -> float:
    """Return the share that an attack takes, when the first location to be emptied settles it.

    The locations' shares add up if one hit empties any of them. The more hits they need, the more of those on
    the slower locations are wasted, so they are joined by a norm whose order grows with that number.
    """
    if target.frame:
        weights = {Location.TORSO: 1, Location.HEAD: terms.sensors, Location.RIGHT_ARM: terms.gun_arm}
    else:
        weights = {Location.TORSO: 1, Location.HEAD: 1} | dict.fromkeys(ARMS, terms.arm)
    shares = []
    for location, weight in weights.items():
        if chance := landings.get(location):
            deplete, empty = hits_to_empty(book, damage, target.body[location])
            if empty < math.inf:
                hits = empty - terms.wounded * (empty - deplete)
                shares.append((weight * chance / hits, hits))
    if not shares:
        return 0
    order = min(3, math.sqrt(max(shares)[1]))
    return float(sum(share**order for share, _ in shares) ** (1 / order))


@bounded_cache(8192)
def hits_to_empty(book: Book, damage: Damage, part: BodyPart) -> tuple[float, float]:
    """Return the mean hits that empty a location's first pool, and both pools. Either may be infinite."""
    bullets = _bullets_to_empty(book, replace(damage, bullets=(0, 0)), replace(part, redundancy=0))
    mean, wasted = _bullets_in_a_hit(damage)
    deplete, empty = (max(1, (each + wasted) / mean) for each in bullets)
    return deplete, empty * (1 + part.redundancy * book.machinery.frames.restored)


@bounded_cache(256)
def _bullets_in_a_hit(damage: Damage) -> tuple[float, float]:
    """Return how many bullets land, and how many of the last hit's are more than were needed."""
    counts = distribution(lambda dice: roll_bullets(dice, damage)).items()
    mean = sum(count * chance for count, chance in counts)
    return mean, sum(count * (count - 1) * chance for count, chance in counts) / (2 * mean)


@bounded_cache(4096)
def _bullets_to_empty(book: Book, bullet: Damage, part: BodyPart) -> tuple[float, float]:
    """Follow the pools and the armour's Integrity through every run of damage dice."""
    armours, results = [replace(part, first=1, second=1, full=(1, 1))], []
    for armour in armours:
        outcomes = _harmful_outcomes(book, bullet, armour)
        armours += dict.fromkeys(worn for _, worn, _ in outcomes if worn not in armours)
        results.append([(lost, armours.index(worn), chance) for lost, worn, chance in outcomes])

    @cache
    def from_state(armour: int, pools: Pools) -> tuple[float, float]:
        if pools == (0, 0):
            return 0, 0
        harm, deplete, empty = 0.0, 1.0, 1.0
        for lost, worn, chance in results[armour]:
            to_deplete, to_empty = from_state(worn, drain(pools, lost))
            harm, deplete, empty = harm + chance, deplete + chance * to_deplete, empty + chance * to_empty
        if not harm:
            return math.inf, math.inf
        return deplete / harm if pools[0] else 0, empty / harm

    # The states nearest to empty go first, so that no pool is too deep for the recursion.
    for points in range(RECURSION_STEP, part.first + part.second, RECURSION_STEP):
        for index in range(len(armours)):
            from_state(index, (max(0, points - part.second), min(points, part.second)))
    return from_state(0, (part.first, part.second))


@bounded_cache(4096)
def _harmful_outcomes(book: Book, bullet: Damage, armour: BodyPart) -> list[tuple[Loss, BodyPart, float]]:
    """Return the loss, the armour afterwards and the chance of each result that gets through."""
    wounds = distribution(lambda dice: strike(book, dice, bullet, armour, critical=False))
    return [
        (loss(book, armour.build, wound.net, wound.bypass), replace(wound.part, first=1, second=1), chance)
        for wound, chance in wounds.items()
        if wound.net
    ]
