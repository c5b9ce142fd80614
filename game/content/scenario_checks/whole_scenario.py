"""This module checks each part of a scenario in turn."""

from msgspec.structs import replace

from game.content.scenario_checks.context import CheckContext
from game.content.scenario_checks.forces import check_director, check_fighters, check_forces, check_start
from game.content.scenario_checks.goals import checked_after, checked_objective, with_checked_targets
from game.engine.bots.personality import personalities
from game.engine.scenario import (
    MAX_UNITS,
    Hazard,
    Lesson,
    Setup,
    Side,
    Wave,
)
from game.files.reading import BadInput
from game.rulesets import options_for
from rules.names import known_spelling, name_key, slug


def checked_setup(context: CheckContext) -> Setup:
    """Return the scenario with all that it names. It is fit to play only if no fault was noted."""
    scenario = context.scenario
    options = _options(context)
    _check_ids_and_size(context)
    sides = tuple(_side(context, f"sides[{index}]", side) for index, side in enumerate(scenario.sides))
    scenario = replace(scenario, sides=sides, hazards=_fixtures(context), lessons=_lessons(context, sides[0]))
    sides = tuple(
        with_checked_targets(context, f"sides[{index}]", side, sides) for index, side in enumerate(sides)
    )
    setup = replace(context.setup, scenario=replace(scenario, sides=sides), options=options)
    check_fighters(context)
    check_start(context, setup)
    return setup


def _options(context: CheckContext) -> dict[str, str]:
    chosen: dict[str, str] = {}
    for name, value in context.scenario.options.items():
        with context.noting("options"):
            chosen |= options_for(context.scenario.ruleset, {name: value})
    return chosen


def _check_ids_and_size(context: CheckContext) -> None:
    """Check the scenario as a whole.

    Raises BadInput if there are too many units to be worth checking one by one.
    """
    scenario = context.scenario
    context.refuse_foreign_keys("", scenario)
    ids = [(f"sides[{index}].id", side.id) for index, side in enumerate(scenario.sides)]
    _check_unique(context, "sides", "side", [id for at, id in ids if not context.is_replaced(at)])
    _check_unique(context, "objectives", "objective", context.objectives)
    context.check_one_line("dilemma", scenario.dilemma)
    _check_unique(context, "options", "option", list(scenario.options))
    forces = [force for side in scenario.sides for force in side.forces]
    directed = sum(side.director.most_units for side in scenario.sides if side.director)
    if (count := sum(force.count for force in forces) + directed) > MAX_UNITS:
        raise BadInput(context.path, "sides", f"{count} units are more than the limit of {MAX_UNITS}")


def _side(context: CheckContext, place: str, side: Side) -> Side:
    context.refuse_foreign_keys(f"{place}.", side)
    if not side.possible_forces and not context.is_replaced(f"{place}.units"):
        context.refuse(place, "this side has no units")
    if side.zone:
        context.check_area(f"{place}.zone", side.zone)
    for index, cell in enumerate(side.hunt):
        context.check_standing_room(f"{place}.hunt[{index}]", cell, 1)
    for index, lure in enumerate(side.lures):
        context.check_standing_room(f"{place}.lures[{index}].at", lure.at, 1)
    if side.personality:
        with context.noting(f"{place}.personality"):
            side = replace(side, personality=known_spelling("personality", side.personality, personalities()))
    check_forces(context, f"{place}.units", side.units)
    if side.director:
        check_director(context, f"{place}.director", side.director)
    waves = tuple(_wave(context, f"{place}.waves[{i}]", wave) for i, wave in enumerate(side.waves))
    goals = (
        checked_objective(context, f"{place}.objectives[{i}]", side, each)
        for i, each in enumerate(side.objectives)
    )
    return replace(side, id=slug(side.id), name=side.title, waves=waves, objectives=tuple(goals))


def _wave(context: CheckContext, place: str, wave: Wave) -> Wave:
    unread = any(context.is_replaced(f"{place}.{each}") for each in ("round", "after"))
    if wave.round is None and wave.after is None and not unread:
        context.refuse(place, "a wave needs a 'round' or an 'after'")
    check_forces(context, f"{place}.units", wave.units)
    return replace(wave, after=checked_after(context, place, wave.after))


def _lessons(context: CheckContext, side: Side) -> tuple[Lesson, ...]:
    """Return the lessons, with the names of the first side's units spelt properly."""
    lessons, forces = [], side.possible_forces
    for index, lesson in enumerate(context.scenario.lessons):
        if lesson.area:
            context.check_area(f"lessons[{index}].area", lesson.area)
        if lesson.unit is not None and all(each.name or context.is_loaded(each) for each in forces):
            with context.noting(f"lessons[{index}].unit"):
                names = map(context.setup.name_of, forces)
                lesson = replace(lesson, unit=known_spelling("unit", lesson.unit, names))
        lessons.append(lesson)
    return tuple(lessons)


def _fixtures(context: CheckContext) -> tuple[Hazard, ...]:
    """Check the lamps and the hazards, and return the hazards."""
    for index, lamp in enumerate(context.scenario.lamps):
        context.check_on_map(f"lamps[{index}].at", lamp.at)
    hazards = []
    for index, hazard in enumerate(
        () if "hazards" in context.loader.UNSUPPORTED_KEYS else context.scenario.hazards
    ):
        context.check_on_map(f"hazards[{index}].at", hazard.at)
        with context.noting(f"hazards[{index}].source"):
            hazards.append(replace(hazard, source=context.loader.hazard(hazard.source)))
    return tuple(hazards)


def _check_unique(context: CheckContext, place: str, what: str, ids: list[str]) -> None:
    keys = [name_key(id) for id in ids]
    for index, id in enumerate(ids):
        if not name_key(id):
            context.refuse(place, f"the {what} id '{id}' has no letter or digit")
        elif keys.count(name_key(id)) > 1 and keys.index(name_key(id)) == index:
            context.refuse(place, f"the {what} id '{id}' is used twice")
