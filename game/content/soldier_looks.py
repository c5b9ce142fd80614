"""This module makes up looks for soldiers."""

from collections import Counter
from collections.abc import Collection, Iterable
from random import Random
from typing import TypeVar

from msgspec.structs import asdict, replace

from rules.caches import bounded_cache
from rules.looks import Accessory, Beard, Features, Hair, Hairstyle, Headwear, Looks, OwnColour, Skin

T = TypeVar("T")

DYED = (Hair.TEAL, Hair.PINK)
HAIRS = (*Hair, *[each for each in Hair if each not in DYED] * 2)
BEARDS = (*Beard, *[Beard.NONE] * 2)
HEADWEAR = (*Headwear, *[Headwear.NONE] * 5, Headwear.HELMET)
ACCESSORIES = (*Accessory, *[Accessory.NONE] * 5)
"""A part that is listed several times is drawn that much more often."""
BEARDED_STYLES = (Hairstyle.BALD, Hairstyle.CROPPED, Hairstyle.SWEPT, Hairstyle.CURLS, Hairstyle.LOCS)


def looks_for(draws: Random, taken: Collection[Looks] = ()) -> Looks:
    """Return looks with every part chosen. The hairstyle and the colour are among the least `taken`."""

    def pick(options: Iterable[T], used: Iterable[object] = ()) -> T:
        counts, listed = Counter(used), list(options)
        fewest = min(counts[each] for each in listed)
        free = [each for each in listed if counts[each] == fewest]
        # Only `random` is promised to give the same numbers in every version of Python.
        return free[int(draws.random() * len(free))]

    skin, hair, hairstyle = pick(Skin), pick(HAIRS), pick(Hairstyle, (each.hairstyle for each in taken))
    return Looks(
        skin,
        pick(Features),
        hair,
        hairstyle,
        pick(BEARDS) if hairstyle in BEARDED_STYLES else Beard.NONE,
        pick(HEADWEAR),
        pick(ACCESSORIES),
        pick(OwnColour, (each.colour for each in taken)),
    )


@bounded_cache(256)
def filled_in(name: str, looks: Looks) -> Looks:
    """Return looks in which each part of the face that was left out is the one that goes with a name."""
    chosen = {part: value for part, value in asdict(looks).items() if value is not None}
    return replace(looks_for(Random(name)), **{"colour": None} | chosen)
