"""This module applies to a combatant what earlier battles have left on its sheet."""

from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import replace

from rules.aegis.book import Book
from rules.aegis.health import drugs
from rules.aegis.health.contamination import at_stage
from rules.aegis.health.injury import as_casualty, knock_down
from rules.aegis.schema.sheet import Sheet
from rules.aegis.terms import LEGS, DrugPhase, Location, RigSystem, SystemCondition, Track
from rules.aegis.units.carrying import armour_at, worn_and_packed
from rules.aegis.units.combatant import Combatant
from rules.aegis.units.conditions import drops
from rules.aegis.units.loadout import CarriedWeapon, Fault, Kit
from rules.names import SheetError, known_spelling, sheet_key

T = TypeVar("T", CarriedWeapon, Kit)
LASTING_KEYS = (
    *("jumped", "systems", "rerouted", "wounds", "wear", "spent", "broken", "sprints"),
    *("dosed", "withdrawal", "contamination", "iodine", "power"),
)


def with_lasting_effects(book: Book, who: Combatant, sheet: Sheet) -> Combatant:
    """Return a fresh combatant with the wounds, wear and so on that its sheet lists. Raises SheetError."""
    who = _apply_wounds(book, who, sheet)
    if sheet.wear:
        who = _apply_wear(book, who, sheet)
    if sheet.spent or sheet.broken:
        who = _apply_spent_gear(book, who, sheet)
    if who.frame:
        who = _apply_frame_damage(who, sheet)
    for track, stage in sheet.contamination.items():
        _check_range(f"contamination.{track}", stage, len(book.stages[track]), "stages run")
        who = at_stage(book, who, track, stage)
    for place, phases in (
        ("withdrawal", sheet.withdrawal),
        ("dosed", dict.fromkeys(sheet.dosed, DrugPhase.DOSED)),
    ):
        for name, phase in phases.items():
            with sheet_key(place):
                who = drugs.with_drug_phase(book, who, name, phase)
    _check_range("sprints", sheet.sprints, 99)
    _check_range("iodine", sheet.iodine, who.body.stage(Track.HARD), "with its Hard stage, this runs")
    return _use_power_cell(who).with_body(sprints=sheet.sprints, iodine=sheet.iodine)


def _check_range(place: str, value: int, most: int, subject: str = "this runs") -> None:
    if not 0 <= value <= most:
        raise SheetError(place, f"{subject} from 0 to {most}")


def _check_location(place: str, who: Combatant, location: Location) -> None:
    if location not in locations(who):
        raise SheetError(place, f"it has no {location.label.lower()}")


def locations(who: Combatant) -> tuple[Location, ...]:
    """Return a unit's locations, including the forelegs that an Adaptable Frame keeps folded."""
    return tuple(Location) if len(who.body.parts) == len(Location) else who.body.locations


def _apply_wounds(book: Book, who: Combatant, sheet: Sheet) -> Combatant:
    for location, lost in sheet.wounds.items():
        _check_location("wounds", who, location)
        first, second = who.body[location].full
        _check_range(f"wounds.{location}", lost, first + second)
        who = who.with_part(location, first=max(0, first - lost), second=min(second, first + second - lost))
    if fatal := [each for each in sheet.wounds if drops(book, each, who.body[each])]:
        if not who.character.person:
            raise SheetError(f"wounds.{fatal[0]}", "this would leave nothing to field")
        return as_casualty(who).with_body(parts=who.body.parts)
    return knock_down(who) if sheet.wounds and who.body.out(LEGS) == len(LEGS) else who


