"""This module builds a machine, whole and empty, from a Frame's card or a vehicle's sheet (SRD §14-18)."""

import math

from msgspec.structs import astuple, replace

from rules.aegis.book import Book
from rules.aegis.machines.frames import restocked
from rules.aegis.schema.sheet import Sheet
from rules.aegis.schema.tables import Coverage, Platform, Weapon
from rules.aegis.terms import BIPED, Attribute, BodyType, Location, Mount, Quirk, Tag
from rules.aegis.units.body import Body, BodyPart
from rules.aegis.units.character import Character
from rules.aegis.units.combatant import Combatant, Frame, Systems
from rules.aegis.units.loadout import Loadout
from rules.aegis.units.sheet_checks import attributes_of, forbid_keys, fully_loaded
from rules.names import RuleError, SheetError, sheet_key

FRAME_KEYS = ("dr", "redundancy", "quirks", "jumps", "jumped", "systems", "rerouted")
CREATURE_KEYS = (
    *("form", "grade", "skills", "talents", "packed", "contamination", "power"),
    *("wear", "sprints", "iodine", "dosed", "withdrawal"),
)
MAX_DR, MAX_REDUNDANCY, MAX_WEAPONS = 50, 3, 4


def assemble(book: Book, sheet: Sheet) -> Combatant:
    """Build the Frame or vehicle that a sheet describes. Raises SheetError."""
    forbid_keys(sheet, "this belongs to the crew's own files, not to a machine's", *CREATURE_KEYS)
    return _vehicle(book, sheet, sheet.vehicle) if sheet.vehicle else _frame(book, sheet)


def _vehicle(book: Book, sheet: Sheet, name: str) -> Combatant:
    forbid_keys(
        sheet, "a vehicle takes its figures from its class", "platform", "attributes", "gear", *FRAME_KEYS
    )
    with sheet_key("vehicle"):
        row = book.vehicles[name]
    mounts = [book.weapons[name] for name in row.mounts]
    if row.fires_steady:
        mounts = [replace(each, tags=(*each.tags, Tag.STEADY_ONLY)) for each in mounts]
    weapons = [replace(fully_loaded(book, weapon), mounted=True) for weapon in mounts]
    return Combatant(
        Character(attributes_of(book, sheet, {Attribute.FOR: row.integrity}), vehicle=row),
        Body((BodyPart(row.integrity, 0, (row.integrity, 0), natural_dr=row.dr, build=BodyType.HULL),)),
        Loadout((*weapons, fully_loaded(book, book.weapons["Ram"]))),
    )


def _frame(book: Book, sheet: Sheet) -> Combatant:
    with sheet_key("platform"):
        platform = book.platforms[sheet.platform or ""]
    quirks, rules = tuple(dict.fromkeys(sheet.quirks)), book.machinery.frames
    _check_quirks(quirks, platform, rules.most_quirks)
    if not 0 <= sheet.jumps <= rules.most_jumps:
        raise SheetError("jumps", f"jump jets hold up to {rules.most_jumps} charges")
    lows = {attribute: low for attribute, (low, _) in platform.ranges.items()}
    character = Character(
        attributes_of(book, sheet, lows), platform=platform, quirks=quirks, jumps=sheet.jumps
    )
    with sheet_key("gear"):
        weapons = _armament(book, sheet)
    frame = Combatant(
        character,
        Body(_chassis(book, sheet, character, platform), quad=Quirk.QUAD_LEGS in quirks),
        Loadout(tuple(fully_loaded(book, weapon) for weapon in weapons)),
        frame=Frame(Systems(grace=Quirk.VETERAN_MACHINE in quirks), jumps=sheet.jumps),
    )
    return restocked(book, frame)


def _check_quirks(quirks: tuple[Quirk, ...], platform: Platform, most: int) -> None:
    if len(quirks) > most:
        raise SheetError("quirks", f"a Frame has at most {most}")
    if Quirk.EIDOLON_COMPENSATION in quirks and not platform.eidolon:
        raise SheetError("quirks", f"only an Eidolon has {Quirk.EIDOLON_COMPENSATION.label}")
    if Quirk.QUAD_LEGS in quirks and Quirk.ADAPTABLE in quirks:
        raise SheetError("quirks", "a Frame has Quad Legs or is Adaptable, not both")


def _chassis(book: Book, sheet: Sheet, character: Character, platform: Platform) -> tuple[BodyPart, ...]:
    low = platform.dr[0]
    dr, spare = sheet.dr or Coverage(low, low, low, low), sheet.redundancy or Coverage()
    for key, figures, most in (("dr", dr, MAX_DR), ("redundancy", spare, MAX_REDUNDANCY)):
        if not all(0 <= figure <= most for figure in astuple(figures)):
            raise SheetError(key, f"each runs from 0 to {most}")
    if spare.torso:
        raise SheetError("redundancy.torso", "no Frame has a redundant torso")
    four_legs = {Quirk.QUAD_LEGS, Quirk.ADAPTABLE} & set(character.quirks)
    parts = []
    for location in Location if four_legs else BIPED:
        multiples = book.core.pools[location if location in BIPED else Location.LEFT_LEG]
        first, second = (math.ceil(character[Attribute.FOR] * times) for times in multiples)
        whole = BodyPart(first, second, (first, second), natural_dr=dr.at(location), build=BodyType.CHASSIS)
        parts.append(replace(whole, redundancy=spare.at(location)))
    return tuple(parts)


def _armament(book: Book, sheet: Sheet) -> list[Weapon]:
    """Return a Frame's weapons. Whatever is held comes first, and so starts in hand."""
    weapons = []
    for name in dict.fromkeys(sheet.gear):
        item = book.gear[name]
        if not (isinstance(item, Weapon) and item.mount):
            raise RuleError(f"{item.name} is not a Frame's weapon")
        weapons.append(item)
    if len(weapons) > MAX_WEAPONS:
        raise RuleError(f"a Frame has at most {MAX_WEAPONS} weapons")
    armed = dict.fromkeys([*weapons, book.weapons["RIG Fist"]])
    return sorted(armed, key=lambda weapon: (weapon.mount is not Mount.HELD, not weapon.melee))
