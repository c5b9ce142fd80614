"""The checks of one scenario share its map, its units and the faults found so far."""

from contextlib import AbstractContextManager
from pathlib import Path

from game.content.maps import load_map
from game.engine.scenario import (
    Force,
    Scenario,
    Setup,
    Side,
)
from game.files.reading import BadInput, Faults
from game.grid.cells import Area, Cell, Footprint
from game.grid.footing import fits
from game.grid.maps import Map
from game.grid.terrain import Terrain
from game.rulesets import RULESETS
from rules.house_rules import HouseRules
from rules.names import name_key, slug

NO_MAP = Map("", ".")


class CheckContext:
    """Every fault that can be found is noted. A check that needs something faulty is skipped."""

    def __init__(
        self,
        path: Path,
        scenario: Scenario,
        rules: HouseRules,
        faults: Faults,
        strict: bool,
        map: Map | None = None,
    ) -> None:
        """Check a scenario on a `map` that is in hand, or else on the one that it names."""
        self.strict = strict
        self.path, self.scenario, self.rules, self.faults = path, scenario, rules, faults
        self.loader = RULESETS[scenario.ruleset].unit_loader(rules)
        self.objectives = [slug(each.id) for side in scenario.sides for each in side.objectives if each.id]
        self.waits_for = {
            name_key(each.id): each.after
            for side in scenario.sides
            for each in side.objectives
            if each.id and each.after
        }
        self.terrain: Terrain | None = None
        with self.noting("map"):
            self.terrain = Terrain.of(map or load_map(scenario.map, path))
        map = self.terrain.map if self.terrain else NO_MAP
        self.setup: Setup = Setup(scenario, map, {}, rules=rules, profiles={})
        self.listings = self.loader.listings_in(self.setup)
        """This is the setup's own table, which gains each unit as that is loaded."""

    def is_replaced(self, place: str) -> bool:
        return self.faults.is_replaced(self.path, place)

    def noting(self, place: str) -> AbstractContextManager[None]:
        return self.faults.noting(self.path, place)

    def refuse(self, place: str, cause: str) -> None:
        self.faults.add(BadInput(self.path, place, cause))

    def refuse_foreign_keys(self, place: str, entry: Scenario | Side | Force) -> None:
        for name in self.loader.UNSUPPORTED_KEYS:
            if getattr(entry, name, None):
                self.refuse(
                    f"{place}{name}", f"this means nothing in {RULESETS[self.scenario.ruleset].title}"
                )

    def is_loaded(self, force: Force) -> bool:
        return force.unit in self.listings

    def check_one_line(self, place: str, text: str) -> None:
        if len(text.splitlines()) > 1:
            self.refuse(place, "it must be one line")

    def check_deadline(self, place: str, rounds: int) -> None:
        if rounds > self.scenario.rounds and not self.is_replaced("rounds"):
            self.refuse(place, f"{rounds} is more than the battle's {self.scenario.rounds}")

    def check_area(self, place: str, area: Area) -> None:
        if not (terrain := self.terrain):
            return
        corners = (area.x, area.y), (area.x + area.width - 1, area.y + area.height - 1)
        if min(area.width, area.height) < 1 or not all(corner in terrain for corner in corners):
            self.refuse(place, f"{list(area)} is not inside {_describe_size(terrain)}")
        elif not any(fits(terrain, Footprint(*cell)) for cell in area.cells()):
            self.refuse(place, "there is nowhere to stand in it")

    def check_on_map(self, place: str, cell: Cell) -> None:
        if self.terrain and cell not in self.terrain:
            self.refuse(place, f"cell {cell[0]}, {cell[1]} is outside {_describe_size(self.terrain)}")

    def check_standing_room(self, place: str, cell: Cell, size: int) -> None:
        self.check_on_map(place, cell)
        if self.terrain and cell in self.terrain and not fits(self.terrain, Footprint(*cell, size)):
            kind = self.terrain.tile(cell).kind if size == 1 else f"a unit {size} cells across"
            self.refuse(place, f"there is no room to stand at {cell[0]}, {cell[1]} ({kind})")


def _describe_size(terrain: Terrain) -> str:
    return f"the {terrain.width}×{terrain.height} map"