def _apply_wear(book: Book, who: Combatant, sheet: Sheet) -> Combatant:
    worn = worn_and_packed(book, sheet)[0]
    for typed, losses in sheet.wear.items():
        with sheet_key("wear"):
            name = book.gear[typed].name
        for location, lost in losses.items():
            _check_location(f"wear.{typed}", who, location)
            names, layers = [each.name for each in armour_at(worn, location)], who.body[location].layers
            if name not in names or not layers:
                raise SheetError(f"wear.{typed}", f"none is worn on the {location.label.lower()}")
            _check_range(f"wear.{typed}.{location}", lost, layers[names.index(name)].full_integrity)
            after = (
                replace(layer, integrity=layer.full_integrity - lost) if each == name else layer
                for each, layer in zip(names, layers, strict=True)
            )
            who = who.with_part(location, layers=tuple(after))
    return who


def supply_of(item: CarriedWeapon | Kit) -> int:
    """Return its rounds, or its uses."""
    return item.supply if isinstance(item, Kit) else item.rounds + sum(item.spares)


def _apply_spent_gear(book: Book, who: Combatant, sheet: Sheet) -> Combatant:
    weapons, kits = who.loadout.weapons, who.loadout.kits
    held = supply_by_name([*weapons, *kits])
    owed: Counter[str] = Counter()
    for typed, count in sheet.spent.items():
        with sheet_key("spent"):
            name = known_spelling("item", book.gear[typed].name, held)
        owed[name] += count
        _check_range(f"spent.{typed}", owed[name] if count >= 0 else count, held[name])
    with sheet_key("broken"):
        broken = Counter(
            known_spelling("weapon", book.gear[each].name, [w.name for w in weapons]) for each in sheet.broken
        )

    def deplete(item: T) -> T:
        gone = min(owed[item.name], supply_of(item))
        owed[item.name] -= gone
        if isinstance(item, Kit):
            return replace(item, supply=item.supply - gone)
        size, left = item.weapon.magazine or 1, supply_of(item) - gone
        rounds, *spares = [min(size, left - start) for start in range(0, left, size)] or [0]
        broken[item.name] -= 1
        return replace(
            item, rounds=rounds, spares=tuple(spares), fault=Fault.BROKEN if broken[item.name] >= 0 else None
        )

    # The last of a name is emptied first, so that the one in hand is the fullest.
    return who.with_loadout(
        weapons=tuple(reversed([deplete(each) for each in reversed(weapons)])),
        kits=tuple(reversed([deplete(each) for each in reversed(kits)])),
    )


def supply_by_name(items: Iterable[CarriedWeapon | Kit]) -> Counter[str]:
    held: Counter[str] = Counter()
    for item in items:
        held[item.name] += supply_of(item)
    return held


def _apply_frame_damage(frame: Combatant, sheet: Sheet) -> Combatant:
    assert frame.frame is not None
    systems = frame.frame.systems
    if sheet.systems.get(RigSystem.REACTOR, SystemCondition.SOUND) >= SystemCondition.OFFLINE:
        raise SheetError("systems.reactor", "this would leave nothing to field")
    for system, condition in sheet.systems.items():
        systems = systems.put(system, condition)
    for location, used in sheet.rerouted.items():
        _check_location("rerouted", frame, location)
        _check_range(f"rerouted.{location}", used, frame.body[location].redundancy)
        frame = frame.with_part(location, redundancy=frame.body[location].redundancy - used)
    _check_range("jumped", sheet.jumped, sheet.jumps)
    return frame.with_frame(systems=systems, jumps=sheet.jumps - sheet.jumped)


def _use_power_cell(who: Combatant) -> Combatant:
    """Draw the scene's charge from a Power Cell, for a suit that has run down (SRD §12)."""
    if not (who.loadout.exo or who.loadout.assist_charges) or who.loadout.power:
        return who
    kits = list(who.loadout.kits)
    for index, kit in enumerate(kits):
        if kit.item.cell and kit.supply:
            kits[index] = replace(kit, supply=kit.supply - 1)
            return who.with_loadout(kits=tuple(kits), power=1)
    return who


def without_lasting_effects(sheet: Sheet) -> Sheet:
    blank = Sheet(sheet.name)
    return replace(sheet, **{key: getattr(blank, key) for key in LASTING_KEYS})
