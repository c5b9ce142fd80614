"""Scenario files."""

from collections.abc import Mapping
from pathlib import Path

from msgspec.structs import replace

from game.battle.personality import personalities
from game.battle.scenario import (
    MAX_UNITS,
    Force,
    Goal,
    Hazard,
    Objective,
    Scenario,
    Setup,
    Side,
    Wave,
)
from game.files.maps import load_map
from game.files.reading import BadInput, blame, read_as
from game.files.rulesets import LIBRARIANS, check_plays, options_for
from game.files.shipped import as_path, shipped_scenarios
from game.files.storage import SCENARIOS
from game.grid.cells import Area, Cell, Footprint
from game.grid.footing import fits, room
from game.grid.terrain import Terrain
from rules.aegis.sheet import Sheet
from rules.aetherfall.tables import Profile
from rules.names import key, match, slug
from rules.overlay import Overlay
from rules.rulebook import Listing


def shipped_setups(rules: Overlay = ()) -> list[Setup]:
    """In the order to try them in."""
    setups = [load_scenario(str(path), rules=rules) for path in shipped_scenarios().values()]
    return sorted(
        setups,
        key=lambda each: (
            each.scenario.ruleset,
            not each.scenario.lessons,
            not each.scenario.solo,
            each.scenario.threat,
        ),
    )


def load_scenario(
    name: str, options: Mapping[str, str] | None = None, beside: Path = Path(), rules: Overlay = ()
) -> Setup:
    """A shipped scenario or a scenario file, with `options` laid over its own and `rules` over our tables.

    Raises BadInput, or UnknownName for an id that doesn't ship.
    """
    path = as_path(name, shipped_scenarios(), beside, [SCENARIOS]) or shipped_scenarios()[name]
    scenario = read_as(path, Scenario, "scenario")
    with blame(path, "map"):
        map = load_map(scenario.map, path)
    with blame(path, "options"):
        chosen = options_for(scenario.ruleset, scenario.options)
    reader = _Reader(path, scenario, Terrain.of(map), rules)
    sides = tuple(reader.side(f"sides[{index}]", side) for index, side in enumerate(scenario.sides))
    setup = Setup(
        replace(scenario, sides=sides, hazards=reader.fixtures(scenario)),
        map,
        {id: each for id, each in reader.listings.items() if isinstance(each, Sheet)},
        profiles={id: each for id, each in reader.listings.items() if isinstance(each, Profile)},
    )
    sides = tuple(reader.targets(f"sides[{index}]", side, setup) for index, side in enumerate(sides))
    return replace(
        setup,
        scenario=replace(setup.scenario, sides=sides),
        options=chosen | options_for(scenario.ruleset, options or {}),
        rules=rules,
    )


