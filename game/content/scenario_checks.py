"""This module checks a scenario against its map and its units, and gives each name in it one spelling."""

import re
from contextlib import AbstractContextManager
from pathlib import Path

from msgspec.structs import replace

from game.content.maps import load_map
from game.engine.bots.personality import personalities
from game.engine.room_for_units import unplaced_forces
from game.engine.scenario import (
    BONUS_KEYS,
    MAX_UNITS,
    Bonus,
    BonusKind,
    Director,
    Force,
    Goal,
    Hazard,
    Lesson,
    Objective,
    Scenario,
    Setup,
    Side,
    Wave,
)
from game.files.pictures import check_own_pictures
from game.files.reading import BadInput, Faults
from game.grid.cells import Area, Cell, Footprint
from game.grid.footing import fits
from game.grid.maps import Map
from game.grid.terrain import Terrain
from game.rulesets import RULESETS, find_unit, options_for
from rules.house_rules import HouseRules
from rules.names import known_spelling, name_key, slug

NO_MAP = Map("", ".")


class ScenarioChecker:
    """This notes every fault that it can.

    A check that needs something faulty, such as the map, is skipped.
    """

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
        self._strict = strict
        self._path, self._scenario, self._rules, self._faults = path, scenario, rules, faults
        self._loader = RULESETS[scenario.ruleset].unit_loader(rules)
        self._objectives = [slug(each.id) for side in scenario.sides for each in side.objectives if each.id]
        self._waits_for = {
            name_key(each.id): each.after
            for side in scenario.sides
            for each in side.objectives
            if each.id and each.after
        }
        self._terrain: Terrain | None = None
        with self._noting("map"):
            self._terrain = Terrain.of(map or load_map(scenario.map, path))
        map = self._terrain.map if self._terrain else NO_MAP
        self._setup: Setup = Setup(scenario, map, {}, rules=rules, profiles={})
        self._listings = self._loader.listings_in(self._setup)
        """This is the setup's own table, which gains each unit as that is loaded."""

    def setup(self) -> Setup:
        """Return the scenario with all that it names. It is fit to play only if no fault was noted."""
        scenario = self._scenario
        options = self._options()
        self._check_ids_and_size()
        sides = tuple(self._side(f"sides[{index}]", side) for index, side in enumerate(scenario.sides))
        scenario = replace(scenario, sides=sides, hazards=self._fixtures(), lessons=self._lessons(sides[0]))
        sides = tuple(self._targets(f"sides[{index}]", side, sides) for index, side in enumerate(sides))
        setup = replace(self._setup, scenario=replace(scenario, sides=sides), options=options)
        self._check_fighters()
        self._check_start(setup)
        return setup

    def _noting(self, place: str) -> AbstractContextManager[None]:
        return self._faults.noting(self._path, place)

    def _refuse(self, place: str, cause: str) -> None:
        self._faults.add(BadInput(self._path, place, cause))

    def _options(self) -> dict[str, str]:
        chosen: dict[str, str] = {}
        for name, value in self._scenario.options.items():
            with self._noting("options"):
                chosen |= options_for(self._scenario.ruleset, {name: value})
        return chosen

    def _check_ids_and_size(self) -> None:
        """Check the scenario as a whole.

        Raises BadInput if there are too many units to be worth checking one by one.
        """
        scenario = self._scenario
        self._refuse_foreign_keys("", scenario)
        ids = [(f"sides[{index}].id", side.id) for index, side in enumerate(scenario.sides)]
        self._check_unique(
            "sides", "side", [id for at, id in ids if not self._faults.is_replaced(self._path, at)]
        )
        self._check_unique("objectives", "objective", self._objectives)
        self._check_one_line("dilemma", scenario.dilemma)
        self._check_unique("options", "option", list(scenario.options))
        forces = [force for side in scenario.sides for force in side.forces]
        directed = sum(side.director.most_units for side in scenario.sides if side.director)
        if (count := sum(force.count for force in forces) + directed) > MAX_UNITS:
            raise BadInput(self._path, "sides", f"{count} units are more than the limit of {MAX_UNITS}")

    def _side(self, place: str, side: Side) -> Side:
        self._refuse_foreign_keys(f"{place}.", side)
        if not side.possible_forces and not self._faults.is_replaced(self._path, f"{place}.units"):
            self._refuse(place, "this side has no units")
        if side.zone:
            self._check_area(f"{place}.zone", side.zone)
        for index, cell in enumerate(side.hunt):
            self._check_standing_room(f"{place}.hunt[{index}]", cell, 1)
        for index, lure in enumerate(side.lures):
            self._check_standing_room(f"{place}.lures[{index}].at", lure.at, 1)
        if side.personality:
            with self._noting(f"{place}.personality"):
                side = replace(
                    side, personality=known_spelling("personality", side.personality, personalities())
                )
        self._check_forces(f"{place}.units", side.units)
        if side.director:
            self._check_director(f"{place}.director", side.director)
        waves = tuple(self._wave(f"{place}.waves[{i}]", wave) for i, wave in enumerate(side.waves))
        goals = (
            self._objective(f"{place}.objectives[{i}]", side, each) for i, each in enumerate(side.objectives)
        )
        return replace(side, id=slug(side.id), name=side.title, waves=waves, objectives=tuple(goals))

    def _check_director(self, place: str, director: Director) -> None:
        first, last = director.rounds
        if not 2 <= first <= last:
            self._refuse(
                f"{place}.rounds", "the first must be 2 or more, and the last no less than the first"
            )
        elif last > self._scenario.rounds and not self._faults.is_replaced(self._path, "rounds"):
            self._refuse(f"{place}.rounds", f"{last} is more than the battle's {self._scenario.rounds}")
        if director.opening > director.budget:
            self._refuse(
                f"{place}.opening", f"{director.opening} is more than the budget of {director.budget}"
            )
        for index, each in enumerate(director.units):
            here = f"{place}.units[{index}]"
            if each.cost > director.budget:
                self._refuse(f"{here}.cost", f"{each.cost} is more than the budget of {director.budget}")
            if not director.entrances_of(each):
                self._refuse(here, "it needs 'entrances', of its own or the director's")
            for number, cell in enumerate(director.entrances_of(each)):
                self._check_force(
                    here, each.force(cell), f"{here if each.entrances else place}.entrances[{number}]"
                )
            if each.unit in self._listings and self._setup.listing(each.unit).machine:
                self._refuse(f"{here}.unit", "a director can't send a machine, which would have no crew")

    def _check_fighters(self) -> None:
        """Refuse a side with nobody to fight, which is beaten at once.

        It may only be there as scenery for two others.
        """
        sides, listing = self._scenario.sides, self._setup.listing
        idle = [
            index
            for index, side in enumerate(sides)
            if side.possible_forces
            and all(
                self._is_loaded(each) and (each.casualty or listing(each.unit).machine)
                for each in side.possible_forces
            )
        ]
        for index in idle:
            if all(listing(each.unit).kind == "device" for each in sides[index].possible_forces):
                self._refuse(f"sides[{index}]", "this side has only devices: it needs someone who can fight")
            elif len(sides) - len(idle) < 2:
                self._refuse(
                    f"sides[{index}]", "this side needs someone who can fight, or a crew for a machine"
                )

    def _check_start(self, setup: Setup) -> None:
        """Refuse a start that can't be placed. It is tried only if each starting force is sound alone."""
        starts = [force for side in setup.scenario.sides for force in side.units]
        faulty = any(re.match(r"sides(\[\d+\]\.units|$)", each.args[1]) for each in self._faults.found)
        if not self._terrain or faulty or not all(map(self._is_loaded, starts)):
            return
        for side, index, lacking in unplaced_forces(setup, self._loader, beyond_walls=not self._strict):
            force = setup.scenario.sides[side].units[index]
            which = f"{lacking} of these {force.count}" if force.count > 1 else f"the {setup.name_of(force)}"
            cause = f"there is no room left on the map for {which}, within reach of where it starts"
            self._refuse(f"sides[{side}].units[{index}]", cause)

    def _check_forces(self, place: str, forces: tuple[Force, ...]) -> None:
        for index, force in enumerate(forces):
            self._check_force(f"{place}[{index}]", force, f"{place}[{index}].at")

    def _check_force(self, place: str, force: Force, cell_place: str) -> None:
        self._refuse_foreign_keys(f"{place}.", force)
        self._load(f"{place}.unit", force.unit)
        check_own_pictures(self._path, f"{place}.looks", force.looks, self._faults)
        for seat, rider in enumerate(force.crew):
            check_own_pictures(self._path, f"{place}.crew[{seat}].looks", rider.looks, self._faults)
            self._load(f"{place}.crew[{seat}].unit", rider.unit)
        size = 1
        if self._is_loaded(force):
            size = force.footprint(self._loader.book, self._setup.listing(force.unit)).size
        if self._terrain and all(map(self._is_loaded, (force, *force.riders))):
            with self._noting(place):
                self._loader.check_force(self._path, place, force, self._setup, self._terrain)
        self._check_standing_room(cell_place, force.at, size)

    def _refuse_foreign_keys(self, place: str, entry: Scenario | Side | Force) -> None:
        for name in self._loader.UNSUPPORTED_KEYS:
            if getattr(entry, name, None):
                self._refuse(
                    f"{place}{name}", f"this means nothing in {RULESETS[self._scenario.ruleset].title}"
                )

    def _is_loaded(self, force: Force) -> bool:
        return force.unit in self._listings

    def _load(self, place: str, unit: str) -> None:
        if unit in self._listings:
            return
        with self._noting(place):
            found = find_unit(self._scenario.ruleset, unit, self._rules, self._path)
            self._listings[unit] = self._loader.load(found)

    def _lessons(self, side: Side) -> tuple[Lesson, ...]:
        """Return the lessons, with the names of the first side's units spelt properly."""
        lessons, forces = [], side.possible_forces
        for index, lesson in enumerate(self._scenario.lessons):
            if lesson.area:
                self._check_area(f"lessons[{index}].area", lesson.area)
            if lesson.unit is not None and all(each.name or self._is_loaded(each) for each in forces):
                with self._noting(f"lessons[{index}].unit"):
                    names = map(self._setup.name_of, forces)
                    lesson = replace(lesson, unit=known_spelling("unit", lesson.unit, names))
            lessons.append(lesson)
        return tuple(lessons)

    def _fixtures(self) -> tuple[Hazard, ...]:
        """Check the lamps and the hazards, and return the hazards."""
        for index, lamp in enumerate(self._scenario.lamps):
            self._check_on_map(f"lamps[{index}].at", lamp.at)
        hazards = []
        for index, hazard in enumerate(
            () if "hazards" in self._loader.UNSUPPORTED_KEYS else self._scenario.hazards
        ):
            self._check_on_map(f"hazards[{index}].at", hazard.at)
            with self._noting(f"hazards[{index}].source"):
                hazards.append(replace(hazard, source=self._loader.hazard(hazard.source)))
        return tuple(hazards)

    def _targets(self, place: str, side: Side, sides: tuple[Side, ...]) -> Side:
        """Return the side with the units and the items that its objectives name spelt properly."""
        objectives = []
        for index, objective in enumerate(side.objectives):
            here, kind = f"{place}.objectives[{index}]", objective.kind
            if self._faults.is_replaced(self._path, f"{here}.kind"):
                continue
            among = [each for each in sides if (each is side) != (kind is Goal.ELIMINATE)]
            forces = [force for each in among for force in each.possible_forces]
            if objective.target is not None and not objective.terms.target:
                self._refuse(f"{here}.target", f"a {kind} objective has no target")
            elif objective.target is not None and all(each.name or self._is_loaded(each) for each in forces):
                with self._noting(f"{here}.target"):
                    names = map(self._setup.name_of, forces)
                    objective = replace(objective, target=known_spelling("unit", objective.target, names))
            if (objective.item is None) == (kind is Goal.RETRIEVE):
                self._refuse(here, "a retrieve objective has an 'item', and no other kind does")
            elif objective.item is not None:
                with self._noting(f"{here}.item"):
                    objective = replace(objective, item=self._loader.item(objective.item, self._setup))
            objectives.append(objective)
        bonuses = (
            self._bonus(f"{place}.bonuses[{i}]", each, side, sides) for i, each in enumerate(side.bonuses)
        )
        return replace(side, objectives=tuple(objectives), bonuses=tuple(bonuses))

    def _bonus(self, place: str, bonus: Bonus, side: Side, sides: tuple[Side, ...]) -> Bonus:
        """Return a bonus with what it names spelt properly. Refuse one that could never be earned."""
        if any(self._faults.is_replaced(self._path, f"{place}.{key}") for key in bonus.__struct_fields__):
            return bonus
        kind, keys, enemies = bonus.kind, BONUS_KEYS[bonus.kind], [each for each in sides if each is not side]
        self._check_one_line(f"{place}.label", bonus.label)
        for key in ("count", "rounds", "target", "item"):
            if key not in keys and getattr(bonus, key) is not None:
                self._refuse(f"{place}.{key}", f"this {kind} bonus takes no '{key}'")
                return bonus
            if key in keys and key in ("rounds", "item") and getattr(bonus, key) is None:
                self._refuse(place, f"this {kind} bonus needs '{key}'")
                return bonus
        if not bonus.number and not bonus.is_limit:
            self._refuse(f"{place}.count", "it must be 1 or more")
        if bonus.item is not None:
            with self._noting(f"{place}.item"):
                bonus = replace(bonus, item=self._loader.item(bonus.item, self._setup))
        if kind is BonusKind.QUICK:
            self._check_deadline(f"{place}.rounds", bonus.number)
        elif kind is BonusKind.DESTROY_LURES:
            most = sum(len(each.lures) + bool(each.director) for each in enemies)
            if bonus.number > most:
                self._refuse(f"{place}.count", f"{bonus.number} is more than the enemy's {most} lures")
        elif kind is BonusKind.EXTRACT and not any(each.terms.leaving for each in side.objectives):
            self._refuse(place, "an extract bonus needs an exit: an extract, retrieve or rescue objective")
        elif "target" in keys:
            return self._bonus_target(place, bonus, enemies if kind is BonusKind.ELIMINATE else [side])
        return bonus

    def _check_deadline(self, place: str, rounds: int) -> None:
        if rounds > self._scenario.rounds and not self._faults.is_replaced(self._path, "rounds"):
            self._refuse(place, f"{rounds} is more than the battle's {self._scenario.rounds}")

    def _bonus_target(self, place: str, bonus: Bonus, among: list[Side]) -> Bonus:
        forces, setup = [force for each in among for force in each.possible_forces], self._setup
        if not forces or not all(map(self._is_loaded, forces)):
            return bonus
        with self._noting(f"{place}.target"):
            if bonus.target is not None:
                target = known_spelling("unit", bonus.target, map(setup.name_of, forces))
                bonus = replace(bonus, target=target)

            def counts(force: Force) -> bool:
                return bonus.counts(setup.name_of(force), setup.listing(force.unit).machine)

            most = sum(force.count for each in among for force in each.forces if counts(force))
            for director in (each.director for each in among if each.director):
                costs = [each.cost for each in director.units if counts(each.force((0, 0)))]
                most += director.budget // min(costs) if costs else 0
            if bonus.number > most and not bonus.is_limit:
                self._refuse(f"{place}.count", f"{bonus.number} is more than the {most} that could count")
        return bonus

    def _check_one_line(self, place: str, text: str) -> None:
        if len(text.splitlines()) > 1:
            self._refuse(place, "it must be one line")

    def _wave(self, place: str, wave: Wave) -> Wave:
        unread = any(self._faults.is_replaced(self._path, f"{place}.{each}") for each in ("round", "after"))
        if wave.round is None and wave.after is None and not unread:
            self._refuse(place, "a wave needs a 'round' or an 'after'")
        self._check_forces(f"{place}.units", wave.units)
        return replace(wave, after=self._after(place, wave.after))

    def _objective(self, place: str, side: Side, objective: Objective) -> Objective:
        terms = objective.terms
        strength = sum(force.count for force in side.forces) + (
            side.director.most_units if side.director else 0
        )
        if terms.area and terms.target and objective.count > strength > 0:
            self._refuse(f"{place}.count", f"{objective.count} is more than the side's {strength} units")
        if terms.timed:
            self._check_deadline(f"{place}.rounds", objective.rounds)
        if objective.area is not None:
            self._check_area(f"{place}.area", objective.area)
        elif terms.area and not self._faults.is_replaced(self._path, f"{place}.area"):
            self._refuse(place, f"this {objective.kind} objective needs an area = [x, y, width, height]")
        earlier = after = self._after(place, objective.after)
        for _ in self._waits_for:
            if earlier and name_key(earlier) == name_key(objective.id):
                self._refuse(f"{place}.after", f"'{objective.id}' would come after itself")
                # This breaks the circle, so that it is reported once.
                self._waits_for.pop(name_key(objective.id), None)
                break
            earlier = self._waits_for.get(name_key(earlier or ""))
        return replace(objective, id=slug(objective.id), after=after)

    def _after(self, place: str, objective: str | None) -> str | None:
        if objective is not None:
            with self._noting(f"{place}.after"):
                return known_spelling("objective", objective, self._objectives)
        return None

    def _check_area(self, place: str, area: Area) -> None:
        if not (terrain := self._terrain):
            return
        corners = (area.x, area.y), (area.x + area.width - 1, area.y + area.height - 1)
        if min(area.width, area.height) < 1 or not all(corner in terrain for corner in corners):
            self._refuse(place, f"{list(area)} is not inside {_describe_size(terrain)}")
        elif not any(fits(terrain, Footprint(*cell)) for cell in area.cells()):
            self._refuse(place, "there is nowhere to stand in it")

    def _check_on_map(self, place: str, cell: Cell) -> None:
        if self._terrain and cell not in self._terrain:
            self._refuse(place, f"cell {cell[0]}, {cell[1]} is outside {_describe_size(self._terrain)}")

    def _check_standing_room(self, place: str, cell: Cell, size: int) -> None:
        self._check_on_map(place, cell)
        if self._terrain and cell in self._terrain and not fits(self._terrain, Footprint(*cell, size)):
            kind = self._terrain.tile(cell).kind if size == 1 else f"a unit {size} cells across"
            self._refuse(place, f"there is no room to stand at {cell[0]}, {cell[1]} ({kind})")

    def _check_unique(self, place: str, what: str, ids: list[str]) -> None:
        keys = [name_key(id) for id in ids]
        for index, id in enumerate(ids):
            if not name_key(id):
                self._refuse(place, f"the {what} id '{id}' has no letter or digit")
            elif keys.count(name_key(id)) > 1 and keys.index(name_key(id)) == index:
                self._refuse(place, f"the {what} id '{id}' is used twice")


def _describe_size(terrain: Terrain) -> str:
    return f"the {terrain.width}×{terrain.height} map"
