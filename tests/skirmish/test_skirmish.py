import itertools
import subprocess
import sys

import numpy as np
import pytest
from msgspec.structs import replace

from game.aegis.character_files import write_unit
from game.api import Battle
from game.content.scenarios import load_scenario
from game.content.shipped import shipped_maps
from game.engine.bots.play_out import play_out
from game.engine.commands import EndTurn
from game.engine.match_config import Difficulty, default_bot
from game.engine.scenario import Controller
from game.grid.cells import distance
from game.grid.generation.recipe import MapRecipe
from game.grid.line_of_sight import sees
from game.grid.maps import Map
from game.grid.pathfinding import Mobility, distance_field
from game.grid.terrain import Terrain
from game.grid.zones import find_zones
from game.rulesets import make_bot
from game.skirmish import random_forces
from game.skirmish.battle_setup import skirmish_config, skirmish_setup
from game.skirmish.choices import SIDE_NAMES, CannotField, Roster, Skirmish, SkirmishMission
from game.skirmish.deployment import barred_units, terrain_of
from game.skirmish.own_units import with_own
from game.skirmish.scenario_export import save_as_scenario
from rules.aegis.book import open_book
from rules.aegis.terms import Seat
from rules.terms import Light

BOOK = open_book()
USUAL = random_forces.default_skirmish(BOOK)
NOT_FIELDED = {"rig-pilot", "ace-pilot", "driver", "carter", "relay-tech"}
NOT_FIELDED |= {"juvenile-harvester", "harvester", "elite-harvester"}


def skirmish(*rosters, map="ward-nine", budget=800, **choices):
    named = (Roster(name, tuple(units)) for name, units in zip(SIDE_NAMES, rosters, strict=False))
    return Skirmish(map, budget, tuple(named), **choices)


def played(choices, seed=1, deploying=False):
    setup = skirmish_setup(BOOK, choices)
    battle = Battle(setup, seed, deploying=deploying)
    bots = {side.id: make_bot(default_bot(side), side.id, seed) for side in setup.scenario.sides}
    for _ in play_out(battle, bots):
        pass
    return battle.outcome


def test_every_unit_that_can_be_fielded_has_a_cost_and_every_cost_a_unit():
    assert set(BOOK.costs) == set(BOOK.units) - NOT_FIELDED
    assert min(BOOK.costs.values()) > 0


def test_the_terms_name_only_units_that_ship():
    terms = BOOK.skirmish
    assert set(terms.factions) == {BOOK.units[unit].kind for unit in BOOK.costs}
    assert {unit for each in terms.factions.values() for unit in each.core + each.spare} <= set(BOOK.costs)
    assert {terms.gunner, *terms.crews, *terms.crews.values()} <= set(BOOK.units)
    assert terms.usual_budget in terms.budgets


def test_building_a_skirmish_needs_no_window():
    code = "import sys, game.skirmish.battle_setup; sys.exit('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize("sides", [2, 3, 4])
@pytest.mark.parametrize("map", list(shipped_maps()))
def test_sides_start_in_zones_far_apart_and_joined_by_a_path(map, sides):
    squad, brood = (each.units for each in USUAL.rosters)
    setup = skirmish_setup(
        BOOK, skirmish(*[squad, brood, squad, squad][:sides], map=map, mission=SkirmishMission.HOLD)
    )
    terrain = terrain_of(map)
    way = distance_field(terrain, [setup.scenario.sides[0].units[0].at], Mobility())
    places = []
    for side in setup.scenario.sides:
        places.append([force.footprint(BOOK, setup.sheets[force.unit]) for force in side.units])
        cells = [cell for place in places[-1] for cell in place.cells()]
        assert len(set(cells)) == len(cells)
        assert set(cells) <= set(side.zone.cells())
        assert all(terrain.standable[y, x] and np.isfinite(way[y, x]) for x, y in [*cells, *side.hunt])
    for ours, theirs in itertools.combinations(places, 2):
        pairs = list(itertools.product(ours, theirs))
        assert min(distance(*pair) for pair in pairs) > (min(50, 0.6 * terrain.width) if sides == 2 else 20)
        assert sum(sees(terrain, *pair) for pair in pairs) <= (0 if sides == 2 else len(pairs) / 8)


