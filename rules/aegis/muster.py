"""From a unit's sheet to a combatant, fresh and Steady."""

import math

from rules.aegis.assembly import FRAME_KEYS, assemble
from rules.aegis.book import Book, Gear
from rules.aegis.combatant import Body, Character, Combatant, Kit, Layer, Loadout, Part
from rules.aegis.contamination import at_stage
from rules.aegis.sheets import SheetError, at, attributes_of, forbid, loaded
from rules.aegis.tables import Armour, Equipment, Exo, Form, Sheet, Weapon
from rules.aegis.terms import BIPED, Attribute, Build, Bulk, Effect, Grade, Instinct, Location, Tag, Tier
from rules.names import RuleError

MAX_ITEMS = 60


def muster(book: Book, sheet: Sheet) -> Combatant:
    """Raises SheetError, which names the key at fault."""
    for key in ("form", "platform", "vehicle"):
        if getattr(sheet, key) == "":
            raise SheetError(key, "this is blank: name one, or leave the key out")
    if sheet.machine:
        return assemble(book, sheet)
    forbid(sheet, "only a Frame has this: give it a 'platform'", *FRAME_KEYS)
    with at("form"):
        form = book.forms[sheet.form] if sheet.form else None
    for key, names in (("gear", sheet.gear), ("packed", sheet.packed)):
        if len(names) > MAX_ITEMS:
            raise SheetError(key, f"a unit carries at most {MAX_ITEMS} items")
    if sheet.grade is not Grade.COMMON and not form:
        raise SheetError("grade", "only a Chimera has a grade: give it a 'form'")
    if sheet.grade is Grade.JUVENILE and form and form.common is not Tier.STANDARD:
        raise SheetError("grade", f"there is no juvenile {form.name}")
    character = _character(book, sheet, form)
    hide = _graded(form.natural_dr, sheet.grade, book.core.cards.juvenile_dr) if form else 0
    with at("gear"):
        worn = [_issued(book, name) for name in sheet.gear]
        armour = [item for item in worn if isinstance(item, Armour)]
        exo = _exo(worn, armour)
        parts = tuple(_part(book, location, character, armour, exo, hide) for location in BIPED)
    if Instinct.SIEGE in character.instincts:
        vitality = character[Attribute.FOR] * book.machinery.behemoth.vitality
        parts = (Part(vitality, 0, (vitality, 0), natural_dr=hide, build=Build.VITALITY),)
    with at("packed"):
        packed = [_issued(book, name) for name in sheet.packed]
    innate = [book.weapons[name] for name in (form.weapons if form else ("Unarmed",))]
    who = Combatant(character, Body(parts), _loadout(book, [*worn, *innate], packed))
    if exo or sheet.power is not None:
        who = _powered(who, exo, sheet.power)
    for track, stage in sheet.contamination.items():
        if not 0 <= stage <= len(book.stages[track]):
            raise SheetError(f"contamination.{track}", f"stages run from 0 to {len(book.stages[track])}")
        who = at_stage(book, who, track, stage)
    return who


def _issued(book: Book, name: str) -> Gear:
    item = book.gear[name]
    if isinstance(item, Weapon) and item.mount:
        raise RuleError(f"{item.name} is a Frame's weapon")
    if isinstance(item, Weapon) and Tag.INNATE in item.tags:
        raise RuleError(f"{item.name} is part of a body, and can't be carried")
    return item


def _exo(worn: list[Gear], armour: list[Armour]) -> Exo | None:
    exos = [item for item in worn if isinstance(item, Exo)]
    if len(exos) > 1:
        raise RuleError("a unit wears one Exo-Frame")
    for piece in armour:
        if exos and piece.bulk is Bulk.HEAVY:
            raise RuleError(f"{piece.name} is too bulky to wear under an Exo-Frame")
    return exos[0] if exos else None


def _powered(who: Combatant, exo: Exo | None, power: int | None) -> Combatant:
    if exo is None:
        raise SheetError("power", "there is no Exo-Frame in 'gear'")
    if power is not None and not 0 <= power <= exo.charges:
        raise SheetError("power", f"the {exo.name} holds 0 to {exo.charges} charges")
    protections = (*who.loadout.protections, *exo.protections)
    return who.with_loadout(exo=exo, power=exo.charges if power is None else power, protections=protections)


def _character(book: Book, sheet: Sheet, form: Form | None) -> Character:
    limits = book.core.attributes
    printed = form.attributes if form else {}
    cap = book.core.cards.juvenile_attributes
    attributes = attributes_of(
        book, sheet, {key: _graded(each, sheet.grade, cap) for key, each in printed.items()}
    )
    skills: dict[str, int] = {}
    with at("skills"):
        for name, rank in sheet.skills.items():
            if book.skills[name] in skills:
                raise RuleError(f"{book.skills[name]} is given twice")
            if not 0 <= rank <= limits.max_rank:
                raise RuleError(f"{name} has rank {rank}, and ranks run from 0 to {limits.max_rank}")
            skills[book.skills[name]] = rank
    with at("talents"):
        talents = dict.fromkeys(book.talents[name] for name in sheet.talents)
    cancelled = {talent.cancels for talent in talents}
    return Character(
        attributes,
        tuple(skills.items()),
        tuple(talent for talent in talents if talent.name not in cancelled),
        form.name if form else None,
        form.instincts if form else (),
        {Grade.JUVENILE: Tier.MINOR, Grade.ELITE: form.elite}.get(sheet.grade, form.common) if form else None,
    )


def _graded(printed: tuple[int, int], grade: Grade, juvenile_cap: int) -> int:
    low, high = printed
    return {Grade.JUVENILE: min(low, juvenile_cap), Grade.COMMON: low, Grade.ELITE: (low + high) // 2}[grade]


def _part(
    book: Book,
    location: Location,
    character: Character,
    armour: list[Armour],
    exo: Exo | None,
    natural_dr: int,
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
    shells: list[Armour | Exo] = [*pieces, *([exo] if exo and exo.dr.at(location) else [])]
    layers = tuple(Layer(piece.dr.at(location), piece.integrity, piece.integrity) for piece in shells)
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
    if any(isinstance(item, Armour | Exo) for item in packed):
        raise SheetError("packed", "armour is worn: list it under 'gear'")
    items = [(item, False) for item in worn] + [(item, True) for item in packed]
    armour = [item for item in worn if isinstance(item, Armour)]
    assisted = sum(item.kg for item in armour if item.powered_assist) * (1 - book.core.rulings.powered_assist)
    return Loadout(
        tuple(loaded(book, item, stowed) for item, stowed in items if isinstance(item, Weapon)),
        kits=tuple(Kit(item, item.supply, stowed) for item, stowed in items if isinstance(item, Equipment)),
        armour_kg=sum(item.kg for item in armour) - assisted,
        assisted_kg=assisted,
        protections=tuple(tag for item in armour for tag in item.protections),
        pack=packs[0] if packs else None,
        bulky=any(item.bulk is Bulk.HEAVY for item in armour),
    )
