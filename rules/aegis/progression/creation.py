"""These rules cover making a character from 500 XP (SRD §7, §9), and a Frame's card within its tier (SRD §14,
§17).
"""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from rules.aegis.book import Book, Gear
from rules.aegis.mustering.muster import build_combatant, character_of
from rules.aegis.schema.sheet import Sheet
from rules.aegis.schema.tables import Talent
from rules.aegis.terms import Attribute, Location, TalentEffect
from rules.aegis.units.carrying import carrying_errors, worn_and_packed
from rules.aegis.units.character import Character, is_skill_or_specialty
from rules.caches import bounded_cache
from rules.names import RuleError, SheetError

LACE = "Lace Interface"
CARD_LOCATIONS = {
    "head": Location.HEAD,
    "torso": Location.TORSO,
    "arms": Location.LEFT_ARM,
    "legs": Location.LEFT_LEG,
}


class XpCost(NamedTuple):
    attributes: int
    skills: int
    talents: int
    gear: int
    returned: int
    """Negative talents and traits return this much XP, up to the limit."""

    @property
    def xp(self) -> int:
        return self.attributes + self.skills + self.talents + self.gear - self.returned


class Violation(NamedTuple):
    """A breach is a broken rule. `rule` identifies it, and `by` grows as it is broken further."""

    rule: str
    text: str
    by: int = 1


def attribute_xp(book: Book, level: int) -> int:
    """Return the XP to raise an attribute to a level from the one below."""
    return book.career.creation.attribute_xp * level if level > book.core.attributes.baseline else 0


@bounded_cache(1024)
def rank_xp(book: Book, skill: str, rank: int) -> int:
    """Return the XP to raise a skill to a rank from the one below."""
    costs = book.career.creation
    return rank * (costs.specialised_xp if book.family(skill).specialties else costs.general_xp)


def gear_xp(book: Book, item: Gear) -> int:
    return book.career.creation.prices[item.tier] if item.tier else 0


def talents_of(book: Book, sheet: Sheet) -> list[Talent]:
    """Return a sheet's talents, including any that another cancels."""
    return list(dict.fromkeys(book.talents[name] for name in sheet.talents))


def price(book: Book, sheet: Sheet) -> XpCost:
    """Return the XP that a sheet costs. Raises SheetError for a name that isn't in the book."""
    character, (worn, packed) = character_of(book, sheet), worn_and_packed(book, sheet)
    costs = [talent.xp for talent in talents_of(book, sheet)]
    return XpCost(
        sum(attribute_xp(book, level) for value in character.attributes for level in range(value + 1)),
        sum(rank_xp(book, skill, each) for skill, rank in character.skills for each in range(rank + 1)),
        sum(xp for xp in costs if xp > 0),
        sum(gear_xp(book, item) for item in (*worn, *packed)),
        min(book.career.creation.most_returned, -sum(xp for xp in costs if xp < 0)),
    )


def prerequisites(talent: Talent) -> list[str]:
    figures = [f"{name} {least}" for name, least in filter(None, (talent.attribute, talent.skill))]
    return [*figures, " or ".join(talent.after)] if talent.after else figures


def unmet_prerequisites(character: Character, talent: Talent) -> list[str]:
    """Return the prerequisites of a talent that a character lacks."""
    held = {each.name for each in character.talents}
    met = [
        *([character[talent.attribute[0]] >= talent.attribute[1]] if talent.attribute else []),
        *([character.rank(character.best(talent.skill[0])) >= talent.skill[1]] if talent.skill else []),
        *([not held.isdisjoint(talent.after)] if talent.after else []),
    ]
    return [text for text, holds in zip(prerequisites(talent), met, strict=True) if not holds]


def violations(book: Book, sheet: Sheet) -> list[Violation]:
    """Return each rule that a new character or a Frame's card breaks. Raises SheetError."""
    if sheet.platform:
        return list(_card_breaches(book, sheet))
    return (
        [*_creation_breaches(book, sheet), *lasting_violations(book, sheet)]
        if sheet.kind == "character"
        else []
    )


