"""These rules resolve one bullet or blow against one location (SRD §24, Damage & Armour)."""

import math
from enum import IntEnum

from msgspec import Struct
from msgspec.structs import replace

from rules.aegis.book import Book
from rules.aegis.combat.attack import Damage
from rules.aegis.terms import BodyType
from rules.aegis.units.body import ArmourLayer, BodyPart, PoolState
from rules.caches import bounded_cache
from rules.dice import Dice

Pools = tuple[int, int]
Loss = tuple[int, bool, bool]
"""This holds the points lost, whether they spill into the second pool, and whether they empty a pool however
few they are.
"""


class Bypass(IntEnum):
    NONE = 0
    MODERATE = 1
    SEVERE = 2


class Wound(Struct, frozen=True):
    base: int
    die: int
    dr: int
    net: int
    bypass: Bypass
    part: BodyPart
    """This is the location afterwards."""
    cushioned: int = 0
    """Reactive Systems took this much off the net damage."""
    restored: bool = False
    """The location reached 0, and redundancy brought it back."""
    penetrated: int = 0
    """A high damage die ignored this much DR, which `dr` leaves out."""


def bypass(book: Book, net_damage: int) -> Bypass:
    """Return how cleanly a hit went through armour."""
    if net_damage >= book.core.wounds.severe_bypass:
        return Bypass.SEVERE
    if net_damage >= book.core.wounds.moderate_bypass:
        return Bypass.MODERATE
    return Bypass.NONE


def roll_bullets(dice: Dice, damage: Damage) -> int:
    """Roll how many bullets hit (SRD §22)."""
    count, sides = damage.bullets
    return sum(dice.roll(sides, "Bullets") for _ in range(count)) or 1


def strike(book: Book, dice: Dice, damage: Damage, part: BodyPart, critical: bool) -> Wound:
    """Resolve one bullet or blow. After a double 10 the damage die counts as its highest face."""
    die = damage.die if critical or not damage.die else dice.roll(damage.die, "Damage")
    armour = 0 if damage.past_armour else max(0, part.dr - damage.ignores_dr)
    penetrated = min(armour, damage.penetrates(die))
    dr = 0 if damage.past_armour else armour - penetrated + damage.cover_dr
    net = max(0, damage.base + die - dr)
    how_clean = bypass(book, net)
    cushioned = part.cushion if how_clean else 0
    if cushioned:
        net -= cushioned
        how_clean = bypass(book, net)
    if net:
        part = _apply_damage(
            book, replace(part, cushion=0) if cushioned else part, net, how_clean, damage.wears
        )
    restored = part.redundancy > 0 and part.state is PoolState.GONE
    return Wound(
        damage.base,
        die,
        dr,
        net,
        how_clean,
        _restore_by_redundancy(book, part) if restored else part,
        cushioned,
        restored,
        penetrated,
    )


def outright_wound(part: BodyPart) -> Wound:
    """Return the wound of a hit that has no damage roll, which takes all that the location has."""
    net = max(1, part.first + part.second)
    return Wound(0, 0, 0, net, Bypass.NONE, replace(part, first=0, second=0, fix=None))


def points_lost(build: BodyType, net: int, how_clean: Bypass) -> int:
    """Return the points that a hit costs. A hull loses 1 Integrity, and 1 more for each grade of bypass."""
    return 1 + how_clean if net and build is BodyType.HULL else net


def loss(book: Book, build: BodyType, net: int, how_clean: Bypass) -> Loss:
    empties = how_clean is Bypass.SEVERE and (
        build is BodyType.FLESH or (build is BodyType.CHASSIS and book.options.bypass_empties_frames)
    )
    return points_lost(build, net, how_clean), book.options.spill, empties


def drain(pools: Pools, loss: Loss) -> Pools:
    """Take a loss off the first pool, and then off the second."""
    (first, second), (points, spills, empties) = pools, loss
    if empties and not first:
        return 0, 0
    if points <= first:
        return 0 if empties else first - points, second
    if first and not spills:
        return 0, second
    return 0, second + first - points if points < second + first else 0


def _apply_damage(book: Book, part: BodyPart, net: int, how_clean: Bypass, wears: bool) -> BodyPart:
    first, second = drain((part.first, part.second), loss(book, part.build, net, how_clean))
    layers = _wear_layers(part.layers) if wears and part.layers else part.layers
    return replace(part, first=first, second=second, layers=layers, fix=None)


@bounded_cache(256)
def _wear_layers(layers: tuple[ArmourLayer, ...]) -> tuple[ArmourLayer, ...]:
    return tuple(replace(layer, integrity=max(0, layer.integrity - 1)) for layer in layers)


def _restore_by_redundancy(book: Book, part: BodyPart) -> BodyPart:
    """Restore a location by redundancy, filling the second pool first (SRD §16)."""
    points = math.ceil(sum(part.full) * book.machinery.frames.restored)
    second = min(points, part.full[1])
    return replace(part, first=points - second, second=second, redundancy=part.redundancy - 1)