class _Reader:
    """Checks what the types can't, and gives each name one spelling."""

    def __init__(self, path: Path, scenario: Scenario, terrain: Terrain, rules: Overlay) -> None:
        self.listings: dict[str, Listing] = {}
        self._path = path
        self._ruleset, self._rules = scenario.ruleset, rules
        self._librarian = LIBRARIANS[scenario.ruleset](rules)
        self._native("", scenario)
        self._terrain = terrain
        self._rounds = scenario.rounds
        self._objectives = [slug(each.id) for side in scenario.sides for each in side.objectives if each.id]
        self._unique("sides", "side", [side.id for side in scenario.sides])
        self._unique("objectives", "objective", self._objectives)
        self._unique("options", "option", list(scenario.options))
        self._waits_for = {
            key(each.id): each.after
            for side in scenario.sides
            for each in side.objectives
            if each.id and each.after
        }
        forces = [force for side in scenario.sides for force in side.forces]
        if (count := sum(force.count for force in forces)) > MAX_UNITS:
            raise BadInput(path, "sides", f"{count} units are more than the limit of {MAX_UNITS}")
        if sum(force.count * (force.size or 1) ** 2 for force in forces) > room(terrain, 1).sum():
            raise BadInput(path, "sides", f"the map has no room for {count} units")

    def side(self, place: str, side: Side) -> Side:
        self._native(f"{place}.", side)
        if not side.forces:
            raise BadInput(self._path, place, "this side has no units")
        if side.zone:
            self._area(f"{place}.zone", side.zone)
        for index, cell in enumerate(side.hunt):
            self._standing_room(f"{place}.hunt[{index}]", cell, 1)
        for index, lure in enumerate(side.lures):
            self._standing_room(f"{place}.lures[{index}].at", lure.at, 1)
        with blame(self._path, f"{place}.personality"):
            personality = side.personality and match("personality", side.personality, personalities())
        return replace(
            side,
            personality=personality,
            id=slug(side.id),
            name=side.title,
            units=self._forces(f"{place}.units", side.units),
            waves=tuple(self._wave(f"{place}.waves[{i}]", wave) for i, wave in enumerate(side.waves)),
            objectives=tuple(
                self._goal(f"{place}.objectives[{i}]", side, each) for i, each in enumerate(side.objectives)
            ),
        )

    def _forces(self, place: str, forces: tuple[Force, ...]) -> tuple[Force, ...]:
        for index, force in enumerate(forces):
            here = f"{place}[{index}]"
            self._native(f"{here}.", force)
            listing = self._listing(f"{here}.unit", force.unit)
            for seat, rider in enumerate(force.crew):
                self._listing(f"{here}.crew[{seat}].unit", rider.unit)
            self._librarian.check_force(self._path, here, force, self._terrain)
            self._standing_room(f"{here}.at", force.at, force.footprint(self._librarian.book, listing).size)
        return forces

    def _native(self, place: str, entry: Scenario | Side | Force) -> None:
        for name in self._librarian.FOREIGN:
            if getattr(entry, name, None):
                raise BadInput(self._path, f"{place}{name}", f"this means nothing in {self._librarian.TITLE}")

    def _listing(self, place: str, unit: str) -> Listing:
        if unit not in self.listings:
            with blame(self._path, place):
                check_plays(self._ruleset, unit, self._rules, self._path.parent)
                self.listings[unit] = self._librarian.load(unit, self._path.parent)
        return self.listings[unit]

    def fixtures(self, scenario: Scenario) -> tuple[Hazard, ...]:
        """Checks the lamps, the lessons and the hazards, and returns the hazards."""
        for index, lamp in enumerate(scenario.lamps):
            self._on_the_map(f"lamps[{index}].at", lamp.at)
        for index, lesson in enumerate(scenario.lessons):
            if lesson.area:
                self._area(f"lessons[{index}].area", lesson.area)
        hazards = []
        for index, hazard in enumerate(scenario.hazards):
            self._on_the_map(f"hazards[{index}].at", hazard.at)
            with blame(self._path, f"hazards[{index}].source"):
                hazards.append(replace(hazard, source=self._librarian.hazard(hazard.source)))
        return tuple(hazards)

    def targets(self, place: str, side: Side, setup: Setup) -> Side:
        """With the units and the items that its objectives name spelt properly."""
        objectives = []
        for index, objective in enumerate(side.objectives):
            here, kind = f"{place}.objectives[{index}]", objective.kind
            if (objective.item is None) == (kind is Goal.RETRIEVE):
                raise BadInput(self._path, here, "a retrieve objective has an 'item', and no other kind does")
            if objective.target is not None and not objective.terms.target:
                raise BadInput(self._path, f"{here}.target", f"a {kind} objective has no target")
            among = [each for each in setup.scenario.sides if (each is side) != (kind is Goal.ELIMINATE)]
            names = [setup.name_of(force) for each in among for force in each.forces]
            with blame(self._path, f"{here}.target"):
                target = None if objective.target is None else match("unit", objective.target, names)
            with blame(self._path, f"{here}.item"):
                item = None if objective.item is None else self._librarian.item(objective.item, setup)
            objectives.append(replace(objective, target=target, item=item))
        return replace(side, objectives=tuple(objectives))

    def _wave(self, place: str, wave: Wave) -> Wave:
        if wave.round is None and wave.after is None:
            raise BadInput(self._path, place, "a wave needs a 'round' or an 'after'")
        return replace(
            wave, units=self._forces(f"{place}.units", wave.units), after=self._after(place, wave.after)
        )

    def _goal(self, place: str, side: Side, objective: Objective) -> Objective:
        strength = sum(force.count for force in side.forces)
        if objective.terms.area and objective.terms.target and objective.count > strength:
            raise BadInput(
                self._path, f"{place}.count", f"{objective.count} is more than the side's {strength} units"
            )
        if objective.terms.timed and objective.rounds > self._rounds:
            raise BadInput(
                self._path, f"{place}.rounds", f"{objective.rounds} is more than the battle's {self._rounds}"
            )
        area = objective.area
        if area is None and objective.terms.area:
            raise BadInput(
                self._path, place, f"this {objective.kind} objective needs an area = [x, y, width, height]"
            )
        if area is not None:
            self._area(f"{place}.area", area)
        after = self._after(place, objective.after)
        earlier = after
        for _ in self._waits_for:
            if earlier and key(earlier) == key(objective.id):
                raise BadInput(self._path, f"{place}.after", f"'{objective.id}' would come after itself")
            earlier = self._waits_for.get(key(earlier or ""))
        return replace(objective, id=slug(objective.id), after=after)

    def _area(self, place: str, area: Area) -> None:
        corners = (area.x, area.y), (area.x + area.width - 1, area.y + area.height - 1)
        if min(area.width, area.height) < 1 or not all(corner in self._terrain for corner in corners):
            raise BadInput(self._path, place, f"{list(area)} is not inside {self._extent}")
        if not any(fits(self._terrain, Footprint(*cell)) for cell in area.cells()):
            raise BadInput(self._path, place, "there is nowhere to stand in it")

    def _after(self, place: str, objective: str | None) -> str | None:
        with blame(self._path, f"{place}.after"):
            return None if objective is None else match("objective", objective, self._objectives)

    def _on_the_map(self, place: str, cell: Cell) -> None:
        if cell not in self._terrain:
            raise BadInput(self._path, place, f"cell {cell[0]}, {cell[1]} is outside {self._extent}")

    def _standing_room(self, place: str, cell: Cell, size: int) -> None:
        self._on_the_map(place, cell)
        if not fits(self._terrain, Footprint(*cell, size)):
            kind = self._terrain.tile(cell).kind if size == 1 else f"a unit {size} cells across"
            raise BadInput(self._path, place, f"there is no room to stand at {cell[0]}, {cell[1]} ({kind})")

    def _unique(self, place: str, what: str, ids: list[str]) -> None:
        keys = [key(id) for id in ids]
        for id in ids:
            if not key(id):
                raise BadInput(self._path, place, f"the {what} id '{id}' has no letter or digit")
            if keys.count(key(id)) > 1:
                raise BadInput(self._path, place, f"the {what} id '{id}' is used twice")

    @property
    def _extent(self) -> str:
        return f"the {self._terrain.width}×{self._terrain.height} map"
