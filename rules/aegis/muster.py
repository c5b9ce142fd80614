"""From a unit's sheet to a combatant, fresh and Steady."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from rules.aegis.book import Book, Gear
from rules.aegis.combatant import Body, Carried, Character, Combatant, Kit, Layer, Loadout, Part
from rules.aegis.contamination import at_stage
from rules.aegis.tables import Armour, Equipment, Form, Sheet, Weapon
from rules.aegis.terms import Attribute, Bulk, Effect, Grade, Location, Tag, Tier
from rules.names import RuleError

MAX_ATTRIBUTE = 30
MAX_ITEMS = 60


class SheetError(RuleError):
    def __init__(self, place: str, cause: str) -> None:
        super().__init__(f"{place}: {cause}")


def muster(book: Book, sheet: Sheet) -> Combatant:
    """Raises SheetError, which names the key at fault."""
    with _at("form"):
        form = book.forms[sheet.form] if sheet.form else None
    for key, names in (("gear", sheet.gear), ("packed", sheet.packed)):
        if len(names) > MAX_ITEMS:
            raise SheetError(key, f"a unit carries at most {MAX_ITEMS} items")
    if sheet.grade is not Grade.COMMON and not form:
        raise SheetError("grade", "only a Chimera has a grade: give it a 'form'")
    character = _character(book, sheet, form)
    hide = _graded(form.natural_dr, sheet.grade, book.core.cards.juvenile_dr) if form else 0
    with _at("gear"):
        worn = [_issued(book, name) for name in sheet.gear]
        armour = [item for item in worn if isinstance(item, Armour)]
        parts = tuple(_part(book, location, character, armour, hide) for location in Location)
    with _at("packed"):
        packed = [_issued(book, name) for name in sheet.packed]
    innate = [book.weapons[name] for name in (form.weapons if form else ("Unarmed",))]
    who = Combatant(character, Body(parts), _loadout(book, [*worn, *innate], packed))
    for track, stage in sheet.contamination.items():
        if not 0 <= stage <= len(book.stages[track]):
            raise SheetError(f"contamination.{track}", f"stages run from 0 to {len(book.stages[track])}")
        who = at_stage(book, who, track, stage)
    return who


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except RuleError as error:
        raise SheetError(place, str(error)) from None


def _issued(book: Book, name: str) -> Gear:
    item = book.gear[name]
    if isinstance(item, Weapon) and Tag.INNATE in item.tags:
        raise RuleError(f"{item.name} is part of a body, and can't be carried")
    return item


def _character(book: Book, sheet: Sheet, form: Form | None) -> Character:
    limits = book.core.attributes
    attributes = dict.fromkeys(Attribute, limits.baseline)
    if form:
        attributes |= {
            attribute: _graded(printed, sheet.grade, book.core.cards.juvenile_attributes)
            for attribute, printed in form.attributes.items()
        }
    attributes |= sheet.attributes
    for attribute, value in attributes.items():
        if not 1 <= value <= MAX_ATTRIBUTE:
            raise SheetError(f"attributes.{attribute}", f"{value} is not between 1 and {MAX_ATTRIBUTE}")
    skills: dict[str, int] = {}
    with _at("skills"):
        for name, rank in sheet.skills.items():
            if book.skills[name] in skills:
                raise RuleError(f"{book.skills[name]} is given twice")
            if not 0 <= rank <= limits.max_rank:
                raise RuleError(f"{name} has rank {rank}, and ranks run from 0 to {limits.max_rank}")
            skills[book.skills[name]] = rank
    with _at("talents"):
        talents = dict.fromkeys(book.talents[name] for name in sheet.talents)
    cancelled = {talent.cancels for talent in talents}
    return Character(
        tuple(attributes.values()),
        tuple(skills.items()),
        tuple(talent for talent in talents if talent.name not in cancelled),
        form.name if form else None,
        form.instincts if form else (),
        {Grade.JUVENILE: Tier.MINOR, Grade.ELITE: form.elite}.get(sheet.grade, Tier.STANDARD)
        if form
        else None,
    )


def _graded(printed: tuple[int, int], grade: Grade, juvenile_cap: int) -> int:
    low, high = printed
    return {Grade.JUVENILE: min(low, juvenile_cap), Grade.COMMON: low, Grade.ELITE: (low + high) // 2}[grade]


def _part(
    book: Book, location: Location, character: Character, armour: list[Armour], natural_dr: int
) -> Part:
    pieces = [piece for piece in armour if piece.dr.at(location)]
    # SRD §12b: a Light piece goes under any one other, and nothing else stacks.
    if len(pieces) > 2 or (len(pieces) == 2 and all(piece.bulk is not Bulk.LIGHT for piece in pieces)):
        names = " and ".join(piece.name for piece in pieces)
        raise RuleError(f"{names} are too bulky to wear together on the {location.label.lower()}")
    first, second = (math.ceil(character[Attribute.FOR] * times) for times in book.core.pools[location])
    for talent in character.talents:
        if talent.location is location and talent.effect is Effect.GLASS_JAW:
            first, second = (max(1, pool // talent.amount) for pool in (first, second))
        elif talent.location is location:
            first = max(1, first - character[Attribute.FOR])
    layers = tuple(Layer(piece.dr.at(location), piece.integrity, piece.integrity) for piece in pieces)
    return Part(first, second, (first, second), layers, natural_dr)


def _loadout(book: Book, worn: list[Gear], packed: list[Gear]) -> Loadout:
    unwieldy = [item.name for item in worn if isinstance(item, Weapon) and Tag.UNWIELDY in item.tags]
    if len(unwieldy) > 1:
        raise SheetError("gear", f"{' and '.join(unwieldy)} are Unwieldy: list all but one under 'packed'")
    packs = [item.pack for item in worn if isinstance(item, Equipment) and item.pack]
    if len(packs) > 1:
        raise SheetError("gear", "a unit wears one pack")
    if packed and not packs:
        raise SheetError("packed", "there is no pack in 'gear' to hold these")
    if packed and (kg := sum(item.kg for item in packed)) > packs[0].holds:
        raise SheetError("packed", f"these weigh {kg:g} kg, and the pack holds {packs[0].holds:g}")
    if any(isinstance(item, Armour) for item in packed):
        raise SheetError("packed", "armour is worn: list it under 'gear'")
    items = [(item, False) for item in worn] + [(item, True) for item in packed]
    armour = [item for item in worn if isinstance(item, Armour)]
    assisted = sum(item.kg for item in armour if item.powered_assist) * (1 - book.core.rulings.powered_assist)
    return Loadout(
        tuple(_loaded(book, item, stowed) for item, stowed in items if isinstance(item, Weapon)),
        kits=tuple(Kit(item, item.supply, stowed) for item, stowed in items if isinstance(item, Equipment)),
        armour_kg=sum(item.kg for item in armour) - assisted,
        assisted_kg=assisted,
        protections=tuple(tag for item in armour for tag in item.protections),
        pack=packs[0] if packs else None,
    )


def _loaded(book: Book, weapon: Weapon, packed: bool) -> Carried:
    spares = book.core.rulings.spare_magazines if weapon.spares is None else weapon.spares
    return Carried(weapon, weapon.magazine, () if weapon.melee else (weapon.magazine,) * spares, packed)
