"""This module says what a machine needs on the field: a crew, and ground that it can stand on."""

from game.engine.scenario import Crew
from game.grid.footing import Locomotion
from rules.aegis.book import Book
from rules.aegis.schema.sheet import Sheet
from rules.rulebook import UnitDefinition

DRIVERS = {"frame": "rig-pilot", "vehicle": "driver"}


def usual_crew(sheet: UnitDefinition) -> tuple[Crew, ...]:
    """Return who is at a machine's controls when nobody says."""
    return (Crew(DRIVERS[sheet.kind]),) if sheet.kind in DRIVERS else ()


def starting_locomotion(book: Book, sheet: Sheet) -> Locomotion:
    """Return WHEELS for a wheeled vehicle. Anything else can start wherever a walker of its size could."""
    wheeled = sheet.vehicle and not book.vehicles[sheet.vehicle].hover
    return Locomotion.WHEELS if wheeled else Locomotion.FEET
