"""This module builds a combatant who is ready for a battle from a unit's sheet."""

import math

from rules.aegis.book import Book, Gear
from rules.aegis.mustering.assembly import FRAME_KEYS, assemble
from rules.aegis.mustering.lasting_effects import with_lasting_effects
from rules.aegis.schema.sheet import Sheet
from rules.aegis.schema.tables import Armour, Equipment, Exo, Form, Weapon
from rules.aegis.terms import BIPED, Attribute, BodyType, Bulk, Grade, Instinct, Location, TalentEffect, Tier
from rules.aegis.units.body import ArmourLayer, Body, BodyPart
from rules.aegis.units.carrying import armour_at, carrying_errors, charge_holder, worn_and_packed
from rules.aegis.units.character import Character
from rules.aegis.units.combatant import Combatant
from rules.aegis.units.loadout import Kit, Loadout
from rules.aegis.units.sheet_checks import attributes_of, forbid_keys, fully_loaded
from rules.names import RuleError, SheetError, sheet_key

UNARMED = "Unarmed"
"""This is the row of the weapons table for bare hands."""


def build_combatant(book: Book, sheet: Sheet) -> Combatant:
    """Build the combatant that a sheet describes. Raises SheetError, which names the key at fault."""
    for key in ("form", "platform", "vehicle"):
        if getattr(sheet, key) == "":
            raise SheetError(key, "this is blank: name one, or leave the key out")
    return with_lasting_effects(
        book, assemble(book, sheet) if sheet.machine else _creature(book, sheet), sheet
    )


def _creature(book: Book, sheet: Sheet) -> Combatant:
    forbid_keys(sheet, "only a Frame has this: give it a 'platform'", *FRAME_KEYS)
    with sheet_key("form"):
        form = book.forms[sheet.form] if sheet.form else None
    if sheet.grade is not Grade.COMMON and not form:
        raise SheetError("grade", "only a Chimera has a grade: give it a 'form'")
    if sheet.grade is Grade.JUVENILE and form and form.common is not Tier.STANDARD:
        raise SheetError("grade", f"there is no juvenile {form.name}")
    character = character_of(book, sheet, form)
    natural_dr = _value_for_grade(form.natural_dr, sheet.grade, book.core.cards.juvenile_dr) if form else 0
    worn, packed = worn_and_packed(book, sheet)
    for misfit in carrying_errors(worn, packed):
        raise misfit
    parts = tuple(_body_part(book, location, character, worn, natural_dr) for location in BIPED)
    if Instinct.SIEGE in character.instincts:
        vitality = character[Attribute.FOR] * book.machinery.behemoth.vitality
        parts = (BodyPart(vitality, 0, (vitality, 0), natural_dr=natural_dr, build=BodyType.VITALITY),)
    innate = [book.weapons[name] for name in (form.weapons if form else (UNARMED,))]
    who = Combatant(character, Body(parts), _loadout(book, [*worn, *innate], packed))
    holder = charge_holder(book, sheet)
    return _with_power(who, holder, sheet.power) if holder or sheet.power is not None else who


def _with_power(who: Combatant, holder: Armour | Exo | None, power: int | None) -> Combatant:
    if holder is None:
        raise SheetError("power", "there is no Exo-Frame or Powered Assist in 'gear'")
    if power is not None and not 0 <= power <= holder.charges:
        raise SheetError("power", f"the {holder.name} holds 0 to {holder.charges} charges")
    who = who.with_loadout(power=holder.charges if power is None else power)
    if isinstance(holder, Armour):
        return who.with_loadout(assist_charges=holder.charges)
    return who.with_loadout(exo=holder, protections=(*who.loadout.protections, *holder.protections))


def character_of(book: Book, sheet: Sheet, form: Form | None = None) -> Character:
    limits = book.core.attributes
    printed = form.attributes if form else {}
    cap = book.core.cards.juvenile_attributes
    attributes = attributes_of(
        book, sheet, {key: _value_for_grade(each, sheet.grade, cap) for key, each in printed.items()}
    )
    skills: dict[str, int] = {}
    with sheet_key("skills"):
        for name, rank in sheet.skills.items():
            if name in book.families and name not in book.skills:
                raise RuleError(
                    f"{name} is ranked by specialty: write one such as '{book.families[name].entries[0]}'"
                )
            if book.skills[name] in skills:
                raise RuleError(f"{book.skills[name]} is given twice")
            if not 0 <= rank <= limits.max_rank:
                raise RuleError(f"{name} has rank {rank}, and ranks run from 0 to {limits.max_rank}")
            skills[book.skills[name]] = rank
    with sheet_key("talents"):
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


def _value_for_grade(printed: tuple[int, int], grade: Grade, juvenile_cap: int) -> int:
    low, high = printed
    return {Grade.JUVENILE: min(low, juvenile_cap), Grade.COMMON: low, Grade.ELITE: (low + high) // 2}[grade]


def _body_part(
    book: Book, location: Location, character: Character, worn: list[Gear], natural_dr: int
) -> BodyPart:
    first, second = (math.ceil(character[Attribute.FOR] * times) for times in book.core.pools[location])
    for talent in character.talents:
        if talent.location is location and talent.effect is TalentEffect.GLASS_JAW:
            first, second = (max(1, pool // talent.amount) for pool in (first, second))
        elif talent.location is location:
            first = max(1, first - character[Attribute.FOR])
    layers = tuple(
        ArmourLayer(each.dr.at(location), each.integrity, each.integrity)
        for each in armour_at(worn, location)
    )
    return BodyPart(first, second, (first, second), layers, natural_dr)


def _loadout(book: Book, worn: list[Gear], packed: list[Gear]) -> Loadout:
    packs = [item.pack for item in worn if isinstance(item, Equipment) and item.pack]
    items = [(item, False) for item in worn] + [(item, True) for item in packed]
    armour = [item for item in worn if isinstance(item, Armour)]
    assisted = sum(item.kg for item in armour if item.powered_assist) * (1 - book.core.rulings.powered_assist)
    return Loadout(
        tuple(fully_loaded(book, item, stowed) for item, stowed in items if isinstance(item, Weapon)),
        kits=tuple(Kit(item, item.supply, stowed) for item, stowed in items if isinstance(item, Equipment)),
        armour_kg=sum(item.kg for item in armour) - assisted,
        assisted_kg=assisted,
        protections=tuple(tag for item in armour for tag in item.protections),
        pack=packs[0] if packs else None,
        bulky=any(item.bulk is Bulk.HEAVY for item in armour),
    )
