"""A draft is a skirmish that is being set up, with one method for each thing that the player can do to it."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from game.content.importers import import_file
from game.content.importers.importing import save_imported
from game.engine.forces_protocol import OWN, PricedBook
from game.engine.scenario import RulesetName
from game.files.reading import BadInput
from game.grid.generation.recipe import Landscape, MapRecipe
from game.rulesets import DEFAULT_RULESET, RULESETS
from game.skirmish import map_sources, random_forces, scenario_export
from game.skirmish.choices import CannotField, MapSource, Roster, Skirmish, Soldier
from game.skirmish.force_fitting import skirmish_fitting_map, with_forces_fitted
from game.skirmish.own_units import with_own, with_remaining_characters
from game.skirmish.people import people_of, with_soldier
from game.skirmish.survey import Survey, survey
from rules.house_rules import HouseRules
from rules.names import Catalogue
from rules.options import Option, canonical_choices

MAP_SIZES = ((48, 32), (60, 40), (80, 60), (100, 70), (120, 80), (120, 120), (160, 120), (240, 160))


def open_book(rules: HouseRules) -> PricedBook:
    """Return the book of the game that skirmishes are played by, without the player's own units."""
    fielding = RULESETS[DEFAULT_RULESET].forces
    assert fielding is not None
    return fielding.open_book(rules)


class Notice(NamedTuple):
    """Why the last thing asked for was refused, or what it did out of sight."""

    text: str
    success: bool = False


SURVEYING = Notice("Surveying the ground. The first run takes a little longer.")


class Status(NamedTuple):
    """What the player is told, and whether something keeps the skirmish from starting."""

    notice: Notice
    blocked: bool


class CataloguePage(NamedTuple):
    """All that decides which units are on offer, and to whom."""

    skirmish: Skirmish
    side: int
    faction: str
    page: int
    barred: Mapping[str, str]


