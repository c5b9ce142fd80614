"""These rules cover the d100 (QR, The Roll)."""

from typing import NamedTuple

from msgspec import Struct

from rules.aetherfall.book import Book
from rules.dice import PERCENTILE, Dice
from rules.terms import Modifier

FACES = range(1, PERCENTILE + 1)


class PercentileCheck(NamedTuple):
    """This is a roll to be made, with every part of its target."""

    purpose: str
    terms: tuple[Modifier, ...]

    @staticmethod
    def of(purpose: str, base: Modifier, *modifiers: Modifier) -> "PercentileCheck":
        return PercentileCheck(purpose, (base, *(each for each in modifiers if each.value)))

    @property
    def target(self) -> int:
        return sum(value for _, value in self.terms)

    @property
    def chance(self) -> float:
        return sum(succeeds(face, self.target) for face in FACES) / PERCENTILE


class Roll(Struct, frozen=True):
    face: int
    target: int
    success: bool
    critical: bool = False

    @property
    def fumble(self) -> bool:
        return self.face == PERCENTILE and not self.success

    @property
    def margin(self) -> int:
        return max(0, self.target - self.face) if self.success else self.target - self.face


def succeeds(face: int, target: int) -> bool:
    return face == 1 or (face <= target and face != PERCENTILE)


def result_of(book: Book, face: int, target: int) -> Roll:
    spread, success = target // book.core.rolls.crit_step, succeeds(face, target)
    within = face >= target - spread if book.crits_from_target else face <= spread
    return Roll(face, target, success, success and (face == 1 or within))


def roll(book: Book, dice: Dice, check: PercentileCheck) -> Roll:
    return result_of(book, dice.roll(PERCENTILE, check.purpose), check.target)


def roll_flat(dice: Dice, purpose: str, percent: int) -> Roll:
    """Roll a plain chance, with neither critical nor fumble."""
    face = dice.roll(PERCENTILE, purpose)
    return Roll(face, percent, face <= percent)


def flat_chance(percent: int) -> float:
    """Return the chance that `roll_flat` succeeds."""
    return min(max(percent, 0), PERCENTILE) / PERCENTILE


def beats(challenger: Roll, defender: Roll) -> bool:
    """Return whether the challenger wins an opposed roll. A tie goes to the defender."""
    if challenger.success != defender.success:
        return challenger.success
    return challenger.margin > defender.margin
