"""This module says which contract is meant: by its terms, by its code or by the date."""

import secrets
from datetime import date
from enum import StrEnum
from random import Random

from msgspec import Struct

from rules.names import RuleError

THREATS = 1, 2, 3, 4
USUAL_THREAT = 2
SHORT_SEEDS = 2**20
"""A contract with a seed below this has a code of six characters."""
LARGEST_SEED = 2**63 - 1
SOURCE_PREFIX = "contract:"
"""A contract's setup has this and its code for its `source`."""
DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
LOOK_ALIKES = str.maketrans("OIL", "011", " -")
KIND_SLOTS = 8
"""A code has room for this many kinds, so that a new kind changes no other's codes."""
SHORTEST_CODE, LONGEST_CODE = 6, 15
THREAT_BY_WEEKDAY = 1, 2, 2, 3, 3, 4, 3


class Kind(StrEnum):
    HOLD = "hold"
    RESCUE = "rescue"
    SALVAGE = "salvage"
    ESCORT = "escort"
    HUNT = "hunt"
    SABOTAGE = "sabotage"


class Complication(StrEnum):
    NIGHT = "night"
    CONTAMINATION = "contamination"
    RIVALS = "rivals"
    CLOCK = "clock"


class Contract(Struct, frozen=True):
    """Within a release, equal contracts are the same mission."""

    seed: int
    threat: int
    kind: Kind

    @classmethod
    def of(cls, seed: int | None = None, threat: int = USUAL_THREAT, kind: Kind | None = None) -> "Contract":
        """Return a contract, with a fresh seed if none is given. Seeds in a row go through the kinds in turn.

        Raises RuleError for a seed or a threat that is out of range.
        """
        seed = secrets.randbelow(SHORT_SEEDS) if seed is None else seed
        if not 0 <= seed <= LARGEST_SEED:
            raise RuleError(f"a contract's seed runs from 0 to {LARGEST_SEED}")
        if threat not in THREATS:
            raise RuleError(f"a contract's threat runs from {THREATS[0]} to {THREATS[-1]}")
        return cls(seed, threat, kind or list(Kind)[seed % len(Kind)])

    @classmethod
    def of_day(cls, day: date) -> "Contract":
        """Return the contract of a day. The week starts gently, and Saturday's is the hardest."""
        # Days in a row have seeds in a row, so a kind comes back only after six days, with another story.
        return cls.of(day.toordinal(), THREAT_BY_WEEKDAY[day.weekday()])

    @classmethod
    def for_booth(cls, day: date, count: int) -> list["Contract"]:
        """Return a day's contracts for a kiosk, in rising threat. None is of the highest."""
        first, gentler = day.toordinal() * count, THREATS[:-1]
        return [cls.of(first + index, gentler[index * len(gentler) // count]) for index in range(count)]

    @classmethod
    def from_code(cls, code: str) -> "Contract":
        """Read a code in either case, with or without its dashes. Raises RuleError."""
        typed = code.upper().removeprefix(SOURCE_PREFIX.upper()).translate(LOOK_ALIKES)
        if not SHORTEST_CODE <= len(typed) <= LONGEST_CODE or set(typed) - set(DIGITS):
            raise RuleError(f"'{code[:40]}' is not a contract's code, which looks like {cls.of(123456).code}")
        *values, check = map(DIGITS.index, typed)
        rest, threat = divmod(
            sum(value * len(DIGITS) ** place for place, value in enumerate(values)), len(THREATS)
        )
        seed, kind = divmod(rest, KIND_SLOTS)
        if check != _check_digit(values) or kind >= len(Kind):
            raise RuleError(f"'{code}' has a slip in it: compare it with your friend's")
        return cls.of(seed, THREATS[threat], list(Kind)[kind])

    @property
    def code(self) -> str:
        number = (self.seed * KIND_SLOTS + list(Kind).index(self.kind)) * len(THREATS) + self.threat - 1
        values: list[int] = []
        while number or len(values) < SHORTEST_CODE - 1:
            number, value = divmod(number, len(DIGITS))
            values.append(value)
        text = "".join(DIGITS[each] for each in (*values, _check_digit(values)))
        return "-".join(text[start : start + 3] for start in range(0, len(text), 3))

    def following(self, kind: Kind | None = None) -> "Contract":
        """Return the next contract at this threat, of any kind or of one. It has the next story."""
        return Contract.of((self.seed + (len(Kind) if kind else 1)) % SHORT_SEEDS, self.threat, kind)

    def draws(self, purpose: str) -> Random:
        """Return the random numbers for one part of the mission. They are the same at every threat."""
        return Random(f"contract {self.seed} {self.kind} {purpose}")


def _check_digit(values: list[int]) -> int:
    """Return a digit that changes with any one other digit, as every weight is odd."""
    return sum((2 * place + 3) * value for place, value in enumerate(values)) % len(DIGITS)