class SkirmishDraft:
    def __init__(self, book: PricedBook, skirmish: Skirmish, fit_forces: bool = False) -> None:
        """Begin a draft. With `fit_forces`, the first survey cuts forces that are unchanged to the map."""
        # A character's file may have gone since these choices were made.
        for index, roster in enumerate(skirmish.rosters):
            known = tuple(unit for unit in roster.units if unit in book.costs)
            skirmish = skirmish.with_roster(index, units=known)
        self.book, self.skirmish = book, skirmish
        self.survey = Survey()
        self.notice: Notice | None = None
        self.kept_maps: set[MapSource] = set()
        self._recipe = skirmish.map if isinstance(skirmish.map, MapRecipe) else MapRecipe()
        self._to_fit = skirmish if fit_forces else None
        self._surveyed: tuple[Skirmish, map_sources.FileSignature] | None = None
        self._refused_side: int | None = None
        """The side that was last refused a unit. Points that are added are left for it to spend."""
        self.starting = False
        """Whether the player has asked to start, which must wait for a survey."""
        self.roster_offsets: dict[int, float] = {}
        """How far each side's units are scrolled."""
        self.select_side(0)

    @classmethod
    def open(
        cls, rules: HouseRules, chosen: Skirmish | None = None, fit_to: MapSource | None = None
    ) -> "SkirmishDraft":
        """Begin from the map `fit_to`, or else what was `chosen`, or else the usual skirmish."""
        book = with_own(open_book(rules))
        if fit_to:
            return cls(book, replace(random_forces.default_skirmish(book), map=fit_to), fit_forces=True)
        return cls(book, chosen or random_forces.default_skirmish(book))

    @property
    def ready(self) -> bool:
        return not self.survey.problem

    @property
    def status(self) -> Status:
        waiting = SURVEYING if self.starting and not self.ever_surveyed else None
        return Status(self.notice or waiting or Notice(self.survey.problem), not self.ready)

    @property
    def catalogue(self) -> CataloguePage:
        return CataloguePage(self.skirmish, self.side, self.faction, self.page, self.survey.barred)

    @property
    def roster(self) -> Roster:
        return self.skirmish.rosters[self.side]

    @property
    def people(self) -> list[Soldier]:
        """Return the ready-made people of the selected side."""
        return people_of(self.book, self.skirmish)[self.side]

    @property
    def survey_is_current(self) -> bool:
        return self._surveyed == (self.skirmish, map_sources.file_signature(self.skirmish.map))

    @property
    def ever_surveyed(self) -> bool:
        return self._surveyed is not None

    @property
    def rule_options(self) -> Catalogue[Option]:
        return RULESETS[RulesetName(self.book.ruleset)].options

    @property
    def options(self) -> dict[str, str]:
        """Return the value of every rule option, whether it was chosen or not."""
        return self._with_default_options(self.skirmish.options)

    @property
    def has_usual_options(self) -> bool:
        return self.options == self._with_default_options(self.book.skirmish.options)

    def _with_default_options(self, chosen: Mapping[str, str]) -> dict[str, str]:
        defaults = {option.id: option.values[0] for option in self.rule_options.values()}
        return defaults | canonical_choices(chosen, self.rule_options)

    def update_survey(self) -> None:
        """Survey again if the choices or the map's file have changed. This runs the grid's kernels."""
        if self.skirmish == self._to_fit:
            self.skirmish = skirmish_fitting_map(self.book, self.skirmish.map)
        elif self._surveyed and self._surveyed[0].map != self.skirmish.map:
            self.skirmish = with_forces_fitted(self.book, self.skirmish)
        self._to_fit = None
        if not self.survey_is_current:
            self._surveyed = self.skirmish, map_sources.file_signature(self.skirmish.map)
            self.survey = survey(self.book, self.skirmish)

    def change(self, **changes: object) -> None:
        self.skirmish = replace(self.skirmish, **changes)

    def ask_to_start(self) -> None:
        self.notice, self.starting = None, True

    def set_option(self, option: str, value: str) -> None:
        self.change(options=self.skirmish.options | {option: value})

    def reset_options(self) -> None:
        self.change(options=dict(self.book.skirmish.options))

    def step_budget(self, way: int) -> None:
        budgets, units = self.book.skirmish.budgets, self.roster.units
        step = min(max(budgets.index(self.skirmish.budget) + way, 0), len(budgets) - 1)
        self.skirmish = random_forces.with_budget(self.book, self.skirmish, budgets[step], self.survey.barred)
        if way > 0 and self._refused_side == self.side:
            self.set_units(units)

    def step_map(self, way: int) -> None:
        self.change(map=map_sources.next_map(self.skirmish.map, way))

    def generate_map(self, **changes: object) -> None:
        """Use a generated map, made from the last recipe with some changes."""
        self._recipe = replace(self._recipe, **changes)
        self.change(map=self._recipe)

    def import_map(self, path: str, rules: HouseRules) -> str:
        """Import another program's file, use its map, and return a report. Raise BadInput if it can't be."""
        imported = import_file(Path(path), open_book(rules))
        map, scenario = save_imported(imported, rules)
        self.change(map=str(map))
        done = f"Imported as {map.name}" + (f", with the scenario {scenario.name}" if scenario else "")
        return "; ".join([done, *imported.warnings]) + "."

    def set_landscape(self, landscape: Landscape) -> None:
        self.generate_map(landscape=landscape)

    def toggle_mirror(self) -> None:
        self.generate_map(mirror=not self._recipe.mirror)

    def step_map_size(self, way: int) -> None:
        size = self._recipe.width, self._recipe.height
        if way > 0:
            width, height = min((each for each in MAP_SIZES if each > size), default=size)
        else:
            width, height = max((each for each in MAP_SIZES if each < size), default=size)
        self.generate_map(width=width, height=height)

    def keep_map(self) -> None:
        try:
            path = map_sources.save_generated_map(self._recipe)
        except BadInput as error:
            self.notice = Notice(f"The map was not kept. {error}")
        else:
            self.kept_maps.add(self._recipe)
            self.notice = Notice(f"Kept among your maps, as {path.name}", success=True)

    def keep_scenario(self, name: str) -> None:
        try:
            path = scenario_export.save_as_scenario(self.book, self.skirmish, name)
        except (BadInput, CannotField) as error:
            self.notice = Notice(f"The scenario was not kept. {error}")
        else:
            self.notice = Notice(f"Kept among your scenarios, as {path.name}", success=True)

    def select_side(self, side: int) -> None:
        """Recruit for a side from now on, beginning with the faction that it has."""
        self.side = min(side, len(self.skirmish.rosters) - 1)
        self.browse(random_forces.faction_of(self.book, self.roster.units))

    def browse(self, faction: str, page: int = 0) -> None:
        self.faction, self.page = faction, page

    def scroll_roster(self, side: int, offset: float) -> None:
        self.roster_offsets = {**self.roster_offsets, side: offset}

    def add_side(self) -> None:
        self.skirmish = random_forces.with_another_side(self.book, self.skirmish)
        self.select_side(len(self.skirmish.rosters) - 1)

    def remove_side(self, side: int) -> None:
        self.skirmish = self.skirmish.without_side(side)
        self.roster_offsets = {}
        self.select_side(self.side - 1 if side < self.side else self.side)

    def set_person(self, side: int, person: bool) -> None:
        # Two presses can come in one frame, and the first may have taken this side away.
        if side < len(self.skirmish.rosters):
            self.skirmish = self.skirmish.with_roster(side, person=person)

    def set_units(self, units: tuple[str, ...]) -> None:
        self.skirmish = self.skirmish.with_roster(self.side, units=units)

    def edit_soldier(self, soldier: Soldier) -> None:
        self.skirmish = with_soldier(self.skirmish, self.side, soldier)

    def recruit(self, unit: str) -> None:
        try:
            if unit in self.survey.barred:
                raise CannotField(self.survey.barred[unit])
            self.skirmish = random_forces.with_unit_added(self.book, self.skirmish, self.side, unit)
        except CannotField as error:
            self.notice, self._refused_side = Notice(str(error)), self.side

    def dismiss(self, unit: str) -> None:
        self.skirmish = random_forces.with_unit_removed(self.skirmish, self.side, unit)

    def auto_fill(self) -> None:
        before, budget = self.roster.units, self.skirmish.budget
        if self.faction == OWN:
            self.set_units(with_remaining_characters(self.book, before, budget))
            refusal = "You have no other character that the points left would buy."
        else:
            self.set_units(
                random_forces.auto_filled(self.book, before, budget, self.faction, self.survey.barred)
            )
            refusal = "Too few points are left. Clear this side first, or raise the budget."
        if self.roster.units == before:
            self.notice = Notice(refusal)
