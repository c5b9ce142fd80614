"""These functions add, change and remove the tables of a document. What they return can always be saved."""

from itertools import count
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from game.editor.document import MAP, SCENARIO, SIDES, Address, Document, side_of
from game.editor.fields import Field, Kind, field_at, fields_of
from game.editor.parts import RUNNING_PROPS, applies
from game.editor.unit_catalogue import UnitCatalogue
from game.engine.scenario import (
    GOALS,
    Bonus,
    BonusKind,
    Controller,
    Crew,
    DirectedUnit,
    Director,
    Force,
    Goal,
    Hazard,
    Lamp,
    Lesson,
    LessonTask,
    Lure,
    Objective,
    Scenario,
    Side,
    Wave,
)
from game.grid.cells import Area
from game.grid.maps import Prop, PropKind
from rules.names import RuleError, name_key

WITH_A_UNIT = (Force, Crew, DirectedUnit, Wave, Director)
AT_A_CELL, IN_AN_AREA = (Force, Wave, Director, Lure, Hazard, Lamp), (Objective, Prop)
WARNING = "More have arrived."
NOWHERE = Area(0, 0, 1, 1)
HOLD_ROUNDS, WAVE_ROUND, HAZARD_RADIUS, BUDGET = 3, 3, 4, 8


def needs_unit(field: Field) -> bool:
    return field.type in WITH_A_UNIT


def place_needed(field: Field, choice: str) -> Kind | None:
    """Return whether adding to a key takes a cell or an area, or neither."""
    if field.type is Objective and not GOALS[Goal(choice)].area:
        return None
    if field.kind is Kind.CELL or field.type in AT_A_CELL:
        return Kind.CELL
    return Kind.AREA if field.kind is Kind.AREA or field.type in IN_AN_AREA else None


def has_room(document: Document, address: Address) -> bool:
    entries = field_at(document, address).entries
    return entries is None or len(document.at(address)) + 1 in entries


def added(
    document: Document, address: Address, units: UnitCatalogue, place: Area = NOWHERE, choice: str = ""
) -> tuple[Document, Address]:
    """Add to a list, or fill a key that holds one thing. Return the document and the new thing's address.

    `choice` is a unit, or a kind of prop or of objective, where one is needed.
    Raises RuleError if the list is full.
    """
    field, old = field_at(document, address), document.at(address)
    if not has_room(document, address):
        raise RuleError(f"There can be no more than {len(old)} {field.label.lower()}")
    if field.kind is Kind.TABLE:
        value: Any = _new_table(field.type, document, units, place, choice)
    else:
        value = place[:2] if field.kind is Kind.CELL else place
    if needs_unit(field):
        document = _with_suitable_bot(document, side_of(address) or 0, choice, units)
    if field.entries is None:
        return document.with_part(address, value), address
    # A side's first objective takes the place of the one that it has by default.
    kept = () if old == field.default else old
    return document.with_part(address, (*kept, value)), (*address, len(kept))


def removed(document: Document, address: Address) -> Document:
    """Remove a part. A wave or a director goes with its last unit. Raises RuleError if it is needed."""
    field, owner = field_at(document, address), document.table_round(address[:-1])
    if field.entries is None:
        return document.with_part(address, None) if field.optional else removed(document, owner)
    rest = tuple(each for index, each in enumerate(document.at(address[:-1])) if index != address[-1])
    if len(rest) in field.entries:
        return document.with_part(address[:-1], rest)
    if field.default:
        return document.with_part(address[:-1], field.default)
    if field.type is Side:
        raise RuleError("A battle needs two sides")
    return removed(document, owner)


def duplicated(document: Document, address: Address) -> tuple[Document, Address]:
    """Add a copy of one of a list's tables to the end of it. Raises RuleError if the list is full."""
    table, others = document.at(address), document.at(address[:-1])
    if not has_room(document, address[:-1]):
        raise RuleError(f"There can be no more than {len(others)} of these")
    if isinstance(table, Side | Objective):
        table = replace(table, id=_free_id(document, type(table)))
    return document.with_part(address[:-1], (*others, table)), (*address[:-1], len(others))


