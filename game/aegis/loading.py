"""This module loads the units of Ash & Aegis, and checks what its scenarios hold."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace

from game.aegis.deployment import starting_locomotion
from game.engine.scenario import Force, Setup
from game.engine.unit_loader import UnitLoader, UnitReport, check_unit
from game.files.converting import read_as
from game.files.lookup import find
from game.files.miniature_names import miniatures
from game.files.reading import BadInput, Faults, blame
from game.grid.cells import Footprint
from game.grid.footing import Locomotion, fits, resting, tunnels
from game.grid.terrain import Terrain
from rules.aegis.book import Book, open_book, with_miniature
from rules.aegis.machines import frames
from rules.aegis.progression.creation import Bill, Breach, breaches, price
from rules.aegis.terms import Instinct
from rules.aegis.units.muster import muster
from rules.aegis.units.sheet import Sheet
from rules.house_rules import HouseRules
from rules.names import match


def load_unit(book: Book, name: str, named_in: Path | None = None) -> Sheet:
    """Return a ready-made unit or a unit file.

    Raises BadInput, or UnknownName for an id that doesn't ship.
    """
    path = find(name, ["unit"], book.units, named_in)
    if isinstance(path, str):
        return book.units[path]
    with Faults() as faults:
        sheet = read_as(path, Sheet, "unit", faults)
        check_unit(path, sheet, partial(muster, book), ("form", "platform", "vehicle"), faults)
        if sheet.miniature is not None:
            with blame(path, "miniature"):
                sheet = replace(sheet, miniature=match("miniature", sheet.miniature, miniatures()))
    return with_miniature(book, sheet)


def appraise(book: Book, name: str) -> tuple[Sheet, Bill | None, list[Breach]]:
    """Return a unit, its price if it is a character, and the rules of creation that it breaks.

    Unlike `load_unit`, it reads a character whose gear doesn't go together. Raises BadInput.
    """
    path = find(name, ["unit"], book.units)
    sheet = book.units[path] if isinstance(path, str) else read_as(path, Sheet, "unit")
    with blame(name):
        return sheet, price(book, sheet) if sheet.kind == "character" else None, breaches(book, sheet)


class AegisUnitLoader(UnitLoader):
    TITLE = "Ash & Aegis"
    LISTING = Sheet
    FOREIGN = ("baseline",)
    book: Book

    def __init__(self, rules: HouseRules) -> None:
        self.book = open_book(house_rules=rules)

    def load(self, name: str) -> Sheet:
        return load_unit(self.book, name)

    def appraise(self, name: str) -> UnitReport:
        sheet, bill, broken = appraise(self.book, name)
        figures: dict[str, object] = {"xp": bill.xp, "costs": bill._asdict()} if bill else {}
        return UnitReport(sheet, f"{bill.xp} XP" if bill else "", figures, [each.text for each in broken])

    def locomotion(self, listing: Sheet) -> Locomotion:
        return starting_locomotion(self.book, listing)

    def check_force(self, path: Path, place: str, force: Force, setup: Setup, terrain: Terrain) -> None:
        book, sheet = self.book, setup.sheets[force.unit]
        self._check_crew(path, place, force, setup)
        x, y, size, _ = force.footprint(book, sheet)
        if force.burrowed and not (sheet.form and Instinct.BURROWS in book.forms[sheet.form].instincts):
            raise BadInput(path, f"{place}.burrowed", f"{sheet.name} can't burrow")
        if force.burrowed and force.at in terrain and not tunnels(terrain, size)[y, x]:
            raise BadInput(path, f"{place}.at", f"there is rock or water at {x}, {y}")
        if (
            self.locomotion(sheet) is Locomotion.WHEELS
            and fits(terrain, Footprint(x, y, size))
            and not resting(terrain, size, Locomotion.WHEELS)[y, x]
        ):
            raise BadInput(path, f"{place}.at", f"wheels can't stand on the ground at {x}, {y}")
        if force.casualty and (sheet.form or force.dormant or force.hidden):
            raise BadInput(path, f"{place}.casualty", "a casualty is a person, neither dormant nor hidden")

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
            rider = muster(book, setup.sheets[each.unit])
            if not rider.character.person:
                raise BadInput(path, here, "only a person can be crew")
            if sheet.platform:
                with blame(path, here):
                    frames.check_fit(rider)

    def item(self, name: str, setup: Setup) -> str:
        return self.book.gear[name].name

    def hazard(self, source: str) -> str:
        return self.book.contaminants[source].name