def test_every_unit_takes_the_field_where_it_was_put_and_every_gun_is_manned():
    units = list(BOOK.costs)
    for some in (units[start::8] for start in range(8)):
        setup = skirmish_setup(BOOK, skirmish(some, ["rifleman"], map="salt-road", budget=2000))
        ours = [unit for unit in Battle(setup).view(None).units.values() if unit.side == "kestrel"]
        assert len(ours) == random_forces.headcount(BOOK, some)
        placed = {force.at for force in setup.scenario.sides[0].units}
        assert {unit.footprint.cell for unit in ours if not unit.aboard} == placed
        for unit in ours:
            assert not unit.derelict
            if vehicle := unit.state.character.vehicle:
                assert [seat for _, seat in unit.crew].count(Seat.GUNNER) == len(vehicle.mounts)


@pytest.mark.parametrize("count", range(1, 6))
def test_awkward_ground_is_passed_over_for_a_zone_with_room(count):
    setup = skirmish_setup(
        BOOK, skirmish(["rifleman"], ["armoured-personnel-carrier"] * count, map="dry-wells")
    )
    assert len(setup.scenario.sides[1].units) == count


def test_a_map_with_no_room_has_no_layout():
    for rows in (["." * 10] * 10, ["." * 20] * 20, ["#" * 60] * 60):
        assert find_zones(Terrain.of(Map("Cramped", "\n".join(rows))), 2, 14, frozenset()) is None


@pytest.mark.parametrize("mission", SkirmishMission)
@pytest.mark.parametrize("enemy", [["rifleman"] * 2, ["pack-hunter"] * 3], ids=["people", "chimera"])
def test_bots_find_each_other_and_finish(mission, enemy):
    outcome = played(
        skirmish(["trooper"] * 2, enemy, mission=mission), deploying=mission is SkirmishMission.HOLD
    )
    assert outcome.winner in ("kestrel", "jackal")


@pytest.mark.parametrize("unit", ["medic", "scout-rig", "hoverbike"])
@pytest.mark.parametrize(
    ("mission", "reason"),
    [(SkirmishMission.HOLD, "Hold the middle"), (SkirmishMission.BREAK_THROUGH, "Reach the far zone")],
)
def test_a_bot_left_alone_meets_the_objective(mission, reason, unit):
    setup = skirmish_setup(BOOK, skirmish([unit], ["rifleman"], mission=mission))
    ours, theirs = setup.scenario.sides
    # Underground, and with nobody to move it, the enemy can be neither dropped nor met.
    lurker = replace(theirs.units[0], unit="juvenile-burrower", burrowed=True)
    sides, sheets = (ours, replace(theirs, units=(lurker,))), {lurker.unit: BOOK.units[lurker.unit]}
    battle = Battle(
        replace(setup, scenario=replace(setup.scenario, sides=sides), sheets=setup.sheets | sheets)
    )
    bot = make_bot(Controller.GREEDY, "kestrel", 1)
    while side := battle.to_act:
        battle.apply(bot.decide(battle.view(side)) if side == "kestrel" else EndTurn())
    assert (battle.outcome.winner, battle.outcome.reason) == ("kestrel", f"Objective met: {reason}")


@pytest.mark.parametrize(
    ("choices", "reason"),
    [
        (skirmish(["trooper"] * 6, ["stalker"], budget=100), r"Kestrel Squad is \d+ points over the budget"),
        (skirmish(["trooper"], []), "Jackal Squad has no units"),
        (skirmish(["trooper"]), "2 to 4 sides"),
        (skirmish(["trooper"], ["driver"]), "'driver' can't be fielded"),
        (skirmish(["hoverbike"] * 50, ["juvenile-pack-hunter"] * 101), "201 units, counting crews"),
        (
            skirmish(["trooper"], ["heavy-hauler"], map="the-stacks"),
            "Heavy Hauler .* no route across The Stacks",
        ),
        (skirmish(["trooper"], ["behemoth"] * 4, map="the-stacks"), "room for every Behemoth"),
    ],
)
def test_a_force_that_cannot_be_fielded_is_refused_with_the_reason(choices, reason):
    with pytest.raises(CannotField, match=reason):
        skirmish_setup(BOOK, choices)


