"""This module changes a sheet's gear between battles, and records what a battle has left of it."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from rules.aegis.actions import item_use
from rules.aegis.book import Book
from rules.aegis.mustering.lasting_effects import (
    locations,
    supply_by_name,
    supply_of,
    without_lasting_effects,
)
from rules.aegis.mustering.muster import build_combatant
from rules.aegis.schema.sheet import Sheet
from rules.aegis.schema.tables import Armour, Equipment, Exo, Weapon
from rules.aegis.terms import DrugPhase, Location, RigSystem, TalentEffect
from rules.aegis.units.carrying import (
    armour_at,
    carrying_errors,
    charge_holder,
    portable_gear,
    worn_and_packed,
)
from rules.aegis.units.combatant import Combatant
from rules.aegis.units.loadout import CarriedWeapon, Kit
from rules.aegis.units.sheet_checks import fully_loaded
from rules.names import RuleError


class StoredItem(Struct, frozen=True, omit_defaults=True):
    """A piece is one item that nobody carries, in the state that it was left in."""

    name: str
    spent: int = 0
    """This counts rounds, uses, or charges."""
    wear: dict[Location, int] = {}
    broken: bool = False


def capacity(book: Book, name: str) -> int:
    """Return the rounds, uses or charges in a new item of this name."""
    match item := book.gear[name]:
        case Weapon():
            return supply_of(fully_loaded(book, item))
        case Equipment():
            return item.supply
        case Exo():
            return item.charges
        case Armour():
            return item.charges if item.powered_assist else 0


def charges_spent(holder: Armour | Exo, sheet: Sheet) -> int:
    return 0 if sheet.power is None else holder.charges - sheet.power


def stored_item_of(book: Book, item: CarriedWeapon | Kit) -> StoredItem:
    broken = isinstance(item, CarriedWeapon) and item.needs_workshop
    return StoredItem(item.name, max(0, capacity(book, item.name) - supply_of(item)), broken=broken)


def put_on(book: Book, sheet: Sheet, piece: StoredItem, packed: bool = False) -> Sheet:
    """Return the sheet with a piece added. Raises RuleError if it doesn't fit."""
    name, item = piece.name, portable_gear(book, piece.name)
    place = "packed" if packed else "gear"
    sheet = _check_fit(book, replace(sheet, **{place: (*getattr(sheet, place), name)}))
    if isinstance(item, Armour | Exo):
        if item is charge_holder(book, sheet):
            sheet = replace(sheet, power=item.charges - piece.spent if piece.spent else None)
    elif piece.spent:
        sheet = replace(sheet, spent=sheet.spent | {name: sheet.spent.get(name, 0) + piece.spent})
    return replace(
        sheet,
        wear=sheet.wear | ({name: piece.wear} if piece.wear else {}),
        broken=(*sheet.broken, name) if piece.broken else sheet.broken,
    )


def take_off(book: Book, sheet: Sheet, name: str, packed: bool = False) -> tuple[Sheet, StoredItem]:
    """Remove the most used item of a name, and return the sheet and that item. Raises RuleError."""
    item, place = book.gear[name], "packed" if packed else "gear"
    if item.name not in getattr(sheet, place):
        raise RuleError("Not carrying that")
    name = item.name
    rest = _check_fit(book, replace(sheet, **{place: _without_one(getattr(sheet, place), name)}))
    spent = min(sheet.spent.get(name, 0), capacity(book, name))
    rest = replace(
        rest,
        spent=dict(Counter(sheet.spent) - Counter({name: spent})),
        wear={each: wear for each, wear in sheet.wear.items() if each in rest.gear},
        broken=_without_one(sheet.broken, name),
    )
    if (holder := charge_holder(book, sheet)) and item is holder:
        rest, spent = replace(rest, power=None), charges_spent(holder, sheet)
    return rest, StoredItem(name, spent, sheet.wear.get(name, {}), name in sheet.broken)


def with_weapon_in_hand(sheet: Sheet, name: str) -> Sheet:
    """Return the sheet with this as the weapon that it starts a battle holding."""
    return replace(sheet, gear=(name, *_without_one(sheet.gear, name)))


def use_one(book: Book, sheet: Sheet, name: str) -> Sheet:
    """Spend one use of an item. An item that is used up goes, unless it can be refilled."""
    sheet = replace(sheet, spent=sheet.spent | {name: sheet.spent.get(name, 0) + 1})
    if sheet.spent[name] >= capacity(book, name) and not refillable(book, name):
        return take_off(book, sheet, name, name not in sheet.gear)[0]
    return sheet


