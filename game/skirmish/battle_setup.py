"""This module turns a skirmish's choices into a battle that is ready to start."""

import math
from collections.abc import Sequence

from game.engine.forces_protocol import PricedBook
from game.engine.match_config import MatchConfig, Player
from game.engine.scenario import (
    Controller,
    Force,
    Goal,
    Objective,
    RulesetName,
    Scenario,
    Setup,
    Side,
    Victory,
)
from game.files.reading import MAX_NAME
from game.grid.cells import Cell, Footprint
from game.grid.zones import DeploymentZone, ZoneLayout
from game.rulesets import RULESETS
from game.skirmish.choices import Skirmish, SkirmishMission
from game.skirmish.deployment import deploy
from game.skirmish.map_sources import terrain_of
from game.skirmish.people import with_people
from game.skirmish.random_forces import cost, crew_of, forces_of, title
from rules.names import slug
from rules.options import canonical_choices
from rules.terms import Light

NAME_SUFFIX = " Skirmish"
MISSIONS = {
    SkirmishMission.ELIMINATE: ("Drop the enemy", "The last side with anyone standing wins."),
    SkirmishMission.HOLD: (
        "Hold the middle",
        "Have the middle to yourself at the end of {terms.hold_rounds} rounds, or drop every enemy.",
    ),
    SkirmishMission.BREAK_THROUGH: (
        "Break through",
        "Be first to get 1 in {terms.break_through_one_in} of your force into the far zone, "
        "or drop every enemy.",
    ),
}


def describe_light(book: PricedBook, light: Light) -> str:
    tn, sight = forces_of(book).light_modifier(book, light), book.skirmish.sight.get(light)
    modifier = f"{tn:+} to the TN of an attack." if tn else "No modifier."
    return f"{modifier} Sight ends at {sight:g} m." if sight else modifier


def describe_mission(book: PricedBook, mission: SkirmishMission) -> tuple[str, str]:
    """Return a mission's name, and how it is won."""
    name, meaning = MISSIONS[mission]
    return name, meaning.format(terms=book.skirmish)


def skirmish_config(book: PricedBook, skirmish: Skirmish) -> MatchConfig:
    """Return a skirmish's battle with its players.

    People who play each other deploy in secret. Raises CannotField.
    """
    setup = named_setup(book, skirmish)
    players = tuple(Player(side.id, side.controller) for side in setup.scenario.sides)
    versus = skirmish.versus
    return MatchConfig(setup, players, secrets=versus, difficulty=skirmish.difficulty, deploying=versus)


def named_setup(book: PricedBook, skirmish: Skirmish) -> Setup:
    """Return a skirmish's setup as a player meets it, with a name for each ready-made person."""
    return with_people(book, skirmish, skirmish_setup(book, skirmish))


def skirmish_setup(book: PricedBook, skirmish: Skirmish) -> Setup:
    """Return a skirmish's setup.

    Raises CannotField, or UnknownName for a map or an option that doesn't ship.
    """
    layout, places = deploy(book, skirmish)
    sides = tuple(_side(book, skirmish, layout, index, each) for index, each in enumerate(places))
    ruleset = RULESETS[RulesetName(book.ruleset)]
    name, meaning = describe_mission(book, skirmish.mission)
    forces = [f"{title(book, each)} ({cost(book, each.units)} points)" for each in skirmish.rosters]
    map = terrain_of(skirmish.map).map
    scenario = Scenario(
        map.name[: MAX_NAME - len(NAME_SUFFIX)] + NAME_SUFFIX,
        skirmish.map if isinstance(skirmish.map, str) and skirmish.map.isprintable() else slug(map.name),
        sides,
        ruleset=ruleset.name,
        summary=name,
        briefing=f"{' against '.join(forces)}.\n\n{meaning}",
        rounds=book.skirmish.rounds,
        light=skirmish.light,
        sight=book.skirmish.sight.get(skirmish.light),
    )
    setup: Setup = Setup(
        scenario, map, {}, canonical_choices(skirmish.options, ruleset.options), book.house_rules
    )
    listings = ruleset.unit_loader.listings_in(setup)
    listings |= {force.unit: book.units[force.unit] for side in sides for force in side.forces}
    return setup


def _side(
    book: PricedBook, skirmish: Skirmish, layout: ZoneLayout, index: int, places: Sequence[Footprint]
) -> Side:
    forces, roster, zone = forces_of(book), skirmish.rosters[index], layout.zones[index]
    units = tuple(
        Force(unit, place.cell, hidden=forces.starts_hidden(book, unit), crew=crew_of(book, unit))
        for unit, place in zip(roster.units, places, strict=True)
    )
    rivals = sorted(set(layout.zones) - {zone}, key=lambda each: (math.dist(each.heart, zone.heart), each))
    return Side(
        slug(roster.name),
        title(book, roster),
        Controller.PERSON if roster.person else forces.bot_for(book, roster.units),
        units,
        objectives=_objectives(book, skirmish.mission, units, layout.middle, rivals[-1]),
        victory=Victory.ANY,
        hunt=_search_route(skirmish.mission, layout.middle, zone, rivals),
        zone=zone.area,
    )


def _objectives(
    book: PricedBook,
    mission: SkirmishMission,
    units: Sequence[Force],
    middle: DeploymentZone,
    far: DeploymentZone,
) -> tuple[Objective, ...]:
    terms, or_drop = book.skirmish, Objective(Goal.ELIMINATE, label="Or drop every enemy")
    match mission:
        case SkirmishMission.ELIMINATE:
            return (Objective(Goal.ELIMINATE),)
        case SkirmishMission.HOLD:
            return Objective(
                Goal.HOLD, place="the middle", area=middle.area, rounds=terms.hold_rounds
            ), or_drop
        case SkirmishMission.BREAK_THROUGH:
            count = math.ceil(sum(len(force.crew) or 1 for force in units) / terms.break_through_one_in)
            return Objective(Goal.REACH, place="the far zone", area=far.area, count=count), or_drop


def _search_route(
    mission: SkirmishMission, middle: DeploymentZone, home: DeploymentZone, rivals: Sequence[DeploymentZone]
) -> tuple[Cell, ...]:
    """Return a bot's search route, which leads through the middle to each enemy's zone.

    The nearest comes first, unless the farthest is the objective.

    """
    order = rivals[::-1] if mission is SkirmishMission.BREAK_THROUGH else rivals
    return tuple(each.heart for zone in (*order, home) for each in (middle, zone))
