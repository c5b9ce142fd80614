"""These rules roll an attack and find where it lands (SRD §21, §22)."""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules.aegis.actions.checks import Roll
from rules.aegis.book import Book
from rules.aegis.combat.attack import Attack, Damage, outright
from rules.aegis.combat.damage_and_armour import Wound, outright_wound, roll_bullets, strike
from rules.aegis.terms import FORELEGS, VITALS, Location, OutrightEffect
from rules.aegis.units.body import Body, PoolState
from rules.aegis.units.combatant import Combatant
from rules.caches import bounded_cache
from rules.dice import Dice, ScriptedDice


class Hit(Struct, frozen=True):
    location: Location
    wounds: tuple[Wound, ...]
    outright: OutrightEffect | None = None

    @property
    def net(self) -> int:
        return sum(wound.net for wound in self.wounds)


class HitPlacement(NamedTuple):
    location: Location
    critical: bool
    die: int | None
    """This is the die that chose the location, if one did."""


def resolve(
    book: Book, dice: Dice, attack: Attack, body: Body
) -> tuple[Roll, HitPlacement | None, Hit | None]:
    roll = attack.check.roll(dice)
    if not roll.success:
        return roll, None, None
    landing = place_hit(book, dice, min(roll.dice), roll.critical, attack.aim, attack.choice)
    return (
        roll,
        landing,
        hit(book, dice, attack.damage, body, landing.location, landing.critical, bool(attack.aim)),
    )


def stray_hit(book: Book, dice: Dice, attack: Attack, friend: Combatant) -> Hit:
    """Roll a fumbled shot into melee against a friend. A fresh die gives its location, with no choice."""
    damage = replace(attack.damage, outright=outright(attack.weapon.outright, friend))
    return hit(book, dice, damage, friend.body, roll_location(book, dice))


def roll_location(book: Book, dice: Dice, choice: Location = Location.TORSO) -> Location:
    return location_of(book, dice.roll(book.core.checks.die, "Hit location"), choice)


def direct_hit(book: Book, body: Body, location: Location, points: int, wears: bool = False) -> Hit:
    """Return a hit that no armour stops and no die varies: fire, acid or sickness."""
    return hit(book, ScriptedDice(()), Damage(points, 0, past_armour=True, wears=wears), body, location)


def hit(
    book: Book,
    dice: Dice,
    damage: Damage,
    body: Body,
    location: Location,
    critical: bool = False,
    aimed: bool = False,
) -> Hit:
    """Roll a hit's damage. Every bullet strikes the one location, one after another."""
    if damage.outright:
        return Hit(Location.TORSO, (outright_wound(body[Location.TORSO]),), damage.outright)
    location = part_struck(dice, body, location, aimed)
    part, wounds = body[location], []
    for _ in range(roll_bullets(dice, damage)):
        wounds.append(strike(book, dice, damage, part, critical))
        part = wounds[-1].part
    return Hit(location, tuple(wounds))


def place_hit(
    book: Book, dice: Dice, lower_die: int, critical: bool, aim: Location | None, choice: Location
) -> HitPlacement:
    if aim:
        return HitPlacement(aim, critical, None)
    face = dice.roll(book.core.checks.die, "Hit location") if book.options.own_location_die else lower_die
    return HitPlacement(location_of(book, face, choice), critical, face)


def location_of(book: Book, face: int, choice: Location) -> Location:
    return _locations_by_face(book).get(face, choice)


@bounded_cache(16)
def _locations_by_face(book: Book) -> dict[int, Location]:
    return {face: location for location, faces in reversed(book.core.hit_locations.items()) for face in faces}


def part_struck(dice: Dice, body: Body, location: Location, aimed: bool) -> Location:
    if body.quad and location in FORELEGS and not aimed and dice.roll(2, "Front or rear leg") == 1:
        location = FORELEGS[location]
    missing = location not in body.locations or (
        location not in VITALS and body[location].state is PoolState.GONE
    )
    return Location.TORSO if missing else location
