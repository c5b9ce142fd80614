"""Rolling an attack (SRD §21, §22), and its exact odds by the same steps."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from rules.aegis.attack import Attack, Damage
from rules.aegis.book import Book
from rules.aegis.checks import Roll, roll_check
from rules.aegis.combatant import Body, Part, State
from rules.aegis.conditions import drops
from rules.aegis.damage import Wound, roll_bullets, strike
from rules.aegis.terms import VITALS, Location
from rules.dice import Dice, ScriptedDice
from rules.odds import distribution


class Hit(Struct, frozen=True):
    location: Location
    wounds: tuple[Wound, ...]

    @property
    def net(self) -> int:
        return sum(wound.net for wound in self.wounds)


class Landing(NamedTuple):
    location: Location
    critical: bool
    die: int | None
    """The die that chose the location, if one did."""


def resolve(book: Book, dice: Dice, attack: Attack, body: Body) -> tuple[Roll, Landing | None, Hit | None]:
    roll = attack.check.roll(dice)
    landing = _landing(book, dice, roll, attack.aim, attack.choice)
    if landing is None:
        return roll, None, None
    return roll, landing, hit(book, dice, attack.damage, body, landing.location, landing.critical)


def stray_hit(book: Book, dice: Dice, attack: Attack, body: Body) -> Hit:
    """A fumbled shot into melee, on a friend. Its location is a fresh die's, and nobody's choice."""
    return hit(book, dice, attack.damage, body, roll_location(book, dice))


def roll_location(book: Book, dice: Dice, choice: Location = Location.TORSO) -> Location:
    return _location(book, dice.roll(book.core.checks.die, "Hit location"), choice)


def harm(book: Book, body: Body, location: Location, points: int, wears: bool = False) -> Hit:
    """Damage that no armour stops and no die varies: fire, acid or sickness."""
    return hit(book, ScriptedDice(()), Damage(points, 0, past_armour=True, wears=wears), body, location)


def hit(
    book: Book, dice: Dice, damage: Damage, body: Body, location: Location, critical: bool = False
) -> Hit:
    """Every bullet strikes the one location, one after another."""
    location = _struck(body, location)
    part, wounds = body[location], []
    for _ in range(roll_bullets(dice, damage)):
        wounds.append(strike(book, dice, damage, part, critical))
        part = wounds[-1].part
    return Hit(location, tuple(wounds))


def _landing(book: Book, dice: Dice, roll: Roll, aim: Location | None, choice: Location) -> Landing | None:
    if not roll.success:
        return None
    if aim:
        return Landing(aim, roll.critical, None)
    face = (
        dice.roll(book.core.checks.die, "Hit location") if book.options.own_location_die else min(roll.dice)
    )
    return Landing(_location(book, face, choice), roll.critical, face)


def _location(book: Book, face: int, choice: Location) -> Location:
    return next((location for location, faces in book.core.hit_locations.items() if face in faces), choice)


def _struck(body: Body, location: Location) -> Location:
    return Location.TORSO if location not in VITALS and body[location].state is State.GONE else location


class Odds(Struct, frozen=True):
    hit: float
    drop: float
    damage: float
    """Mean net damage, a miss being 0."""
    locations: tuple[tuple[Location, float], ...]


def odds(book: Book, attack: Attack, body: Body) -> Odds:
    drop = damage = 0.0
    locations: dict[Location, float] = defaultdict(float)
    needed = attack.check.tn - attack.check.bonus
    for (aimed_at, critical), chance in _landings(book, needed, attack.aim, attack.choice).items():
        location = _struck(body, aimed_at)
        dropping, net = _volley(book, attack.damage, location, body[location], critical)
        drop += chance * dropping
        damage += chance * net
        locations[location] += chance
    return Odds(attack.check.chance, drop, damage, tuple(locations.items()))


@lru_cache(1024)
def _landings(
    book: Book, needed: int, aim: Location | None, choice: Location
) -> dict[tuple[Location, bool], float]:
    def land(dice: Dice) -> tuple[Location, bool] | None:
        landing = _landing(book, dice, roll_check(dice, book.core.checks.die, 0, needed), aim, choice)
        return landing and (landing.location, landing.critical)

    return {landing: chance for landing, chance in distribution(land).items() if landing}


@lru_cache(4096)
def _volley(
    book: Book, damage: Damage, location: Location, part: Part, critical: bool
) -> tuple[float, float]:
    """The chance to drop and the mean net damage of a hit here: a bullet at a time, merging equal states."""
    counts = distribution(lambda dice: roll_bullets(dice, damage))
    parts = {part: 1.0}
    drop = net = net_so_far = 0.0
    for count in range(1, max(counts) + 1):
        after: dict[Part, float] = defaultdict(float)
        for before, chance in parts.items():
            results, mean = _bullet(book, damage, before, critical)
            net_so_far += chance * mean
            for result, share in results:
                after[result] += chance * share
        parts = after
        net += counts.get(count, 0) * net_so_far
        drop += counts.get(count, 0) * sum(p for result, p in parts.items() if drops(book, location, result))
    return drop, net


@lru_cache(16384)
def _bullet(book: Book, damage: Damage, part: Part, critical: bool) -> tuple[list[tuple[Part, float]], float]:
    wounds = distribution(lambda dice: strike(book, dice, damage, part, critical)).items()
    return [(wound.part, chance) for wound, chance in wounds], sum(
        wound.net * chance for wound, chance in wounds
    )
