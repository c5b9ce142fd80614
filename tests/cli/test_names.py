"""A name finds the file that was meant, or is refused."""

import json
import shutil
import unicodedata
from pathlib import Path

import pytest
from msgspec.structs import replace

from game.api import load_scenario
from game.grid.generation.recipe import Landscape, MapRecipe
from game.skirmish import scenario_export
from game.skirmish.own_units import with_own
from game.skirmish.random_forces import default_skirmish
from rules.names import name_key
from tests.support.units import BOOK


def unit(path, name):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(f'name = "{name}"\n', "utf-8")


def scenario(path, unit, map="ward-nine"):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    sides = f'{{ id = "a", units = [{{ unit = {json.dumps(unit)}, at = [6, 29] }}] }}, '
    sides += '{ id = "b", units = [{ unit = "pack-hunter", at = [6, 32] }] }'
    Path(path).write_text(f'name = "Raid"\nmap = "{map}"\nsides = [{sides}]\n', "utf-8")
    return path


def fielded(path):
    setup = load_scenario(path)
    return setup.name_of(setup.scenario.sides[0].units[0])


def checked(run, name):
    return run("check --json", name).json[0]["name"]


@pytest.mark.parametrize(
    ("typed", "file"),
    [
        ("medic", "medic.toml"),
        ("medic", "MEDIC.TOML"),
        ("vega", "Vega.toml"),
        ("vega.toml", "Vega.toml"),
        ("Mara Voss", "mara-voss.toml"),
        ("zoë", unicodedata.normalize("NFD", "Zoë.toml")),
        (unicodedata.normalize("NFD", "zoë.toml"), "zoë.toml"),
        ("Crew/Vega.toml", "crew/vega.toml"),
        ("crew\\vega", "crew/vega.toml"),
        ("../characters/gone/vega.toml", "vega.toml"),
    ],
)
def test_a_file_beside_a_scenario_comes_before_a_shipped_id_and_the_players_own(run, home, typed, file):
    for name in ("medic", "vega", "mara-voss", "zoë"):
        unit(home / f"characters/{name}.toml", "Mine")
    unit(f"sent/{file}", "Theirs")
    assert fielded(scenario("sent/raid.toml", typed)) == "Theirs"


def test_a_shipped_id_comes_before_the_players_own_and_can_be_asked_for_outright(run, home):
    unit(home / "characters/medic.toml", "Mine")
    assert fielded(scenario("sent/raid.toml", "medic")) == "Medic"
    unit("sent/medic.toml", "Theirs")
    assert fielded(scenario("sent/raid.toml", "shipped:medic")) == "Medic"


def test_a_file_of_another_kind_hides_nothing(run):
    scenario("sent/ward-nine.toml", "rifleman")
    scenario("sent/medic.toml", "rifleman")
    assert fielded(scenario("sent/raid.toml", "medic")) == "Medic"


def test_a_campaign_takes_the_files_beside_it(run):
    from game.campaign.loading import load_campaign

    unit("Stitch.toml", "Theirs")
    assert load_campaign("trek.toml").sheets["stitch"].name == "Theirs"


PAIRS = [
    ("vega-2", "vega2"),
    ("squad-1-2", "squad-12"),
    ("किरण", "करण"),
    ("ดี", "ดู"),
    ("zoë", "zoe"),
    (unicodedata.normalize("NFD", "rené"), "rene"),
    ("йод", "иод"),
    ("ガン", "カン"),
    ("🔥", "🌊"),
    ("grade-a+", "grade-a-"),
]


@pytest.mark.parametrize("pair", PAIRS)
def test_each_of_two_like_names_finds_its_own_file(run, home, pair):
    for index, name in enumerate(pair):
        unit(home / f"characters/{name}.toml", f"Unit {index}")
    for suffix in ("", ".toml"):
        assert [checked(run, name.upper() + suffix) for name in pair] == ["Unit 0", "Unit 1"]


@pytest.mark.parametrize(("there", "typed"), [*PAIRS[1:], *(pair[::-1] for pair in PAIRS[1:])])
def test_a_different_name_is_never_taken_for_one_that_is_there(run, home, there, typed):
    unit(home / f"characters/{there}.toml", "Other")
    assert name_key(there) != name_key(typed)
    assert run("check", typed).code == 2


