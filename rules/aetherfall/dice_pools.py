"""A pool is a handful of dice that are added up, such as 2d6+2."""

import re
from collections import Counter
from typing import Annotated, NamedTuple

from msgspec import Meta

from rules.caches import bounded_cache
from rules.dice import Dice

Notation = Annotated[str, Meta(pattern=r"^[1-9]d(2|3|4|6|8|10|12)([+-]\d{1,2})?$")]
SIZES = (2, 3, 4, 6, 8, 10, 12)


class PoolRoll(NamedTuple):
    faces: tuple[int, ...]
    total: int


class Pool(NamedTuple):
    sides: tuple[int, ...] = ()
    """There is one entry for each die."""
    plus: int = 0

    @staticmethod
    def of(notation: str | None) -> "Pool":
        return _parse(notation) if notation else Pool()

    def joined(self, other: "Pool") -> "Pool":
        return Pool(self.sides + other.sides, self.plus + other.plus)

    def doubled(self) -> "Pool":
        return Pool(self.sides * 2, self.plus)

    def resized(self, steps: int) -> "Pool":
        places = (min(max(SIZES.index(each) + steps, 0), len(SIZES) - 1) for each in self.sides)
        return Pool(tuple(SIZES[place] for place in places), self.plus)

    def roll(self, dice: Dice, purpose: str) -> PoolRoll:
        faces = tuple(dice.roll(sides, purpose) for sides in self.sides)
        return PoolRoll(faces, max(0, sum(faces) + self.plus))

    @property
    def chances(self) -> dict[int, float]:
        return _chances(self)

    @property
    def mean(self) -> float:
        return sum(total * chance for total, chance in self.chances.items())

    def __str__(self) -> str:
        dice = "+".join(f"{count}d{sides}" for sides, count in Counter(self.sides).items())
        return f"{dice}{self.plus:+}" if self.plus else dice


@bounded_cache(256)
def _parse(notation: str) -> Pool:
    count, sides, plus = re.findall(r"(\d+)d(\d+)(.*)", notation)[0]
    return Pool((int(sides),) * int(count), int(plus or 0))


@bounded_cache(512)
def _chances(pool: Pool) -> dict[int, float]:
    ways = Counter({pool.plus: 1})
    for sides in pool.sides:
        before, ways = ways, Counter()
        for total, count in before.items():
            ways.update({total + face: count for face in range(1, sides + 1)})
    chances: dict[int, float] = {}
    for total, count in ways.items():
        chances[max(0, total)] = chances.get(max(0, total), 0) + count / ways.total()
    return chances
