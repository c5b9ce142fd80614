"""This module says what each part of a document is called, which keys matter, and what they may name."""

from msgspec import Struct

from game.editor.document import SIDES, Address, Document, side_of
from game.editor.fields import Field, fields_of
from game.editor.unit_catalogue import UnitCatalogue
from game.engine.bots.personality import personalities
from game.engine.scenario import (
    BONUS_KEYS,
    Bonus,
    BonusKind,
    Controller,
    Crew,
    DirectedUnit,
    Force,
    Goal,
    Hazard,
    Lesson,
    Lure,
    Objective,
    Scenario,
    Side,
    Wave,
)
from game.grid.maps import Map, Prop, PropKind

RUNNING_PROPS = (PropKind.PIPE, PropKind.ROAD_LINE, PropKind.TRACKS)


def in_words(value: str) -> str:
    return value.replace("-", " ").capitalize()


def title_of(table: Struct, units: UnitCatalogue) -> str:
    match table:
        case Force() | Crew():
            name = table.name or units.name_of(table.unit)
            return f"{name} ×{table.count}" if table.count > 1 else name
        case DirectedUnit():
            return table.name or units.name_of(table.unit)
        case Side() | Lesson() | Objective():
            return table.title
        case Wave():
            return f"Wave in round {table.round}" if table.round else f"Wave after {table.after or '…'}"
        case Bonus():
            return table.label or in_words(table.kind)
        case Lure() | Prop():
            return in_words(table.kind)
        case Hazard():
            return table.source
    return type(table).__name__


def shown_fields(table: Struct, units: UnitCatalogue) -> list[Field]:
    """Return the keys that mean something in a table, and any other that has been given a value."""
    fields = fields_of(table).values()
    return [
        each for each in fields if applies(table, each, units) or getattr(table, each.name) != each.default
    ]


def applies(table: Struct, field: Field, units: UnitCatalogue) -> bool:
    if (
        isinstance(table, Scenario | Side | Force | DirectedUnit)
        and field.name in units.loader.UNSUPPORTED_KEYS
    ):
        return False
    match table, field.name:
        case Map(), "painted":
            return bool(table.picture)
        case Prop(), "size" | "through":
            return (table.kind in RUNNING_PROPS) == (field.name == "through")
        case Side(), "personality":
            return table.controller is Controller.VETERAN
        case Force(), "dying":
            return table.casualty
        case Force(), "crew" | "casualty" | "dormant" | "size":
            listing = units.listing(table.unit)
            return bool(listing and listing.machine) == (field.name == "crew")
        case Objective(), "rounds":
            return table.terms.timed
        case Objective(), "count":
            return table.terms.area and not table.terms.timed
        case Objective(), "target":
            return table.terms.target
        case Objective(), "item":
            return table.kind is Goal.RETRIEVE
        case Bonus(), "rounds" | "count" | "target" | "item":
            return field.name in BONUS_KEYS[table.kind]
    return True


def things_to_name(document: Document, address: Address, units: UnitCatalogue) -> dict[str, str]:
    """Return what a key that names something else could hold, each with its label."""
    sides: tuple[Side, ...] = document.at(SIDES)
    table, own = document.at(address[:-1]), sides[side_of(address) or 0]
    match address[-1]:
        case "after":
            goals = (each for side in sides for each in side.objectives)
            return {each.id: each.title for each in goals if each.id and each is not table}
        case "source":
            names = units.loader.hazard_sources()
        case "personality":
            return {each: in_words(each) for each in personalities()}
        case "item":
            listings = (units.listing(each.unit) for side in sides for each in side.possible_forces)
            names = units.loader.item_names(filter(None, listings))
        case _:
            of_enemies = getattr(table, "kind", None) in (Goal.ELIMINATE, BonusKind.ELIMINATE)
            forces = (each for side in sides if (side is own) != of_enemies for each in side.possible_forces)
            names = [each.name or units.name_of(each.unit) for each in forces]
    return {each: each for each in names}
