"""These rules say what can be worn and carried together (SRD §12b, §13)."""

from collections.abc import Iterator, Sequence

from rules.aegis.book import Book, Gear
from rules.aegis.schema.sheet import Sheet
from rules.aegis.schema.tables import Armour, Equipment, Exo, Weapon
from rules.aegis.terms import BIPED, Bulk, Location, Tag
from rules.names import RuleError, SheetError, sheet_key

MAX_ITEMS = 60


def worn_and_packed(book: Book, sheet: Sheet) -> tuple[list[Gear], list[Gear]]:
    """Return what is worn or to hand, and what is packed. Raises SheetError."""
    lists = []
    for place, names in (("gear", sheet.gear), ("packed", sheet.packed)):
        if len(names) > MAX_ITEMS:
            raise SheetError(place, f"a unit carries at most {MAX_ITEMS} items")
        with sheet_key(place):
            lists.append([portable_gear(book, name) for name in names])
    return lists[0], lists[1]


def portable_gear(book: Book, name: str) -> Gear:
    """Return the gear of this name. Raises RuleError if a person can't carry it."""
    item = book.gear[name]
    if isinstance(item, Weapon) and item.mount:
        raise RuleError(f"{item.name} is a Frame's weapon")
    if isinstance(item, Weapon) and Tag.INNATE in item.tags:
        raise RuleError(f"{item.name} is part of a body, and can't be carried")
    return item


def armour_at(worn: Sequence[Gear], location: Location) -> list[Armour | Exo]:
    """Return what covers a location, from the inside out."""
    pieces = [item for item in worn if isinstance(item, Armour | Exo) and item.dr.at(location)]
    return sorted(pieces, key=lambda piece: isinstance(piece, Exo))


def charge_holder(book: Book, sheet: Sheet) -> Armour | Exo | None:
    """Return what holds the sheet's `power`: its Exo-Frame, or else its armour's Powered Assist."""
    worn = [book.gear[name] for name in sheet.gear]
    exos = (item for item in worn if isinstance(item, Exo))
    assisted = (item for item in worn if isinstance(item, Armour) and item.powered_assist and item.charges)
    return next(exos, None) or next(assisted, None)


def carrying_errors(worn: Sequence[Gear], packed: Sequence[Gear]) -> Iterator[SheetError]:
    """Yield an error for each way in which this gear can't be worn and packed together."""
    armour = [item for item in worn if isinstance(item, Armour)]
    exos = sum(isinstance(item, Exo) for item in worn)
    if exos > 1:
        yield SheetError("gear", "a unit wears one Exo-Frame")
    for piece in armour:
        if exos and piece.bulk is Bulk.HEAVY:
            yield SheetError("gear", f"{piece.name} is too bulky to wear under an Exo-Frame")
    for piece in dict.fromkeys(each for each in armour if armour.count(each) > 1):
        yield SheetError("gear", f"a second {piece.name} is too bulky to wear over the first")
    kinds = dict.fromkeys(armour)
    stacks = {tuple(piece for piece in kinds if piece.dr.at(each)): each for each in reversed(BIPED)}
    for pieces, location in sorted(stacks.items(), key=lambda each: BIPED.index(each[1])):
        # A Light piece goes under any one other, and nothing else stacks.
        if len(pieces) > 2 or (len(pieces) == 2 and all(piece.bulk is not Bulk.LIGHT for piece in pieces)):
            names = " and ".join(piece.name for piece in pieces)
            yield SheetError(
                "gear", f"{names} are too bulky to wear together on the {location.label.lower()}"
            )
    unwieldy = [item.name for item in worn if isinstance(item, Weapon) and Tag.UNWIELDY in item.tags]
    if len(unwieldy) > 1:
        yield SheetError("gear", f"{' and '.join(unwieldy)} are Unwieldy: all but one must be packed")
    packs = [item.pack for item in worn if isinstance(item, Equipment) and item.pack]
    if len(packs) > 1:
        yield SheetError("gear", "a unit wears one pack")
    if packed and not packs:
        yield SheetError("packed", "no pack is worn to hold what is packed")
    elif packed and (kg := round(sum(item.kg for item in packed), 3)) > packs[0].holds:
        yield SheetError("packed", f"what is packed weighs {kg:g} kg, and the pack holds {packs[0].holds:g}")
    for item in packed:
        if isinstance(item, Armour | Exo) or (isinstance(item, Equipment) and item.lace):
            yield SheetError("packed", f"{item.name} is worn, and can't be packed")
