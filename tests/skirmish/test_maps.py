import itertools
from random import Random

import pytest
from msgspec.structs import replace

from game.api import Battle
from game.content.maps import load_map, write_map
from game.engine.bots.play_out import play_out
from game.engine.match_config import default_bot
from game.grid.cells import Area
from game.grid.generation.recipe import Landscape, MapRecipe
from game.grid.maps import Map
from game.rulesets import make_bot
from game.skirmish import map_sources, random_forces
from game.skirmish.battle_setup import skirmish_setup
from game.skirmish.choices import CannotField, SkirmishMission
from game.skirmish.force_fitting import skirmish_fitting_map
from rules.aegis.book import open_book

BOOK = open_book()
USUAL = random_forces.default_skirmish(BOOK)
ROOMS = [
    "############",
    "#____#_____#",
    "#____+_____#",
    *["#____#_____#"] * 2,
    "##+#####+###",
    *["#_____#____#"] * 2,
    "#_____+____#",
    *["#_____#____#"] * 2,
    "############",
]
FIELD = Map("Field", "\n".join(["." * 40] * 30), zones=(Area(1, 2, 6, 5), Area(30, 20, 5, 6)))


@pytest.fixture
def saved(tmp_path):
    def save(map):
        write_map(tmp_path / "map.toml", map if isinstance(map, Map) else Map("Cellar", "\n".join(map)))
        return str(tmp_path / "map.toml")

    return save


def zones_of(skirmish):
    return tuple(side.zone for side in skirmish_setup(BOOK, skirmish).scenario.sides)


def test_a_maps_own_zones_are_used_when_there_are_enough_and_the_forces_fit(saved):
    skirmish = replace(USUAL, map=saved(FIELD))
    assert zones_of(skirmish) == FIELD.zones
    giant = replace(skirmish, budget=800).with_roster(1, units=("behemoth",))
    for other in (giant, random_forces.with_another_side(BOOK, skirmish)):
        assert {zone[2:] for zone in zones_of(other)} == {(14, 14)}


def test_zones_that_overlap_or_are_cut_off_are_passed_over(saved):
    walled = "\n".join(["." * 29 + "#" + "." * 10] * 30)
    for map in (replace(FIELD, zones=FIELD.zones[:1] * 2), replace(FIELD, terrain=walled)):
        assert set(zones_of(replace(USUAL, map=saved(map)))).isdisjoint(FIELD.zones)


@pytest.mark.parametrize("margin", [0, 20], ids=["alone", "in solid rock"])
def test_small_squads_fight_through_four_rooms(saved, margin):
    skirmish = skirmish_fitting_map(BOOK, saved([row + "@" * margin for row in ROOMS]))
    assert skirmish.budget == 50
    assert min(len(roster.units) for roster in skirmish.rosters) >= 2
    setup = skirmish_setup(BOOK, skirmish)
    battle = Battle(setup, 1)
    list(
        play_out(battle, {side.id: make_bot(default_bot(side), side.id, 1) for side in setup.scenario.sides})
    )
    assert battle.outcome.winner


@pytest.mark.parametrize("rows", [["."], ["..."] * 3, ["#" * 30] * 30, [".#" * 60, "#." * 60] * 60])
def test_a_map_with_no_room_says_so(saved, rows):
    with pytest.raises(CannotField, match="Cellar has too little open ground for 2 zones"):
        skirmish_setup(BOOK, skirmish_fitting_map(BOOK, saved(rows)))


def test_any_map_at_all_is_fought_on_or_refused_with_a_reason(saved):
    dice, started = Random(1), 0
    for _, mission in zip(range(24), itertools.cycle(SkirmishMission)):
        width, height, symbols = (
            dice.randint(1, 22),
            dice.randint(1, 22),
            "." * dice.randint(0, 40) + "#~+=B@",
        )
        rows = ["".join(dice.choices(symbols, k=width)) for _ in range(height)]
        zones = [Area(dice.randrange(width), dice.randrange(height), 1, 1) for _ in range(dice.randint(0, 4))]
        skirmish = skirmish_fitting_map(BOOK, saved(Map("Noise", "\n".join(rows), zones=tuple(zones))))
        giant = replace(skirmish, budget=800).with_roster(0, units=("behemoth", "line-rig"))
        for each in (skirmish, giant, random_forces.with_another_side(BOOK, skirmish)):
            try:
                started += bool(Battle(skirmish_setup(BOOK, replace(each, mission=mission))).to_act)
            except CannotField as error:
                assert "Noise" in str(error)
    assert started > 12


def test_a_kept_map_is_written_once_and_never_over_another(home):
    recipe = MapRecipe(Landscape.WARD, 48, 32, 9, mirror=True)
    path = map_sources.save_generated_map(recipe)
    assert path == map_sources.save_generated_map(recipe) == home / "maps/ward-streets-9-48x32-mirrored.toml"
    assert load_map(str(path)) == map_sources.terrain_of(recipe).map
    write_map(path, FIELD)
    assert map_sources.save_generated_map(recipe).name == "ward-streets-9-48x32-mirrored-2.toml"
    assert load_map(str(path)).name == "Field"
