"""These checks load a scenario's units, and see that they can be placed and can fight."""

import re

from game.content.scenario_checks.context import CheckContext
from game.engine.room_for_units import unplaced_forces
from game.engine.scenario import (
    Director,
    Force,
    Setup,
)
from game.files.pictures import check_own_pictures
from game.rulesets import find_unit


def check_forces(context: CheckContext, place: str, forces: tuple[Force, ...]) -> None:
    for index, force in enumerate(forces):
        _check_force(context, f"{place}[{index}]", force, f"{place}[{index}].at")


def check_director(context: CheckContext, place: str, director: Director) -> None:
    first, last = director.rounds
    if not 2 <= first <= last:
        context.refuse(f"{place}.rounds", "the first must be 2 or more, and the last no less than the first")
    elif last > context.scenario.rounds and not context.is_replaced("rounds"):
        context.refuse(f"{place}.rounds", f"{last} is more than the battle's {context.scenario.rounds}")
    if director.opening > director.budget:
        context.refuse(f"{place}.opening", f"{director.opening} is more than the budget of {director.budget}")
    for index, each in enumerate(director.units):
        here = f"{place}.units[{index}]"
        if each.cost > director.budget:
            context.refuse(f"{here}.cost", f"{each.cost} is more than the budget of {director.budget}")
        if not director.entrances_of(each):
            context.refuse(here, "it needs 'entrances', of its own or the director's")
        for number, cell in enumerate(director.entrances_of(each)):
            _check_force(
                context, here, each.force(cell), f"{here if each.entrances else place}.entrances[{number}]"
            )
        if each.unit in context.listings and context.setup.listing(each.unit).machine:
            context.refuse(f"{here}.unit", "a director can't send a machine, which would have no crew")


def check_fighters(context: CheckContext) -> None:
    """Refuse a side with nobody to fight, which is beaten at once.

    It may only be there as scenery for two others.
    """
    sides, listing = context.scenario.sides, context.setup.listing
    idle = [
        index
        for index, side in enumerate(sides)
        if side.possible_forces
        and all(
            context.is_loaded(each) and (each.casualty or listing(each.unit).machine)
            for each in side.possible_forces
        )
    ]
    for index in idle:
        if all(listing(each.unit).kind == "device" for each in sides[index].possible_forces):
            context.refuse(f"sides[{index}]", "this side has only devices: it needs someone who can fight")
        elif len(sides) - len(idle) < 2:
            context.refuse(
                f"sides[{index}]", "this side needs someone who can fight, or a crew for a machine"
            )


def check_start(context: CheckContext, setup: Setup) -> None:
    """Refuse a start that can't be placed. It is tried only if each starting force is sound alone."""
    starts = [force for side in setup.scenario.sides for force in side.units]
    faulty = any(re.match(r"sides(\[\d+\]\.units|$)", each.args[1]) for each in context.faults.found)
    if not context.terrain or faulty or not all(map(context.is_loaded, starts)):
        return
    for side, index, lacking in unplaced_forces(setup, context.loader, beyond_walls=not context.strict):
        force = setup.scenario.sides[side].units[index]
        which = f"{lacking} of these {force.count}" if force.count > 1 else f"the {setup.name_of(force)}"
        cause = f"there is no room left on the map for {which}, within reach of where it starts"
        context.refuse(f"sides[{side}].units[{index}]", cause)


def _check_force(context: CheckContext, place: str, force: Force, cell_place: str) -> None:
    context.refuse_foreign_keys(f"{place}.", force)
    _load(context, f"{place}.unit", force.unit)
    check_own_pictures(context.path, f"{place}.looks", force.looks, context.faults)
    for seat, rider in enumerate(force.crew):
        check_own_pictures(context.path, f"{place}.crew[{seat}].looks", rider.looks, context.faults)
        _load(context, f"{place}.crew[{seat}].unit", rider.unit)
    size = 1
    if context.is_loaded(force):
        size = force.footprint(context.loader.book, context.setup.listing(force.unit)).size
    if context.terrain and all(map(context.is_loaded, (force, *force.riders))):
        with context.noting(place):
            context.loader.check_force(context.path, place, force, context.setup, context.terrain)
    context.check_standing_room(cell_place, force.at, size)


def _load(context: CheckContext, place: str, unit: str) -> None:
    if unit in context.listings:
        return
    with context.noting(place):
        found = find_unit(context.scenario.ruleset, unit, context.rules, context.path)
        context.listings[unit] = context.loader.load(found)
