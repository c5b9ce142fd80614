"""What each press does to a sheet, whether or not the rules allow it.

A press is `VERB:NAME`, or `VERB:NAME:STEP` for a figure that goes up and down.
"""

from typing import TypeVar

from msgspec.structs import asdict, replace

from rules.aegis.book import Book
from rules.aegis.schema.tables import Coverage, Exo
from rules.aegis.terms import Attribute, Quirk
from rules.aegis.units.sheet import Sheet

T = TypeVar("T")

STEPPED = ("attribute", "skill", "dr", "redundancy", "jumps")
UNNAMED = {"character": "New character", "frame": "New Frame"}


def new_character() -> Sheet:
    return Sheet(UNNAMED["character"])


def new_frame(book: Book) -> Sheet:
    """Of the first tier, at the foot of each range."""
    return _of_tier(book, Sheet(UNNAMED["frame"], quirks=(next(iter(Quirk)),)), next(iter(book.platforms)))


def attribute(book: Book, sheet: Sheet, which: Attribute) -> int:
    ranges = book.platforms[sheet.platform].ranges if sheet.platform else {}
    return sheet.attributes.get(which, ranges[which][0] if which in ranges else book.core.attributes.baseline)


def coverage(book: Book, sheet: Sheet, key: str) -> dict[str, int]:
    """A Frame's `dr` or `redundancy`, by place."""
    low = book.platforms[sheet.platform or ""].dr[0] * (key == "dr")
    figures = asdict(getattr(sheet, key) or Coverage(low, low, low, low))
    return {place: figure for place, figure in figures.items() if place != "house"}


def edited(book: Book, sheet: Sheet, press: str) -> Sheet:
    verb, _, name = press.partition(":")
    if verb in STEPPED:
        name, _, step = name.rpartition(":")
        return _stepped(book, sheet, verb, name, int(step))
    match verb:
        case "name":
            return replace(sheet, name=name)
        case "miniature":
            return replace(sheet, miniature=name)
        case "tier" if name != sheet.platform:
            return _of_tier(book, replace(sheet, miniature=None), name)
        case "talent":
            return replace(sheet, talents=_toggled(sheet.talents, name))
        case "quirk":
            return replace(sheet, quirks=_toggled(sheet.quirks, Quirk(name)))
        case "weapon":
            return _forgetting(book, replace(sheet, gear=_toggled(sheet.gear, name)), name)
        case "buy":
            return replace(sheet, gear=(*sheet.gear, name))
        case "buy-packed":
            return replace(sheet, packed=(*sheet.packed, name))
        case "sell":
            return _forgetting(book, replace(sheet, gear=_less(sheet.gear, name)), name)
        case "sell-packed":
            return _forgetting(book, replace(sheet, packed=_less(sheet.packed, name)), name)
        case "pack" if name in sheet.gear:
            return replace(sheet, gear=_less(sheet.gear, name), packed=(*sheet.packed, name))
        case "unpack" if name in sheet.packed:
            return replace(sheet, gear=(*sheet.gear, name), packed=_less(sheet.packed, name))
        case "wield" if name in sheet.gear:
            return replace(sheet, gear=(name, *_less(sheet.gear, name)))
    return sheet


def _stepped(book: Book, sheet: Sheet, verb: str, name: str, step: int) -> Sheet:
    if verb == "attribute":
        figures = sheet.attributes | {Attribute(name): attribute(book, sheet, Attribute(name)) + step}
        usual = None if sheet.platform else book.core.attributes.baseline
        return replace(
            sheet, attributes={each: figure for each, figure in figures.items() if figure != usual}
        )
    if verb == "skill":
        ranks = sheet.skills | {name: max(0, sheet.skills.get(name, 0) + step)}
        return replace(sheet, skills={skill: rank for skill, rank in ranks.items() if rank})
    if verb == "jumps":
        jumps, fewest = sheet.jumps + step, book.machinery.frames.fewest_jumps
        return replace(sheet, jumps=jumps if jumps >= fewest else fewest * (step > 0), jumped=0)
    places = coverage(book, sheet, verb)
    figure = places[name] + step
    return sheet if figure < 0 else replace(sheet, **{verb: _covering(places | {name: figure})})


def _of_tier(book: Book, sheet: Sheet, name: str) -> Sheet:
    """With each figure brought to the nearest that the tier allows."""
    tier, sheet = book.platforms[name], replace(sheet, platform=name)

    def within(figure: int, span: tuple[int, int]) -> int:
        return min(max(figure, span[0]), span[1])

    figures = {each: within(attribute(book, sheet, each), span) for each, span in tier.ranges.items()}
    dr = {place: within(each, tier.dr) for place, each in coverage(book, sheet, "dr").items()}
    spare = {
        place: within(each, tier.redundancy) for place, each in coverage(book, sheet, "redundancy").items()
    }
    return replace(
        sheet,
        attributes=sheet.attributes | figures,
        dr=_covering(dr),
        redundancy=_covering(spare | {"torso": 0}) if tier.redundancy[1] else None,
    )


def _covering(places: dict[str, int]) -> Coverage:
    return replace(Coverage(), **places)


def _forgetting(book: Book, sheet: Sheet, item: str) -> Sheet:
    """The last of an item takes with it what battles have done to it."""
    if item in (*sheet.gear, *sheet.packed):
        return sheet
    return replace(
        sheet,
        wear={name: losses for name, losses in sheet.wear.items() if name != item},
        spent={name: count for name, count in sheet.spent.items() if name != item},
        broken=tuple(name for name in sheet.broken if name != item),
        power=None if isinstance(book.gear[item], Exo) else sheet.power,
    )


def _toggled(held: tuple[T, ...], one: T) -> tuple[T, ...]:
    return tuple(each for each in held if each != one) if one in held else (*held, one)


def _less(held: tuple[str, ...], one: str) -> tuple[str, ...]:
    last = max((index for index, each in enumerate(held) if each == one), default=len(held))
    return held[:last] + held[last + 1 :]
