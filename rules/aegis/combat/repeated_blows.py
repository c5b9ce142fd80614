"""This module finds the chance that someone is still standing after several blows.

It follows the pools and the armour of the locations that can drop them. A limb is taken to stay as it is,
so a blow that would pass on to the torso, from a limb that an earlier one has just destroyed, is missed.
"""

import math
from collections import defaultdict
from dataclasses import dataclass

from msgspec.structs import replace

from rules.aegis.book import Book
from rules.aegis.combat import odds
from rules.aegis.combat.attack import Attack, Damage
from rules.aegis.terms import Location
from rules.aegis.units.body import Body
from rules.aegis.units.combatant import Combatant
from rules.aegis.units.conditions import is_critical
from rules.caches import bounded_cache

NEGLIGIBLE = 1e-6


@dataclass(frozen=True, eq=False)
class Blow:
    """This is one attempt to hurt someone. Equal ones are the same object, which keeps cache keys cheap."""

    damage: Damage | None = None
    landings: tuple[tuple[Location, bool, float], ...] = ()
    """Each is a location, whether the hit is critical, and its chance."""
    aimed: bool = False
    drop: float = 0
    """It has this chance to drop them by itself. It is given only where the pools don't tell it all."""


@dataclass(frozen=True)
class CriticalCheck:
    """A round begins, and they fall if they are Critical and fail this check."""

    chance: float


Blows = tuple[Blow | CriticalCheck, ...]
_blow = bounded_cache(1024)(Blow)


def attack_blow(book: Book, attack: Attack, target: Combatant) -> Blow:
    needed = attack.check.tn - attack.check.bonus
    if attack.damage.outright:
        return plain_blow(odds.odds(book, attack, target).drop)
    landings = odds.landing_chances(book, needed, attack.aim, attack.choice)
    drop = odds.odds(book, attack, target).drop if target.frame else 0
    return _blow(attack.damage, tuple([(*at, p) for at, p in landings.items()]), bool(attack.aim), drop)


def unrolled_blow(damage: Damage, locations: dict[Location, float]) -> Blow:
    """Return a blow that takes no roll to hit, and has some chance of landing on each location."""
    return _blow(damage, tuple([(location, False, chance) for location, chance in locations.items()]))


def plain_blow(drop: float) -> Blow:
    """Return a blow of which only the chance to drop is known."""
    return _blow(drop=drop)


@bounded_cache(4096)
def standing_chance(book: Book, body: Body, blows: Blows) -> float:
    """Return the chance that a body has not been dropped by some blows, one after another."""
    by_pools = sum([p * head.standing * torso.standing for (head, torso), p in _spread(book, body, blows)])
    struck = [blow for blow in blows if isinstance(blow, Blow)]
    by_pools *= math.prod([1 - blow.drop for blow in struck if blow.damage is None])
    return min(by_pools, math.prod([1 - blow.drop for blow in struck]))


class _Wounds:
    """This holds what one location may have come to after some hits, without what has dropped its owner."""

    def __init__(self, book: Book, body: Body, location: Location, states: odds.PartStates) -> None:
        self._book, self._body, self._location, self._states = book, body, location, states
        self.standing = sum([sum(chances.values()) for chances in states.values()])
        self._after: dict[object, _Wounds] = {}

    def hit(self, damage: Damage, critical: bool) -> "_Wounds":
        if (key := (damage, critical)) not in self._after:
            states = odds.states_after_hit(self._book, damage, self._states, critical)
            if odds.is_vital(self._book, self._location, self._body.build):
                for chances in states.values():
                    chances.pop((0, 0), None)
            body = replace(self._body, pulled_back=False)
            body = body.with_part(self._location, replace(body[self._location], fix=None))
            self._after[key] = _Wounds(self._book, body, self._location, states)
        return self._after[key]

    def checked(self, check: CriticalCheck) -> "_Wounds":
        if check not in self._after:
            states = {
                armour: {
                    pools: chance * (check.chance if self._is_critical(*pools) else 1)
                    for pools, chance in chances.items()
                }
                for armour, chances in self._states.items()
            }
            self._after[check] = _Wounds(self._book, self._body, self._location, states)
        return self._after[check]

    def _is_critical(self, first: int, second: int) -> bool:
        torso = replace(self._body[Location.TORSO], first=first, second=second)
        return not first and is_critical(self._book, self._body.with_part(Location.TORSO, torso))


@bounded_cache(4096)
def _spread(book: Book, body: Body, blows: Blows) -> list[tuple[tuple[_Wounds, _Wounds], float]]:
    """Return each way that the blows may be shared between head and torso, with its chance."""
    if not blows:
        head, torso = (
            _Wounds(book, body, at, odds.states_of(body[at])) for at in (Location.HEAD, Location.TORSO)
        )
        return [((head, torso), 1)]
    before, blow = _spread(book, body, blows[:-1]), blows[-1]
    if isinstance(blow, CriticalCheck):
        return [((head, torso.checked(blow)), chance) for (head, torso), chance in before]
    if blow.damage is None:
        return before
    hits = _vital_hits(body, blow)
    elsewhere = 1 - sum(hits.values())
    after: dict[tuple[_Wounds, _Wounds], float] = defaultdict(float)
    for (head, torso), chance in before:
        after[head, torso] += chance * elsewhere
        for (location, critical), share in hits.items():
            if location is Location.HEAD:
                after[head.hit(blow.damage, critical), torso] += chance * share
            else:
                after[head, torso.hit(blow.damage, critical)] += chance * share
    return [(pair, p) for pair, p in after.items() if p * pair[0].standing * pair[1].standing > NEGLIGIBLE]


@bounded_cache(1024)
def _vital_hits(body: Body, blow: Blow) -> dict[tuple[Location, bool], float]:
    hits: dict[tuple[Location, bool], float] = defaultdict(float)
    for landing, critical, chance in blow.landings:
        for location, share in odds.part_chances(body, landing, blow.aimed).items():
            if location in (Location.HEAD, Location.TORSO):
                hits[location, critical] += chance * share
    return hits