def refillable(book: Book, name: str) -> bool:
    item = book.gear[name]
    return not isinstance(item, Equipment) or (item.supply > 1 and not item.drug)


def uses_left(book: Book, sheet: Sheet, name: str) -> int:
    if sheet.power is not None and book.gear[name] is charge_holder(book, sheet):
        return sheet.power
    return (*sheet.gear, *sheet.packed).count(name) * capacity(book, name) - sheet.spent.get(name, 0)


def _without_one(names: tuple[str, ...], name: str) -> tuple[str, ...]:
    index = max((index for index, each in enumerate(names) if each == name), default=len(names))
    return names[:index] + names[index + 1 :]


def _check_fit(book: Book, sheet: Sheet) -> Sheet:
    for misfit in carrying_errors(*worn_and_packed(book, sheet)):
        raise RuleError(misfit.cause[0].upper() + misfit.cause[1:])
    return sheet


def after_battle(book: Book, sheet: Sheet, who: Combatant) -> tuple[Sheet, list[StoredItem]]:
    """Return the sheet of someone who has come back, and whatever they brought that they have no room for."""
    lost = {
        each: sum(who.body[each].full) - who.body[each].first - who.body[each].second
        for each in locations(who)
    }
    after = replace(
        without_lasting_effects(sheet), wounds={each: points for each, points in lost.items() if points}
    )
    if who.frame:
        return _frame_after(book, after, who), []
    if who.character.vehicle:
        return after, []
    after = replace(
        after,
        gear=(),
        packed=(),
        contamination={stage.track: stage.number for stage in who.body.stages},
        iodine=who.body.iodine,
        sprints=who.body.sprints if who.character.effect(TalentEffect.NO_REST) else 0,
        withdrawal={
            each.drug: each.phase for each in who.body.influences if each.phase is not DrugPhase.DOSED
        },
    )
    spare: list[StoredItem] = []
    pieces = _pieces(book, sheet, who)
    # Each goes back where it was as the battle began, and what was picked up comes last.
    places = [*((name, False) for name in sheet.gear), *((name, True) for name in sheet.packed)]
    for name, packed in [*places, *((piece.name, False) for piece in pieces)]:
        if piece := next((each for each in pieces if each.name == name), None):
            pieces.remove(piece)
            try:
                after = put_on(book, after, piece, packed)
            except RuleError:
                spare.append(piece)
    return after, spare


def _pieces(book: Book, sheet: Sheet, who: Combatant) -> list[StoredItem]:
    worn = worn_and_packed(book, sheet)[0]
    wear: dict[str, dict[Location, int]] = {each.name: {} for each in worn if isinstance(each, Armour | Exo)}
    for location in who.body.locations:
        for shell, layer in zip(armour_at(worn, location), who.body[location].layers, strict=True):
            if lost := layer.full_integrity - layer.integrity:
                wear[shell.name][location] = lost
    holder, drained = charge_holder(book, sheet), who.loadout.full_power - max(0, who.loadout.power - 1)
    carried = [*item_use.items(who), *(kit for kit in who.loadout.kits if kit.item.lace)]
    return [
        *(
            StoredItem(each.name, drained if each is holder else 0, wear[each.name])
            for each in worn
            if each.name in wear
        ),
        *(
            stored_item_of(book, each)
            for each in carried
            if supply_of(each) or refillable(book, each.name) or not capacity(book, each.name)
        ),
    ]


def _frame_after(book: Book, sheet: Sheet, frame: Combatant) -> Sheet:
    assert frame.frame is not None
    new, systems = build_combatant(book, without_lasting_effects(sheet)), frame.frame.systems
    used = {each: new.body[each].redundancy - frame.body[each].redundancy for each in locations(frame)}
    broken = {each.name for each in frame.loadout.weapons if each.needs_workshop}
    return replace(
        sheet,
        spent=dict(supply_by_name(new.loadout.weapons) - supply_by_name(frame.loadout.weapons)),
        broken=tuple(
            name for name in dict.fromkeys(each.name for each in new.loadout.weapons) if name in broken
        ),
        jumped=sheet.jumps - frame.frame.jumps,
        systems={each: systems.actual(each) for each in RigSystem if systems.actual(each)},
        rerouted={each: count for each, count in used.items() if count > 0},
    )
