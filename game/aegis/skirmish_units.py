"""This module says how Ash & Aegis units are fielded in a skirmish, the player's own among them."""

import dataclasses
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from game.aegis.character_files import own_units
from game.aegis.crew_and_ground_needs import usual_crew
from game.aegis.prices import unit_price
from game.engine.forces_protocol import OWN, PILOTING, Forces
from game.engine.scenario import Controller, Crew
from game.files.reading import MAX_NAME
from game.grid.footing import Locomotion
from rules.aegis.book import Book, open_book
from rules.aegis.schema.sheet import Sheet
from rules.aegis.terms import Instinct
from rules.house_rules import HouseRules
from rules.names import Catalogue, RuleError, slug
from rules.terms import Light

if TYPE_CHECKING:
    from game.grid.pathfinding import Mobility


class AegisForces(Forces):
    usual_faction = "character"
    usual_enemy = "chimera"

    def open_book(self, rules: HouseRules) -> Book:
        return open_book(house_rules=rules)

    def own_files(self, book: Book) -> dict[str, Path]:
        return {id: path for id, (path, _) in _own_sheets(book).items()}

    def with_own_units(self, book: Book) -> Book:
        own = {id: sheet for id, (_, sheet) in _own_sheets(book).items()}
        units, costs, crews = {**book.units, **own}, dict(book.costs), dict(book.skirmish.crews)
        for id, sheet in own.items():
            with suppress(RuleError):
                costs[id] = unit_price(book, sheet)
        for frame in [id for id in costs if units[id].platform]:
            card = units[frame]
            usual = units[crews.get(frame) or usual_crew(card)[0].unit]
            usual_price = cache(partial(unit_price, book, card, usual))
            for id, pilot in own.items():
                if pilot.skills.get(book.platforms[card.platform or ""].skill):
                    # It is raised for a pilot who can't get in.
                    with suppress(RuleError):
                        share, pair = unit_price(book, card, pilot) / usual_price(), f"{id}{PILOTING}{frame}"
                        costs[pair], crews[pair] = max(1, round(costs[frame] * share)), id
                        units[pair] = replace(card, name=f"{pilot.name}’s {card.name}"[:MAX_NAME])
        return dataclasses.replace(
            book,
            units=Catalogue("unit", units),
            costs=Catalogue("unit", costs),
            skirmish=replace(book.skirmish, crews=crews),
        )

    def crew_of(self, book: Book, unit: str) -> tuple[Crew, ...]:
        sheet, terms = book.units[unit], book.skirmish
        at_controls = (Crew(terms.crews[unit]),) if unit in terms.crews else usual_crew(sheet)
        mounts = book.vehicles[sheet.vehicle].mounts if sheet.vehicle else ()
        return at_controls + (Crew(terms.gunner),) * len(mounts)

    def starts_hidden(self, book: Book, unit: str) -> bool:
        return Instinct.AMBUSH in _instincts(book, unit)

    def can_fight(self, book: Book, unit: str) -> bool:
        vehicle = book.units[unit].vehicle
        return not vehicle or bool(book.vehicles[vehicle].mounts)

    def light_modifier(self, book: Book, light: Light) -> int:
        return book.core.light[light]

    def mobility(self, book: Book, unit: str) -> "Mobility":
        # Paths load numba, which only a skirmish that is being deployed needs.
        from game.grid.pathfinding import Mobility

        sheet = book.units[unit]
        size, _ = book.bulk(sheet)
        if sheet.vehicle:
            hovers = book.vehicles[sheet.vehicle].hover
            return Mobility(size, False, tread=Locomotion.HOVERS if hovers else Locomotion.WHEELS)
        if Instinct.SIEGE in _instincts(book, unit):
            return Mobility(size, tread=Locomotion.FLATTENS)
        return Mobility(size, tread=Locomotion.CRUSHES if sheet.platform else Locomotion.FEET)

    def bot_for(self, book: Book, units: Iterable[str]) -> Controller:
        return Controller.CHIMERA if any(book.units[unit].form for unit in units) else Controller.VETERAN


def _instincts(book: Book, unit: str) -> tuple[Instinct, ...]:
    form = book.units[unit].form
    return book.forms[form].instincts if form else ()


def _own_sheets(book: Book) -> dict[str, tuple[Path, Sheet]]:
    """Return the player's own units by id. Files that can't be fielded are left out."""
    own: dict[str, tuple[Path, Sheet]] = {}
    for path, sheet in own_units(book).items():
        if isinstance(sheet, Sheet):
            id = f"{OWN}/{slug(path.stem)}"
            while id in own:
                id += "-"
            own[id] = path, sheet
    return own
