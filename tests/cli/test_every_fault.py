"""`check` lists all the faults that it can find in a file, and no others."""

from pathlib import Path

import pytest

from game.api import Battle, load_scenario
from tests.support.examples import edit


def places(run, name):
    code, _, err = run(f"check {name}")
    assert code == 2
    return [tuple(line.split(": ")[1:3]) for line in err.splitlines()]


def test_in_a_scenario_whatever_the_kind_of_fault(run):
    edit("raid.toml", "rounds = 8", 'rounds = "8"\nlight = "dusk"')
    edit("raid.toml", '"medic"', '"medik"')
    edit("raid.toml", "at = [0, 1]", "at = [99, 1]")
    edit("raid.toml", 'unit = "pack-hunter"', 'unti = "pack-hunter"')
    edit("raid.toml", "at = [11, 2]", 'at = "corner"')
    edit("raid.toml", 'after = "hut", warning', 'after = "hat", warning')
    assert sorted(place for _, place in places(run, "raid.toml")) == [
        "light",
        "rounds",
        "sides[0].units[0].at",
        "sides[0].units[1].unit",
        "sides[1].units[0]",
        "sides[1].waves[0].after",
        "sides[1].waves[0].units[0].at",
    ]


def test_in_the_files_that_a_scenario_names(run):
    edit("yard.toml", '"industrial"', '"city"')
    edit("vega.toml", '"Helmet"', '"Helmut"')
    edit("raid.toml", '"medic"', '"medik"')
    assert places(run, "raid.toml") == [
        ("yard.toml", "theme"),
        ("vega.toml", "gear"),
        ("raid.toml", "sides[0].units[1].unit"),
    ]


def test_in_a_unit(run):
    for old, new in (
        ("AGI = 5", "AGI = 50"),
        ("Athletics", "Atletics"),
        ("Helmet", "Helmut"),
        ("Vest", "Vets"),
    ):
        edit("vega.toml", old, new)
    edit("vega.toml", "talents =", 'miniature = "nobody"\ntalents =')
    assert [place for _, place in places(run, "vega.toml")] == [
        "attributes.AGI",
        "skills",
        "gear",
        "gear",
        "miniature",
    ]


def test_in_a_map(run):
    edit("yard.toml", "..####..=...", "..#??#..!...")
    edit("yard.toml", "000000000012", "0000000000$2")
    edit("yard.toml", "at = [6, 0]", "at = [60, 0]")
    assert [place for _, place in places(run, "yard.toml")] == [
        "terrain, cell 3, 1",
        "terrain, cell 8, 1",
        "elevation, cell 10, 0",
        "props[0]",
    ]


def test_in_a_map_whose_rows_are_uneven(run):
    Path("a.toml").write_text('name = "A"\nterrain = "..?..\\n....\\n..!.."')
    assert [place for _, place in places(run, "a.toml")] == [
        "terrain, row 1",
        "terrain, cell 2, 0",
        "terrain, cell 2, 2",
    ]


def test_in_a_campaign(run):
    edit("trek.toml", '"stitch"', '"stich"')
    edit("trek.toml", 'won = "home"', 'won = "hom"')
    edit("trek.toml", '"Influence"', '"Influenza"')
    assert [place for _, place in places(run, "trek.toml")] == [
        "company[1].unit",
        "missions.raid.won",
        "events.toll.choices[0].skill",
    ]


def test_in_a_folder_of_rules(run):
    Path("house").mkdir()
    Path("house/weapons.toml").write_text('[pistol]\nbase = "4"\n[smg]\nbsae = 3\ndie = 0')
    Path("house/costs.toml").write_text("points = { riflman = 3 }")
    Path("house/armour.toml").write_text("[helmet]\nweigth = 1")
    assert [place for _, place in places(run, "house")] == [
        "Helmet",
        "Pistol.base",
        "SMG",
        "SMG.die",
        "points",
    ]


def test_in_a_playlist(run):
    Path("day.toml").write_text('scenarios = ["boot-camp", "nope", "nor-this"]\nidle = 1\nchord = "k"')
    assert [place for _, place in places(run, "day.toml")] == [
        "idle",
        "chord",
        "scenarios[1]",
        "scenarios[2]",
    ]