def _creation_breaches(book: Book, sheet: Sheet) -> Iterator[Violation]:
    caps, character, baseline = book.career.creation, character_of(book, sheet), book.core.attributes.baseline
    for attribute in Attribute:
        if (value := character[attribute]) > caps.max_attribute:
            text = f"{attribute} is {value}, and the cap at creation is {caps.max_attribute}"
            yield Violation(f"{attribute} cap", text, value)
        elif value < baseline:
            yield Violation(
                f"{attribute} floor", f"{attribute} is {value}, and all start at {baseline}", -value
            )
    for skill, rank in character.skills:
        if rank > caps.max_rank:
            yield Violation(
                skill, f"{skill} is rank {rank}, and the cap at creation is {caps.max_rank}", rank
            )
    if (count := sum(rank > caps.expert_above for _, rank in character.skills)) > caps.most_expert:
        text = f"{count} skills are above rank {caps.expert_above}, and the limit is {caps.most_expert}"
        yield Violation("experts", text, count)
    if (back := -sum(min(0, each.xp) for each in talents_of(book, sheet))) > caps.most_returned:
        yield Violation(
            "negatives", f"Negatives return {back} XP, and the limit is {caps.most_returned}", back
        )
    worn, packed = worn_and_packed(book, sheet)
    for name in dict.fromkeys(item.name for item in (*worn, *packed) if not item.tier):
        yield Violation(name, f"{name} can't be bought with XP")
    if (over := price(book, sheet).xp - caps.budget) > 0:
        yield Violation("budget", f"{caps.budget + over} XP is {over} over the budget of {caps.budget}", over)


def lasting_violations(book: Book, sheet: Sheet) -> Iterator[Violation]:
    """Yield the breaches of the rules that still hold after creation."""
    character, talents = character_of(book, sheet), talents_of(book, sheet)
    for talent in talents:
        if lacking := unmet_prerequisites(character, talent):
            yield Violation(talent.name, f"{talent.name} needs {' and '.join(lacking)}", len(lacking))
    for talent in character.talents_for(TalentEffect.LACE_AVERSE):
        for skill, rank in character.skills:
            if is_skill_or_specialty(LACE, skill) and rank > talent.amount:
                yield Violation(
                    f"averse {skill}", f"{talent.name} keeps {skill} to rank {talent.amount}", rank
                )
    if (count := len(character.talents_for(TalentEffect.CHRONIC_INJURY))) > 1:
        yield Violation("chronic", "A Chronic Injury is to one location", count)
    for misfit in carrying_errors(*worn_and_packed(book, sheet)):
        yield Violation(misfit.cause, capitalised(misfit.cause))


def _card_breaches(book: Book, sheet: Sheet) -> Iterator[Violation]:
    frame, platform = build_combatant(book, sheet), book.platforms[sheet.platform or ""]
    figures = [(str(each), frame.character[each], span) for each, span in platform.ranges.items()]
    for name, location in CARD_LOCATIONS.items():
        figures.append((f"{name} DR", frame.body[location].natural_dr, platform.dr))
        if location is not Location.TORSO:
            figures.append((f"{name} redundancy", frame.body[location].redundancy, platform.redundancy))
    for name, value, (low, high) in figures:
        if not low <= value <= high:
            span = f"{low} to {high}" if high else "none"
            text = capitalised(f"{name} is {value}, and this tier has {span}")
            yield Violation(name, text, max(low - value, value - high))
    for name, location in CARD_LOCATIONS.items():
        if (over := frame.body[location].natural_dr - frame.body[Location.TORSO].natural_dr) > 0:
            yield Violation(
                f"{name} over torso", f"The torso has the highest DR, and the {name} can't have more", over
            )
    rules = book.machinery.frames
    if 0 < sheet.jumps < rules.fewest_jumps:
        yield Violation("jumps", f"Jump jets hold {rules.fewest_jumps} to {rules.most_jumps} charges")
    if not sheet.quirks:
        yield Violation("quirks", f"A Frame has 1 to {rules.most_quirks} quirks")


def capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


def why_edit_is_refused(book: Book, before: Sheet, after: Sheet) -> str | None:
    """Return why an edit can't be made: the first rule that it would break, or break further."""
    try:
        broken = {each.rule: each.by for each in violations(book, before)}
        worse = (
            each for each in violations(book, after) if each.rule not in broken or each.by > broken[each.rule]
        )
        return next((each.text for each in worse), None)
    except SheetError as error:
        return capitalised(error.cause)
    except RuleError as error:
        return capitalised(str(error))


def with_canonical_names(book: Book, sheet: Sheet) -> Sheet:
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