def with_value(document: Document, address: Address, value: Any, units: UnitCatalogue) -> Document:
    """Set a key as nearly as its limits allow, and put right whatever no longer goes with it."""
    field, before = field_at(document, address), document.at(address[:-1])
    table = replace(before, **{field.name: _within_limits(field, value, getattr(before, field.name))})
    for each in fields_of(table).values():
        if applies(before, each, units) and not applies(table, each, units):
            table = replace(table, **{each.name: each.default})
    if isinstance(table, Bonus) and table.kind is BonusKind.QUICK and table.rounds is None:
        table = replace(table, rounds=document.at((*SCENARIO, "rounds")))
    if isinstance(table, Force) and field.name == "unit" and not table.crew:
        table = replace(table, crew=_usual_crew(table.unit, units))
    if isinstance(table, Scenario) and field.name == "name" and document.map.name == before.name:
        document = document.with_part((*MAP, "name"), table.name)
    return document.with_part(address[:-1], table)


def _within_limits(field: Field, value: Any, old: Any) -> Any:
    if value is None:
        return None if field.optional else old if field.default is None else field.default
    if field.kind is Kind.NUMBER:
        return field.type(min(max(value, field.low), field.high))
    if field.kind is Kind.PAIR:
        return tuple(int(min(max(each, field.low), field.high)) for each in value)
    if field.kind is Kind.TEXT:
        return value.strip()[: int(field.high)] or _within_limits(field, None, old)
    return value


def _new_table(
    kind: type[Struct], document: Document, units: UnitCatalogue, place: Area, choice: str
) -> Struct:
    at, rounds = (place.x, place.y), document.at((*SCENARIO, "rounds"))
    if kind is Prop:
        prop = PropKind(choice or PropKind.CRATER)
        far = place.x + place.width - 1, place.y + place.height - 1
        return Prop(prop, at, through=(far,)) if prop in RUNNING_PROPS else Prop(prop, at, place[2:])
    if kind in (Force, Wave):
        force = Force(choice, at, crew=_usual_crew(choice, units))
        return force if kind is Force else Wave((force,), min(WAVE_ROUND, rounds), warning=WARNING)
    if kind is Director:
        return Director((DirectedUnit(choice),), BUDGET, (at,), rounds=(2, max(2, rounds // 2)))
    if kind is Objective:
        terms = GOALS[goal := Goal(choice)]
        return Objective(
            goal,
            _free_id(document, Objective),
            area=place if terms.area else None,
            rounds=min(HOLD_ROUNDS, rounds) if terms.timed else 1,
            item=next(iter(units.loader.item_names(())), None) if goal is Goal.RETRIEVE else None,
        )
    if kind is Side:
        return Side(_free_id(document, Side), controller=Controller.VETERAN)
    if kind is Hazard:
        return Hazard(units.loader.hazard_sources()[0], at, HAZARD_RADIUS)
    others: dict[type[Struct], Struct] = {
        Crew: Crew(choice),
        DirectedUnit: DirectedUnit(choice),
        Lure: Lure(at),
        Lamp: Lamp(at),
        Bonus: Bonus(BonusKind.UNHARMED),
        Lesson: Lesson(LessonTask.PLAY, "Lesson", "Finish the battle."),
    }
    return others[kind]


def _usual_crew(unit: str, units: UnitCatalogue) -> tuple[Crew, ...]:
    return units.loader.usual_crew(listing) if (listing := units.listing(unit)) else ()


def _with_suitable_bot(document: Document, index: int, unit: str, units: UnitCatalogue) -> Document:
    """Have a bot's side played by instinct if its first unit is a Chimera, and otherwise by a veteran."""
    side, listing = document.at((*SIDES, index)), units.listing(unit)
    if side.possible_forces or side.controller not in (Controller.CHIMERA, Controller.VETERAN):
        return document
    bot = Controller.CHIMERA if listing and listing.kind == Controller.CHIMERA else Controller.VETERAN
    return document.with_part((*SIDES, index, "controller"), bot)


def _free_id(document: Document, kind: type[Struct]) -> str:
    sides: tuple[Side, ...] = document.at(SIDES)
    ids = (
        [side.id for side in sides]
        if kind is Side
        else [each.id for side in sides for each in side.objectives]
    )
    numbered = (f"{kind.__name__.lower()}-{number}" for number in count(len(ids) + 1 if kind is Side else 1))
    return next(each for each in numbered if name_key(each) not in map(name_key, ids))
