"""The files in the player's folder, by name; and the slips that people make in typing them."""

from pathlib import Path

import pytest

from game.aegis.character_files import own_units
from tests.support.units import BOOK


@pytest.fixture
def filed(run, home):
    for name, place in {
        "vega.toml": "characters/Vega.TOML",
        "ox.toml": "characters/ox.toml.txt",
        "yard.toml": "maps/yard.toml",
        "raid.toml": "scenarios/raid.toml",
    }.items():
        (home / place).parent.mkdir(exist_ok=True)
        Path(name).rename(home / place)


def test_they_are_found_by_name_from_anywhere(run, filed):
    found = run("check vega ox yard.toml raid --json").json
    assert [each["kind"] for each in found] == ["character", "frame", "map", "scenario"]
    assert [each.name for each in own_units(BOOK).values()] == ["Ox", "Vega"]


def test_a_file_here_comes_before_one_there(run, filed):
    Path("vega.toml").write_text('name = "Other"')
    assert run("check vega --json").json[0]["name"] == "Other"


def test_the_suffix_may_be_left_off_a_path(run, filed, home):
    assert run("check --json", str(home / "maps" / "yard")).json[0]["name"] == "Yard"


def test_check_says_who_plays_each_side(run):
    assert run("check raid").rows == [
        "raid: a sound scenario, 'Raid', played by person (squad), chimera (pack)"
    ]


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("name = “Mara”", "use straight quotes"),
        ("name = Mara Voss", "put text in quotes"),
        ("gear = [Pistol, Helmet]", "put text in quotes"),
        ("skills = { Firearms: Rifles = 4 }", "put a name that has spaces in quotes"),
        ('map = "..\\maps\\hall.toml"', "write / in a path"),
        ('name: "Mara"', "write = after a key"),
    ],
)
def test_a_slip_in_typing_is_named_with_its_cure(run, line, cure):
    Path("slip.toml").write_text(f"format = 1\n{line}\n", "utf-8")
    code, _, err = run("check slip.toml")
    assert (code, "line 2" in err, cure in err) == (2, True, True)


def test_a_table_in_braces_may_take_several_lines(run):
    Path("long.toml").write_text('name = "A"\nskills = {\n  Athletics = 1,\n}\n')
    assert run("check long.toml --json").json[0]["costs"]["skills"] > 0


def test_a_choice_that_is_far_off_is_given_them_all(run):
    Path("city.toml").write_text('name = "A"\ntheme = "City"\nterrain = ".."')
    assert "The choices here are badlands, ward, industrial" in run("check city.toml").err


def test_check_refuses_a_chord_that_the_kiosk_would(run):
    Path("day.toml").write_text('chord = "banana"')
    assert run("check day.toml").err.startswith("ashaegis: day.toml: chord: 'banana' should be ctrl")


def test_a_playlist_given_as_a_scenario_is_pointed_to_its_flag(run):
    Path("day.toml").write_text("idle = 60")
    assert "put --playlist before it" in run("kiosk day.toml").err


def test_sheets_replace_a_file_only_when_told_to(run):
    Path("out.pdf").write_text("mine")
    assert (run("sheet vega -o out.pdf").code, Path("out.pdf").read_text()) == (2, "mine")
    assert run("sheet vega -o out.pdf --force").rows == ["out.pdf: vega"]
    assert Path("out.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    ("subject", "row"),
    [
        ("gear", {"id": "powered-blade", "name": "Powered Blade", "kind": "weapon", "tier": "restricted"}),
        ("skills", {"id": "firearms-rifles", "name": "Firearms: Rifles", "attribute": "AGI"}),
        ("talents", {"id": "called-shot", "name": "Called Shot", "kind": "talent", "xp": 20}),
    ],
)
def test_the_names_that_a_unit_file_takes_are_listed(run, subject, row):
    assert row in run(f"list {subject} --json").json[0]


@pytest.mark.parametrize(("unit", "code"), [("wheeled-4x4", 2), ("hover-apc", 0)])
def test_wheels_dont_start_in_water(run, unit, code):
    Path("ford.toml").write_text('name = "Ford"\nterrain = "' + "~~~......\\n" * 3 + '"')
    sides = f'{{ id = "a", units = [{{ unit = "{unit}", at = [0, 0], crew = [{{ unit = "driver" }}] }}] }}, '
    sides += '{ id = "b", units = [{ unit = "medic", at = [8, 0] }] }'
    Path("wade.toml").write_text(f'name = "Wade"\nmap = "ford.toml"\nsides = [{sides}]')
    result = run("check wade.toml")
    assert (result.code, "wheels can't stand" in result.err) == (code, bool(code))


def test_a_folder_given_for_a_file_is_blamed_on_the_file_that_names_it(run):
    raid = Path("raid.toml")
    raid.write_text(raid.read_text().replace('"yard.toml"', '"."'))
    assert "raid.toml: map: '.' is a folder, and a file is needed here" in run("check raid.toml").err


@pytest.mark.parametrize("spelling", ["yard", "yard.toml"])
def test_a_scenario_may_have_its_maps_name(run, filed, home, spelling):
    text = (home / "scenarios/raid.toml").read_text().replace('"yard.toml"', f'"{spelling}"')
    (home / "scenarios/yard.toml").write_text(text)
    assert run("check --json", str(home / "scenarios/yard")).json[0]["kind"] == "scenario"
    assert run("simulate yard --games 1 --jobs 1 --json").json[0]["games"] == 1


def test_neither_a_folder_here_nor_a_file_of_another_kind_hides_them(run, filed, home):
    Path("raid").mkdir()
    assert run("check raid --json").json[0]["kind"] == "scenario"
    (home / "maps/yard.toml").rename(home / "maps/vega.toml")
    run("sheet vega -o vega.pdf")
    assert Path("vega.pdf").read_bytes().startswith(b"%PDF")
