"""This module builds the rows that `ashaegis list` shows of the Ash & Aegis tables."""

from game.engine.ruleset import ListedTable, Row
from rules.aegis.book import Book
from rules.aegis.schema.tables import Armour, Equipment, Exo, Weapon
from rules.names import slug

GEAR_KINDS = {Weapon: "weapon", Armour: "armour", Exo: "exo", Equipment: "equipment"}


def table_rows(book: Book, table: ListedTable) -> list[Row]:
    return {ListedTable.GEAR: _gear, ListedTable.SKILLS: _skills, ListedTable.TALENTS: _talents}[table](book)


def _gear(book: Book) -> list[Row]:
    return [
        {"id": slug(name), "name": name, "kind": GEAR_KINDS[type(item)], "tier": item.tier}
        for name, item in {item.name: item for item in book.gear.values()}.items()
    ]


def _skills(book: Book) -> list[Row]:
    return [
        {"id": slug(name), "name": name, "attribute": book.family(name).attribute}
        for name in dict.fromkeys(book.skills.values())
    ]


def _talents(book: Book) -> list[Row]:
    return [
        {"id": slug(each.name), "name": each.name, "kind": "trait" if each.trait else "talent", "xp": each.xp}
        for each in book.talents.values()
    ]