def test_a_great_many_are_cut_short(run):
    edit("yard.toml", "props = [", "props = [" + "{ kind = 1 }, " * 5000)
    assert len(places(run, "yard.toml")) == 50


def two_sides(ours, theirs, rows, ruleset="aegis"):
    Path("hall.toml").write_text(f"name = 'Hall'\nterrain = '''\n{rows}'''")
    sides = f'{{ id = "a", units = [{ours}] }}, {{ id = "b", units = [{theirs}] }}'
    Path("start.toml").write_text(f'name = "S"\nruleset = "{ruleset}"\nmap = "hall.toml"\nsides = [{sides}]')


@pytest.mark.parametrize(
    ("theirs", "rows"),
    [
        ('{ unit = "behemoth", at = [0, 0] }', "........\n" * 7),
        (
            '{ unit = "wheeled-4x4", at = [4, 0], count = 2, crew = [{ unit = "driver" }] }',
            "~~~~...~~~~\n" * 4,
        ),
        ('{ unit = "rifleman", at = [0, 0], count = 5 }', ".#......\n" * 4),
    ],
)
def test_a_start_that_cannot_be_placed_is_refused(run, theirs, rows):
    two_sides('{ unit = "rifleman", at = [3, 3] }', theirs, rows)
    assert "sides[1].units[0]: there is no room left on the map" in run("check start.toml").err


def test_a_start_that_overflows_a_sealed_room_still_opens_and_the_rest_wait(run):
    theirs = '{ unit = "rifleman", at = [0, 0], count = 5 }'
    two_sides('{ unit = "rifleman", at = [3, 3] }', theirs, ".#......\n" * 4)
    view = Battle(load_scenario("start.toml")).view("b")
    assert sorted(unit.footprint.cell for unit in view.allies) == [(0, 0), (0, 1), (0, 2), (0, 3)]
    assert [queue.forces for queue in view.queues] == [("Rifleman",)]


@pytest.mark.parametrize(
    ("ruleset", "ours", "theirs"),
    [
        ("aetherfall", '"gunhand"', '"force-generator"'),
        ("aegis", '"medic"', '"line-rig"'),
        ("aegis", '"medic"', '"medic", casualty = true'),
    ],
)
def test_a_side_with_nobody_to_fight_is_refused(run, ruleset, ours, theirs):
    two_sides(
        f"{{ unit = {ours}, at = [0, 0] }}", f"{{ unit = {theirs}, at = [4, 0] }}", "........\n" * 4, ruleset
    )
    assert places(run, "start.toml") == [("start.toml", "sides[1]")]


def test_waves_need_not_all_fit_at_once(run):
    two_sides('{ unit = "rifleman", at = [0, 0] }', '{ unit = "medic", at = [7, 0] }', "........\n")
    wave = '{ round = 3, units = [{ unit = "medic", at = [7, 0], count = 12 }] }'
    edit("start.toml", 'id = "b",', f'id = "b", waves = [{wave}],')
    assert run("check start.toml").code == 0


def test_traits_are_read_beside_talents(run):
    Path("a.toml").write_text('name = "A"\ntalents = ["Sure Footed", "Combat Veteran"]')
    Path("b.toml").write_text('name = "A"\nTraits = ["Combat Veteran"]\ntalents = ["Sure Footed"]')
    joined, apart = run("check a.toml b.toml --json").json
    assert joined | {"file": "b.toml"} == apart


def test_a_huge_list_is_refused_before_it_is_parsed(run):
    edit("yard.toml", "props = [", "props = [" + "{ kind = 'fire', at = [0, 0] }, " * 200_000)
    assert "more than the limit of 1,000,000 values" in run("check yard.toml").err


def test_a_campaign_cannot_have_a_mission_of_the_other_game(run):
    edit("trek.toml", '"raid.toml"', '"alley-ambush"')
    assert places(run, "trek.toml") == [("trek.toml", "missions.raid.scenario")]