@pytest.mark.parametrize(
    ("files", "typed", "shipped"),
    [
        (["characters/mara-2.toml", "characters/mara2.toml"], "Mara 2", []),
        (["characters/medic.toml"], "medic", ["shipped:medic"]),
    ],
)
def test_a_name_that_fits_two_things_is_refused_with_a_spelling_for_each(run, home, files, typed, shipped):
    for file in files:
        unit(home / file, file)
    code, _, err = run("check", typed)
    spellings = [*shipped, *(str(home / each) for each in files)]
    assert (code, [each for each in spellings if f"'{each}'" not in err]) == (2, [])
    assert [checked(run, each) for each in spellings] == ["Medic"] * len(shipped) + files


def test_a_name_that_two_kinds_share_is_refused_only_where_both_would_do(run, home):
    unit(home / "characters/hut.toml", "Hut")
    scenario(home / "scenarios/hut.toml", "hut")
    assert "could mean more than one thing" in run("sheet hut -o hut.pdf").err
    assert fielded("hut") == "Hut"


def test_an_objective_whose_target_fits_two_units_is_refused(run):
    text = Path("raid.toml").read_text().replace('"vega.toml",', '"vega.toml", name = "Ilse-2",')
    text = text.replace('"Ilse"', '"Ilse2"').replace('"extract",', '"extract", target = "ilse 2",')
    Path("raid.toml").write_text(text)
    assert "write 'Ilse-2' or 'Ilse2'" in run("check raid.toml").err


def test_a_kept_skirmish_plays_when_it_is_copied_with_its_files_beside_it(run, home, monkeypatch):
    unit(home / "characters/mara.toml", "Theirs")
    book = with_own(BOOK)
    skirmish = replace(default_skirmish(book), map=MapRecipe(Landscape.WARD, 48, 32, 1))
    skirmish = skirmish.with_roster(0, units=("own/mara",)).with_roster(1, units=("pack-hunter",))
    kept = scenario_export.save_as_scenario(book, skirmish, "Expo")
    friend = Path("friend").absolute()
    unit(friend / "characters/mara.toml", "Mine")
    (friend / "scenarios").mkdir()
    for file in home.glob("*/*.toml"):
        shutil.copy(file, friend / "scenarios")
    monkeypatch.setenv("ASHAEGIS_HOME", str(friend))
    assert fielded(friend / "scenarios" / kept.name) == "Theirs"


@pytest.mark.parametrize("name", ["first contact", "medic", "Mara", "mara 2", "Aux"])
def test_what_the_game_names_is_found_by_that_name(run, home, name):
    unit(home / "characters/mara.toml", "Mine")
    unit(home / "characters/mara2.toml", "Mine")
    kept = scenario_export.save_as_scenario(BOOK, default_skirmish(BOOK), name)
    assert (checked(run, kept.stem), checked(run, "mara")) == (name, "Mine")
    assert kept.stem not in ("aux", "mara-2")


def house(file, text):
    Path("house").mkdir(exist_ok=True)
    Path("house", file).write_text(text)


@pytest.mark.parametrize(
    ("file", "text", "meant"),
    [
        ("weapons.toml", "[asault-rifle]\nbase = 9\ndie = 8", "Assault Rifle"),
        ("weapons.toml", "[Pitsol]\nbase = 9\ndie = 8", "Pistol"),
        ("units.toml", '[riflman]\nname = "Rifleman"', "rifleman"),
        ("aetherfall.toml", '[units.sharpshoter]\nname = "Sharpshooter"', "sharpshooter"),
    ],
)
def test_a_heading_that_is_a_near_miss_is_refused_unless_it_is_marked_as_new(run, file, text, meant):
    house(file, text)
    code, _, err = run("odds rifleman medic --weapon assault-rifle --rules house")
    assert (code, f"did you mean '{meant}'?" in err, "new = true" in err) == (2, True, True)
    house(file, f"{text}\nnew = true")
    assert run("check house").code == 0


def test_a_heading_that_only_shares_words_is_new_and_one_of_ours_cannot_be_marked_so(run):
    house("weapons.toml", '["Heavy Assault Rifle"]\nbase = 9\ndie = 8')
    assert run("check house").code == 0
    house("weapons.toml", "[assault-rifle]\nbase = 9\nnew = true")
    assert "'Assault Rifle' is not new" in run("check house").err
