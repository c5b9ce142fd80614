"""These rules cover making a character from 500 XP (SRD §7, §9), and a Frame's card within its tier (SRD §14,
§17).
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from rules.aegis.book import Book, Gear
from rules.aegis.schema.tables import Talent
from rules.aegis.terms import Attribute, Effect, Location
from rules.aegis.units.carrying import carrying_errors, issued
from rules.aegis.units.character import Character, covers
from rules.aegis.units.muster import character_of, muster
from rules.aegis.units.sheet import Sheet
from rules.names import RuleError, SheetError

LACE = "Lace Interface"
CARD_LOCATIONS = {
    "head": Location.HEAD,
    "torso": Location.TORSO,
    "arms": Location.LEFT_ARM,
    "legs": Location.LEFT_LEG,
}


class Bill(NamedTuple):
    attributes: int
    skills: int
    talents: int
    gear: int
    returned: int
    """Negative talents and traits return this much XP, up to the limit."""

    @property
    def xp(self) -> int:
        return self.attributes + self.skills + self.talents + self.gear - self.returned


class Breach(NamedTuple):
    """A breach is a broken rule. `rule` identifies it, and `by` grows as it is broken further."""

    rule: str
    text: str
    by: int = 1


def attribute_xp(book: Book, level: int) -> int:
    """Return the XP to raise an attribute to a level from the one below."""
    return book.career.creation.attribute_xp * level if level > book.core.attributes.baseline else 0


@lru_cache(1024)
def rank_xp(book: Book, skill: str, rank: int) -> int:
    """Return the XP to raise a skill to a rank from the one below."""
    costs = book.career.creation
    return rank * (costs.specialised_xp if book.family(skill).specialties else costs.general_xp)


def gear_xp(book: Book, item: Gear) -> int:
    return book.career.creation.prices[item.tier] if item.tier else 0


def talents_of(book: Book, sheet: Sheet) -> list[Talent]:
    """Return a sheet's talents, including any that another cancels."""
    return list(dict.fromkeys(book.talents[name] for name in sheet.talents))


def price(book: Book, sheet: Sheet) -> Bill:
    """Return the XP that a sheet costs. Raises SheetError for a name that isn't in the book."""
    character, (worn, packed) = character_of(book, sheet), issued(book, sheet)
    costs = [talent.xp for talent in talents_of(book, sheet)]
    return Bill(
        sum(attribute_xp(book, level) for value in character.attributes for level in range(value + 1)),
        sum(rank_xp(book, skill, each) for skill, rank in character.skills for each in range(rank + 1)),
        sum(xp for xp in costs if xp > 0),
        sum(gear_xp(book, item) for item in (*worn, *packed)),
        min(book.career.creation.most_returned, -sum(xp for xp in costs if xp < 0)),
    )


def prerequisites(talent: Talent) -> list[str]:
    figures = [f"{name} {least}" for name, least in filter(None, (talent.attribute, talent.skill))]
    return [*figures, " or ".join(talent.after)] if talent.after else figures


def unmet(character: Character, talent: Talent) -> list[str]:
    """Return the prerequisites of a talent that a character lacks."""
    held = {each.name for each in character.talents}
    met = [
        *([character[talent.attribute[0]] >= talent.attribute[1]] if talent.attribute else []),
        *([character.rank(character.best(talent.skill[0])) >= talent.skill[1]] if talent.skill else []),
        *([not held.isdisjoint(talent.after)] if talent.after else []),
    ]
    return [text for text, holds in zip(prerequisites(talent), met, strict=True) if not holds]


def breaches(book: Book, sheet: Sheet) -> list[Breach]:
    """Return each rule that a new character or a Frame's card breaks. Raises SheetError."""
    if sheet.platform:
        return list(_card_breaches(book, sheet))
    return (
        [*_creation_breaches(book, sheet), *lasting_violations(book, sheet)]
        if sheet.kind == "character"
        else []
    )


