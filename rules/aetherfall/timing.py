"""These rules give the timing track's order, and the counts that each action takes (QR, Timing Track)."""

import math

from rules.aetherfall.book import Book
from rules.aetherfall.figure import Figure
from rules.aetherfall.terms import Fault, Stat, Tag
from rules.names import RuleError
from rules.terms import Pace

Deed = tuple[int, Figure]
"""This is the number of counts that an action takes, and the actor afterwards."""


def declaring_order(who: Figure) -> tuple[int, int]:
    """Return a sort key by which the lowest declares first. Those who tie declare blind."""
    return who.stat(Stat.PC), who.stat(Stat.AW)


def round_of(book: Book, count: int) -> int:
    return count // book.core.counts.round + 1


def next_round_starts(book: Book, count: int) -> int:
    """Return the first count of the round after the one that `count` is in."""
    return round_of(book, count) * book.core.counts.round


def stride(book: Book, who: Figure, pace: Pace, counts: int) -> float:
    """Return the metres that a move of so many counts covers."""
    ground = book.core.ground
    metres = ground.sprint if pace is Pace.SPRINT else min(ground.walk * counts, ground.sprint)
    return metres / (ground.dragging if who.bearing.dragging is not None else 1)


def moving_time(book: Book, who: Figure, pace: Pace, metres: float) -> int:
    if pace is Pace.SPRINT:
        return book.core.counts.sprint
    return max(1, math.ceil(round(metres / stride(book, who, pace, 1), 6)))


def moved(who: Figure) -> Figure:
    planted = (each for each in who.bearing.enchantments if each.charm.planted)
    return who.rid_of(*planted).with_bearing(taking_cover=False)


def draw(book: Book, who: Figure, index: int) -> Deed:
    """Put a weapon in hand. Raises RuleError, as the other actions do."""
    harness, counts = who.harness, book.core.counts
    if not 0 <= index < harness.bare:
        raise RuleError("No such weapon")
    arm = harness.arms[index]
    if index == harness.ready:
        raise RuleError("Already in hand")
    if arm.lies_at:
        raise RuleError("It lies on the ground")
    if arm.fault not in (None, Fault.JAM):
        raise RuleError("Out for the fight")
    quick = Tag.CONCEALABLE in arm.weapon.tags
    return counts.draw_concealable if quick else counts.draw, who.with_harness(ready=index)


def let_fall(who: Figure, index: int, cell: tuple[int, int]) -> Figure:
    bare = who.harness.bare
    return who if index == bare else who.with_arm(index, lies_at=cell).with_harness(ready=bare)


def pick_up(book: Book, who: Figure, index: int) -> Deed:
    return book.core.counts.pick_up, who.with_arm(index, lies_at=None).with_harness(ready=index)


def reload(who: Figure) -> Deed:
    arm = who.harness.in_hand
    if arm.weapon.reload is None:
        raise RuleError("Nothing to reload")
    if arm.fault:
        raise RuleError("Jammed" if arm.fault is Fault.JAM else "Out for the fight")
    if arm.shots == arm.weapon.shots:
        raise RuleError("Already full")
    counts = arm.weapon.reload // (2 if Tag.QUICK_RELOAD in arm.weapon.tags else 1)
    return max(1, counts), who.with_arm(who.harness.ready, shots=arm.weapon.shots)


def clear_jam(book: Book, who: Figure) -> Deed:
    if who.harness.in_hand.fault is not Fault.JAM:
        raise RuleError("Not jammed")
    return book.core.counts.clear_jam, who.with_arm(who.harness.ready, fault=None)


def take_cover(book: Book, who: Figure, sheltered: bool) -> Deed:
    if who.bearing.taking_cover:
        raise RuleError("Already in cover")
    if not sheltered:
        raise RuleError("No cover here")
    return book.core.counts.take_cover, who.with_bearing(taking_cover=True)


def go_prone(book: Book, who: Figure) -> Deed:
    if who.bearing.prone:
        raise RuleError("Already prone")
    return book.core.counts.go_prone, who.with_bearing(prone=True, dragging=None)


def stand(book: Book, who: Figure) -> Deed:
    if not who.bearing.prone:
        raise RuleError("Already standing")
    return book.core.counts.stand, who.with_bearing(prone=False)