def test_the_budget_can_be_spent_to_the_last_point_and_no_further():
    choices = skirmish(["trooper"], ["stalker"], budget=2 * BOOK.costs["trooper"])
    choices = random_forces.with_unit_added(BOOK, choices, 0, "trooper")
    assert len(skirmish_setup(BOOK, choices).scenario.sides[0].units) == 2
    with pytest.raises(CannotField, match="Kestrel Squad has 0 left"):
        random_forces.with_unit_added(BOOK, choices, 0, "medic")
    with pytest.raises(CannotField, match="1 point over"):
        skirmish_setup(BOOK, replace(choices, budget=choices.budget - 1))


@pytest.mark.parametrize("faction", BOOK.skirmish.factions)
def test_auto_fill_spends_nearly_all_of_any_budget_on_its_faction(faction):
    for budget in BOOK.skirmish.budgets:
        units = random_forces.auto_filled(BOOK, (), budget, faction)
        assert 0 <= budget - random_forces.cost(BOOK, units) < BOOK.costs["medic"]
        assert random_forces.faction_of(BOOK, units) == faction


def test_auto_fill_keeps_what_was_chosen_and_leaves_out_what_is_barred():
    units = random_forces.auto_filled(BOOK, ("marksman", "sergeant"), 100, "character")
    assert units[:2] == ("marksman", "sergeant")
    assert units.count("sergeant") == 1
    column = random_forces.auto_filled(BOOK, (), 200, "vehicle", barred_units(BOOK, "the-stacks"))
    assert "armoured-personnel-carrier" not in column
    assert (
        skirmish_setup(BOOK, skirmish(column, units, map="the-stacks")).scenario.sides[0].name
        == "Kestrel Column"
    )


def test_a_new_budget_refills_only_the_forces_that_nobody_has_touched():
    chosen = random_forces.with_unit_removed(USUAL, 0, "scout")
    doubled = random_forces.with_budget(BOOK, chosen, 200)
    assert doubled.rosters[0] == chosen.rosters[0]
    assert doubled.rosters[1].units == random_forces.auto_filled(BOOK, (), 200, "chimera")


def test_the_choices_reach_the_seating():
    choices = replace(USUAL, light=Light.DARK, difficulty=Difficulty.HARD, options={"Spill": "OFF"})
    solo = skirmish_config(BOOK, choices)
    assert [each.controller for each in solo.players] == [Controller.PERSON, Controller.CHIMERA]
    assert (solo.difficulty, solo.deploying, solo.secrets) == (Difficulty.HARD, False, False)
    assert (solo.setup.scenario.light, solo.setup.options) == (Light.DARK, {"spill": "off"})
    versus = skirmish_config(BOOK, choices.with_roster(1, person=True))
    assert (versus.people, versus.deploying, versus.secrets) == (["kestrel", "jackal"], True, True)


@pytest.mark.parametrize("map", ["dry-wells", MapRecipe(seed=3)], ids=["shipped", "generated"])
def test_a_skirmish_kept_as_a_scenario_opens_by_name_and_starts_the_same(map, home):
    write_unit(home / "characters" / "ace.toml", replace(BOOK.units["ace-pilot"], name="Zoë"))
    book = with_own(BOOK)
    skirmish = replace(USUAL, map=map, budget=400, mission=SkirmishMission.HOLD, light=Light.DIM)
    skirmish = skirmish.with_roster(0, units=("own/ace", "own/ace+line-rig", "medic"))
    assert save_as_scenario(book, skirmish, "Expo Night").name == "expo-night.toml"
    built, kept = Battle(skirmish_config(book, skirmish).setup, 1), Battle(load_scenario("Expo Night"), 1)

    def cast(battle):
        return [(each.name, each.footprint, each.state) for each in battle.view(None).units.values()]

    assert cast(kept) == cast(built)
    assert [each.objectives for each in kept.setup.scenario.sides] == [
        each.objectives for each in built.setup.scenario.sides
    ]
    assert (kept.setup.options, kept.setup.scenario.light) == (built.setup.options, Light.DIM)