def _creation_breaches(book: Book, sheet: Sheet) -> Iterator[Breach]:
    caps, character, baseline = book.career.creation, character_of(book, sheet), book.core.attributes.baseline
    for attribute in Attribute:
        if (value := character[attribute]) > caps.max_attribute:
            text = f"{attribute} is {value}, and the cap at creation is {caps.max_attribute}"
            yield Breach(f"{attribute} cap", text, value)
        elif value < baseline:
            yield Breach(f"{attribute} floor", f"{attribute} is {value}, and all start at {baseline}", -value)
    for skill, rank in character.skills:
        if rank > caps.max_rank:
            yield Breach(skill, f"{skill} is rank {rank}, and the cap at creation is {caps.max_rank}", rank)
    if (count := sum(rank > caps.expert_above for _, rank in character.skills)) > caps.most_expert:
        text = f"{count} skills are above rank {caps.expert_above}, and the limit is {caps.most_expert}"
        yield Breach("experts", text, count)
    if (back := -sum(min(0, each.xp) for each in talents_of(book, sheet))) > caps.most_returned:
        yield Breach("negatives", f"Negatives return {back} XP, and the limit is {caps.most_returned}", back)
    worn, packed = issued(book, sheet)
    for name in dict.fromkeys(item.name for item in (*worn, *packed) if not item.tier):
        yield Breach(name, f"{name} can't be bought with XP")
    if (over := price(book, sheet).xp - caps.budget) > 0:
        yield Breach("budget", f"{caps.budget + over} XP is {over} over the budget of {caps.budget}", over)


def lasting_violations(book: Book, sheet: Sheet) -> Iterator[Breach]:
    """Yield the breaches of the rules that still hold after creation."""
    character, talents = character_of(book, sheet), talents_of(book, sheet)
    for talent in talents:
        if lacking := unmet(character, talent):
            yield Breach(talent.name, f"{talent.name} needs {' and '.join(lacking)}", len(lacking))
    for talent in character.talents_for(Effect.LACE_AVERSE):
        for skill, rank in character.skills:
            if covers(LACE, skill) and rank > talent.amount:
                yield Breach(f"averse {skill}", f"{talent.name} keeps {skill} to rank {talent.amount}", rank)
    if (count := len(character.talents_for(Effect.CHRONIC_INJURY))) > 1:
        yield Breach("chronic", "A Chronic Injury is to one location", count)
    for misfit in carrying_errors(*issued(book, sheet)):
        yield Breach(misfit.cause, sentence(misfit.cause))


def _card_breaches(book: Book, sheet: Sheet) -> Iterator[Breach]:
    frame, platform = muster(book, sheet), book.platforms[sheet.platform or ""]
    figures = [(str(each), frame.character[each], span) for each, span in platform.ranges.items()]
    for name, location in CARD_LOCATIONS.items():
        figures.append((f"{name} DR", frame.body[location].natural_dr, platform.dr))
        if location is not Location.TORSO:
            figures.append((f"{name} redundancy", frame.body[location].redundancy, platform.redundancy))
    for name, value, (low, high) in figures:
        if not low <= value <= high:
            span = f"{low} to {high}" if high else "none"
            text = sentence(f"{name} is {value}, and this tier has {span}")
            yield Breach(name, text, max(low - value, value - high))
    for name, location in CARD_LOCATIONS.items():
        if (over := frame.body[location].natural_dr - frame.body[Location.TORSO].natural_dr) > 0:
            yield Breach(
                f"{name} over torso", f"The torso has the highest DR, and the {name} can't have more", over
            )
    rules = book.machinery.frames
    if 0 < sheet.jumps < rules.fewest_jumps:
        yield Breach("jumps", f"Jump jets hold {rules.fewest_jumps} to {rules.most_jumps} charges")
    if not sheet.quirks:
        yield Breach("quirks", f"A Frame has 1 to {rules.most_quirks} quirks")


def sentence(text: str) -> str:
    return text[0].upper() + text[1:]


def refusal(book: Book, before: Sheet, after: Sheet) -> str | None:
    """Return why an edit can't be made: the first rule that it would break, or break further."""
    try:
        broken = {each.rule: each.by for each in breaches(book, before)}
        worse = (
            each for each in breaches(book, after) if each.rule not in broken or each.by > broken[each.rule]
        )
        return next((each.text for each in worse), None)
    except SheetError as error:
        return sentence(error.cause)
    except RuleError as error:
        return sentence(str(error))


def spelt(book: Book, sheet: Sheet) -> Sheet:
    """Return the sheet with every name spelt as the book has it. Raises UnknownName."""

    def names(typed: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(book.gear[name].name for name in typed)

    return replace(
        sheet,
        platform=sheet.platform and book.platforms[sheet.platform].name,
        skills={book.skills[name]: rank for name, rank in sheet.skills.items()},
        talents=tuple(talent.name for talent in talents_of(book, sheet)),
        gear=names(sheet.gear),
        packed=names(sheet.packed),
        broken=names(sheet.broken),
        dosed=names(sheet.dosed),
        wear={book.gear[name].name: losses for name, losses in sheet.wear.items()},
        spent={book.gear[name].name: count for name, count in sheet.spent.items()},
        withdrawal={book.gear[name].name: phase for name, phase in sheet.withdrawal.items()},
    )
