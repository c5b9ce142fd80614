"""These rules give the timing track's order, and the counts that each action takes (QR, Timing Track)."""

import math

from rules.aetherfall.book import Book
from rules.aetherfall.figure import Figure
from rules.aetherfall.terms import Fault, Stat, Tag
from rules.names import RuleError
from rules.terms import Pace

TimedAction = tuple[int, Figure]
"""This is the number of counts that an action takes, and the actor afterwards."""


def declaring_order(who: Figure) -> tuple[int, int]:
    """Return a sort key by which the lowest declares first. Those who tie declare blind."""
    return who.stat(Stat.PC), who.stat(Stat.AW)


def round_of(book: Book, count: int) -> int:
    return count // book.core.counts.round + 1


def next_round_starts(book: Book, count: int) -> int:
    """Return the first count of the round after the one that `count` is in."""
    return round_of(book, count) * book.core.counts.round


def move_metres(book: Book, who: Figure, pace: Pace, counts: int) -> float:
    """Return the metres that a move of so many counts covers."""
    ground = book.core.ground
    metres = ground.sprint if pace is Pace.SPRINT else min(ground.walk * counts, ground.sprint)
    return metres / (ground.dragging if who.stance.dragging is not None else 1)


def moving_time(book: Book, who: Figure, pace: Pace, metres: float) -> int:
    if pace is Pace.SPRINT:
        return book.core.counts.sprint
    return max(1, math.ceil(round(metres / move_metres(book, who, pace, 1), 6)))


def after_moving(who: Figure) -> Figure:
    planted = (each for each in who.stance.enchantments if each.charm.planted)
    return who.without_enchantments(*planted).with_stance(taking_cover=False)


def draw(book: Book, who: Figure, index: int) -> TimedAction:
    """Put a weapon in hand. Raises RuleError, as the other actions do."""
    loadout, counts = who.loadout, book.core.counts
    if not 0 <= index < loadout.bare:
        raise RuleError("No such weapon")
    arm = loadout.arms[index]
    if index == loadout.ready:
        raise RuleError("Already in hand")
    if arm.lies_at:
        raise RuleError("It lies on the ground")
    if arm.fault not in (None, Fault.JAM):
        raise RuleError("Out for the fight")
    quick = Tag.CONCEALABLE in arm.weapon.tags
    return counts.draw_concealable if quick else counts.draw, who.with_loadout(ready=index)


def drop_weapon(who: Figure, index: int, cell: tuple[int, int]) -> Figure:
    bare = who.loadout.bare
    return who if index == bare else who.with_arm(index, lies_at=cell).with_loadout(ready=bare)


def pick_up(book: Book, who: Figure, index: int) -> TimedAction:
    return book.core.counts.pick_up, who.with_arm(index, lies_at=None).with_loadout(ready=index)


def reload(who: Figure) -> TimedAction:
    arm = who.loadout.in_hand
    if arm.weapon.reload is None:
        raise RuleError("Nothing to reload")
    if arm.fault:
        raise RuleError("Jammed" if arm.fault is Fault.JAM else "Out for the fight")
    if arm.shots == arm.weapon.shots:
        raise RuleError("Already full")
    counts = arm.weapon.reload // (2 if Tag.QUICK_RELOAD in arm.weapon.tags else 1)
    return max(1, counts), who.with_arm(who.loadout.ready, shots=arm.weapon.shots)


def clear_jam(book: Book, who: Figure) -> TimedAction:
    if who.loadout.in_hand.fault is not Fault.JAM:
        raise RuleError("Not jammed")
    return book.core.counts.clear_jam, who.with_arm(who.loadout.ready, fault=None)


def take_cover(book: Book, who: Figure, sheltered: bool) -> TimedAction:
    if who.stance.taking_cover:
        raise RuleError("Already in cover")
    if not sheltered:
        raise RuleError("No cover here")
    return book.core.counts.take_cover, who.with_stance(taking_cover=True)


def go_prone(book: Book, who: Figure) -> TimedAction:
    if who.stance.prone:
        raise RuleError("Already prone")
    return book.core.counts.go_prone, who.with_stance(prone=True, dragging=None)


def stand(book: Book, who: Figure) -> TimedAction:
    if not who.stance.prone:
        raise RuleError("Already standing")
    return book.core.counts.stand, who.with_stance(prone=False)
