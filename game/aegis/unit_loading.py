"""This module loads the units of Ash & Aegis, and checks what its scenarios hold."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from game.aegis.crew_and_ground_needs import starting_locomotion, usual_crew
from game.aegis.prices import unit_price
from game.engine.scenario import Crew, Force, Setup
from game.engine.unit_loader import UnitLoader, UnitReport, check_unit
from game.files.converting import read_as
from game.files.find_by_name import find
from game.files.miniature_names import miniatures
from game.files.pictures import check_own_pictures
from game.files.reading import BadInput, Faults, as_bad_input
from game.grid.cells import Footprint
from game.grid.footing import Locomotion, burrowable_cells, fits, stopping_cells
from game.grid.terrain import Terrain
from rules.aegis.book import Book, open_book, with_miniature
from rules.aegis.chimera.form_abilities import PEARLS
from rules.aegis.machines import frames
from rules.aegis.mustering.muster import build_combatant
from rules.aegis.progression.creation import Violation, XpCost, price, violations
from rules.aegis.schema.sheet import Sheet
from rules.aegis.terms import Instinct
from rules.house_rules import HouseRules
from rules.names import RuleError, known_spelling


def load_unit(book: Book, name: str, named_in: Path | None = None) -> Sheet:
    """Return a ready-made unit or a unit file.

    Raises BadInput, or UnknownName for an id that doesn't ship.
    """
    path = find(name, ["unit"], book.units, named_in)
    if isinstance(path, str):
        return book.units[path]
    with Faults() as faults:
        sheet = read_as(path, Sheet, "unit", faults)
        check_unit(path, sheet, partial(build_combatant, book), ("form", "platform", "vehicle"), faults)
        check_own_pictures(path, "looks", sheet.looks, faults)
        if sheet.miniature is not None:
            with as_bad_input(path, "miniature"):
                sheet = replace(sheet, miniature=known_spelling("miniature", sheet.miniature, miniatures()))
    return with_miniature(book, sheet)


def appraise(book: Book, name: str) -> tuple[Sheet, XpCost | None, list[Violation]]:
    """Return a unit, its price if it is a character, and the rules of creation that it breaks.

    Unlike `load_unit`, it reads a character whose gear doesn't go together. Raises BadInput.
    """
    path = find(name, ["unit"], book.units)
    sheet = book.units[path] if isinstance(path, str) else read_as(path, Sheet, "unit")
    with as_bad_input(name):
        return sheet, price(book, sheet) if sheet.kind == "character" else None, violations(book, sheet)


class AegisUnitLoader(UnitLoader):
    UNIT_TYPE = Sheet
    UNSUPPORTED_KEYS = ("baseline",)
    book: Book

    def __init__(self, rules: HouseRules) -> None:
        self.book = open_book(house_rules=rules)

    def load(self, name: str) -> Sheet:
        return load_unit(self.book, name)

    def appraise(self, name: str) -> UnitReport:
        sheet, bill, broken = appraise(self.book, name)
        figures: dict[str, object] = {"xp": bill.xp, "costs": bill._asdict()} if bill else {}
        # One whose gear doesn't go together can't be fielded, so it has no points.
        with suppress(RuleError):
            figures["points"] = self._points(name, sheet)
        return UnitReport(sheet, f"{bill.xp} XP" if bill else "", figures, [each.text for each in broken])

    def _points(self, name: str, sheet: Sheet) -> int:
        """Return what a unit costs in a skirmish, which is the listed cost if it is a ready-made one."""
        found = find(name, ["unit"], self.book.units)
        listed = self.book.costs.get(found) if isinstance(found, str) else None
        return listed or unit_price(self.book, sheet)

    def locomotion(self, listing: Sheet) -> Locomotion:
        return starting_locomotion(self.book, listing)

    def check_force(self, path: Path, place: str, force: Force, setup: Setup, terrain: Terrain) -> None:
        book, sheet = self.book, setup.sheets[force.unit]
        self._check_crew(path, place, force, setup)
        x, y, size, _ = force.footprint(book, sheet)
        if force.burrowed and not (sheet.form and Instinct.BURROWS in book.forms[sheet.form].instincts):
            raise BadInput(path, f"{place}.burrowed", f"{sheet.name} can't burrow")
        if force.burrowed and force.at in terrain and not burrowable_cells(terrain, size)[y, x]:
            raise BadInput(path, f"{place}.at", f"there is rock or water at {x}, {y}")
        if (
            self.locomotion(sheet) is Locomotion.WHEELS
            and fits(terrain, Footprint(x, y, size))
            and not stopping_cells(terrain, size, Locomotion.WHEELS)[y, x]
        ):
            raise BadInput(path, f"{place}.at", f"wheels can't stand on the ground at {x}, {y}")
        if force.casualty and (sheet.form or force.dormant or force.hidden):
            raise BadInput(path, f"{place}.casualty", "a casualty is a person, neither dormant nor hidden")
        if force.dying and not force.casualty:
            raise BadInput(path, f"{place}.dying", "only a casualty is dying; add casualty = true")

    def _check_crew(self, path: Path, place: str, force: Force, setup: Setup) -> None:
        book, sheet = self.book, setup.sheets[force.unit]
        if sheet.machine and (
            force.dormant or force.casualty or force.size or (force.hidden and sheet.vehicle)
        ):
            raise BadInput(
                path,
                place,
                "a machine has its own size, and isn't dormant or a casualty; only a Frame hides",
            )
        seats = len(book.vehicles[sheet.vehicle].seats) if sheet.vehicle else int(sheet.machine)
        if (count := sum(each.count for each in force.crew)) > seats:
            raise BadInput(path, f"{place}.crew", f"{sheet.name} has seats for {seats}, not {count}")
        for index, each in enumerate(force.crew):
            here = f"{place}.crew[{index}].unit"
            rider = build_combatant(book, setup.sheets[each.unit])
            if not rider.character.person:
                raise BadInput(path, here, "only a person can be crew")
            if sheet.platform:
                with as_bad_input(path, here):
                    frames.require_can_pilot(rider)

    def usual_crew(self, listing: Sheet) -> tuple[Crew, ...]:
        return usual_crew(listing)

    def item_names(self, listings: Iterable[Sheet]) -> list[str]:
        carried = (name for each in listings for name in each.gear)
        return list(dict.fromkeys(self.book.gear[name].name for name in (PEARLS, *carried)))

    def hazard_sources(self) -> list[str]:
        return [each.name for each in self.book.contaminants.values()]

    def item(self, name: str, setup: Setup) -> str:
        return self.book.gear[name].name

    def hazard(self, source: str) -> str:
        return self.book.contaminants[source].name
